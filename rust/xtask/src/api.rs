//! Brings the listing of the public API up to date.

use anyhow::{Context, Result};

use crate::process::Echo;
use crate::{checkout, godot};

/// Adds what is new to `tests/api/public_api.txt`. It never takes a line away.
pub fn record() -> Result<()> {
    let mut command = checkout::build()?.headless(&checkout::root());
    command.args(["--quit-after", "10", "--script", "res://tests/api/record.gd"]);
    godot::check(&godot::capture(command, Echo::On)?).context("the listing is unchanged")
}
