//! Plays the hour of mischief in `tests/soak`.

use std::path::Path;

use anyhow::Result;

use crate::godot::{self, FEATURES, Godot};
use crate::library::Flavor;
use crate::process::Echo;
use crate::{checkout, log, scratch};

/// Plays it on the development library, which checks more, and with both physics engines on the
/// optimised one that games get.
pub fn run(seed: u32) -> Result<()> {
    let godot = checkout::build()?;
    play("the development library", &godot, (&checkout::root(), ""), seed)?;
    let project = scratch::project("soak", Flavor::Release, &["tests", "demo"])?;
    godot.import(&project)?;
    play("the optimised library", &godot, (&project, ""), seed)?;
    play("the optimised library, with Jolt", &godot, (&project, "jolt"), seed)
}

/// Prints memory as it went, and what was done how often.
fn play(library: &str, godot: &Godot, (project, features): (&Path, &str), seed: u32) -> Result<()> {
    let mut command = godot.headless(project);
    command.args(["--script", "res://tests/soak/run.gd"]).env("APS_SOAK_SEED", seed.to_string());
    // By default glibc keeps some large freed blocks, and resident size wanders by megabytes.
    command.env(FEATURES, features).env("MALLOC_MMAP_THRESHOLD_", "65536");
    eprintln!("Playing an hour of game time on {library}, which takes a few minutes");
    let run = godot::capture(command, Echo::Off)?;
    godot::passed("soak", &run, godot::check)?;
    println!("{}", log::excerpt(&run.output));
    Ok(())
}
