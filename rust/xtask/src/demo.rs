//! Starts the demo.

use std::env;

use anyhow::{Context, Result};

use crate::process::{self, Echo};
use crate::{checkout, godot};

/// Builds and runs the main scene. The demo itself notices when it is headless, and plays a script.
pub fn run(headless: bool) -> Result<()> {
    let godot = checkout::build()?;
    let root = checkout::root();
    if !headless && has_display() {
        return process::run(&mut godot.command(&root));
    }
    eprintln!("Playing the demo's scripted run, with no window");
    let run = godot::capture(godot.headless(&root), Echo::On)?;
    godot::check(&run).context("the demo failed")
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
