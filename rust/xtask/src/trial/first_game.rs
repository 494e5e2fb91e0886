//! Plays the game in `first_game/`, which a newcomer could write from the manual.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{CAN_EXPORT, make_repeatable, unzip};
use crate::checkout::{self, ADDON};
use crate::godot::Godot;
use crate::package::Package;
use crate::{files, install};

/// Each scene, and all that it prints.
const SCENES: [(&str, &[&str]); 2] = [
    ("smallest.tscn", &["ai_detect Player"]),
    (
        "yard.tscn",
        &[
            "Heard Player",
            "Says noticed",
            "Says investigating",
            "Says spotted",
            "Says lost",
            "Says spotted",
            "Hit",
            "Hidden behind cover",
        ],
    ),
];

/// Makes a project of the game, with no addon yet.
pub fn copy(project: &Path) -> Result<()> {
    let game = checkout::root().join("rust/xtask/first_game");
    files::copy_folder(&game, project, |path| path.starts_with('.'))?;
    make_repeatable(project)
}

pub fn run(godot: &Godot, zip: &Path, package: &Package, folder: &Path) -> Result<()> {
    let (unzipped, installed) = (folder.join("unzipped"), folder.join("installed"));
    copy(&unzipped)?;
    copy(&installed)?;
    unzip(zip, &unzipped)?;
    install::copy(package, &installed)?;
    compare(&unzipped, &installed)?;

    godot.import(&unzipped)?;
    play("unzipped", |scene| godot.play(&unzipped, scene))?;
    // An install has to run with no import at all.
    play("installed", |scene| godot.play(&installed, scene))?;
    remove_editor_files(&installed)?;
    play("without the editor's files", |scene| godot.play(&installed, scene))?;
    if CAN_EXPORT {
        let game = godot.export(&unzipped, "", &folder.join("exported"))?;
        play("exported", |scene| game.play(scene))?;
        let server = godot.export_server(&unzipped, &folder.join("server"))?;
        let log = server.play("lamp_2d.tscn")?;
        ensure!(
            log.contains("Seen under a PlaceholderTexture2D"),
            "a dedicated server's lamp gave no light:\n{log}"
        );
    }
    Ok(())
}

fn compare(unzipped: &Path, installed: &Path) -> Result<()> {
    let list = |project| files::list(project, |path| path == ".godot");
    let (paths, installed_paths) = (list(unzipped)?, list(installed)?);
    ensure!(
        paths == installed_paths,
        "the zip gives {paths:?}, but install gives {installed_paths:?}"
    );
    for path in paths {
        ensure!(
            files::read(&unzipped.join(&path))? == files::read(&installed.join(&path))?,
            "{path} differs between the zip and an install"
        );
    }
    Ok(())
}

fn remove_editor_files(project: &Path) -> Result<()> {
    let addon = project.join(ADDON);
    for folder in ["editor", "icons"] {
        fs::remove_dir_all(addon.join(folder))?;
    }
    Ok(())
}

/// Requires that each scene tells its story.
pub fn play(how: &str, log_of: impl Fn(&str) -> Result<String>) -> Result<()> {
    for (scene, story) in SCENES {
        let output = log_of(scene).with_context(|| format!("{scene}, {how}"))?;
        ensure!(super::story(&output) == story, "{scene}, {how}, must tell {story:?}:\n{output}");
    }
    eprintln!("  the first game plays: {how}");
    Ok(())
}
