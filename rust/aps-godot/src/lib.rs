//! The Godot side of APS. It reads the scene for `aps-core`, and turns the core's events into
//! signals.
//!
//! Each folder imports only from the folders above it in this list, except that
//! `APSCustomSense._evaluate` names `APSPerception`.
//!
//! - `glue`: conversions, argument checks and the macros that declare classes.
//! - `resources`: resources and enums.
//! - `level`: reads a scene for the core.
//! - `drawing`: shows the core's sketches in the level.
//! - `runtime`: the one world behind our nodes, and the tick that drives it.
//! - `editor`: what our nodes need in the editor.
//! - `nodes`: the nodes, their snapshots, and the `APS` singleton.

#![expect(clippy::upper_case_acronyms, reason = "class names are the public API")]

mod drawing;
mod editor;
mod glue;
mod level;
mod nodes;
mod resources;
mod runtime;

use godot::init::InitStage;
use godot::prelude::*;

struct Extension;

// SAFETY: the runtime exists on the main thread only, and our workers never call the engine. On
// other threads, a setter touches only its own object, and a skeleton's update reads only that
// skeleton.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Servers => glue::help::allow_in_exports(),
            InitStage::Scene => {
                glue::pixels::add_settings();
                level::add_wall_settings();
                nodes::register_enums();
                runtime::start();
            }
            InitStage::Editor => editor::old_plugin::remove(),
            _ => {}
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        match stage {
            // A script's values, such as a lambda on a blackboard, must be dropped before the
            // script language shuts down.
            InitStage::MainLoop => runtime::start(),
            InitStage::Scene => {
                runtime::stop();
                glue::engine::clear_names();
            }
            _ => {}
        }
    }
}
