//! Runs the scenarios in `tests/` on each physics set-up.

use anyhow::{Context, Result, ensure};

use crate::checkout;
use crate::godot::{self, FEATURES, Godot};
use crate::log::Tally;
use crate::process::Echo;

const SETUPS: [(&str, Option<&str>); 4] = [
    ("GodotPhysics", None),
    ("Jolt", Some("jolt")),
    ("threaded GodotPhysics", Some("physics_thread")),
    ("threaded Jolt", Some("jolt,physics_thread")),
];

pub fn run(godot: &Godot, filter: Option<&str>) -> Result<()> {
    let mut failed = Vec::new();
    for (name, features) in SETUPS {
        let mut command = godot.headless(&checkout::root());
        command.args(["--script", "res://tests/run.gd", "--"]);
        command.args(filter);
        match features {
            Some(features) => command.env(FEATURES, features),
            None => command.env_remove(FEATURES),
        };
        let run = godot::capture(command, Echo::Off)?;
        let tally = Tally::find(&run.output);
        let finished = tally.is_some();
        match judge(tally, godot::check(&run)) {
            Ok(passed) => eprintln!("  {name}: {passed} passed"),
            // A runner that hangs or crashes would only do so three times more.
            Err(error) if !finished => return Err(godot::report(name, &run, error)),
            Err(error) => {
                eprintln!("  {:#}", godot::report(name, &run, error));
                failed.push(name);
            }
        }
    }
    ensure!(failed.is_empty(), "see above for {}", failed.join(", "));
    Ok(())
}

/// The number of tests in a good run. `health` is the verdict on its status and log.
pub fn judge(tally: Option<Tally>, health: Result<()>) -> Result<u32> {
    if let Some(Tally { passed, failed }) = tally {
        ensure!(failed == 0, "{passed} passed, {failed} failed");
        ensure!(passed > 0, "no test ran; check the filter");
    }
    health?;
    Ok(tally.context("the runner never printed its totals")?.passed)
}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::*;

    #[test]
    fn a_run_needs_passes_no_failures_and_a_clean_log() {
        let tally = |passed, failed| Some(Tally { passed, failed });
        assert_eq!(judge(tally(3, 0), Ok(())).unwrap(), 3);
        assert!(judge(tally(3, 1), Ok(())).is_err());
        assert!(judge(tally(0, 0), Ok(())).is_err());
        assert!(judge(None, Ok(())).is_err());
        assert!(judge(tally(3, 0), Err(anyhow!("a leak"))).is_err());
    }
}
