//! Getting into hiding spots, and being found in them.

use glam::Vec3;

use super::World;
use crate::base::limits::Refusal;
use crate::base::{ActorId, AiKey, ObjectId};
use crate::scene::HidingSpot;

impl World {
    /// Adds, moves or removes a hiding spot.
    pub fn set_hiding_spot(&mut self, id: ObjectId, spot: Option<HidingSpot>) {
        self.registry.hiding.set_spot(id, spot);
    }

    /// Every hiding spot.
    pub fn hiding_spots(&self) -> Vec<ObjectId> {
        self.registry.hiding.spots().keys().copied().collect()
    }

    /// Who is in a hiding spot.
    pub fn occupant(&self, spot: ObjectId) -> Option<ActorId> {
        self.registry.hiding.occupant(spot)
    }

    /// Hides an actor, and returns false if the spot is taken. The AIs that can see the actor know
    /// where it went.
    pub fn enter_hiding_spot(&mut self, spot: ObjectId, actor: ActorId) -> bool {
        let hiding = &mut self.registry.hiding;
        if !hiding.enter(spot, actor) {
            return false;
        }
        for key in self.ais.keys() {
            if let Some(ai) = self.ais.get_mut_if(key, |ai| ai.is_awake() && ai.recognises(actor)) {
                ai.watch_hide(actor, spot, hiding.spots()[&spot].position);
            }
        }
        true
    }

    /// Turns out each occupant that is no longer in the level.
    pub fn vacate_unless(&mut self, is_in_level: impl Fn(ActorId) -> bool) {
        let gone = self.registry.hiding.occupants().filter(|it| !is_in_level(it.0));
        Vec::from_iter(gone).into_iter().for_each(|(_, spot)| self.vacate_hiding_spot(spot));
    }

    /// Empties a hiding spot.
    pub fn vacate_hiding_spot(&mut self, spot: ObjectId) {
        self.registry.hiding.vacate(spot);
    }

    /// Has an AI look inside a hiding spot, which clears the spot in the AI's searches. Whoever is
    /// inside is turned out and found, at the position that `locate` gives.
    pub fn inspect_hiding_spot(
        &mut self,
        spot: ObjectId,
        key: AiKey,
        locate: impl FnOnce(ActorId) -> Option<Vec3>,
    ) -> Result<Option<ActorId>, Refusal> {
        let occupant = self.occupant(spot);
        if let Some((actor, position)) = occupant.and_then(|it| Some((it, locate(it)?))) {
            self.tell(key, |ai, registry| ai.discover(actor, position, registry))?;
        }
        let mut team = vec![key];
        for search in self.searches.values_mut().filter(|it| it.searchers().any(|it| it == key)) {
            search.note_inspected(spot);
            team.extend(search.searchers());
        }
        for key in team {
            self.ais.get_mut(key).into_iter().for_each(|ai| ai.note_inspected(spot));
        }
        self.vacate_hiding_spot(spot);
        Ok(occupant)
    }
}
