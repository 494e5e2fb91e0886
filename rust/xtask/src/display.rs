//! Somewhere for Godot to open its window.

use std::env;
use std::process::Command;

use anyhow::{Context, Result};

use crate::godot::FEATURES;

/// Whether this machine has a display of its own.
pub fn is_present() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Makes `command` run with no shader cache, and on a virtual display unless there is a real one.
pub fn provide_for(mut command: Command) -> Result<Command> {
    // Godot warns of shaders that were cached with another driver or processor.
    command.env(FEATURES, "no_shader_cache");
    if is_present() {
        return Ok(command);
    }
    let xvfb_run = which::which("xvfb-run").ok().context(
        "there is no display and no xvfb-run; set DISPLAY, or on Debian or Ubuntu run \
         `apt-get install xvfb xauth`",
    )?;
    let mut wrapped = Command::new(xvfb_run);
    wrapped.args(["--auto-servernum", "--server-args=-screen 0 1920x1200x24"]);
    wrapped.arg(command.get_program()).args(command.get_args());
    wrapped.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    if let Some(folder) = command.get_current_dir() {
        wrapped.current_dir(folder);
    }
    Ok(wrapped)
}
