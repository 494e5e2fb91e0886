//! The linters.

use anyhow::{Context, Result, ensure};

use crate::godot::{self, Godot};
use crate::{checkout, gdtoolkit, process};

const FORMAT_HINT: &str = "run `cargo xtask format`";

/// The folders whose scripts users read and run. Tests may be untyped, to pass bad arguments.
const TYPED_FOLDERS: [&str; 2] = ["addons/", "demo/"];

pub fn rustfmt() -> Result<()> {
    process::run(checkout::cargo().args(["fmt", "--all", "--check"])).context(FORMAT_HINT)
}

pub fn clippy() -> Result<()> {
    process::run(
        checkout::cargo()
            .args(["clippy", "--workspace", "--all-targets"])
            .args(["--", "-D", "warnings"]),
    )
}

pub fn gdformat() -> Result<()> {
    process::run(gdtoolkit::on_every_script("gdformat")?.arg("--check")).context(FORMAT_HINT)
}

pub fn gdlint() -> Result<()> {
    process::run(&mut gdtoolkit::on_every_script("gdlint")?)
}

/// Has Godot compile the scripts with its warnings and untyped declarations as errors.
pub fn script_types(godot: &Godot) -> Result<()> {
    let mut scripts = checkout::scripts()?;
    scripts.retain(|path| TYPED_FOLDERS.iter().any(|folder| path.starts_with(folder)));
    let mut command = godot.headless(&checkout::root());
    command.args(["--script", "res://rust/xtask/scripts/check_types.gd", "--"]);
    command.args(&scripts);
    let run = godot::run_clean("type check", command)?;
    let closing_line = format!("{} scripts checked", scripts.len());
    ensure!(
        run.output.lines().any(|line| line == closing_line),
        "the check stopped early:\n{}",
        run.output
    );
    Ok(())
}
