//! `APSBelief`.

use aps_core::ai::Ai;
use aps_core::belief::Belief;
use godot::prelude::*;

use super::super::dim::{DIMENSION, Spatial, Vector, twin_snapshot, vector};
use crate::glue::convert::ToEngine;
use crate::glue::kinds::NodeSlot;
use crate::resources::enums::{LossReason, State, Threat};

twin_snapshot! {
    /// A copy of what an AI believed about one actor or place, at the moment of the call.
    ///
    /// `APSPerception.get_belief_data` and `get_place_beliefs` return it.
    pub struct APSBelief {
        /// The actor that this belief is about. It is null for a place, or once the actor is freed.
        #[var(no_set)]
        target: NodeSlot<Spatial>,
        /// The kind of place that this belief is about, or empty for an actor.
        #[var(no_set)]
        tag: StringName,
        /// How sure the AI is of the actor or place.
        #[var(no_set)]
        state: State,
        /// The AI's confidence in the actor or place, from 0 to 1.
        #[var(no_set)]
        confidence: f32,
        /// Where the actor's origin was last perceived, in the world.
        #[var(no_set)]
        position: Vector,
        /// Where the target's last velocity would have taken it. Without `enable_prediction`, this is
        /// `position`.
        #[var(no_set)]
        predicted_position: Vector,
        /// The target's velocity when it was last perceived, in metres a second, or pixels in 2D.
        #[var(no_set)]
        velocity: Vector,
        /// How far the target may have moved since it was lost, in metres, or pixels in 2D, 0 or more.
        #[var(no_set)]
        uncertainty_radius: f32,
        /// The sense that read strongest the last time that the target was sensed.
        #[var(no_set)]
        last_sense: StringName,
        /// Seconds since any sense found the target, 0 or more.
        #[var(no_set)]
        time_since_sensed: f32,
        /// How dangerous the target seems.
        #[var(no_set)]
        threat_level: Threat,
        /// Why the target was lost, if it has been.
        #[var(no_set)]
        loss_reason: LossReason,
        /// The strength of the AI's long-term memory of the target, from 0 to 1. It lasts longer than
        /// confidence.
        #[var(no_set)]
        long_term_memory_strength: f32,
    }
}

impl APSBelief {
    pub fn of(ai: &Ai, belief: &Belief) -> Gd<Self> {
        let settings = &ai.profile().belief;
        Gd::from_object(Self {
            target: NodeSlot::of(belief.subject.actor()),
            tag: belief.tag.to_engine(),
            state: belief.state.into(),
            confidence: belief.confidence(),
            position: vector(belief.position),
            predicted_position: vector(belief.predicted_position(settings)),
            velocity: vector(belief.velocity),
            uncertainty_radius: DIMENSION.length(belief.uncertainty_radius(settings)),
            last_sense: belief.last_sense.name().into(),
            time_since_sensed: belief.time_since_sensed,
            threat_level: belief.threat.into(),
            long_term_memory_strength: belief
                .subject
                .actor()
                .map_or(0.0, |actor| ai.long_term_strength(actor)),
            loss_reason: belief.loss.map(|loss| loss.reason).into(),
        })
    }
}
