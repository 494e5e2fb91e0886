//! The stages of `cargo xtask test`.

mod editor;
pub mod engine;
mod layers;
mod lint;
mod render;

use std::cell::LazyCell;
use std::thread;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;

use crate::godot::Godot;
use crate::package::Package;
use crate::platform::Platform;
use crate::trial::Place;
use crate::{checkout, process, release, trial};

/// A part of the test suite.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Stage {
    /// Every stage below but web and wine.
    All,
    /// rustfmt, clippy, the layers, gdformat, gdlint and Godot's own check of the scripts.
    Lint,
    /// The Rust tests.
    Rust,
    /// The scenarios in tests/, on each physics set-up.
    Engine,
    /// The scenarios in tests/editor, inside the editor.
    Editor,
    /// The light level against a rendered room. It needs a display or xvfb-run.
    Render,
    /// The zip, in an empty project and in exported games.
    Package,
    /// The web library, in Chromium. It needs Emscripten and a web template.
    Web,
    /// The engine tests on the Windows library, under Wine.
    Wine,
}

/// Runs one stage or all. A failure does not stop the rest, so one run shows every problem.
pub fn run(chosen: Stage, filter: Option<&str>) -> Result<()> {
    ensure!(
        filter.is_none()
            || !matches!(chosen, Stage::All | Stage::Lint | Stage::Render | Stage::Package),
        "only the rust, engine, editor, web and wine stages take a filter"
    );
    let built = LazyCell::new(checkout::build);
    let godot = || built.as_ref().map_err(|error| anyhow!("{error:#}"));
    let mut results = Results::default();
    let wants = |stage| chosen == Stage::All || chosen == stage;
    if wants(Stage::Lint) {
        results.run("rustfmt", lint::rustfmt);
        results.run("clippy", lint::clippy);
        results.run("layers", layers::check);
        results.run("gdformat", lint::gdformat);
        results.run("gdlint", lint::gdlint);
        results.run("script types", || godot().and_then(lint::script_types));
    }
    if wants(Stage::Rust) {
        results.run("rust tests", || rust_tests(filter));
    }
    if wants(Stage::Engine) {
        results.run("engine tests", || {
            godot().and_then(|godot| engine::run(godot, &checkout::root(), filter))
        });
    }
    // The optimised build and the next two stages each leave a core idle, so they run side by side.
    let packaging = wants(Stage::Package).then(|| thread::spawn(Package::build));
    if wants(Stage::Editor) {
        results.run("editor tests", || editor::run(filter));
    }
    if wants(Stage::Render) {
        results.run("rendered test", || godot().and_then(render::run));
    }
    if let Some(packaging) = packaging {
        results.run("package", || package(packaging.join().expect("a build never panics")?));
    }
    if chosen == Stage::Web {
        results.run("web", || cross_built(Platform::WEB, Place::Web, filter));
    }
    if chosen == Stage::Wine {
        results.run("wine", || cross_built(Platform::WINDOWS, Place::Wine, filter));
    }
    let failed = results.failed;
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// The binding has no Rust tests: the engine stage covers it.
fn rust_tests(filter: Option<&str>) -> Result<()> {
    process::run(
        checkout::cargo()
            .args(["test", "--quiet", "--no-fail-fast"])
            .args(["-p", "aps-core", "-p", "godot-cell", "-p", "xtask", "--"])
            .args(filter),
    )
}

fn package(package: Package) -> Result<()> {
    trial::run(&Godot::find()?, &package.write_to_dist()?, Place::Here, None)
}

/// Tries another platform's library, in a zip with one that this machine's editor can load.
fn cross_built(platform: Platform, place: Place, filter: Option<&str>) -> Result<()> {
    let (godot, folder) = (Godot::find()?, tempfile::tempdir()?);
    let zip = release::package_with(platform)?.write(folder.path())?;
    trial::run(&godot, &zip, place, filter)
}

/// Prints each check's outcome and time, and remembers the failures.
#[derive(Default)]
struct Results {
    failed: Vec<&'static str>,
}

impl Results {
    fn run(&mut self, name: &'static str, check: impl FnOnce() -> Result<()>) {
        let began = Instant::now();
        let (outcome, seconds) = (check(), began.elapsed().as_secs());
        match outcome {
            Ok(()) => eprintln!("ok      {name} ({seconds} s)"),
            Err(error) => {
                eprintln!("FAILED  {name} ({seconds} s): {error:#}");
                self.failed.push(name);
            }
        }
    }
}
