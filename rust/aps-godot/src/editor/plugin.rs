//! Starts the tools in `addons/aps/editor`, with nothing for the user to enable.
//!
//! The addon has no `plugin.cfg`: Godot hides the script classes in a folder that has one until its
//! plugin is enabled.

use godot::classes::{EditorPlugin, IEditorPlugin, Script};
use godot::prelude::*;

use crate::runtime::{EDITOR_PLUGIN, has_editor_tools};

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct APSEditorPlugin {
    base: Base<EditorPlugin>,
}

#[cfg(not(target_family = "wasm"))]
#[godot_api]
impl APSEditorPlugin {
    /// Each class's F1 help as XML, for the class reference. Godot's `--doctool` leaves it out.
    #[func]
    fn get_help_xml() -> PackedStringArray {
        godot::docs::__gather_xml_docs().map(|class| class.as_str().into()).collect()
    }
}

#[godot_api]
impl IEditorPlugin for APSEditorPlugin {
    fn enter_tree(&mut self) {
        // Deferred, so that the script is not attached while this object is borrowed.
        self.run_deferred_gd(|plugin| {
            if has_editor_tools() {
                plugin.upcast::<Object>().set_script(&load::<Script>(EDITOR_PLUGIN));
            }
        });
    }
}
