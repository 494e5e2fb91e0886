//! The systems that the addon is built for, and the names of their libraries.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result};

use crate::checkout::{self, ADDON};
use crate::files;

/// A system with its own library in `aps.gdextension`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    /// As Godot names it.
    pub os: &'static str,
    /// As Godot names it. `None` where one universal library holds every processor's code.
    pub arch: Option<&'static str>,
    /// The Rust targets that a release is compiled for.
    pub targets: &'static [&'static str],
}

impl Platform {
    /// Those in a release.
    pub const ALL: [Self; 5] = [
        Self { os: "linux", arch: Some("x86_64"), targets: &["x86_64-unknown-linux-gnu"] },
        Self { os: "linux", arch: Some("arm64"), targets: &["aarch64-unknown-linux-gnu"] },
        Self::WINDOWS,
        Self { os: "macos", arch: None, targets: &["aarch64-apple-darwin", "x86_64-apple-darwin"] },
        Self::WEB,
    ];
    pub const WINDOWS: Self =
        Self { os: "windows", arch: Some("x86_64"), targets: &["x86_64-pc-windows-gnu"] };
    /// An export with threads cannot load this library, and so must not find it.
    pub const WEB: Self =
        Self { os: "web", arch: Some("wasm32.nothreads"), targets: &["wasm32-unknown-emscripten"] };

    /// This machine's.
    pub fn host() -> Result<Self> {
        Self::find(OS, ARCH)
    }

    fn find(os: &str, rust_arch: &str) -> Result<Self> {
        let arch = if rust_arch == "aarch64" { "arm64" } else { rust_arch };
        let fits = |it: &Self| it.os == os && it.arch.is_none_or(|own| own == arch);
        let found = Self::ALL.into_iter().find(fits);
        found.with_context(|| format!("add {os} on {arch} to aps.gdextension and to {}", file!()))
    }

    /// Where `aps.gdextension` looks for the library, from the addon's folder.
    pub fn library_path(self) -> Result<String> {
        let key = self.key();
        let extension = extension()?;
        let path = files::setting(&extension, &key);
        Ok(path.with_context(|| format!("add a library for {key} to aps.gdextension"))?.to_owned())
    }

    /// The feature tags by which Godot chooses that library.
    fn key(self) -> String {
        let tags: Vec<_> =
            [Some(self.os), self.arch, Some("single")].into_iter().flatten().collect();
        tags.join(".")
    }
}

fn extension() -> Result<String> {
    files::read_text(&checkout::root().join(ADDON).join("aps.gdextension"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_machine_finds_its_library() {
        for (os, arch, ending) in [
            ("linux", "x86_64", ".x86_64.so"),
            ("linux", "aarch64", ".arm64.so"),
            ("windows", "x86_64", ".x86_64.dll"),
            ("macos", "aarch64", ".dylib"),
            ("macos", "x86_64", ".dylib"),
        ] {
            let path = Platform::find(os, arch).unwrap().library_path().unwrap();
            assert!(path.ends_with(&format!("{os}{ending}")), "{path}");
        }
        assert!(Platform::find("linux", "s390x").is_err());
    }

    #[test]
    fn the_extension_lists_what_a_release_holds_and_no_more() {
        let extension = extension().unwrap();
        let entries = extension.lines().filter_map(|line| line.split_once(" = \"bin/"));
        let listed: Vec<_> = entries.map(|(key, _)| key).collect();
        assert_eq!(listed, Platform::ALL.map(Platform::key));
    }

    #[test]
    fn the_workflow_adds_every_target() {
        let path = checkout::root().join(".github/workflows/release.yml");
        let workflow = files::read_text(&path).unwrap();
        // The web's standard library is compiled from source.
        let prebuilt = Platform::ALL.iter().filter(|it| **it != Platform::WEB);
        for target in prebuilt.flat_map(|platform| platform.targets).chain(&["rust-src"]) {
            assert!(workflow.contains(target), "{target}");
        }
    }
}
