//! Runs the benchmarks in `tests/bench` on both physics engines.

mod table;

use anyhow::{Result, ensure};

use crate::godot::{self, FEATURES, Godot};
use crate::library::Flavor;
use crate::scratch;
use table::Table;

const SCRIPTS: &str = "tests/bench";

const ENGINES: [(&str, &str); 2] = [("GodotPhysics", ""), ("Jolt", "jolt")];

/// The scripts that share a process. Each query's comes after `navmesh`, which bakes the yard and has
/// to see the first query.
const GROUPS: [(&str, &[&str]); 20] = [
    ("level", &["level"]),
    ("level-2d", &["2d/level"]),
    ("sight", &["sight"]),
    ("senses", &["senses"]),
    ("scaling", &["scaling"]),
    ("growth", &["growth"]),
    ("queries", &["navmesh", "hiding", "crowd", "cover", "presets", "fighting", "searching"]),
    ("acoustics", &["acoustics"]),
    ("squads", &["squads"]),
    ("cones", &["cones"]),
    ("2d", &["2d/sight", "2d/hiding", "2d/turns"]),
    ("streaming", &["streaming"]),
    ("hunts", &["hunts"]),
    ("guards", &["guards"]),
    ("tactics", &["tactics"]),
    ("firefight", &["firefight"]),
    ("coverage", &["coverage"]),
    ("coverage-levels", &["coverage_levels"]),
    ("calls", &["calls"]),
    ("parts", &["parts"]),
];

/// Prints the figures of one group or all. A bad log is a failure, and a slow figure is not.
pub fn run(wanted: Option<&str>) -> Result<()> {
    let names = GROUPS.map(|group| group.0);
    ensure!(wanted.is_none_or(|name| names.contains(&name)), "choose one of {}", names.join(", "));
    let godot = Godot::find()?;
    // A project of its own, so that the checkout keeps its development library.
    let project = scratch::project("bench", Flavor::Release, &["demo", "tests"])?;
    for (group, scripts) in GROUPS.into_iter().filter(|it| wanted.is_none_or(|name| name == it.0)) {
        let mut table = Table::default();
        let engines = match group {
            // Hunts are timed in game time, so one engine will do.
            "hunts" | "tactics" | "firefight" | "coverage-levels" => &ENGINES[1..],
            // These list their worst rows, which would differ between two columns.
            "calls" | "parts" => &ENGINES[1..],
            // Jolt is 3D only.
            "2d" | "level-2d" => &ENGINES[..1],
            _ => &ENGINES,
        };
        for (engine, features) in engines {
            eprintln!("Measuring {group} on {engine}");
            let mut command = godot.headless(&project);
            command.env(FEATURES, features);
            command.args(["--script", &format!("res://{SCRIPTS}/run.gd"), "--"]).args(scripts);
            let output = godot::run_clean(&format!("{engine} {group}"), command)?.output;
            ensure!(
                output.lines().any(|line| line == "benchmarks finished"),
                "{group} stopped early on {engine}:\n{output}"
            );
            table.add_column(engine, &output);
        }
        println!("{table}");
    }
    Ok(())
}
