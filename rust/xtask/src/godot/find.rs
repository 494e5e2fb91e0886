//! Chooses a Godot: `GODOT4_BIN`, then PATH, then the cache.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::version::Version;
use super::{debian, official};
use crate::process::{self, Echo};

/// The program to run, and its version.
pub fn find() -> Result<(PathBuf, Version)> {
    let minimum = Version::MINIMUM;
    if let Some(chosen) = env::var_os("GODOT4_BIN").filter(|chosen| !chosen.is_empty()) {
        return probe(Path::new(&chosen))
            .with_context(|| format!("point GODOT4_BIN at Godot {minimum} or newer, or unset it"));
    }
    for name in ["godot", "godot4"] {
        for program in which::which_all(name).into_iter().flatten() {
            match probe(&program) {
                Ok(found) => return Ok(found),
                Err(error) => eprintln!("Passing over a Godot on PATH: {error:#}"),
            }
        }
    }
    let provided = if debian::is_host() {
        debian::provide()
    } else {
        official::provide(env::consts::OS, env::consts::ARCH)
    };
    let program = provided.with_context(|| {
        format!("cannot provision Godot; install {minimum} or newer and point GODOT4_BIN at it")
    })?;
    probe(&program).context("the cached Godot is broken; delete its folder, or set GODOT4_BIN")
}

/// Requires that `program` is a Godot that is new enough.
fn probe(program: &Path) -> Result<(PathBuf, Version)> {
    let shown = program.display();
    // On macOS the application is a folder.
    let bundled = program.join("Contents/MacOS/Godot");
    let program = which::which(if bundled.is_file() { &bundled } else { program })
        .ok()
        .with_context(|| format!("{shown} is not a program"))?;
    let mut command = Command::new(&program);
    command.arg("--version");
    let output = process::capture(command, Duration::from_secs(60), Echo::Off)?.output;
    let version = Version::parse(&output).with_context(|| {
        let answer = output.lines().next().unwrap_or_default();
        format!("{shown} answers --version with {answer:?}, which is no Godot version")
    })?;
    ensure!(version >= Version::MINIMUM, "{shown} is Godot {version}, which is too old");
    Ok((program, version))
}
