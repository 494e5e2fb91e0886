//! What a library must be, to load for every player on its platform.

use anyhow::{Result, ensure};

use super::code::Code;
use crate::platform::Platform;

/// The oldest glibc that a release loads on.
pub const OLDEST_GLIBC: (u32, u32) = (2, 28);

/// The oldest macOS that a release loads on, which is the first for Apple silicon.
pub const OLDEST_MACOS: (u32, u32) = (11, 0);

/// `entry_symbol` in `aps.gdextension`.
const ENTRY: &str = "gdext_rust_init";

/// How the names start of the libraries that come with each system.
const SYSTEM_LIBRARIES: [&str; 14] = [
    "ld-linux-",
    "libc.so.6",
    "libdl.so.2",
    "libm.so.6",
    "libpthread.so.0",
    "api-ms-win-",
    "bcryptprimitives.dll",
    "kernel32.dll",
    "ntdll.dll",
    "userenv.dll",
    "ws2_32.dll",
    "/usr/lib/libSystem.B.dylib",
    "/usr/lib/libcharset.1.dylib",
    "/usr/lib/libiconv.2.dylib",
];

pub fn check(platform: Platform, library: &[Code]) -> Result<()> {
    for target in platform.targets {
        let fits = |it: &Code| target.starts_with(it.processor) && target.contains(it.os);
        ensure!(library.iter().any(fits), "it has no code for {target}");
    }
    for code in library {
        ensure!(code.exports.iter().any(|name| name == ENTRY), "it does not export {ENTRY}");
        for name in &code.imports {
            let is_system = SYSTEM_LIBRARIES.iter().any(|start| name.starts_with(start));
            ensure!(is_system, "it imports {name}, which a player may not have");
        }
        if let Some((major, minor)) = code.glibc {
            ensure!((major, minor) <= OLDEST_GLIBC, "it needs glibc {major}.{minor}");
        }
        if let Some((major, minor)) = code.macos {
            ensure!((major, minor) <= OLDEST_MACOS, "it needs macOS {major}.{minor}");
        }
        // Apple silicon runs no unsigned code. Linkers leave Intel code unsigned, and it runs.
        let needs_signature = (code.os, code.processor) == ("darwin", "aarch64");
        ensure!(code.is_signed_ad_hoc || !needs_signature, "it is not signed ad hoc");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{checkout, files};

    fn code(os: &'static str, processor: &'static str) -> Code {
        let exports = vec![ENTRY.into()];
        Code { os, processor, exports, is_signed_ad_hoc: true, ..Code::default() }
    }

    #[test]
    fn a_library_that_some_players_could_not_load_is_refused() {
        let [linux, _, windows, macos, web] = Platform::ALL;
        let (elf, dll) = (code("linux", "x86_64"), code("windows", "x86_64"));
        let (apple, intel) = (code("darwin", "aarch64"), code("darwin", "x86_64"));
        check(linux, &[Code { glibc: Some((2, 9)), ..elf.clone() }]).unwrap();
        check(macos, &[apple.clone(), Code { is_signed_ad_hoc: false, ..intel.clone() }]).unwrap();
        let imports = vec!["kernel32.dll".into(), "libunwind.dll".into()];
        for (platform, library, why) in [
            (linux, vec![code("linux", "aarch64")], "no code for x86_64"),
            (linux, vec![dll.clone()], "no code for x86_64"),
            (linux, vec![Code { glibc: Some((2, 29)), ..elf.clone() }], "needs glibc 2.29"),
            (linux, vec![Code { exports: Vec::new(), ..elf }], "does not export"),
            (windows, vec![Code { imports, ..dll }], "imports libunwind.dll"),
            (macos, vec![apple.clone()], "no code for x86_64"),
            (
                macos,
                vec![Code { macos: Some((15, 0)), ..apple.clone() }, intel.clone()],
                "needs macOS 15.0",
            ),
            (
                web,
                vec![Code { imports: vec!["threads".into()], ..code("emscripten", "wasm32") }],
                "imports threads",
            ),
            (macos, vec![Code { is_signed_ad_hoc: false, ..apple }, intel], "not signed"),
        ] {
            let error = check(platform, &library).unwrap_err().to_string();
            assert!(error.contains(why), "{error}");
        }
    }

    #[test]
    fn the_manual_and_the_extension_agree() {
        let glibc = format!("glibc {}.{}", OLDEST_GLIBC.0, OLDEST_GLIBC.1);
        for (path, words) in [
            ("README.md", &*glibc),
            ("README.md", &format!("macOS {}", OLDEST_MACOS.0)),
            ("docs/releasing.md", &glibc),
            ("addons/aps/aps.gdextension", ENTRY),
        ] {
            let text = files::read_text(&checkout::root().join(path)).unwrap();
            assert!(text.contains(words), "{path} does not say {words}");
        }
    }
}
