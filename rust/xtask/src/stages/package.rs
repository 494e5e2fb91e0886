//! Tries the package as a user would: in an empty project, outside the checkout.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::checkout::{self, ADDON};
use crate::godot::{self, Godot};
use crate::package::Package;
use crate::{files, install};

pub fn run() -> Result<()> {
    let godot = Godot::find()?;
    let package = Package::build()?;
    check_contents(&package)?;
    let zip = package.write_to_dist()?;

    // The space and the accent catch paths that are quoted or encoded wrongly.
    let scratch = tempfile::Builder::new().prefix("aps café ").tempdir()?;
    let unzipped = scratch.path().join("unzipped");
    copy_smallest_game(&unzipped)?;
    ZipArchive::new(File::open(zip)?)?.extract(&unzipped)?;
    let installed = scratch.path().join("installed");
    copy_smallest_game(&installed)?;
    install::copy(&package, &installed)?;
    compare(&unzipped, &installed)?;

    godot.import(&unzipped)?;
    play(&godot, &unzipped).context("unzipped")?;
    // An install has to run with no import at all.
    play(&godot, &installed).context("installed")?;
    remove_editor_files(&installed)?;
    play(&godot, &installed).context("without the editor's files")
}

/// Leaves only what an exported game needs.
fn remove_editor_files(project: &Path) -> Result<()> {
    let addon = project.join(ADDON);
    for folder in ["editor", "icons"] {
        fs::remove_dir_all(addon.join(folder))?;
    }
    for file in ["plugin.cfg", "plugin.gd", "plugin.gd.uid"] {
        fs::remove_file(addon.join(file))?;
    }
    Ok(())
}

fn check_contents(package: &Package) -> Result<()> {
    let files = &package.files;
    let libraries = files.iter().filter(|(path, _)| path.starts_with("bin/"));
    let libraries: Vec<_> = libraries.map(|(_, bytes)| bytes).collect();
    ensure!(
        matches!(libraries[..], [editor, release] if editor != release),
        "the package must hold two different libraries"
    );
    // Without its .uid a file gets a new identity in each game, and references to it go stale.
    let needs_uid = |path: &&String| path.ends_with(".gd") || path.ends_with(".gdextension");
    for path in files.keys().filter(needs_uid) {
        ensure!(
            files.contains_key(&format!("{path}.uid")),
            "{ADDON}/{path} has no .uid; run `cargo xtask build` and commit the file it makes"
        );
    }
    Ok(())
}

fn copy_smallest_game(project: &Path) -> Result<()> {
    let game = checkout::root().join("rust/xtask/smallest_game");
    for path in files::list(&game, |path| path.starts_with('.'))? {
        files::replace(&project.join(&path), &files::read(&game.join(&path))?)?;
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

fn play(godot: &Godot, project: &Path) -> Result<()> {
    let mut command = godot.headless(project);
    // Twenty seconds of game time; the game quits sooner when the guard sees the player.
    command.args(["--quit-after", "1200"]);
    let output = godot::run_clean("smallest game", command)?.output;
    ensure!(
        output.lines().any(|line| line == "ai_detect Player"),
        "the smallest game never fired ai_detect:\n{output}"
    );
    Ok(())
}
