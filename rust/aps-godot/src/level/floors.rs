//! What each actor stands on. Finding a floor takes a ray, so it is done at intervals, and only
//! while the actor or its floor moves.

use aps_core::base::{ActorId, ObjectId, Shift};
use aps_core::glam::{Affine3A, Vec3};
use aps_core::scene::Floor;
use godot::classes::StaticBody3D;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::glue::convert::{ToCore, as_class};
use crate::glue::direct::transform_of;
use crate::glue::presence::is_present;

/// Seconds between floor checks for one actor.
const INTERVAL: f64 = 0.25;
/// Actors that are added together are split into this many groups, so that their rays are spread
/// over the interval.
const TURNS: usize = 16;

#[derive(Default)]
pub struct Floors {
    stands: FxHashMap<ActorId, Stand>,
    now: f64,
    /// The floor that was read last on this tick. Most actors stand on the same floor.
    latest: Option<(ObjectId, Option<Affine3A>)>,
}

/// The result of one actor's last floor check.
struct Stand {
    /// The floor's node, and the floor as it was at the check.
    floor: Option<Box<(Gd<Node3D>, Floor)>>,
    position: Vec3,
    next_look: f64,
}

/// The floor under an actor, unless it is time for a new check.
pub enum Under {
    Known(Option<Floor>),
    Stale,
}

impl Floors {
    pub fn begin_tick(&mut self, seconds: f64) {
        (self.now, self.latest) = (self.now + seconds, None);
    }

    pub fn forget(&mut self, actor: ActorId) {
        self.stands.remove(&actor);
    }

    pub fn shift(&mut self, offset: Vec3, is_shifted: impl Fn(ActorId) -> bool) {
        for (_, stand) in self.stands.iter_mut().filter(|it| is_shifted(*it.0)) {
            stand.position += offset;
            if let Some((_, floor)) = stand.floor.as_deref_mut() {
                floor.shift(offset);
            }
        }
        self.latest = None;
    }

    pub fn under(&mut self, actor: ActorId, position: Vec3) -> Under {
        let Some(stand) = self.stands.get(&actor) else { return Under::Stale };
        let floor = stand.floor.as_deref().and_then(|(node, floor)| {
            self.latest.take_if(|latest| latest.0 != floor.id);
            let read = || (floor.id, is_present(node).then(|| transform_of(node).to_core()));
            Some(Floor { transform: self.latest.get_or_insert_with(read).1?, ..*floor })
        });
        let has_moved =
            || position != stand.position || floor != stand.floor.as_ref().map(|it| it.1);
        if self.now >= stand.next_look && has_moved() { Under::Stale } else { Under::Known(floor) }
    }

    /// Stores what a floor check found under an actor.
    pub fn note(
        &mut self,
        actor: ActorId,
        position: Vec3,
        node: Option<Gd<Node3D>>,
    ) -> Option<Floor> {
        let floor = node.filter(is_present).map(|node| {
            let belt = as_class::<StaticBody3D>(&node).map(|it| it.get_constant_linear_velocity());
            let transform = transform_of(&node).to_core();
            let floor =
                Floor { id: node.to_core(), transform, belt: belt.unwrap_or_default().to_core() };
            Box::new((node, floor))
        });
        let turn =
            if self.stands.contains_key(&actor) { TURNS } else { 1 + self.stands.len() % TURNS };
        let next_look = self.now + INTERVAL * turn as f64 / TURNS as f64;
        let found = floor.as_ref().map(|it| it.1);
        self.stands.insert(actor, Stand { floor, position, next_look });
        found
    }
}
