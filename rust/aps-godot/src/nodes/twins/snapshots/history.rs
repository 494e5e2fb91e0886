//! `APSEpisode` and `APSPlayerModel`.

use aps_core::ai::Ai;
use aps_core::memory::{Episode, PlayerModel};
use godot::prelude::*;

use super::super::dim::{Vector, Vectors, twin_snapshot, vector};
use super::super::direction;
use crate::resources::enums::{LossReason, State, Threat};

twin_snapshot! {
    /// How one encounter with a target ended.
    ///
    /// An AI records an episode when it loses a target straight from Detected or Tracked.
    /// `APSPerception.get_recent_episodes` returns the last five.
    pub struct APSEpisode {
        /// Why the target was lost.
        #[var(no_set)]
        how_lost: LossReason,
        /// The target's state just before it was lost: Tracked or Detected.
        #[var(no_set)]
        state_when_lost: State,
        /// Where the target was last perceived, in the world.
        #[var(no_set)]
        location_when_lost: Vector,
        /// The direction that the AI was looking in, as a unit vector.
        #[var(no_set)]
        look_direction: Vector,
        /// The direction that the target was moving in, as a unit vector, or zero if it stood still.
        #[var(no_set)]
        flee_direction: Vector,
        /// Seconds for which the target had been Tracked, over all encounters so far. 0 or more.
        #[var(no_set)]
        engagement_duration: f32,
        /// Seconds for which the target was Tracked in this encounter, 0 or more.
        #[var(no_set)]
        duration: f32,
        /// The target's threat level just before it was lost.
        #[var(no_set)]
        threat_when_lost: Threat,
        /// The target's highest threat level in this encounter.
        #[var(no_set)]
        peak_threat_level: Threat,
        /// When the target was lost, in seconds of game time for which this AI has run. 0 or more.
        #[var(no_set)]
        time_stamp: f64,
        /// Seconds since the target was lost, 0 or more.
        #[var(no_set)]
        age: f64,
    }
}

impl APSEpisode {
    pub fn of(ai: &Ai, episode: &Episode) -> Gd<Self> {
        Gd::from_object(Self {
            how_lost: Some(episode.how_lost).into(),
            state_when_lost: episode.state_when_lost.into(),
            location_when_lost: vector(episode.location_when_lost),
            look_direction: direction(episode.look_direction),
            flee_direction: direction(episode.flee_direction),
            engagement_duration: episode.engagement_duration,
            duration: episode.duration,
            threat_when_lost: episode.threat_when_lost.into(),
            peak_threat_level: episode.peak_threat_level.into(),
            time_stamp: episode.time_stamp,
            age: ai.time() - episode.time_stamp,
        })
    }
}

twin_snapshot! {
    /// What an AI has learned of how a target plays, from what it saw for itself.
    ///
    /// The AI learns each time that a Tracked target escapes. Check `has_enough_data` before you use
    /// the model.
    pub struct APSPlayerModel {
        /// The share of its time in sight for which the target was crouched or prone, from 0 to 1.
        #[var(no_set)]
        crouch_ratio: f32,
        /// The share of its time in sight for which the target sprinted, from 0 to 1.
        #[var(no_set)]
        sprint_ratio: f32,
        /// The share of its time in sight for which the target neither crouched nor sprinted, from 0 to
        /// 1.
        #[var(no_set)]
        walk_ratio: f32,
        /// The share of encounters that ended with the target behind the AI, from 0 to 1.
        #[var(no_set)]
        stealth_ratio: f32,
        /// The share of encounters that `stealth_ratio` does not count, from 0 to 1. Both ratios are 0
        /// before the first encounter.
        #[var(no_set)]
        aggression_ratio: f32,
        /// Up to five places where the target escaped, newest first and over 2 m apart.
        #[var(no_set)]
        recent_hide_locations: Vectors,
        /// How many encounters this model is based on, 0 or more.
        #[var(no_set)]
        engagement_count: u32,
        /// Whether `engagement_count` is at least the profile's `min_engagements_required`.
        #[var(no_set)]
        has_enough_data: bool,
    }
}

impl APSPlayerModel {
    pub fn of(ai: &Ai, model: &PlayerModel) -> Gd<Self> {
        Gd::from_object(Self {
            crouch_ratio: model.crouch_ratio(),
            sprint_ratio: model.sprint_ratio(),
            walk_ratio: model.walk_ratio(),
            stealth_ratio: model.stealth_ratio(),
            aggression_ratio: model.aggression_ratio(),
            recent_hide_locations: model
                .recent_hide_locations
                .iter()
                .copied()
                .map(vector)
                .collect(),
            engagement_count: model.engagement_count,
            has_enough_data: model.has_enough_data(&ai.profile().memory),
        })
    }
}
