//! Builds the library for any platform on one machine, with Zig or Emscripten as the linker.

mod code;
mod rules;
mod web;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fat_macho::FatWriter;

use crate::library::{self, Flavor, Library};
use crate::package::Package;
use crate::platform::Platform;
use crate::{checkout, process, python};

const TOOLS: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.17.1"];

/// Compiles and checks every platform's library.
pub fn build() -> Result<Package> {
    Package::around(libraries(&Platform::ALL)?, &Platform::ALL)
}

/// A package for one other platform, with the development library so that this machine can export it.
pub fn package_with(platform: Platform) -> Result<Package> {
    let mut libraries = libraries(&[platform])?;
    libraries.push(library::build(Flavor::Dev)?);
    Package::around(libraries, &[platform, Platform::host()?])
}

/// Compiles and checks the libraries of these platforms.
pub fn libraries(platforms: &[Platform]) -> Result<Vec<Library>> {
    // First, so that a missing tool shows before minutes of compiling.
    let zigs = platforms.iter().filter(|it| **it != Platform::WEB);
    require_targets(zigs.flat_map(|platform| platform.targets).copied())?;
    if platforms.contains(&Platform::WEB) {
        web::require_tools()?;
    }
    platforms.iter().copied().map(build_for).collect()
}

/// The folder that rustup puts targets and sources in.
fn rustlib() -> Result<PathBuf> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let sysroot = process::read(rustc.current_dir(checkout::root()).args(["--print", "sysroot"]))?;
    Ok(PathBuf::from(sysroot.trim_end()).join("lib/rustlib"))
}

fn require_targets<'a>(targets: impl Iterator<Item = &'a str>) -> Result<()> {
    let installed = rustlib()?;
    let missing: Vec<_> = targets.filter(|it| !installed.join(it).join("lib").is_dir()).collect();
    ensure!(
        missing.is_empty(),
        "Rust lacks a target; run `rustup target add {}`",
        missing.join(" ")
    );
    Ok(())
}

fn build_for(platform: Platform) -> Result<Library> {
    let path = platform.library_path()?;
    let parts = platform.targets.iter().map(|target| {
        eprintln!("Building the library for {target}");
        if platform == Platform::WEB { web::compile(target) } else { compile(target) }
    });
    let mut parts = parts.collect::<Result<Vec<_>>>()?;
    let bytes = if parts.len() == 1 { parts.remove(0) } else { universal(parts)? };
    let code = code::read(&bytes).with_context(|| format!("cannot read {path}"))?;
    rules::check(platform, &code).with_context(|| format!("cannot release {path}"))?;
    code.iter().for_each(|part| eprintln!("  {path}: {part}"));
    Ok(Library { path, bytes })
}

fn compile(target: &str) -> Result<Vec<u8>> {
    let tools = python::provide(&TOOLS)?;
    let (major, minor) = rules::OLDEST_GLIBC;
    let glibc = if target.contains("linux") { format!(".{major}.{minor}") } else { String::new() };
    let mut build = Command::new(tools.join("cargo-zigbuild"));
    build.current_dir(checkout::root()).env("CARGO_ZIGBUILD_PYTHON_PATH", tools.join("python"));
    // Zig would otherwise ask for the newest macOS that it knows.
    build.env(
        "MACOSX_DEPLOYMENT_TARGET",
        format!("{}.{}", rules::OLDEST_MACOS.0, rules::OLDEST_MACOS.1),
    );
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
