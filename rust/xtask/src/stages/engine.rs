//! Runs the scenarios in `tests/` on each physics set-up.

use std::path::Path;
use std::thread;

use anyhow::{Result, ensure};

use crate::godot::{self, FEATURES, Godot};
use crate::process::{Captured, Echo};
use crate::tally::Tally;

const SETUPS: [(&str, Option<&str>); 4] = [
    ("GodotPhysics", None),
    ("Jolt", Some("jolt")),
    ("threaded GodotPhysics", Some("physics_thread")),
    ("threaded Jolt", Some("jolt,physics_thread")),
];

/// Runs as many set-ups at a time as there are cores.
pub fn run(godot: &Godot, project: &Path, filter: Option<&str>) -> Result<()> {
    let mut failed = Vec::new();
    for batch in SETUPS.chunks(thread::available_parallelism().map_or(1, usize::from)) {
        let runs: Result<Vec<_>> = thread::scope(|scope| {
            let start =
                |&(_, features)| scope.spawn(move || play(godot, project, features, filter));
            let threads: Vec<_> = batch.iter().map(start).collect();
            threads.into_iter().map(|thread| thread.join().expect("a run never panics")).collect()
        });
        let mut all_finished = true;
        for (&(name, _), run) in batch.iter().zip(runs?) {
            all_finished &= Tally::find(&run.output).is_some();
            match godot::passed(name, &run, godot::check) {
                Ok(passed) => eprintln!("  {name}: {passed} passed"),
                Err(error) => {
                    eprintln!("  {error:#}");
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

fn play(
    godot: &Godot,
    project: &Path,
    features: Option<&str>,
    filter: Option<&str>,
) -> Result<Captured> {
    let mut command = godot.headless(project);
    // Only a verbose run names an object that has leaked.
    command.args(["--verbose", "--script", "res://tests/run.gd", "--"]).args(filter);
    command.env(FEATURES, features.unwrap_or_default());
    // Runs side by side must not share the files that tests save.
    let home = tempfile::tempdir()?;
    godot::set_home(&mut command, home.path());
    godot::capture(command, Echo::Off)
}
