//! Plays a zip's web library in Chromium.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{copy_checkout, demo, first_game, story};
use crate::godot::{self, Godot};
use crate::web::WebGame;

/// Each is drawn with WebGL for a second of game time.
const DRAWN: [&str; 4] = [
    "addons/aps/example/first_guard_3d.tscn",
    "addons/aps/example/first_guard_2d.tscn",
    "addons/aps/example/first_guard_side_on.tscn",
    demo::GAME,
];

/// A panic ends a web game, so these are mostly the tests that would find one.
const TESTS: [&str; 4] =
    ["manual/test_example", "input/test_odd_calls", "cones/test_shapes", "soak/test"];

/// With a filter, runs only the engine tests that it lets through.
pub fn run(godot: &Godot, zip: &Path, folder: &Path, filter: Option<&str>) -> Result<()> {
    if filter.is_none() {
        play_games(godot, zip, folder)?;
    }
    let project = folder.join("tests");
    copy_checkout(zip, &["demo", "tests"], &project)?;
    let game = WebGame::export(godot, &project, Some("tests/run.gd"))?;
    for filter in filter.as_ref().map_or(&TESTS[..], std::slice::from_ref) {
        let run = game.run_script("GodotPhysics3D", &[filter])?;
        eprintln!("  {filter}: {} passed", godot::passed("web tests", &run, godot::check)?);
    }
    Ok(())
}

fn play_games(godot: &Godot, zip: &Path, folder: &Path) -> Result<()> {
    let project = folder.join("first game");
    first_game::copy(&project)?;
    super::unzip(zip, &project)?;
    let game = WebGame::export(godot, &project, None)?;
    first_game::play("in Chromium", |scene| game.play(scene))?;

    let project = folder.join("demo");
    demo::copy(zip, &project)?;
    let game = WebGame::export(godot, &project, None)?;
    for scene in DRAWN {
        let console = game.draw(scene, 60).with_context(|| scene)?;
        ensure!(story(&console).is_empty(), "{scene} must print nothing:\n{console}");
    }
    eprintln!("  the first scenes and the heist are drawn, with a clean console");
    demo::compare(godot, &project, |scene| game.play(scene))
}
