//! Runs the test in `tests/rendered/`, which needs a real renderer.

use anyhow::Result;

use super::engine::judge;
use crate::godot::{self, Godot};
use crate::log::{self, Tally};
use crate::process::Echo;
use crate::{checkout, display};

/// On software OpenGL, Godot prints this whether V-Sync is asked for or not.
const NO_VSYNC: &str = "WARNING: Could not set V-Sync mode, as changing V-Sync mode is not \
                        supported by the graphics driver.";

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
    let health = run.check_status().and(check_log(&run.output));
    judge(Tally::find(&run.output), health)
        .map_err(|error| godot::report("render", &run, error))?;
    Ok(())
}

fn check_log(output: &str) -> Result<()> {
    let lines: Vec<_> = output.lines().filter(|&line| line != NO_VSYNC).collect();
    log::check(&lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_vsync_warning_is_excused() {
        assert!(check_log(NO_VSYNC).is_ok());
        assert!(check_log(&format!("{NO_VSYNC} And more.")).is_err());
        assert!(check_log(&format!("{NO_VSYNC}\nWARNING: x")).is_err());
    }
}
