//! Runs the scenarios in `tests/` on each physics set-up.

use std::thread;

use anyhow::{Context, Result, ensure};

use crate::checkout;
use crate::godot::{self, FEATURES, Godot};
use crate::log::Tally;
use crate::process::{Captured, Echo};

const SETUPS: [(&str, Option<&str>); 4] = [
    ("GodotPhysics", None),
    ("Jolt", Some("jolt")),
    ("threaded GodotPhysics", Some("physics_thread")),
    ("threaded Jolt", Some("jolt,physics_thread")),
];

/// Runs as many set-ups at a time as there are cores.
pub fn run(godot: &Godot, filter: Option<&str>) -> Result<()> {
    let mut failed = Vec::new();
    for batch in SETUPS.chunks(thread::available_parallelism().map_or(1, usize::from)) {
        let runs: Result<Vec<_>> = thread::scope(|scope| {
            let start = |&(_, features)| scope.spawn(move || play(godot, features, filter));
            let threads: Vec<_> = batch.iter().map(start).collect();
            threads.into_iter().map(|thread| thread.join().expect("a run never panics")).collect()
        });
        let mut all_finished = true;
        for (&(name, _), run) in batch.iter().zip(runs?) {
            let tally = Tally::find(&run.output);
            all_finished &= tally.is_some();
            match judge(tally, godot::check(&run)) {
                Ok(passed) => eprintln!("  {name}: {passed} passed"),
                Err(error) => {
                    eprintln!("  {:#}", godot::report(name, &run, error));
                    failed.push(name);
                }
            }
        }
        // A runner that hangs or crashes would only do so again.
        if !all_finished {
            break;
        }
    }
    ensure!(failed.is_empty(), "see above for {}", failed.join(", "));
    Ok(())
}

fn play(godot: &Godot, features: Option<&str>, filter: Option<&str>) -> Result<Captured> {
    let mut command = godot.headless(&checkout::root());
    command.args(["--script", "res://tests/run.gd", "--"]).args(filter);
    command.env(FEATURES, features.unwrap_or_default());
    // Runs side by side must not share the files that tests save.
    let home = tempfile::tempdir()?;
    godot::set_home(&mut command, home.path());
    godot::capture(command, Echo::Off)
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
