//! Tries a zip as a user would: in projects of their own, outside the checkout.

mod demo;
mod first_game;
mod web;
mod wine;

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use zip::ZipArchive;

use crate::checkout::{self, ADDON};
use crate::files;
use crate::godot::Godot;
use crate::package::Package;
use crate::platform::Platform;

/// Exports for other systems need icons, identifiers and signing, none of which involves us.
const CAN_EXPORT: bool = cfg!(target_os = "linux");

/// Where a zip is tried.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Place {
    /// In this machine's Godot.
    Here,
    /// In headless Chromium.
    Web,
    /// In a Windows Godot, under Wine.
    Wine,
}

/// `filter` chooses among the engine tests, which run on the web and under Wine.
pub fn run(godot: &Godot, zip: &Path, place: Place, filter: Option<&str>) -> Result<()> {
    ensure!(filter.is_none() || place != Place::Here, "a filter needs --on web or --on wine");
    let package = Package::read(zip)?;
    check_contents(&package)?;
    // The space and the accent catch paths that are quoted or encoded wrongly.
    let folder = tempfile::Builder::new().prefix("aps café ").tempdir()?;
    match place {
        Place::Here => run_here(godot, zip, &package, folder.path()),
        Place::Web => web::run(godot, zip, folder.path(), filter),
        Place::Wine => wine::run(godot, zip, folder.path(), filter),
    }
}

fn run_here(godot: &Godot, zip: &Path, package: &Package, folder: &Path) -> Result<()> {
    first_game::run(godot, zip, package, &folder.join("first game"))?;
    if CAN_EXPORT {
        demo::run(godot, zip, &folder.join("demo"))?;
    } else {
        eprintln!("  Not tried: exports, which are tested on Linux only");
    }
    Ok(())
}

fn unzip(zip: &Path, project: &Path) -> Result<()> {
    Ok(ZipArchive::new(File::open(zip)?)?.extract(project)?)
}

/// Makes a project of the zip, and of the checkout's settings, README and these folders.
pub fn copy_checkout(zip: &Path, folders: &[&str], project: &Path) -> Result<()> {
    let root = checkout::root();
    for file in ["project.godot", "README.md"] {
        files::copy(&root.join(file), &project.join(file))?;
    }
    for folder in folders {
        files::copy_folder(&root.join(folder), &project.join(folder), |_| false)?;
    }
    unzip(zip, project)
}

/// Godot builds navigation maps on a thread, so the tick on which a guard first walks would depend
/// on how busy the machine is.
fn make_repeatable(project: &Path) -> Result<()> {
    let path = project.join("project.godot");
    let settings = files::read_text(&path)?
        + "\n[navigation]\n\
           world/map_use_async_iterations=false\n\
           world/region_use_async_iterations=false\n";
    files::replace(&path, settings.as_bytes())
}

fn check_contents(package: &Package) -> Result<()> {
    let files = &package.files;
    let library = Platform::host()?.library_path()?;
    ensure!(files.contains_key(&library), "the package has no {library}");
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

/// The lines that a game printed, less the banners of Godot and its Rust bindings.
fn story(output: &str) -> Vec<&str> {
    let banners =
        ["Godot Engine v", "Initialize godot-rust", "Build configuration: ", "OpenGL API "];
    let is_banner = |line: &str| banners.iter().any(|banner| line.starts_with(banner));
    output.lines().filter(|line| !line.is_empty() && !is_banner(line)).collect()
}
