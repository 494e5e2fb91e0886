//! `APSPlayerModel`.

use aps_core::{Ai, PlayerModel};
use godot::prelude::*;

use crate::glue::convert::ToEngine;

/// What an AI has learned of how a target plays, from what it saw for itself.
///
/// It learns each time that a Tracked target gets away. Check `has_enough_data` before acting on it.
#[derive(GodotClass)]
#[class(no_init)]
pub struct APSPlayerModel {
    /// The share of its time in sight for which the target was crouched or prone, from 0 to 1.
    #[var(no_set)]
    crouch_ratio: f32,
    /// The share of its time in sight for which the target sprinted, from 0 to 1.
    #[var(no_set)]
    sprint_ratio: f32,
    /// The rest of the time seen, from 0 to 1.
    #[var(no_set)]
    walk_ratio: f32,
    /// The share of encounters that ended with the target behind the AI, from 0 to 1.
    #[var(no_set)]
    stealth_ratio: f32,
    /// The rest of the encounters, from 0 to 1. Both are 0 until there has been one.
    #[var(no_set)]
    aggression_ratio: f32,
    /// Up to five places where the target got away, newest first and over 2 m apart.
    #[var(no_set)]
    recent_hide_locations: PackedVector3Array,
    /// How many encounters all this rests on, 0 or more.
    #[var(no_set)]
    engagement_count: u32,
    /// Whether `engagement_count` is at least the profile's `min_engagements_required`.
    #[var(no_set)]
    has_enough_data: bool,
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
                .map(ToEngine::to_engine)
                .collect(),
            engagement_count: model.engagement_count,
            has_enough_data: model.has_enough_data(&ai.profile().memory),
        })
    }
}
