//! Compiles the extension's library.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::platform::Platform;
use crate::{checkout, files, process};

/// The crate that becomes the library.
pub const CRATE: &str = "aps-godot";

/// The ways the library is built. Each serves both the editor and exported games.
#[derive(Clone, Copy, PartialEq)]
pub enum Flavor {
    /// Quick to compile.
    Dev,
    /// Optimised, as users get it.
    Release,
}

/// A built library.
pub struct Library {
    /// Where `aps.gdextension` looks for it, from the addon's folder.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Compiles one flavour for this platform.
pub fn build(flavor: Flavor) -> Result<Library> {
    let is_release = flavor == Flavor::Release;
    eprintln!("Building the {} library", if is_release { "optimised" } else { "development" });
    let mut cargo = checkout::cargo();
    cargo.arg("build").args(is_release.then_some("--release"));
    Ok(Library { path: Platform::host()?.library_path()?, bytes: compile(cargo)? })
}

/// Runs a command that takes the arguments of `cargo build`, and returns the library that it made.
pub fn compile(mut build: Command) -> Result<Vec<u8>> {
    // Cargo says where the file is, wherever the user keeps the target folder.
    let messages =
        process::read(build.args(["-p", CRATE, "--message-format=json-render-diagnostics"]))?;
    let file = messages.lines().find_map(|line| {
        let message: Value = serde_json::from_str(line).ok()?;
        if message["target"]["kind"][0] != "cdylib" {
            return None;
        }
        let is_library =
            |name: &&str| [".so", ".dll", ".dylib", ".wasm"].iter().any(|it| name.ends_with(it));
        let mut names = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
        Some(names.find(is_library)?.to_owned())
    });
    files::read(Path::new(&file.context("Cargo built no library")?))
}
