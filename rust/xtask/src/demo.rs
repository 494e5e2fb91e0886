//! Starts the demo.

use anyhow::{Context, Result};

use crate::process::{self, Echo};
use crate::{checkout, display, godot};

/// Builds and runs the main scene. The demo itself notices when it is headless, and plays a script.
pub fn run(headless: bool) -> Result<()> {
    let godot = checkout::build()?;
    let root = checkout::root();
    if !headless && display::is_present() {
        return process::run(&mut godot.command(&root));
    }
    eprintln!("Playing the demo's scripted run, with no window");
    let run = godot::capture(godot.headless(&root), Echo::On)?;
    godot::check(&run).context("the demo failed")
}
