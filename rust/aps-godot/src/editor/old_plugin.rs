//! Removes the `plugin.cfg` of APS 0.2.0, which unzipping a later version leaves behind. Enabled,
//! it would double every tool, and disabled, it would hide our script classes from Add Node.

use godot::classes::{DirAccess, Engine, FileAccess, ProjectSettings};
use godot::global::Error;
use godot::prelude::*;

const MANIFEST: &str = "res://addons/aps/plugin.cfg";
const ENABLED: &str = "editor_plugins/enabled";

/// Must run as the library loads: the editor may start the project's plugins before ours.
pub fn remove() {
    if !Engine::singleton().is_editor_hint() {
        return;
    }
    disable();
    if FileAccess::file_exists(MANIFEST) {
        if DirAccess::remove_absolute(MANIFEST) == Error::OK {
            godot_print!("APS has no plugin to enable now, and has removed {MANIFEST}.");
        } else {
            godot_warn!("{MANIFEST} is left from an older APS, and hides some nodes. Delete it.");
        }
    }
}

fn disable() {
    let mut settings = ProjectSettings::singleton();
    let mut plugins: PackedStringArray = settings.get_setting(ENABLED).try_to().unwrap_or_default();
    if let Some(index) = plugins.find(MANIFEST, None) {
        plugins.remove(index);
        let others = if plugins.is_empty() { Variant::nil() } else { plugins.to_variant() };
        settings.set_setting(ENABLED, &others);
        settings.save();
    }
}
