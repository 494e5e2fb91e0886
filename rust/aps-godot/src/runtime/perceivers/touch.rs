//! Passes the level's collisions and overlaps to the AIs that feel them.

use aps_core::base::{ActorId, AiKey, ObjectId};
use aps_core::senses::touch::{Contact, Impact};
use rustc_hash::FxHashMap;

use crate::glue::multimap::MultiMap;
use crate::level::Collision;
use crate::level::{Level, TouchSensors};

/// The AIs that feel collisions by themselves.
#[derive(Default)]
pub struct Sensors {
    /// Each actor's AIs, and whether each feels overlaps.
    by_actor: MultiMap<ActorId, (AiKey, bool)>,
    by_key: FxHashMap<AiKey, (ActorId, bool)>,
    feeling_overlaps: usize,
}

impl Sensors {
    /// `sensor` is the AI's actor and whether the AI feels overlaps, or `None` if it feels nothing.
    pub(super) fn set(&mut self, key: AiKey, sensor: Option<(ActorId, bool)>) {
        if let Some((actor, feels_overlaps)) = self.by_key.remove(&key) {
            self.by_actor.remove(&actor, &(key, feels_overlaps));
            self.feeling_overlaps -= usize::from(feels_overlaps);
        }
        if let Some((actor, feels_overlaps)) = sensor {
            self.by_key.insert(key, (actor, feels_overlaps));
            self.by_actor.add(actor, (key, feels_overlaps));
            self.feeling_overlaps += usize::from(feels_overlaps);
        }
    }

    /// The contacts of the last `seconds`.
    pub fn read(&self, seconds: f32, level: &mut Level) -> Vec<(AiKey, Contact)> {
        let mut contacts = Vec::new();
        for collision in level.collisions(self, seconds) {
            let Collision { mover, other, impact } = collision;
            contacts.extend(self.felt_by_other(&collision, level));
            contacts.extend(self.felt_by(mover, other, false, impact, level));
        }
        contacts
    }

    /// What the collider that was run into feels of a collision.
    pub fn felt_by_other(&self, collision: &Collision, level: &mut Level) -> Vec<(AiKey, Contact)> {
        self.felt_by(collision.other, collision.mover, true, collision.impact, level)
    }

    /// What the AIs that own `touched` feel. `is_mover` is whether the toucher reported the impact.
    fn felt_by(
        &self,
        touched: ObjectId,
        toucher: ObjectId,
        is_mover: bool,
        impact: Impact,
        level: &mut Level,
    ) -> Vec<(AiKey, Contact)> {
        let ais = self.by_actor.get(&level.pawns.owner_of(touched).unwrap_or(touched));
        if ais.is_empty() {
            return Vec::new();
        }
        let contact = level.toucher(toucher, is_mover).and_then(|toucher| impact.contact(&toucher));
        let felt = |&(key, feels_overlaps): &(AiKey, bool)| {
            Some((key, contact.filter(|contact| feels_overlaps || !contact.is_held())?))
        };
        ais.iter().filter_map(felt).collect()
    }
}

impl TouchSensors for Sensors {
    fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.by_actor.keys().copied()
    }

    fn contains(&self, actor: ActorId) -> bool {
        !self.by_actor.get(&actor).is_empty()
    }

    fn feel_overlaps(&self) -> bool {
        self.feeling_overlaps > 0
    }
}
