//! The memory store: what a game tells an AI to remember.

use aps_core::base::ObjectId;
use aps_core::memory::{MemorySubject, Note, Store};
use godot::prelude::*;

use super::super::dim::{DIMENSION, Spatial, Vector};
use super::super::snapshots::{APSMemory, APSPlaceSubject};
use super::{APSPerception, actor_id};
use crate::glue::convert::{ToCore, exists};
use crate::glue::input;
use crate::glue::input::Checked;

#[godot_api(secondary)]
impl APSPerception {
    /// Stores a memory, named by `tag`, about a subject: a `Node`, or what `APS.make_place_subject`
    /// returns. Storing the same tag again replaces its number and place, and adds 1 to its
    /// `count`.
    #[func]
    fn remember(
        &self,
        subject: Variant,
        tag: StringName,
        #[opt(default = 0.0)] number: f64,
        #[opt(default = Vector::ZERO)] place: Vector,
    ) {
        self.write("APSPerception.remember", &subject, || note(&tag, None, number, place));
    }

    /// Stores a memory as `remember` does, with another actor that the memory is about.
    #[func]
    fn remember_with(
        &self,
        subject: Variant,
        tag: StringName,
        related_actor: Variant,
        #[opt(default = 0.0)] number: f64,
        #[opt(default = Vector::ZERO)] place: Vector,
    ) {
        self.write("APSPerception.remember_with", &subject, || {
            let related = input::optional_object::<Spatial>("related_actor", &related_actor)?;
            note(&tag, related.map(|_| actor_id(&related_actor)).transpose()?, number, place)
        });
    }

    /// Everything that the AI remembers about a subject, newest first.
    #[func]
    fn recall(&self, subject: Variant) -> Array<Gd<APSMemory>> {
        self.with_subject("APSPerception.recall", &subject, |store, subject, now| {
            store.recall(subject).iter().map(|memory| APSMemory::of(memory, now)).collect()
        })
    }

    /// The memory with this tag about a subject, or null.
    #[func]
    fn recall_tag(&self, subject: Variant, tag: StringName) -> Option<Gd<APSMemory>> {
        self.with_subject("APSPerception.recall_tag", &subject, |store, subject, now| {
            let tag = tag.to_core();
            store
                .recall(subject)
                .iter()
                .find(|memory| memory.note.tag == tag)
                .map(|memory| APSMemory::of(memory, now))
        })
    }

    /// Whether the AI remembers anything about a subject.
    #[func]
    fn has_memory_of(&self, subject: Variant) -> bool {
        self.with_subject("APSPerception.has_memory_of", &subject, |store, subject, _| {
            !store.recall(subject).is_empty()
        })
    }

    /// Drops the memory with this tag about a subject.
    #[func]
    fn forget(&self, subject: Variant, tag: StringName) {
        self.with_subject("APSPerception.forget", &subject, |store, subject, _| {
            store.forget(subject, Some(&tag.to_core()))
        })
    }

    /// Drops every memory about a subject.
    #[func]
    fn forget_subject(&self, subject: Variant) {
        self.with_subject("APSPerception.forget_subject", &subject, |store, subject, _| {
            store.forget(subject, None)
        })
    }

    /// Drops all that `remember` wrote. Beliefs, episodes and the player model stay.
    #[func]
    fn forget_everything(&self) {
        self.change("APSPerception.forget_everything", |ai| {
            ai.store(exists).clear();
            Ok(())
        })
    }

    /// How many subjects the AI has memories of.
    #[func]
    fn get_remembered_subject_count(&self) -> i64 {
        self.change("APSPerception.get_remembered_subject_count", |ai| {
            Ok(ai.store(exists).subject_count() as i64)
        })
    }
}

impl APSPerception {
    fn write(&self, call: &str, subject: &Variant, note: impl FnOnce() -> Checked<Note>) {
        self.change(call, |ai| {
            ai.remember(subject_from(subject)?, note()?, exists);
            Ok(())
        })
    }

    fn with_subject<T: Default>(
        &self,
        call: &str,
        subject: &Variant,
        body: impl FnOnce(&mut Store, &MemorySubject, f64) -> T,
    ) -> T {
        self.change(call, |ai| {
            let (subject, now) = (subject_from(subject)?, ai.time());
            Ok(body(ai.store(exists), &subject, now))
        })
    }
}

fn subject_from(value: &Variant) -> Checked<MemorySubject> {
    if let Ok(place) = value.try_to::<Gd<APSPlaceSubject>>() {
        let place = place.bind();
        return Ok(MemorySubject::Place(place.location.to_core(), place.tag.to_core()));
    }
    let node = input::object::<Node>("subject", value).map_err(|problem| {
        format!("{problem}; for a place, use {}", DIMENSION.name("APS.make_place_subject"))
    })?;
    Ok(MemorySubject::Object(actor_id(value).unwrap_or_else(|_| node.to_core())))
}

fn note(
    tag: &StringName,
    related_actor: Option<ObjectId>,
    number: f64,
    place: Vector,
) -> Checked<Note> {
    if !number.is_finite() {
        return Err(format!("number must be finite, not {number}"));
    }
    Ok(Note { tag: tag.to_core(), number, place: input::vector("place", place)?, related_actor })
}
