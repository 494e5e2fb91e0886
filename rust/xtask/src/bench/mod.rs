//! Runs the benchmarks in `tests/bench` on both physics engines.

mod table;

use anyhow::{Result, ensure};

use crate::godot::{self, FEATURES, Godot};
use crate::library::Flavor;
use crate::scratch;
use table::Table;

const SCRIPTS: &str = "tests/bench";

const ENGINES: [(&str, &str); 2] = [("GodotPhysics", ""), ("Jolt", "jolt")];

/// Prints the figures. A bad log is a failure, and a slow figure is not.
pub fn run() -> Result<()> {
    let godot = Godot::find()?;
    // A project of its own, so that the checkout keeps its development library.
    let project = scratch::project("bench", Flavor::Editor, &[SCRIPTS])?;
    let mut table = Table::default();
    for (name, features) in ENGINES {
        eprintln!("Measuring on {name}");
        let mut command = godot.headless(&project);
        command.env(FEATURES, features);
        command.args(["--script", &format!("res://{SCRIPTS}/run.gd")]);
        // Far more ticks than a run takes. A script error would otherwise idle to the time limit.
        command.args(["--quit-after", "20000"]);
        let output = godot::run_clean(&format!("{name} benchmark"), command)?.output;
        ensure!(
            output.lines().any(|line| line == "benchmarks finished"),
            "the benchmarks stopped early on {name}:\n{output}"
        );
        table.add_column(name, &output);
    }
    print!("{table}");
    Ok(())
}
