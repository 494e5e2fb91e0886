//! Damage: reveals the actor that hurt the AI, at any distance.

use glam::Vec3;

use super::sink::{Sink, Source};
use super::{SenseRule, SenseRun, SenseState, Trigger};
use crate::base::limits::Refusal;
use crate::base::{ActorId, Name, Shift, limits};
use crate::model::saved::*;
use crate::model::{Event, Observation, Reading, Sense, SenseSettings, Subject};

const PRECISION: f32 = 0.95;

/// The tag of the place that a hit came from, when the attacker has left the game.
const PLACE_TAG: &str = "Damage";

/// This much damage from one attacker gives full confidence, and the most threat that damage can.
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
            min_confidence: 0.25,
            damage_signal: Name::new_static("damaged"),
        }
    }
}

impl SenseRule for DamageSettings {
    const TRIGGER: Trigger = Trigger::Report;
    type State = DamageTaken;

    fn common(&self) -> &SenseSettings {
        &self.sense
    }

    fn run(&self, _: &mut DamageTaken, _: &mut SenseRun, _: &mut Sink) {}
}

impl DamageSettings {
    /// The confidence in an attacker who has dealt `total`. `gain` is the sense's multiplier from
    /// weight and pain.
    fn confidence(&self, total: f32, gain: f32) -> f32 {
        let least = if gain > 0.0 { self.min_confidence } else { 0.0 };
        (total / FULL_DAMAGE * gain).max(least)
    }
}

/// One hit on an AI.
#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    /// The attacker.
    pub instigator: Option<ActorId>,
    /// The attacker's position, if the attacker was in the level.
    pub instigator_position: Option<Vec3>,
    /// The amount of damage.
    pub amount: f32,
    /// The game's name for the kind of damage.
    pub damage_type: Name,
    /// Where the hit landed.
    pub hit_location: Vec3,
}

/// The damage taken from each attacker. The latest attacker is last.
#[derive(Clone, Debug, Default)]
pub(crate) struct DamageTaken {
    totals: Vec<(ActorId, f32)>,
}

impl DamageTaken {
    /// Takes a hit. An AI with no damage sense still gets the event.
    pub fn take(&mut self, hit: Damage, sink: &mut Sink) -> Result<(), Refusal> {
        sink.check_room()?;
        let Damage { instigator, instigator_position, amount, damage_type, hit_location } = hit;
        sink.emit(Event::Damaged { instigator, amount, damage_type, hit_location });
        let attacker = instigator.filter(|&actor| sink.regard(actor).is_perceivable());
        attacker.filter(|_| amount > 0.0).into_iter().for_each(|attacker| sink.unmask(attacker));
        let (Some(settings), Some(attacker), Some(position)) =
            (&sink.profile().damage, attacker, instigator_position)
        else {
            return Ok(());
        };
        let total = self.add(attacker, amount);
        if settings.auto_confidence_from_damage && (amount > 0.0 || settings.min_confidence > 0.0) {
            let strength = settings.confidence(total, sink.gain(Sense::Damage));
            let observation = Observation::still(position, PRECISION);
            let source = match sink.has_fallen(attacker) {
                true => Source::Place(PLACE_TAG),
                false => Source::Actor(attacker),
            };
            sink.add_one_off(source, Sense::Damage, strength, observation);
            sink.readings().is_urgent = true;
        }
        Ok(())
    }

    pub fn attackers(&self) -> impl Iterator<Item = ActorId> {
        self.totals.iter().map(|entry| entry.0)
    }

    pub fn from(&self, attacker: ActorId) -> f32 {
        self.totals.iter().find(|entry| entry.0 == attacker).map_or(0.0, |entry| entry.1)
    }

    /// Returns the new total.
    fn add(&mut self, attacker: ActorId, amount: f32) -> f32 {
        let total = self.from(attacker) + amount;
        self.totals.retain(|entry| entry.0 != attacker);
        if self.totals.len() == limits::BELIEFS {
            self.totals.remove(0);
        }
        self.totals.push((attacker, total));
        total
    }
}

impl SenseState for DamageTaken {
    fn is_idle(&self) -> bool {
        true
    }

    fn forget(&mut self, is_chosen: &dyn Fn(Subject) -> bool) {
        self.totals.retain(|entry| !is_chosen(Subject::Actor(entry.0)));
    }

    /// Keeps the totals, since past damage still makes an attacker a threat.
    fn remove_sense(&mut self) {}
}

impl Shift for DamageTaken {
    fn shift(&mut self, _: Vec3) {}
}

/// Turns hits into readings about a place, if the attacker was removed before the belief update.
pub(crate) fn place_hits_from(removed: &[ActorId], sink: &mut Sink) {
    let is_orphan = |hit: &mut Reading| {
        hit.sense == Sense::Damage && hit.subject.actor().is_some_and(|it| removed.contains(&it))
    };
    for hit in sink.readings().list.extract_if(.., is_orphan).collect::<Vec<_>>() {
        sink.add_one_off(Source::Place(PLACE_TAG), Sense::Damage, hit.strength, hit.observation);
    }
}

records! {
    SavedDamageTaken for DamageTaken { totals: SavedList<(Object, Amount), { limits::BELIEFS }> }
}
