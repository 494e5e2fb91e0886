//! Unpacks Debian testing's Godot, export templates and software OpenGL into the cache.
//!
//! They come with their own C library, so they run on an older Debian. The host's packages are left
//! alone, and root is not needed.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{cache, files, process};

const SUITE: &str = "testing";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
const ENGINES: [&str; 3] = ["godot", "godot-template-debug", "godot-template-release"];
const OPENGL: [&str; 4] = ["libgl1", "libegl1", "libglx-mesa0", "libgl1-mesa-dri"];

/// Whether this machine runs Debian itself. Its derivatives have other mirrors and keys.
pub fn is_host() -> bool {
    fs::read_to_string("/etc/os-release")
        .is_ok_and(|release| files::setting(&release, "ID") == Some("debian"))
}

/// The launcher of the cached Godot, which is unpacked first if need be.
pub fn provide() -> Result<PathBuf> {
    let home = cache::provide("godot-debian", |home| {
        eprintln!("Setting up Godot from Debian {SUITE} in {}", home.display());
        let (apt, root) = (home.join("apt"), home.join("root"));
        let libraries = root.join(format!("usr/lib/{ARCH}-linux-gnu"));
        download(&apt)?;
        let packages = named(&apt.join("cache/archives"), |name| name.ends_with(".deb"))?;
        eprintln!("  [3/3] unpacking {} packages", packages.len());
        for package in packages {
            process::run(Command::new("dpkg-deb").arg("-x").arg(package).arg(&root))?;
        }
        fs::remove_dir_all(&apt)?;
        relocate(&root, &libraries)?;
        write_launcher(&home.join("godot"), &root, &libraries)
    })?;
    Ok(home.join("godot"))
}

/// The entries of `folder` whose name passes `wanted`.
fn named(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let names = files::list(folder, |name| !wanted(name))?;
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

/// The mirror that this machine already uses for Debian itself.
fn mirror() -> Result<String> {
    let sources = process::read(
        Command::new("apt-get")
            .args(["indextargets", "--no-release-info"])
            .args(["--format", "$(REPO_URI)"]),
    )?;
    // Cloud images name a list of mirrors.
    let is_debian = |uri: &&str| uri.ends_with("/debian/") || uri.ends_with("/debian.list/");
    let mirror = sources.lines().find(is_debian);
    let mirror = mirror.context("apt's sources name no Debian mirror")?;
    Ok(mirror.trim_end_matches('/').to_owned())
}

/// Fetches the packages with a private apt state. It has nothing installed, so every dependency
/// comes too.
fn download(apt: &Path) -> Result<()> {
    for folder in ["empty", "lists/partial", "cache/archives/partial"] {
        fs::create_dir_all(apt.join(folder))?;
    }
    let source = format!("deb [signed-by={KEYRING}] {} {SUITE} main\n", mirror()?);
    files::replace(&apt.join("sources.list"), source.as_bytes())?;
    files::replace(&apt.join("status"), b"")?;

    let user = process::read(Command::new("id").arg("-un"))?;
    let apt_get = || {
        let mut command = Command::new("apt-get");
        command.args(["-qq", "-oDebug::NoLocking=1", "-oAcquire::Retries=3"]);
        // apt's own download user may not write in our cache.
        command.arg(format!("-oAPT::Sandbox::User={}", user.trim()));
        for (option, name) in [
            ("Etc::SourceList", "sources.list"),
            ("Etc::SourceParts", "empty"),
            ("Etc::Preferences", "preferences"),
            ("Etc::PreferencesParts", "empty"),
            ("State::Lists", "lists"),
            ("State::status", "status"),
            ("Cache", "cache"),
        ] {
            command.arg(format!("-oDir::{option}={}", apt.join(name).display()));
        }
        command
    };
    eprintln!("  [1/3] reading the package list");
    process::run(apt_get().args(["update", "--error-on=any"]))
        .context("apt needs its mirror and an up-to-date debian-archive-keyring")?;
    eprintln!("  [2/3] downloading");
    process::run(
        apt_get()
            .args(["install", "--download-only", "--no-install-recommends"])
            .args(["-y", "patchelf"])
            .args(ENGINES)
            .args(OPENGL),
    )
}

/// Points each engine at the private loader and libraries. A wrapper around the loader would not
/// do, because the editor starts games by running its own executable again.
fn relocate(root: &Path, libraries: &Path) -> Result<()> {
    let loaders = named(libraries, |name| name.starts_with("ld-linux"))?;
    let loader = loaders.first().context("the packages hold no loader")?;
    let patchelf = || {
        let mut command = Command::new(loader);
        command.arg("--library-path").arg(libraries);
        command.arg(root.join("usr/bin/patchelf"));
        command
    };
    let search_path = format!("{0}:{0}/pulseaudio", libraries.display());
    for engine in ENGINES {
        process::run(
            patchelf()
                .arg("--set-interpreter")
                .arg(loader)
                .args(["--force-rpath", "--set-rpath", &search_path])
                .arg(root.join("usr/bin").join(engine)),
        )?;
    }
    // These have search paths of their own, which would hide the engine's.
    let has_path = |name: &str| name == "libpulse.so.0" || name.starts_with("libLLVM.so.");
    for library in named(libraries, has_path)? {
        let library = library.canonicalize()?;
        ensure!(
            library.starts_with(root.canonicalize()?),
            "a package links to the host's {}",
            library.display()
        );
        process::run(patchelf().arg("--remove-rpath").arg(library))?;
    }
    Ok(())
}

fn write_launcher(launcher: &Path, root: &Path, libraries: &Path) -> Result<()> {
    let quoted = |path: PathBuf| format!("'{}'", path.display().to_string().replace('\'', r"'\''"));
    let script = format!(
        "#!/bin/sh\n\
         export LIBGL_DRIVERS_PATH={}\n\
         export __EGL_VENDOR_LIBRARY_DIRS={}\n\
         exec {} \"$@\"\n",
        quoted(libraries.join("dri")),
        quoted(root.join("usr/share/glvnd/egl_vendor.d")),
        quoted(root.join("usr/bin/godot")),
    );
    files::replace(launcher, script.as_bytes())?;
    process::run(Command::new("chmod").arg("+x").arg(launcher))
}
