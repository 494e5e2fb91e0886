//! Runs the benchmarks in `tests/bench` on both physics engines.

mod table;

use anyhow::{Result, ensure};

use crate::godot::{self, FEATURES, Godot};
use crate::library::Flavor;
use crate::platform::Platform;
use crate::web::WebGame;
use crate::{checkout, files, release, scratch};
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

/// The whole level in Chromium, which is measured only when asked for.
const WEB: &str = "web";

/// Prints the figures of one group or all. A bad log is a failure, and a slow figure is not.
pub fn run(wanted: Option<&str>) -> Result<()> {
    let names = GROUPS.map(|group| group.0);
    let is_known = |name| name == WEB || names.contains(&name);
    ensure!(wanted.is_none_or(is_known), "choose one of {}, {WEB}", names.join(", "));
    let godot = Godot::find()?;
    if wanted == Some(WEB) {
        return in_a_browser(&godot);
    }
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

fn in_a_browser(godot: &Godot) -> Result<()> {
    let project = scratch::project("bench", Flavor::Dev, &["demo", "tests"])?;
    for library in release::libraries(&[Platform::WEB])? {
        files::replace(&project.join(checkout::ADDON).join(library.path), &library.bytes)?;
    }
    let game = WebGame::export(godot, &project, Some(&format!("{SCRIPTS}/run.gd")))?;
    let mut table = Table::default();
    for (engine, setting) in [("GodotPhysics", "GodotPhysics3D"), ("Jolt", "Jolt Physics")] {
        eprintln!("Measuring the level in Chromium, on {engine}");
        let mut output = String::new();
        // The level pauses the yard that the navmesh is baked in, so each has a page of its own.
        for script in ["navmesh", "level"] {
            let run = game.run_script(setting, &[script])?;
            godot::check(&run).map_err(|error| godot::report(script, &run, error))?;
            output += &run.output;
        }
        table.add_column(engine, &output);
    }
    println!("{table}");
    Ok(())
}
