//! Builds the package for every platform on one machine, with Zig as the linker.

mod code;
mod rules;

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fat_macho::FatWriter;

use crate::library::{self, Library};
use crate::package::Package;
use crate::platform::Platform;
use crate::{checkout, process, python};

const TOOLS: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.17.1"];

/// Compiles and checks every platform's library.
pub fn build() -> Result<Package> {
    // First, so that a missing target shows before minutes of compiling.
    require_targets(Platform::ALL.iter().flat_map(|platform| platform.targets).copied())?;
    let tools = python::provide(&TOOLS)?;
    let libraries = Platform::ALL.into_iter().map(|platform| build_for(platform, &tools));
    Package::around(libraries.collect::<Result<_>>()?, &Platform::ALL)
}

fn require_targets<'a>(targets: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let sysroot = process::read(rustc.current_dir(checkout::root()).args(["--print", "sysroot"]))?;
    let installed = Path::new(sysroot.trim_end()).join("lib/rustlib");
    let missing: Vec<_> = targets.filter(|it| !installed.join(it).join("lib").is_dir()).collect();
    ensure!(
        missing.is_empty(),
        "Rust lacks a target; run `rustup target add {}`",
        missing.join(" ")
    );
    Ok(())
}

fn build_for(platform: Platform, tools: &Path) -> Result<Library> {
    let path = platform.library_path()?;
    let parts = platform.targets.iter().map(|target| compile(target, tools));
    let mut parts = parts.collect::<Result<Vec<_>>>()?;
    let bytes = if parts.len() == 1 { parts.remove(0) } else { universal(parts)? };
    let code = code::read(&bytes).with_context(|| format!("cannot read {path}"))?;
    rules::check(platform, &code).with_context(|| format!("cannot release {path}"))?;
    code.iter().for_each(|part| eprintln!("  {path}: {part}"));
    Ok(Library { path, bytes })
}

fn compile(target: &str, tools: &Path) -> Result<Vec<u8>> {
    eprintln!("Building the library for {target}");
    let (major, minor) = rules::OLDEST_GLIBC;
    let glibc = if target.contains("linux") { format!(".{major}.{minor}") } else { String::new() };
    let mut build = Command::new(tools.join("cargo-zigbuild"));
    build.current_dir(checkout::root()).env("CARGO_ZIGBUILD_PYTHON_PATH", tools.join("python"));
    build.args(["zigbuild", "--release", &format!("--target={target}{glibc}")]);
    library::compile(build)
}

/// One macOS library with the code of each processor.
fn universal(parts: Vec<Vec<u8>>) -> Result<Vec<u8>> {
    let (mut writer, mut bytes) = (FatWriter::new(), Vec::new());
    parts.into_iter().try_for_each(|part| writer.add(part))?;
    writer.write_to(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_targets_are_named_in_one_command() {
        let error = require_targets(["no-such-one", "nor-this"].into_iter()).unwrap_err();
        assert!(error.to_string().ends_with("`rustup target add no-such-one nor-this`"), "{error}");
    }
}
