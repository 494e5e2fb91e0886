//! `APSDamageSense`.

use aps_core::senses::damage::DamageSettings;
use godot::prelude::*;

use super::{compile_as_is, sense};
use crate::glue::numbers::*;

sense! {
    /// Damage: tells the AI where its attacker is, at any distance.
    pub struct APSDamageSense {
        pub(crate) settings: DamageSettings,
    }

    settings {
        /// Raises confidence in an attacker to the total damage taken from that attacker, divided
        /// by 100. Off leaves confidence to your `ai_damaged` handler.
        auto_confidence_from_damage: bool => settings.auto_confidence_from_damage;
        /// The least confidence in the attacker that any hit gives, from 0 to 1. Above the
        /// profile's `suspect_threshold`, even the smallest hit is noticed.
        min_confidence: Share => settings.min_confidence, if |it| it.settings.auto_confidence_from_damage;
        /// A signal of the actor that reports each hit. Its first node argument is the instigator,
        /// and its first number is the amount. If empty, call `APSPerception.report_damage`
        /// yourself.
        damage_signal: StringName => settings.damage_signal;
    }
}

compile_as_is!(APSDamageSense => DamageSettings);
