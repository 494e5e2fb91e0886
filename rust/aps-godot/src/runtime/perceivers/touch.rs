//! Passes the level's collisions and overlaps to the AIs that feel them.

use aps_core::base::{ActorId, AiKey, ObjectId};
use aps_core::senses::touch::{Contact, Impact};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::scene3d::{Collision, Level, TouchSensors};

/// Each actor's AIs that feel collisions automatically, and whether each AI feels overlaps.
#[derive(Default)]
pub struct Sensors(FxHashMap<ActorId, SmallVec<[(AiKey, bool); 1]>>);

impl Sensors {
    pub(super) fn add(&mut self, actor: ActorId, key: AiKey, feels_overlaps: bool) {
        self.0.entry(actor).or_default().push((key, feels_overlaps));
    }

    /// The contacts of the last `seconds`.
    pub fn read(&self, seconds: f32, level: &mut Level) -> Vec<(AiKey, Contact)> {
        let mut contacts = Vec::new();
        for collision in level.collisions(self, seconds) {
            let Collision { mover, other, impact } = collision;
            contacts.extend(self.felt_by_other(&collision, level));
            contacts.extend(self.felt_by(mover, (other, false), impact, level));
        }
        contacts
    }

    /// What the collider that was run into feels of a collision.
    pub fn felt_by_other(&self, collision: &Collision, level: &mut Level) -> Vec<(AiKey, Contact)> {
        self.felt_by(collision.other, (collision.mover, true), collision.impact, level)
    }

    /// What the AIs that own `touched` feel. `is_mover` is whether the toucher reported the impact.
    fn felt_by(
        &self,
        touched: ObjectId,
        (toucher, is_mover): (ObjectId, bool),
        impact: Impact,
        level: &mut Level,
    ) -> Vec<(AiKey, Contact)> {
        let Some(ais) = self.0.get(&level.pawns.owner_of(touched).unwrap_or(touched)) else {
            return Vec::new();
        };
        let contact = level.toucher(toucher, is_mover).and_then(|toucher| impact.contact(&toucher));
        let felt = |&(key, feels_overlaps): &(AiKey, bool)| {
            Some((key, contact.filter(|contact| feels_overlaps || !contact.is_held())?))
        };
        ais.iter().filter_map(felt).collect()
    }
}

impl TouchSensors for Sensors {
    fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.0.keys().copied()
    }

    fn contains(&self, actor: ActorId) -> bool {
        self.0.contains_key(&actor)
    }

    fn feel_overlaps(&self) -> bool {
        self.0.values().flatten().any(|sensor| sensor.1)
    }
}
