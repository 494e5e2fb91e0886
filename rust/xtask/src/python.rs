//! Tools that are published for Python, each set in a private environment.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cache, process};

/// The folder that holds the programs of these packages, each given as `name==version`.
pub fn provide(packages: &[&str]) -> Result<PathBuf> {
    let name = packages.join("-").replace("==", "-");
    cache::provide(&name, |venv| install(venv, packages)).map(|venv| programs(&venv))
}

fn programs(venv: &Path) -> PathBuf {
    venv.join(if cfg!(windows) { "Scripts" } else { "bin" })
}

fn install(venv: &Path, packages: &[&str]) -> Result<()> {
    let names = packages.join(" and ");
    eprintln!("Installing {names} into {}", venv.display());
    // Each is run rather than looked up: Windows has a python3 that only opens its shop.
    let python = ["python3", "python", "py"].into_iter().find(|python| {
        let output = Command::new(python).arg("--version").output();
        output.is_ok_and(|output| output.stdout.starts_with(b"Python 3"))
    });
    let python = python.with_context(|| format!("install Python 3 on PATH, for {names}"))?;
    process::run(Command::new(python).args(["-m", "venv"]).arg(venv))
        .context("cannot make a Python environment; on Debian or Ubuntu, install python3-venv")?;
    process::run(
        Command::new(programs(venv).join("python"))
            .args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"])
            .args(packages),
    )
    .with_context(|| format!("cannot install {names}; check that pip can reach its index"))
}
