//! Runs the scenarios in `tests/editor/` inside the editor, on its first opening of a project.

use anyhow::Result;

use crate::godot::{self, Godot};
use crate::library::Flavor;
use crate::process::Echo;
use crate::scratch;

pub fn run(filter: Option<&str>) -> Result<()> {
    let godot = Godot::find()?;
    let folders = ["demo", "tests"];
    let project = scratch::project("editor", Flavor::Dev, &folders)?;
    scratch::enable_plugin(&project, "tests/editor/support")?;
    let mut command = scratch::editor(&godot, &project);
    command.args(["--headless", "--"]).args(filter);
    let run = godot::capture(command, Echo::Off)?;
    let passed = godot::passed("editor", &run, godot::check)?;
    eprintln!("  {passed} passed");
    Ok(())
}
