//! One zip for every platform: each machine builds its own libraries, and one gathers them.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::library::{self, Flavor, Library};
use crate::package::Package;
use crate::platform::Platform;
use crate::{checkout, files, glibc, process};

/// Writes this platform's two optimised libraries to `dist/bin`.
pub fn build_libraries() -> Result<()> {
    let platform = Platform::host()?;
    for flavor in Flavor::SHIPPED {
        let bytes = match platform.arch {
            Some(_) => library::compile(flavor, None)?,
            None => compile_universal(flavor, platform.targets)?,
        };
        let path = checkout::dist()?.join(platform.library_path(flavor)?);
        files::replace(&path, &bytes)?;
        let needs = glibc::needed_by(&bytes).map(|it| format!(", which needs {}", glibc::name(it)));
        eprintln!("Wrote {}{}", path.display(), needs.unwrap_or_default());
    }
    Ok(())
}

fn compile_universal(flavor: Flavor, targets: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    for target in targets {
        let bytes = library::compile(flavor, Some(target))
            .with_context(|| format!("this needs `rustup target add {target}`"))?;
        files::replace(&folder.path().join(target), &bytes)?;
    }
    let mut lipo = Command::new("lipo");
    process::run(lipo.current_dir(&folder).args(["-create", "-output", "both"]).args(targets))?;
    files::read(&folder.path().join("both"))
}

/// Writes the zip from the libraries in `dist/bin`.
pub fn assemble() -> Result<()> {
    let libraries = gather(&checkout::dist()?)?;
    Package::around(libraries, &Platform::ALL)?.write_to_dist().map(drop)
}

/// Every platform's libraries, each of which must run on all the machines that it is named for.
fn gather(folder: &Path) -> Result<Vec<Library>> {
    let mut libraries = Vec::new();
    for platform in Platform::ALL {
        for flavor in Flavor::SHIPPED {
            let path = platform.library_path(flavor)?;
            let bytes = files::read(&folder.join(&path))
                .with_context(|| format!("`cargo xtask libraries` on its platform makes {path}"))?;
            check_reach(platform, &bytes).with_context(|| format!("cannot release {path}"))?;
            libraries.push(Library { path, bytes });
        }
    }
    Ok(libraries)
}

/// How a universal macOS file starts.
const UNIVERSAL: [u8; 4] = [0xca, 0xfe, 0xba, 0xbe];

fn check_reach(platform: Platform, library: &[u8]) -> Result<()> {
    match platform.os {
        "linux" => {
            let needed = glibc::needed_by(library).context("it is not linked to glibc")?;
            let [needs, oldest] = [needed, glibc::OLDEST].map(glibc::name);
            ensure!(
                needed <= glibc::OLDEST,
                "it needs {needs}; build it on a system with {oldest}"
            );
        }
        "macos" => ensure!(library.starts_with(&UNIVERSAL), "it is for one processor only"),
        _ => ensure!(library.starts_with(b"MZ"), "it is not a DLL"),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINUX: &str = "bin/libaps.linux.release.arm64.so";
    const MACOS: &str = "bin/libaps.macos.editor.dylib";
    const WINDOWS: &str = "bin/aps.windows.release.x86_64.dll";

    fn every_library() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for platform in Platform::ALL {
            let bytes: &[u8] = match platform.os {
                "linux" => b"\x7fELF\0GLIBC_2.28\0",
                "macos" => &UNIVERSAL,
                _ => b"MZ",
            };
            for flavor in Flavor::SHIPPED {
                let path = platform.library_path(flavor).unwrap();
                files::replace(&folder.path().join(path), bytes).unwrap();
            }
        }
        folder
    }

    fn refusal(folder: &Path) -> String {
        format!("{:#}", gather(folder).err().unwrap())
    }

    #[test]
    fn a_release_needs_all_eight_libraries() {
        let folder = every_library();
        assert_eq!(gather(folder.path()).unwrap().len(), 8);
        std::fs::remove_file(folder.path().join(WINDOWS)).unwrap();
        assert!(refusal(folder.path()).contains(&format!("makes {WINDOWS}")));
    }

    #[test]
    fn a_library_that_some_players_could_not_load_is_refused() {
        for (path, bytes, why) in [
            (LINUX, &b"\x7fELF\0GLIBC_2.29\0"[..], "it needs glibc 2.29"),
            (MACOS, &[0xcf, 0xfa, 0xed, 0xfe], "it is for one processor only"),
            (WINDOWS, b"", "it is not a DLL"),
        ] {
            let folder = every_library();
            files::replace(&folder.path().join(path), bytes).unwrap();
            let error = refusal(folder.path());
            assert!(error.contains(&format!("{path}: {why}")), "{error}");
        }
    }
}
