//! Shows a designer what the AIs are doing: in the level, in the editor's Debugger, and as
//! monitors.

mod monitors;
mod overlay;
mod report;

use aps_core::base::ObjectId;
use godot::builtin::AnyArray;
use godot::classes::{DirAccess, EngineDebugger, FileAccess, Os};
use godot::prelude::*;
pub(super) use monitors::{Load, Monitors};
use overlay::Overlay;
pub(super) use overlay::draw;

use super::with;
use crate::glue::engine::callable;

#[derive(Default)]
pub struct Debugging {
    pub overlay: Overlay,
    pub(super) monitors: Option<Monitors>,
    /// `None` unless the game was started with a debugger.
    debugger: Option<Debugger>,
}

impl Debugging {
    pub(super) fn start(&mut self) {
        self.monitors.get_or_insert_with(Monitors::register);
        self.debugger = self.debugger.take().or_else(Debugger::listen);
    }

    /// Whether a debugger is attached. Every AI then records its history, since the editor may ask
    /// about any AI later.
    pub(super) fn is_attached(&self) -> bool {
        self.debugger.is_some()
    }
}

const CHANNEL: &str = "aps";

/// The script that adds the Debugger tab and the other tools to the editor.
pub const EDITOR_PLUGIN: &str = "res://addons/aps/plugin.gd";

/// Answers the editor's Debugger tab until this is dropped. The tab sends the requests, so a closed
/// tab costs no messages, and a game that has stopped at a breakpoint still answers.
struct Debugger;

impl Debugger {
    pub fn listen() -> Option<Self> {
        let mut debugger = EngineDebugger::singleton();
        (debugger.is_active() && !debugger.has_capture(CHANNEL)).then(|| {
            debugger.register_message_capture(CHANNEL, &callable("APS", receive));
            // The editor warns about a message that no plugin handles. An export cannot tell what
            // its editor has.
            if Os::singleton().has_feature("template") || has_editor_tools() {
                debugger.send_message("aps:hello", &varray![]);
            }
            Self
        })
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        let mut debugger = EngineDebugger::singleton();
        if debugger.has_capture(CHANNEL) {
            debugger.unregister_message_capture(CHANNEL);
        }
    }
}

/// A project may have deleted them.
pub fn has_editor_tools() -> bool {
    FileAccess::file_exists(EDITOR_PLUGIN)
        && DirAccess::dir_exists_absolute("res://addons/aps/editor")
}

/// `aps:ask` comes with the instance id of the selected `APSPerception`, and whether to draw it.
fn receive(arguments: &[&Variant]) -> bool {
    let [_, data] = arguments else { return false };
    let Ok(data) = data.try_to::<AnyArray>() else { return false };
    let id = data.get(0).and_then(|id| id.try_to::<i64>().ok()).unwrap_or_default();
    let (selected, is_drawn) =
        (ObjectId(id.cast_unsigned()), data.get(1) == Some(true.to_variant()));
    let answer = with(|runtime| {
        if runtime.debugging.overlay.selected != is_drawn.then_some(selected) {
            runtime.debugging.overlay.selected = is_drawn.then_some(selected);
            runtime.perceivers.mark_all_changed();
        }
        report::report(runtime, selected)
    });
    if let Ok(report) = answer {
        EngineDebugger::singleton().send_message("aps:report", &varray![&report]);
    }
    true
}
