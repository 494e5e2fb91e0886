//! `APSEpisode`.

use aps_core::{Ai, Episode};
use godot::prelude::*;

use crate::api::enums::{LossReason, State, Threat};
use crate::glue::convert::ToEngine;

/// How one encounter with a target ended.
///
/// An AI writes one when it loses a target straight from Detected or Tracked.
/// `APSPerception.get_recent_episodes` returns the last five.
#[derive(GodotClass)]
#[class(no_init)]
pub struct APSEpisode {
    /// Why the target was lost.
    #[var(no_set)]
    how_lost: LossReason,
    /// Tracked, or only Detected.
    #[var(no_set)]
    state_when_lost: State,
    /// Where the target was last perceived, in the world.
    #[var(no_set)]
    location_when_lost: Vector3,
    /// The way that the AI was looking, as a unit vector.
    #[var(no_set)]
    look_direction: Vector3,
    /// The way that the target was going, as a unit vector, or zero if it stood still.
    #[var(no_set)]
    flee_direction: Vector3,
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
    /// Seconds since then, 0 or more.
    #[var(no_set)]
    age: f64,
}

impl APSEpisode {
    pub fn of(ai: &Ai, episode: &Episode) -> Gd<Self> {
        Gd::from_object(Self {
            how_lost: Some(episode.how_lost).into(),
            state_when_lost: episode.state_when_lost.into(),
            location_when_lost: episode.location_when_lost.to_engine(),
            look_direction: episode.look_direction.to_engine(),
            flee_direction: episode.flee_direction.to_engine(),
            engagement_duration: episode.engagement_duration,
            duration: episode.duration,
            threat_when_lost: episode.threat_when_lost.into(),
            peak_threat_level: episode.peak_threat_level.into(),
            time_stamp: episode.time_stamp,
            age: ai.time() - episode.time_stamp,
        })
    }
}
