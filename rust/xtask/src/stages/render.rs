//! Runs the test in `tests/rendered/`, which needs a real renderer.

use anyhow::Result;

use crate::godot::{self, Godot};
use crate::process::Echo;
use crate::{checkout, display};

pub fn run(godot: &Godot) -> Result<()> {
    let mut command = godot.command(&checkout::root());
    command.args(["--rendering-method", "gl_compatibility", "--audio-driver", "Dummy"]);
    // The time limit stops only xvfb-run, so a script that stalls has to end by itself.
    command.args(["--fixed-fps", "60", "--quit-after", "1000"]);
    command.args(["--script", "res://tests/rendered/light_level.gd"]);
    let run = godot::capture(display::provide_for(command)?, Echo::Off)?;
    for figure in run.output.lines().filter_map(|line| line.strip_prefix("ok ")) {
        eprintln!("  {}", figure.trim());
    }
    godot::passed("render", &run, godot::check_windowed)?;
    Ok(())
}
