//! `APSMemory`, and `APSPlaceSubject`, which is a place that a memory can be about.

use aps_core::memory::Memory;
use godot::prelude::*;

use super::super::dim::{Spatial, Vector, twin_snapshot, vector};
use crate::glue::convert::ToEngine;
use crate::glue::kinds::NodeSlot;

twin_snapshot! {
    /// One thing that your game told an AI to remember.
    ///
    /// `APSPerception.recall` and `recall_tag` return it.
    pub struct APSMemory {
        /// The name of this memory.
        #[var(no_set)]
        tag: StringName,
        /// The number that was stored with this memory, in any unit that your game chooses.
        #[var(no_set)]
        number: f64,
        /// A location that this memory is about, or zero.
        #[var(no_set)]
        place: Vector,
        /// Another actor that this memory is about. It is null if there was none, or once that actor is
        /// freed.
        #[var(no_set)]
        related_actor: NodeSlot<Spatial>,
        /// How many times this tag has been written for this subject, 1 or more.
        #[var(no_set)]
        count: u32,
        /// Seconds since this memory was last written, 0 or more.
        #[var(no_set)]
        age: f64,
    }
}

impl APSMemory {
    pub fn of(memory: &Memory, now: f64) -> Gd<Self> {
        Gd::from_object(Self {
            tag: memory.note.tag.to_engine(),
            number: memory.note.number,
            place: vector(memory.note.place),
            related_actor: NodeSlot::of(memory.note.related_actor),
            count: memory.count,
            age: now - memory.written_at,
        })
    }
}

twin_snapshot! {
    /// A place that an AI can remember things about.
    ///
    /// `APS.make_place_subject` returns it. Places with the same tag within 2 m are one subject.
    pub struct APSPlaceSubject {
        /// Where the place is, in the world.
        #[var(no_set)]
        pub location: Vector,
        /// The kind of place.
        #[var(no_set)]
        pub tag: StringName,
    }
}
