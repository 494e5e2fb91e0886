//! Puts the package into a game.

use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};

use crate::checkout::{self, ADDON, VERSION};
use crate::package::{FILE_LIST, Package};
use crate::platform::Platform;
use crate::{files, godot};

/// Builds the package and installs it in `project`.
pub fn run(project: &Path) -> Result<()> {
    check_destination(project)?;
    copy(&Package::build()?, project)?;
    eprintln!(
        "Installed APS {VERSION} in {}. If the project is open in Godot, reload it.",
        project.join(ADDON).display()
    );
    Ok(())
}

fn check_destination(project: &Path) -> Result<()> {
    let shown = project.display();
    ensure!(
        project.join("project.godot").is_file(),
        "{shown} has no project.godot; pass the folder of your game that holds it"
    );
    let source = checkout::root().join(ADDON).canonicalize()?;
    ensure!(
        project.join(ADDON).canonicalize().ok() != Some(source),
        "{ADDON} in {shown} is the addon's own source; `cargo xtask build` updates it"
    );
    Ok(())
}

/// Writes `package` over any older one, and makes the project load it.
pub fn copy(package: &Package, project: &Path) -> Result<()> {
    let addon = project.join(ADDON);
    let old_list = files::read_text_or_empty(&addon.join(FILE_LIST))?;
    for path in old_list.lines() {
        if package.files.contains_key(path) || !is_inside(Path::new(path)) {
            continue;
        }
        // A team may share one project, with each member installing for their own platform.
        if Platform::ALL.iter().any(|it| it.library_path().is_ok_and(|own| own == path)) {
            eprintln!("Kept {path}; install on its platform too, to update it.");
        } else {
            remove(&addon, Path::new(path))?;
        }
    }
    for (path, bytes) in &package.files {
        files::replace(&addon.join(path), bytes)?;
    }
    godot::register_extension(project)
}

/// The old list is a file in the user's project, so it may have been edited or badly merged.
fn is_inside(path: &Path) -> bool {
    let is_name = |part| matches!(part, Component::Normal(_));
    path.file_name().is_some() && path.components().all(is_name)
}

/// Removes a file, and the folders that this leaves empty.
fn remove(addon: &Path, path: &Path) -> Result<()> {
    let file = addon.join(path);
    files::ignore_missing(fs::remove_file(&file))
        .with_context(|| format!("cannot remove {}", file.display()))?;
    for folder in path.ancestors().skip(1) {
        if fs::remove_dir(addon.join(folder)).is_err() {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn package(paths: &[&str], content: &str) -> Package {
        let files = paths.iter().map(|path| (path.to_string(), content.into()));
        Package::new(files.collect())
    }

    #[test]
    fn a_folder_that_is_no_project_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let error = run(folder.path()).unwrap_err().to_string();
        assert!(error.contains("has no project.godot"), "{error}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn the_checkout_itself_is_refused() {
        let error = check_destination(&checkout::root()).unwrap_err();
        assert!(error.to_string().contains("own source"), "{error}");
    }

    #[test]
    fn an_upgrade_removes_only_our_old_files() {
        let project = tempfile::tempdir().unwrap();
        let addon = project.path().join(ADDON);
        let old =
            ["a.gd", "bin/libaps.macos.dylib", "bin/unused.so", "gone/b.gd", "presets/old.tres"];
        copy(&package(&old, "old"), project.path()).unwrap();
        files::replace(&addon.join("presets/mine.tres"), b"mine").unwrap();

        copy(&package(&["a.gd"], "new"), project.path()).unwrap();
        assert_eq!(
            files::list(&addon, |_| false).unwrap(),
            [FILE_LIST, "a.gd", "bin/libaps.macos.dylib", "presets/mine.tres"]
        );
        assert_eq!(files::read(&addon.join("a.gd")).unwrap(), b"new");
        assert!(!addon.join("gone").exists());
    }

    #[test]
    fn a_damaged_list_removes_nothing_outside_the_addon() {
        let project = tempfile::tempdir().unwrap();
        let script = project.path().join("game.gd");
        files::replace(&script, b"mine").unwrap();
        let list = format!("../../game.gd\n\n{}\n", script.display());
        files::replace(&project.path().join(ADDON).join(FILE_LIST), list.as_bytes()).unwrap();
        copy(&package(&["a.gd"], "new"), project.path()).unwrap();
        assert!(script.exists());
    }
}
