//! Builds, tests and packages APS. `docs/building.md` describes each command.

mod api;
mod bench;
mod cache;
mod checkout;
mod demo;
#[cfg(test)]
mod direct_calls;
mod display;
mod files;
mod gdtoolkit;
mod godot;
mod install;
mod library;
mod licenses;
mod log;
mod package;
mod platform;
mod process;
mod python;
mod release;
mod scratch;
mod screenshots;
mod site;
mod soak;
mod stages;
mod tally;
mod trial;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use godot::Godot;
use package::Package;
use stages::Stage;
use trial::Place;

/// Builds, tests and packages APS.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the library for development and import the project.
    Build,
    /// Build, then start the demo.
    Demo {
        /// Play a scripted run and print its signals, as happens when there is no display.
        #[arg(long)]
        headless: bool,
    },
    /// Run the linters and the tests.
    Test {
        /// The part to run.
        #[arg(value_enum, default_value_t = Stage::All)]
        stage: Stage,
        /// Run only the tests whose name contains this (rust, engine, editor, web and wine stages).
        filter: Option<String>,
    },
    /// Measure speed with an optimised library, on both physics engines.
    Bench {
        /// Measure only this group. A wrong name lists them.
        group: Option<String>,
    },
    /// Play an hour of game time under random mischief, and require a clean log and flat memory.
    Soak {
        /// Chooses the mischief.
        #[arg(default_value_t = 1)]
        seed: u32,
    },
    /// Take the pictures in docs/images again. It needs a display or xvfb-run.
    Screenshots {
        /// Take only the pictures whose name contains this.
        name: Option<String>,
    },
    /// Build the manual, the class reference and the web demo into dist/site.
    Site,
    /// Apply rustfmt and gdformat.
    Format,
    /// Add new names to the listing of the public API.
    Api,
    /// Write dist/aps-<version>.zip, with the optimised library for this platform.
    Package {
        /// Cross-build the libraries for Windows, macOS, Linux and the web, as a release has them.
        #[arg(long)]
        all: bool,
    },
    /// Run the package stage on a zip that is already built.
    Try {
        /// A zip from `package`.
        zip: PathBuf,
        /// Where to play it.
        #[arg(long, value_enum, default_value_t = Place::Here)]
        on: Place,
        /// On the web or under Wine, run only the engine tests whose name contains this.
        filter: Option<String>,
    },
    /// Put the packaged addon into a game.
    Install {
        /// The folder that holds the game's project.godot.
        project: PathBuf,
    },
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Build => checkout::build().map(drop),
        Task::Demo { headless } => demo::run(headless),
        Task::Test { stage, filter } => stages::run(stage, filter.as_deref()),
        Task::Bench { group } => bench::run(group.as_deref()),
        Task::Soak { seed } => soak::run(seed),
        Task::Screenshots { name } => screenshots::run(name.as_deref()),
        Task::Site => site::run(),
        Task::Format => {
            process::run(checkout::cargo().args(["fmt", "--all"]))?;
            process::run(&mut gdtoolkit::on_every_script("gdformat")?)
        }
        Task::Api => api::record(),
        Task::Package { all: false } => Package::build()?.write_to_dist().map(drop),
        Task::Package { all: true } => release::build()?.write_to_dist().map(drop),
        Task::Try { zip, on, filter } => trial::run(&Godot::find()?, &zip, on, filter.as_deref()),
        Task::Install { project } => install::run(&project),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
