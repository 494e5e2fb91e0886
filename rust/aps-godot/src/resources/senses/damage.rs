//! `APSDamageSense`.

use aps_core::senses::damage::DamageSettings;
use godot::prelude::*;

use super::{compile_as_is, sense};
use crate::glue::numbers::*;

sense! {
    /// Damage: places whoever hurt the AI, at any distance.
    pub struct APSDamageSense {
        settings: DamageSettings,
    }

    settings {
        /// Raises confidence in an attacker to all the damage taken from them, over 100. Off leaves
        /// it to your `ai_damaged` handler.
        auto_confidence_from_damage: bool => settings.auto_confidence_from_damage;
        /// The least confidence in the attacker that any hit gives, from 0 to 1. Over the profile's
        /// `suspect_threshold`, even a graze is noticed.
        min_confidence: Share => settings.min_confidence, if |it| it.settings.auto_confidence_from_damage;
        /// A signal of the actor that reports each hit. Its first node argument is the instigator,
        /// and its first number the amount. Empty leaves it to `APSPerception.report_damage`.
        damage_signal: StringName => settings.damage_signal;
    }
}

compile_as_is!(APSDamageSense => DamageSettings);
