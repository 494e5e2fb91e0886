//! Copies of the `APSSoundType` resources that a game emits, since borrowing a resource takes as long
//! as the rest of `emit_sound`.

use aps_core::base::ObjectId;
use aps_core::senses::hearing::SoundType;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::glue::class::edit_count;
use crate::glue::convert::ToCore;
use crate::glue::input::{self, Checked};
use crate::resources::APSSoundType;

#[derive(Default)]
pub struct SoundTypes {
    copies: FxHashMap<ObjectId, SoundType>,
    /// The count of edits to resources when the copies were made.
    edits: u64,
}

impl SoundTypes {
    /// The settings of a method's `sound_type` argument.
    pub fn read(&mut self, value: &Variant) -> Checked<&SoundType> {
        let edits = edit_count();
        if std::mem::replace(&mut self.edits, edits) != edits {
            self.copies.clear();
        }
        // A value keeps its resource alive, so a known id needs no check.
        let id = match input::id_in(value).filter(|id| self.copies.contains_key(id)) {
            Some(id) => id,
            None => {
                let resource = input::object::<APSSoundType>("sound_type", value)?;
                self.copies.insert(resource.to_core(), resource.bind().kind.clone());
                resource.to_core()
            }
        };
        Ok(&self.copies[&id])
    }
}
