//! Plays the hour of mischief in `tests/soak`.

use anyhow::Result;

use crate::process::Echo;
use crate::{checkout, godot, log};

/// Prints memory as it went, and what was done how often.
pub fn run(seed: u32) -> Result<()> {
    let godot = checkout::build()?;
    let mut command = godot.headless(&checkout::root());
    command.args(["--script", "res://tests/soak/run.gd"]).env("APS_SOAK_SEED", seed.to_string());
    eprintln!("Playing an hour of game time, which takes a few minutes");
    let run = godot::capture(command, Echo::Off)?;
    godot::passed("soak", &run, godot::check)?;
    println!("{}", log::excerpt(&run.output));
    Ok(())
}
