//! Compiles the extension's library.

use std::env::consts::DLL_SUFFIX;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::platform::Platform;
use crate::{checkout, files, process};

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

impl Flavor {
    /// Those in a package.
    pub const SHIPPED: [Self; 2] = [Self::Editor, Self::Release];
}

/// A built library. It is held in memory because both optimised flavours compile to one file.
pub struct Library {
    /// Where `aps.gdextension` looks for it, from the addon's folder.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Compiles one flavour for this platform.
pub fn build(flavor: Flavor) -> Result<Library> {
    let path = Platform::host()?.library_path(flavor)?;
    Ok(Library { path, bytes: compile(flavor, None)? })
}

/// Compiles one flavour for this machine, or for another `target` of the same system.
pub fn compile(flavor: Flavor, target: Option<&str>) -> Result<Vec<u8>> {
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
            .args(target.map(|target| format!("--target={target}")))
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
    files::read(Path::new(&file))
}
