//! gdformat and gdlint, from a private Python environment.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cache, checkout, process};

/// Pinned, because each release formats a little differently.
const VERSION: &str = "4.5.0";

/// A command that runs `tool` on every script in the repository.
pub fn on_every_script(tool: &str) -> Result<Command> {
    let venv = cache::provide(&format!("gdtoolkit-{VERSION}"), install)?;
    let mut command = Command::new(program(&venv, tool));
    command.current_dir(checkout::root());
    command.args(checkout::scripts()?);
    Ok(command)
}

fn program(venv: &Path, name: &str) -> PathBuf {
    let folder = if cfg!(windows) { "Scripts" } else { "bin" };
    venv.join(folder).join(name)
}

fn install(venv: &Path) -> Result<()> {
    eprintln!("Installing gdtoolkit {VERSION} into {}", venv.display());
    // Each is run rather than looked up: Windows has a python3 that only opens its shop.
    let python = ["python3", "python", "py"].into_iter().find(|python| {
        let output = Command::new(python).arg("--version").output();
        output.is_ok_and(|output| output.stdout.starts_with(b"Python 3"))
    });
    let python = python.context("gdformat and gdlint need Python 3; install it on PATH")?;
    process::run(Command::new(python).args(["-m", "venv"]).arg(venv))
        .context("cannot make a Python environment; on Debian or Ubuntu, install python3-venv")?;
    process::run(
        Command::new(program(venv, "python"))
            .args(["-m", "pip", "install", "--quiet"])
            .arg("--disable-pip-version-check")
            .arg(format!("gdtoolkit=={VERSION}")),
    )
    .context("cannot install gdtoolkit; check that pip can reach its index")
}
