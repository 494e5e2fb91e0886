//! Runs the test in `tests/rendered/`, which needs a real renderer.

use anyhow::Result;

use crate::godot::{self, Godot};
use crate::process::Echo;
use crate::tally::{Tally, judge};
use crate::{checkout, display, log};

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
    let health = run.check_status().and(log::check_windowed(&run.output));
    judge(Tally::find(&run.output), health)
        .map_err(|error| godot::report("render", &run, error))?;
    Ok(())
}
