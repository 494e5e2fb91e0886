//! Runs the benchmarks in `tests/bench` on both physics engines.

mod table;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::checkout::{self, ADDON};
use crate::files;
use crate::godot::{self, FEATURES, Godot};
use crate::library::{self, Flavor};
use table::Table;

const SCRIPTS: &str = "tests/bench";

const ENGINES: [(&str, &str); 2] = [("GodotPhysics", ""), ("Jolt", "jolt")];

/// Prints the figures. A bad log is a failure, and a slow figure is not.
pub fn run() -> Result<()> {
    let godot = Godot::find()?;
    let project = make_project()?;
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

/// A project of its own, so that the checkout keeps its development library.
fn make_project() -> Result<PathBuf> {
    let library = library::build(Flavor::Editor)?;
    let root = checkout::root();
    let project = root.join("rust/target/bench");
    files::ignore_missing(fs::remove_dir_all(&project))
        .with_context(|| format!("cannot remove {}", project.display()))?;
    let copy = |path: &Path| files::replace(&project.join(path), &files::read(&root.join(path))?);
    // It holds the overrides that choose the physics engine.
    copy(Path::new("project.godot"))?;
    for folder in [ADDON, SCRIPTS] {
        for path in files::list(&root.join(folder), |path| path == "bin")? {
            copy(&Path::new(folder).join(path))?;
        }
    }
    files::replace(&project.join(ADDON).join(library.path), &library.bytes)?;
    godot::register_extension(&project)?;
    Ok(project)
}
