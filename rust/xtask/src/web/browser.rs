//! Opens a page in headless Chromium, and reads its console.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{self, Captured, Echo};
use crate::{godot, log};

const PROGRAMS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

/// The browser stays off the network, and draws in software.
const FLAGS: [&str; 11] = [
    "--headless",
    "--enable-logging=stderr",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--autoplay-policy=no-user-gesture-required",
];

/// What `page.html` prints last.
const END: &str = "The game ended with ";

/// Plays the game at `url` until it ends. The output is the console, with an error if the game failed.
pub fn play(url: &str) -> Result<Captured> {
    let profile = tempfile::tempdir()?;
    let mut command = Command::new(find()?);
    command.args(FLAGS).arg(format!("--user-data-dir={}", profile.path().display()));
    // Chromium's sandbox refuses to start as root, which containers run as.
    if cfg!(unix) && process::read(Command::new("id").arg("-u"))?.trim() == "0" {
        command.arg("--no-sandbox");
    }
    command.arg(url.replace('%', "%25"));
    let mut run = godot::capture(command, Echo::Off)?;
    run.output = with_verdict(&log::without_template_errors(&console(&run.output)));
    Ok(run)
}

fn find() -> Result<PathBuf> {
    let on_path = || PROGRAMS.iter().find_map(|name| which::which(name).ok());
    let program = env::var_os("APS_BROWSER").map(PathBuf::from).or_else(on_path);
    program.context("install Chromium, or set APS_BROWSER to its path")
}

/// The console's messages among Chromium's own. Each is in quotes, and may run over several lines.
fn console(log: &str) -> String {
    let entries = log.split(":CONSOLE").skip(1);
    let messages =
        entries.filter_map(|it| Some(it.split_once("] \"")?.1.rsplit_once("\", source: ")?.0));
    messages.flat_map(|message| [message, "\n"]).collect()
}

/// Chromium's own status says nothing of the game's.
fn with_verdict(console: &str) -> String {
    match console.strip_suffix(&format!("{END}status 0\n")) {
        Some(game) => game.into(),
        None => format!("{console}ERROR: the game did not end well\n"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_console_is_read_from_chromiums_log() {
        let log = "[1:1:0102/1.1:ERROR:bus.cc:4] No bus\n\
                   [1:1:0102/1.2:INFO:CONSOLE:7] \"Says \"halt\"\", source: http://127.0.0.1/a.js (7)\n\
                   [1:1:0102/1.3:WARNING:gpu.cc:4] Slow\n\
                   [1:1:0102/1.4:INFO:CONSOLE(7)] \"two\nlines\", source:  (0)\n";
        assert_eq!(console(log), "Says \"halt\"\ntwo\nlines\n");
    }

    #[test]
    fn only_a_game_that_quit_with_success_has_a_clean_log() {
        assert_eq!(with_verdict(&format!("a\n{END}status 0\n")), "a\n");
        for console in ["a\n".into(), format!("{END}status 1\n"), format!("{END}RuntimeError\n")] {
            assert!(log::check(&with_verdict(&console)).is_err(), "{console}");
        }
    }
}
