//! The Godot binding of APS.

use godot::prelude::*;

struct Extension;

// SAFETY: gdext asks that the extension keep to the engine's threading rules, and it does.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}
