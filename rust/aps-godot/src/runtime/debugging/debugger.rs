//! Answers the editor's Debugger tab. The tab asks, so a closed one costs no messages, and a game
//! that has stopped at a breakpoint still answers.

use aps_core::ObjectId;
use godot::builtin::AnyArray;
use godot::classes::{EngineDebugger, ProjectSettings};
use godot::prelude::*;

use crate::runtime::{stir, with};

const CHANNEL: &str = "aps";

/// Listens for as long as it lives.
pub struct Debugger;

impl Debugger {
    pub fn listen() -> Option<Self> {
        let mut debugger = EngineDebugger::singleton();
        (debugger.is_active() && !debugger.has_capture(CHANNEL)).then(|| {
            debugger.register_message_capture(CHANNEL, &Callable::from_sync_fn("APS", receive));
            // The editor warns of a message that no plugin takes.
            if is_plugin_on() {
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

fn is_plugin_on() -> bool {
    let plugins = ProjectSettings::singleton().get_setting("editor_plugins/enabled");
    plugins.try_to::<PackedStringArray>().is_ok_and(|on| on.contains("res://addons/aps/plugin.cfg"))
}

/// `aps:ask` comes with the instance id of the selected `APSPerception`, and whether to draw it.
fn receive(arguments: &[&Variant]) -> bool {
    let [_, data] = arguments else { return false };
    let Ok(data) = data.try_to::<AnyArray>() else { return false };
    let id = data.get(0).and_then(|id| id.try_to::<i64>().ok()).unwrap_or_default();
    let (selected, is_drawn) =
        (ObjectId(id.cast_unsigned()), data.get(1) == Some(true.to_variant()));
    let report = with(|runtime| {
        runtime.debugging.overlay.selected = is_drawn.then_some(selected);
        stir();
        runtime.report(selected)
    });
    if let Ok(report) = report {
        EngineDebugger::singleton().send_message("aps:report", &varray![&report]);
    }
    true
}
