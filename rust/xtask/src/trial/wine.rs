//! Runs the engine tests on a zip's Windows library, in a Windows Godot under Wine.

use std::path::Path;

use anyhow::Result;

use super::copy_checkout;
use crate::godot::Godot;
use crate::stages::engine;

pub fn run(godot: &Godot, zip: &Path, folder: &Path, filter: Option<&str>) -> Result<()> {
    let windows = Godot::under_wine()?;
    copy_checkout(zip, &["demo", "docs", "tests"], folder)?;
    godot.import(folder)?;
    engine::run(&windows, folder, filter)
}
