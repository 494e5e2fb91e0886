//! Saving and loading one AI.

use godot::global::Error;
use godot::prelude::*;

use super::super::dim::DIMENSION;
use super::APSPerception;
use crate::nodes::saving::{load, save};

#[godot_api(secondary)]
impl APSPerception {
    /// All that this AI knows, as bytes for your save file.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.with_runtime("APSPerception.save_state", |runtime, key| save(runtime, Some(key)))
    }

    /// Restores what any AI's `save_state` returned. Call it once the actors that the saved AI knew
    /// are in the tree. A bad save returns an error and changes nothing.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: Variant) -> Error {
        let call = "APSPerception.load_state";
        let key = this.bind().with_runtime(call, |_, key| Ok(Some(key)));
        if key.is_none() {
            Error::ERR_UNAVAILABLE
        } else {
            load(DIMENSION.name(call), key, &bytes, || {})
        }
    }
}
