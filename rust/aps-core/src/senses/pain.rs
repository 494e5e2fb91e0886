//! Pain and poor health, which perceive nothing but weaken the other senses.

use super::Trigger;
use super::profile::SenseProfile;
use crate::base::limits::Refusal;
use crate::base::{Name, limits};
use crate::model::Sense;
use crate::model::saved::*;

/// `APSPainSense` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct PainSettings {
    pub use_health: bool,
    pub min_health_factor: f32,
}

impl Default for PainSettings {
    fn default() -> Self {
        Self { use_health: true, min_health_factor: 0.6 }
    }
}

/// `APSPainType` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct PainType {
    pub sense_effects: Vec<(Name, f32)>,
    pub decay_rate: f32,
    pub max_level: f32,
    pub amount_override: f32,
}

impl Default for PainType {
    fn default() -> Self {
        Self { sense_effects: Vec::new(), decay_rate: 0.2, max_level: 1.0, amount_override: 0.0 }
    }
}

#[derive(Clone, Debug)]
struct Pain {
    /// The host's name for this kind of pain.
    key: Name,
    kind: PainType,
    level: f32,
}

/// One AI's pains and health.
#[derive(Clone, Debug)]
pub(crate) struct Pains {
    pains: Vec<Pain>,
    /// From 0 to 1.
    health: f32,
}

impl Default for Pains {
    fn default() -> Self {
        Self { pains: Vec::new(), health: 1.0 }
    }
}

impl Pains {
    /// Returns the new level.
    pub fn add(&mut self, key: &Name, kind: PainType, amount: f32) -> Result<f32, Refusal> {
        let amount = if kind.amount_override > 0.0 { kind.amount_override } else { amount };
        let level = (self.level(key) + amount).min(kind.max_level);
        self.pains.retain(|pain| pain.key != *key);
        if self.pains.len() == limits::PAINS {
            return Err(Refusal::TooManyPains);
        }
        self.pains.push(Pain { key: key.clone(), kind, level });
        Ok(level)
    }

    pub fn level(&self, key: &Name) -> f32 {
        self.pains.iter().find(|pain| pain.key == *key).map_or(0.0, |pain| pain.level)
    }

    pub fn is_empty(&self) -> bool {
        self.pains.is_empty()
    }

    pub fn fade(&mut self, seconds: f32) {
        self.pains.retain_mut(|pain| {
            pain.level -= pain.kind.decay_rate * seconds;
            pain.level > 0.0
        });
    }

    /// Ends one kind of pain, or with `None` every kind.
    pub fn clear(&mut self, key: Option<&Name>) {
        self.pains.retain(|pain| key.is_some_and(|key| pain.key != *key));
    }

    pub fn set_health(&mut self, health: f32) {
        self.health = health.clamp(0.0, 1.0);
    }

    /// A sense's multiplier from weight and pain.
    pub fn gain(&self, sense: Sense, profile: &SenseProfile) -> f32 {
        profile.common(sense).map_or(0.0, |settings| settings.weight) * self.acuity(sense, profile)
    }

    /// The share of a sense that still works.
    pub(super) fn acuity(&self, sense: Sense, profile: &SenseProfile) -> f32 {
        let Some(settings) = &profile.pain else { return 1.0 };
        let needs_health =
            settings.use_health && matches!(sense.trigger(), Trigger::Scan | Trigger::Listen);
        let left_by = |pain: &Pain| {
            let effect = pain.kind.sense_effects.iter().find(|effect| effect.0 == sense.name());
            effect.map_or(1.0, |effect| (1.0 - pain.level * effect.1).max(0.0))
        };
        self.pains.iter().map(left_by).product::<f32>()
            * if needs_health { self.health.max(settings.min_health_factor) } else { 1.0 }
    }
}

records! {
    SavedPains for Pains { pains: SavedList<SavedPain, { limits::PAINS }>, health: Share }
    SavedPain for Pain { key: Text, kind: SavedPainType, level: Amount }
    SavedPainType for PainType {
        sense_effects: SavedList<(Text, Share)>,
        decay_rate: Amount,
        max_level: Amount,
        amount_override: Amount,
    }
}
