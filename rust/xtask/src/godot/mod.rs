//! Running Godot.

mod debian;
mod export;
mod find;
mod official;
mod version;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::process::{self, Captured, Echo};
use crate::tally::{Tally, judge};
use crate::{checkout, files, log};

/// The extension, as a project's list names it.
const EXTENSION: &str = "res://addons/aps/aps.gdextension";

/// Gives the editor binary feature tags, which select the overrides in `project.godot`.
pub const FEATURES: &str = "GODOT_EDITOR_CUSTOM_FEATURES";

const HEADLESS: [&str; 3] = ["--headless", "--fixed-fps", "60"];

/// Ten minutes of game time. A scene that plays itself quits sooner.
pub const PLAY_LIMIT: [&str; 2] = ["--quit-after", "36000"];

/// A Godot editor that is new enough for the addon.
pub struct Godot {
    program: PathBuf,
    is_under_wine: bool,
}

impl Godot {
    /// Finds Godot, and provisions it if there is none.
    pub fn find() -> Result<Self> {
        let (program, version) = find::find()?;
        eprintln!("Using Godot {version} at {}", program.display());
        Ok(Self { program, is_under_wine: false })
    }

    /// The Windows Godot in `APS_WINDOWS_GODOT`, or else the official one, to be run by Wine.
    pub fn under_wine() -> Result<Self> {
        which::which("wine").context("install Wine")?;
        let program = match env::var_os("APS_WINDOWS_GODOT") {
            Some(program) => std::path::absolute(program)?,
            None => official::provide("windows", "x86_64")?,
        };
        // Two programs that start at once would both set Wine up, and fail.
        process::run(Command::new("wine").arg("wineboot").env("WINEDEBUG", "-all"))?;
        Ok(Self { program, is_under_wine: true })
    }

    /// A command that runs `project` in a window.
    pub fn command(&self, project: &Path) -> Command {
        let mut command =
            start(if self.is_under_wine { Path::new("wine") } else { &self.program }, project);
        if self.is_under_wine {
            command.arg(&self.program).env("WINEDEBUG", "-all");
        }
        command.args(["--path", "."]);
        command
    }

    /// A command that runs `project` with no window, at 60 ticks a game second, as fast as it can.
    pub fn headless(&self, project: &Path) -> Command {
        let mut command = self.command(project);
        command.args(HEADLESS);
        command
    }

    /// Plays a scene with no window until it quits, requires a clean log, and returns the log.
    pub fn play(&self, project: &Path, scene: &str) -> Result<String> {
        let mut command = self.headless(project);
        command.args(PLAY_LIMIT).arg(scene);
        Ok(run_clean("game", command)?.output)
    }

    /// Imports `project`, which must hold the addon, and requires a clean log.
    pub fn import(&self, project: &Path) -> Result<()> {
        register_extension(project)?;
        let mut command = self.command(project);
        command.args(["--headless", "--import"]);
        run_clean("import", command).map(drop)
    }
}

fn start(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    // Containers run as root, and the warning about it would fail every log.
    command.env("GODOT_SILENCE_ROOT_WARNING", "1").current_dir(folder);
    // Under RUST_BACKTRACE=1, gdext records a backtrace in every call, which slows tests by a third.
    command.env("RUST_LIB_BACKTRACE", env::var_os("RUST_LIB_BACKTRACE").unwrap_or("0".into()));
    command
}

/// Moves a run's editor settings and `user://` from the user's own folders to `home`.
pub fn set_home(command: &mut Command, home: &Path) {
    let variables: &[_] = if cfg!(windows) {
        &["APPDATA"]
    } else if cfg!(target_os = "macos") {
        &["HOME"]
    } else {
        &["XDG_CONFIG_HOME", "XDG_DATA_HOME"]
    };
    command.envs(variables.iter().map(|name| (name, home)));
}

/// Lists the extension for loading at start-up. Left to discover it during an import, Godot aborts
/// on exit.
pub fn register_extension(project: &Path) -> Result<()> {
    let path = project.join(".godot/extension_list.cfg");
    let list = files::read_text_or_empty(&path)?;
    let mut lines: Vec<_> = list.lines().collect();
    if !lines.contains(&EXTENSION) {
        lines.push(EXTENSION);
    }
    files::replace(&path, (lines.join("\n") + "\n").as_bytes())
}

/// Runs Godot within the time limit.
pub fn capture(command: Command, echo: Echo) -> Result<Captured> {
    let seconds = match env::var("APS_TIMEOUT") {
        Ok(text) => text.parse().context("APS_TIMEOUT must be whole seconds")?,
        Err(_) => 1200,
    };
    process::capture(command, Duration::from_secs(seconds), echo)
}

/// Requires that a run has a clean log and ended well.
pub fn check(run: &Captured) -> Result<()> {
    run.check_status().and(log::check(&run.output))
}

/// The same for a run with a window.
pub fn check_windowed(run: &Captured) -> Result<()> {
    run.check_status().and(log::check_windowed(&run.output))
}

/// The number of tests that passed in the run `name`, if it was good by `check`.
pub fn passed(name: &str, run: &Captured, check: fn(&Captured) -> Result<()>) -> Result<u32> {
    judge(Tally::find(&run.output), check(run)).map_err(|error| report(name, run, error))
}

/// Shows what went wrong in the run `name`, keeps its whole log, and returns the error to report.
pub fn report(name: &str, run: &Captured, error: anyhow::Error) -> anyhow::Error {
    eprintln!("{}", log::excerpt(&run.output));
    let file = format!("rust/target/logs/{}.log", name.replace(' ', "-"));
    let path = checkout::root().join(file);
    if files::replace(&path, run.output.as_bytes()).is_ok() {
        eprintln!("The whole log is in {}", path.display());
    }
    error.context(format!("the {name} run failed"))
}

/// Runs a headless Godot quietly, requires that all went well, and returns the run.
pub fn run_clean(name: &str, command: Command) -> Result<Captured> {
    let run = capture(command, Echo::Off)?;
    check(&run).map_err(|error| report(name, &run, error))?;
    Ok(run)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn registering_keeps_other_extensions_and_adds_ours_once() {
        let project = tempfile::tempdir().unwrap();
        let list = project.path().join(".godot/extension_list.cfg");
        files::replace(&list, b"res://other.gdextension").unwrap();
        register_extension(project.path()).unwrap();
        register_extension(project.path()).unwrap();
        assert_eq!(
            files::read_text(&list).unwrap(),
            format!("res://other.gdextension\n{EXTENSION}\n")
        );
    }
}
