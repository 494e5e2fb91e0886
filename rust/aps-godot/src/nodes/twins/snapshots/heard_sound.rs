//! `APSHeardSound`.

use aps_core::senses::hearing::HeardSound;
use godot::prelude::*;

use super::super::dim::{DIMENSION, Spatial, Vector, twin_snapshot, vector};
use crate::glue::convert::ToEngine;
use crate::glue::kinds::NodeSlot;

twin_snapshot! {
    /// A copy of what an AI made of one sound.
    ///
    /// `APSPerception.get_last_sound` returns it.
    pub struct APSHeardSound {
        /// The actor that made the sound. It is null for a sound with no source, or once the actor is
        /// freed.
        #[var(no_set)]
        source: NodeSlot<Spatial>,
        /// The `sound_name` of the sound's `APSSoundType`.
        #[var(no_set)]
        sound_name: StringName,
        /// Where the AI believes that the sound was made, in the world. With `reveals_location` off on
        /// the `APSAcoustics`, this is `heard_from`.
        #[var(no_set)]
        location: Vector,
        /// The last corner that the sound came round, in the world, or else where it was made. Turn a
        /// guard toward it.
        #[var(no_set)]
        heard_from: Vector,
        /// How far the sound travelled to the AI's ears, along its way, in metres, or pixels in 2D, 0 or more.
        #[var(no_set)]
        distance: f32,
        /// How loud the sound was after distance, corners, walls and weather, 0 or more.
        #[var(no_set)]
        loudness: f32,
        /// Seconds since the AI heard the sound, 0 or more.
        #[var(no_set)]
        age: f32,
    }
}

impl APSHeardSound {
    /// `now` is the time on the AI's clock.
    pub fn of(sound: &HeardSound, now: f64) -> Gd<Self> {
        Gd::from_object(Self {
            source: NodeSlot::of(sound.source),
            sound_name: sound.sound_name.to_engine(),
            location: vector(sound.location),
            heard_from: vector(sound.heard_from),
            distance: DIMENSION.length(sound.distance),
            loudness: sound.loudness,
            age: sound.age(now),
        })
    }
}
