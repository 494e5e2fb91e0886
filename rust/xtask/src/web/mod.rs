//! Exports a game for the web, and plays it in Chromium.

mod browser;
mod server;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::godot::{self, Godot};
use crate::process::Captured;
use crate::{checkout, files};

use server::Server;

/// An export template takes no script on its command line, but its settings may name a class.
const MAIN_LOOP: &str = "APSWebMainLoop";
const EMPTY_SCENE: &str = "empty.tscn";

/// Godot's `--headless` crashes in a browser, so a game has a canvas and draws nothing on it.
const UNSEEN: [&str; 5] = ["--disable-render-loop", "--audio-driver", "Dummy", "--fixed-fps", "60"];

/// A project that is exported for the web and served on this machine.
pub struct WebGame {
    server: Server,
    _folder: tempfile::TempDir,
}

impl WebGame {
    /// Imports and exports `project`. `script` is a `SceneTree` for [`Self::run_script`].
    pub fn export(godot: &Godot, project: &Path, script: Option<&str>) -> Result<Self> {
        if let Some(script) = script {
            let main_loop = format!("class_name {MAIN_LOOP}\nextends \"res://{script}\"\n");
            files::replace(&project.join("main_loop.gd"), main_loop.as_bytes())?;
            let scene = "[gd_scene format=3]\n[node name=\"Empty\" type=\"Node\"]\n";
            files::replace(&project.join(EMPTY_SCENE), scene.as_bytes())?;
        }
        godot.import(project)?;
        let folder = tempfile::tempdir()?;
        godot.export_web(project, Some(&page()), folder.path())?;
        Ok(Self { server: Server::start(folder.path())?, _folder: folder })
    }

    /// As [`Godot::play`].
    pub fn play(&self, scene: &str) -> Result<String> {
        let run = self.run(
            &[&UNSEEN[..], &godot::PLAY_LIMIT, &["--", "--autopilot"]].concat(),
            scene,
            "",
        )?;
        godot::check(&run).map_err(|error| godot::report("web game", &run, error))?;
        Ok(run.output)
    }

    /// Draws some frames of a scene with WebGL, requires a clean log, and returns the log.
    pub fn draw(&self, scene: &str, frames: u32) -> Result<String> {
        let run =
            self.run(&["--fixed-fps", "60", "--quit-after", &frames.to_string()], scene, "")?;
        godot::check(&run).map_err(|error| godot::report("web game", &run, error))?;
        Ok(run.output)
    }

    /// Runs the export's script unseen, and with these arguments after `--`.
    pub fn run_script(&self, physics: &str, arguments: &[&str]) -> Result<Captured> {
        let settings =
            format!("run/main_loop_type={MAIN_LOOP:?}\n[physics]\n3d/physics_engine={physics:?}\n");
        self.run(&[&UNSEEN[..], &["--"], arguments].concat(), EMPTY_SCENE, &settings)
    }

    fn run(&self, arguments: &[&str], scene: &str, more_settings: &str) -> Result<Captured> {
        let settings = format!("[application]\nrun/main_scene=\"res://{scene}\"\n{more_settings}");
        let start = serde_json::json!({ "args": arguments, "settings": settings });
        browser::play(&format!("{}/index.html#{start}", self.server.url()))
            .context("in the browser")
    }
}

fn page() -> PathBuf {
    checkout::root().join("rust/xtask/web/page.html")
}
