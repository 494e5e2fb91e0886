//! Throwaway projects under `rust/target`, for runs that must leave the checkout as it is.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::checkout::{self, ADDON};
use crate::files;
use crate::godot::{self, Godot};
use crate::library::{self, Flavor};

/// Makes the project `name` anew, from `project.godot`, the addon and these folders.
pub fn project(name: &str, flavor: Flavor, folders: &[&str]) -> Result<PathBuf> {
    let library = library::build(flavor)?;
    let root = checkout::root();
    let project = root.join("rust/target").join(name);
    files::ignore_missing(fs::remove_dir_all(&project))
        .with_context(|| format!("cannot remove {}", project.display()))?;
    files::copy(&root.join("project.godot"), &project.join("project.godot"))?;
    for folder in [ADDON].iter().chain(folders) {
        files::copy_folder(&root.join(folder), &project.join(folder), |path| path == "bin")?;
    }
    files::replace(&project.join(ADDON).join(library.path), &library.bytes)?;
    godot::register_extension(&project)?;
    Ok(project)
}

/// Switches on the plugin in the folder `driver`.
pub fn enable_plugin(project: &Path, driver: &str) -> Result<()> {
    let path = project.join("project.godot");
    let plugin = format!("res://{driver}/plugin.cfg");
    let section = format!("\n[editor_plugins]\nenabled=PackedStringArray({plugin:?})\n");
    files::replace(&path, (files::read_text(&path)? + &section).as_bytes())
}

/// A command that opens `project` in an editor that neither reads nor writes the user's settings.
pub fn editor(godot: &Godot, project: &Path) -> Command {
    let mut command = godot.command(project);
    command.arg("--editor");
    godot::set_home(&mut command, &project.join(".home"));
    command
}
