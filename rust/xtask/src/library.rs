//! Compiles the extension's library.

use std::env::consts::{ARCH, DLL_SUFFIX, OS};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::checkout::{self, ADDON};
use crate::{files, process};

/// The crate that becomes the library.
pub const CRATE: &str = "aps-godot";

/// The ways the library is built.
#[derive(Clone, Copy, PartialEq)]
pub enum Flavor {
    /// For the editor, quick to compile.
    Dev,
    /// For the editor, optimised, with F1 help.
    Editor,
    /// For exported games, optimised.
    Release,
}

/// A built library. It is held in memory because both optimised flavours compile to one file.
pub struct Library {
    /// Where `aps.gdextension` looks for it, from the addon's folder.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Compiles one flavour for this platform.
pub fn build(flavor: Flavor) -> Result<Library> {
    let path = path_in_addon(flavor, OS, ARCH)?;
    let (name, flags): (_, &[&str]) = match flavor {
        Flavor::Dev => ("development", &[]),
        Flavor::Editor => ("optimised editor", &["--release"]),
        Flavor::Release => ("release", &["--release", "--no-default-features"]),
    };
    eprintln!("Building the {name} library");
    // Cargo says where the file is, wherever the user keeps the target folder.
    let messages = process::read(
        checkout::cargo()
            .args(["build", "-p", CRATE])
            .arg("--message-format=json-render-diagnostics")
            .args(flags),
    )?;
    let file = messages.lines().find_map(|line| {
        let message: Value = serde_json::from_str(line).ok()?;
        if message["target"]["kind"][0] != "cdylib" {
            return None;
        }
        let names = message["filenames"].as_array()?.iter();
        let mut names = names.filter_map(Value::as_str);
        Some(names.find(|name| name.ends_with(DLL_SUFFIX))?.to_owned())
    });
    let file = file.context("Cargo built no library for this platform")?;
    let bytes = files::read(Path::new(&file))?;
    Ok(Library { path, bytes })
}

fn path_in_addon(flavor: Flavor, os: &str, arch: &str) -> Result<String> {
    let extension = files::read_text(&checkout::root().join(ADDON).join("aps.gdextension"))?;
    let arch = if arch == "aarch64" { "arm64" } else { arch };
    let tags = match flavor {
        Flavor::Dev | Flavor::Editor => format!("{os}.editor"),
        Flavor::Release => os.to_owned(),
    };
    let key = format!("{tags}.{arch}");
    let path = files::setting(&extension, &key).or_else(|| files::setting(&extension, &tags));
    let path = path.with_context(|| format!("add a library for {key} to aps.gdextension"))?;
    Ok(path.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_has_an_editor_and_a_release_library() {
        for (os, arch, ending) in [
            ("linux", "x86_64", ".x86_64.so"),
            ("linux", "aarch64", ".arm64.so"),
            ("windows", "x86_64", ".x86_64.dll"),
            ("macos", "aarch64", ".dylib"),
        ] {
            for (flavor, name) in [(Flavor::Editor, "editor"), (Flavor::Release, "release")] {
                let path = path_in_addon(flavor, os, arch).unwrap();
                assert!(path.ends_with(&format!("{os}.{name}{ending}")), "{path}");
            }
        }
        assert!(path_in_addon(Flavor::Dev, "linux", "s390x").is_err());
    }
}
