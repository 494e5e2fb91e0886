//! Exports the demo without the addon's editor code, and plays the game and every room.

use std::path::Path;
use std::thread;

use anyhow::{Context, Result, ensure};

use super::{copy_checkout, make_repeatable, story};
use crate::files;
use crate::godot::Godot;

pub const GAME: &str = "demo/heist/heist.tscn";

/// The filter that `docs/releasing.md` gives.
const EDITOR_CODE: &str = "addons/aps/editor/*, addons/aps/plugin.gd";

pub fn copy(zip: &Path, project: &Path) -> Result<()> {
    copy_checkout(zip, &["demo"], project)?;
    make_repeatable(project)
}

pub fn run(godot: &Godot, zip: &Path, folder: &Path) -> Result<()> {
    let project = folder.join("project");
    copy(zip, &project)?;
    godot.import(&project)?;
    let game = godot.export(&project, EDITOR_CODE, &folder.join("exported"))?;
    let pack = String::from_utf8_lossy(&game.pack()?).into_owned();
    ensure!(
        pack.contains("/detection_meter.gdc") && !pack.contains("/gizmos.gdc"),
        "the export must hold the addon's game scripts, and not its editor's"
    );

    compare(godot, &project, |scene| game.play(scene))
}

/// Requires that the game and every room print the same in an export as in the project.
pub fn compare(
    godot: &Godot,
    project: &Path,
    play_export: impl Fn(&str) -> Result<String>,
) -> Result<()> {
    let mut scenes = files::list(project, |path| path == ".godot")?;
    scenes.retain(|path| path == GAME || path.ends_with("_room.tscn"));
    for scene in &scenes {
        // With no display, each plays itself, and fails unless its scripted player gets through.
        let (original, exported) = thread::scope(|scope| {
            let original = scope.spawn(|| godot.play(project, scene));
            let exported = play_export(scene);
            (original.join().expect("a run never panics"), exported)
        });
        let original = original.with_context(|| scene.clone())?;
        let exported = exported.with_context(|| scene.clone())?;
        ensure!(
            !story(&exported).is_empty() && story(&exported) == story(&original),
            "{scene} must play the same when exported. Before:\n{original}\nAfter:\n{exported}"
        );
    }
    eprintln!("  the exported demo plays as in the editor: {} scenes", scenes.len());
    Ok(())
}
