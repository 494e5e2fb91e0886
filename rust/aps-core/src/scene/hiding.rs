//! Hiding spots, such as lockers, and who is in each.

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::base::{ActorId, ObjectId, SpaceId, Worlds};
use crate::model::is_beside;

/// Where a hiding spot is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HidingSpot {
    /// The spot's world.
    pub space: SpaceId,
    /// The spot's position.
    pub position: Vec3,
    /// The direction that the spot opens toward.
    pub front: Vec3,
}

/// Every hiding spot. This says nothing of who is inside, so a search may read it.
pub(crate) type HidingSpots = IndexMap<ObjectId, HidingSpot, FxBuildHasher>;

#[derive(Default)]
pub(crate) struct Hiding {
    spots: HidingSpots,
    /// The spot that each hidden actor is in.
    hidden: IndexMap<ActorId, ObjectId, FxBuildHasher>,
    /// The actors that are stepping out of a spot, each with its spot and the seconds that are left of that.
    pub leaving: Vec<(ActorId, (ObjectId, f32))>,
}

impl Hiding {
    pub fn spots(&self) -> &HidingSpots {
        &self.spots
    }

    /// Adds, moves or removes a spot. Whoever is in a spot that is removed is hidden no longer.
    pub fn set_spot(&mut self, id: ObjectId, spot: Option<HidingSpot>) {
        match spot {
            Some(spot) => _ = self.spots.insert(id, spot),
            None => {
                self.spots.swap_remove(&id);
                self.vacate(id);
            }
        }
    }

    pub fn spot_of(&self, actor: ActorId) -> Option<ObjectId> {
        self.hidden.get(&actor).copied()
    }

    pub fn occupant(&self, spot: ObjectId) -> Option<ActorId> {
        self.occupants().find(|it| it.1 == spot).map(|it| it.0)
    }

    /// Each hidden actor, with its spot.
    pub fn occupants(&self) -> impl Iterator<Item = (ActorId, ObjectId)> {
        self.hidden.iter().map(|(&actor, &spot)| (actor, spot))
    }

    /// Puts an actor in a spot, out of any other. Returns false if the spot is taken or unknown.
    pub fn enter(&mut self, spot: ObjectId, actor: ActorId) -> bool {
        let is_free =
            self.spots.contains_key(&spot) && self.occupant(spot).is_none_or(|it| it == actor);
        if is_free {
            self.hidden.insert(actor, spot);
        }
        is_free
    }

    /// Empties a spot, and returns who was in it.
    pub fn vacate(&mut self, spot: ObjectId) -> Option<ActorId> {
        const STEPPING_OUT: f32 = 1.5;
        let actor = self.occupant(spot)?;
        self.hidden.swap_remove(&actor);
        self.leaving.retain(|it| it.0 != actor);
        self.leaving.push((actor, (spot, STEPPING_OUT)));
        Some(actor)
    }

    /// The spot that an actor at this position is stepping out of.
    pub fn just_left(&self, actor: ActorId, position: Vec3) -> Option<ObjectId> {
        let &(_, (spot, _)) = self.leaving.iter().find(|it| it.0 == actor)?;
        is_beside(self.spots.get(&spot)?.position, position).then_some(spot)
    }

    pub fn age(&mut self, seconds: f32) {
        self.leaving.retain_mut(|(_, (_, left))| {
            *left -= seconds;
            *left > 0.0
        });
    }

    /// Replaces who is in which spot.
    pub fn restore(&mut self, occupants: Vec<(ActorId, ObjectId)>) {
        self.hidden.clear();
        occupants.into_iter().for_each(|(actor, spot)| _ = self.enter(spot, actor));
    }

    pub fn shift(&mut self, worlds: Worlds, offset: Vec3) {
        let spots = self.spots.values_mut().filter(|spot| worlds.has(spot.space));
        spots.for_each(|spot| spot.position += offset);
    }
}
