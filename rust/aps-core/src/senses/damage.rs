//! Damage: whoever hurt the AI, at any distance.

use glam::Vec3;

use super::SenseSettings;
use crate::{ActorId, Name, limits};

pub(crate) const PRECISION: f32 = 0.95;

/// The tag of the place that a hit came from, when whatever dealt it is gone.
pub(crate) const PLACE_TAG: &str = "Damage";

/// This much damage from one attacker is full confidence, and as threatening as damage can be.
pub(crate) const FULL_DAMAGE: f32 = 100.0;

/// `APSDamageSense` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct DamageSettings {
    pub sense: SenseSettings,
    pub auto_confidence_from_damage: bool,
    pub min_confidence: f32,
    pub damage_signal: Name,
}

impl Default for DamageSettings {
    fn default() -> Self {
        Self {
            sense: SenseSettings { grace_time: 8.0, decay_multiplier: 0.5, ..SenseSettings::USUAL },
            auto_confidence_from_damage: true,
            min_confidence: 0.0,
            damage_signal: Name::new_static("damaged"),
        }
    }
}

impl DamageSettings {
    /// The confidence in an attacker who has dealt `total`. `gain` is what weight and pain leave of
    /// the sense.
    pub(crate) fn confidence(&self, total: f32, gain: f32) -> f32 {
        let least = if gain > 0.0 { self.min_confidence } else { 0.0 };
        (total / FULL_DAMAGE * gain).max(least)
    }
}

/// One hit on an AI.
#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    /// Who dealt it.
    pub instigator: Option<ActorId>,
    /// Where they stood, if they were in the level.
    pub instigator_position: Option<Vec3>,
    /// How much.
    pub amount: f32,
    /// The game's name for its kind.
    pub damage_type: Name,
    /// Where it struck.
    pub hit_location: Vec3,
}

/// The damage taken from each attacker, the latest last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wounds {
    pub totals: Vec<(ActorId, f32)>,
}

impl Wounds {
    /// Returns the new total.
    pub fn add(&mut self, attacker: ActorId, amount: f32) -> f32 {
        let total = self.from(attacker) + amount;
        self.heal(|other| other == attacker);
        if self.totals.len() == limits::BELIEFS {
            self.totals.remove(0);
        }
        self.totals.push((attacker, total));
        total
    }

    pub fn from(&self, attacker: ActorId) -> f32 {
        self.totals.iter().find(|entry| entry.0 == attacker).map_or(0.0, |entry| entry.1)
    }

    pub fn heal(&mut self, is_chosen: impl Fn(ActorId) -> bool) {
        self.totals.retain(|entry| !is_chosen(entry.0));
    }
}
