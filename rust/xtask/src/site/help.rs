//! Gets each class's F1 help from Godot, as XML.

use std::path::Path;

use anyhow::Result;

use crate::checkout::ADDON;
use crate::godot::{self, Godot};
use crate::library::Flavor;
use crate::{files, scratch};

/// `--doctool` knows the types and defaults, and takes the text from the files that it replaces.
const WRITE_TEXT: &str = r#"extends SceneTree
func _init():
	for xml: String in ClassDB.class_call_static(&"APSEditorPlugin", &"get_help_xml"):
		var title := xml.get_slice('<class name="', 1).get_slice('"', 0)
		FileAccess.open("res://doc_classes/%s.xml" % title, FileAccess.WRITE).store_string(xml)
	quit()
"#;

/// The help of the classes that games use, whether written in Rust or in GDScript.
pub fn read(godot: &Godot) -> Result<Vec<String>> {
    let project = scratch::project("help", Flavor::Dev, &["demo"])?;
    let folder = project.join("doc_classes");
    files::replace(&folder.join(".gdignore"), b"")?;
    files::replace(&project.join("write.gd"), WRITE_TEXT.as_bytes())?;
    godot.import(&project)?;
    run(godot, &project, &["--script", "write.gd"])?;
    run(godot, &project, &["--doctool", ".", "--gdextension-docs"])?;
    run(
        godot,
        &project,
        &["--doctool", "doc_classes", "--gdscript-docs", &format!("res://{ADDON}")],
    )?;
    let is_public = |file: &str| file.starts_with("APS") && file.matches('.').count() == 1;
    let names = files::list(&folder, |file| !is_public(file) || file.starts_with("APSEditor"))?;
    names.iter().map(|name| files::read_text(&folder.join(name))).collect()
}

fn run(godot: &Godot, project: &Path, arguments: &[&str]) -> Result<()> {
    let mut command = godot.command(project);
    command.arg("--headless").args(arguments);
    // `--doctool` deletes the editor's cache of help.
    godot::set_home(&mut command, &project.join(".home"));
    command.env("XDG_CACHE_HOME", project.join(".home"));
    godot::run_clean("help", command).map(drop)
}
