//! This repository, which is both a Cargo workspace and a Godot project.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::files;
use crate::godot::Godot;
use crate::library::{self, Flavor};

/// The workspace's version, which is the addon's.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Where the addon sits in any project.
pub const ADDON: &str = "addons/aps";

/// The repository's top folder.
pub fn root() -> PathBuf {
    // Cargo's value at run time stays right when a built checkout is moved.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let root = Path::new(&xtask).ancestors().nth(2);
    root.expect("xtask is two folders deep").to_owned()
}

/// The folder for what is shipped.
pub fn dist() -> Result<PathBuf> {
    let dist = root().join("dist");
    // A copy unzipped here must not become a second extension in this project.
    files::replace(&dist.join(".gdignore"), b"")?;
    Ok(dist)
}

/// The Cargo that started us, in the workspace.
pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

/// Every GDScript file, as a path from the root.
pub fn scripts() -> Result<Vec<String>> {
    let mut paths = files::list(&root(), |path| {
        path.starts_with('.') || ["rust/target", "dist", "script_templates"].contains(&path)
    })?;
    paths.retain(|path| path.ends_with(".gd"));
    Ok(paths)
}

/// Makes the project ready to run, and returns the Godot that imported it.
pub fn build() -> Result<Godot> {
    // First, so that a wrong GODOT4_BIN shows before minutes of compiling.
    let godot = Godot::find()?;
    let library = library::build(Flavor::Dev)?;
    files::replace(&root().join(ADDON).join(library.path), &library.bytes)?;
    godot.import(&root())?;
    Ok(godot)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn manifest_has_the_workspaces_version() {
        let manifest = files::read_text(&root().join("plugin.cfg")).unwrap();
        assert_eq!(files::setting(&manifest, "version"), Some(VERSION));
    }

    /// Nothing else in an installed addon tells its version.
    #[test]
    fn the_addons_readme_has_the_workspaces_version() {
        let readme = files::read_text(&root().join(ADDON).join("README.md")).unwrap();
        assert_eq!(readme.lines().next(), Some(format!("# APS {VERSION}").as_str()));
    }
}
