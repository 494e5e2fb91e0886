//! Wakes the addon's scripted parts, which sleep while their AI has nothing in mind.

use godot::prelude::*;

use super::with;
use crate::glue::engine::interned;
use crate::glue::input::Checked;
use crate::glue::presence::present;

/// A part that is out of the tree wakes by itself as it comes back.
pub fn wake() -> Checked<()> {
    for id in with(|runtime| runtime.world.take_woken())? {
        if let Some(mut part) = present::<Node>(id) {
            // The game may have taken the part's script off.
            let _ = part.try_call(&interned("_stop_sleeping"), &[]);
        }
    }
    Ok(())
}
