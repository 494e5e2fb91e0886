//! gdformat and gdlint.

use std::process::Command;

use anyhow::Result;

use crate::{checkout, python};

/// Pinned, because each release formats a little differently.
const PACKAGE: &str = "gdtoolkit==4.5.0";

/// A command that runs `tool` on every script in the repository.
pub fn on_every_script(tool: &str) -> Result<Command> {
    let mut command = Command::new(python::provide(&[PACKAGE])?.join(tool));
    command.current_dir(checkout::root());
    command.args(checkout::scripts()?);
    Ok(command)
}
