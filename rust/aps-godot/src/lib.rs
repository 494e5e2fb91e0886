//! The Godot side of APS. It reads the scene for `aps-core`, and turns the core's events into signals.
//!
//! - `api`: the classes that games use.
//! - `runtime`: the one world behind them, and the tick that drives it.
//! - `level`: reads actors, shapes, bones, lights and physics for the core.
//! - `drawing`: shows the core's sketches in the level.
//! - `editor`: what runs only in the editor.
//! - `glue`: conversions, input checks and the macros that declare settings.

#![expect(clippy::upper_case_acronyms, reason = "class names are the public API")]

mod api;
mod drawing;
mod editor;
mod glue;
mod level;
mod runtime;

use godot::init::InitStage;
use godot::prelude::*;

struct Extension;

// SAFETY: the runtime exists on the main thread only, and our workers never call the engine. On other
// threads, a setter touches only its own object, and a skeleton's update reads only that skeleton.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            api::register_enums();
            runtime::start();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        match stage {
            // A script's values, such as a lambda on a blackboard, must go before its language does.
            InitStage::MainLoop => runtime::start(),
            InitStage::Scene => {
                runtime::stop();
                glue::names::let_go();
            }
            _ => {}
        }
    }
}
