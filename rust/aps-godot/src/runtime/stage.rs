//! The level as the core sees it during one tick.

use aps_core::glam::Vec3;
use aps_core::{
    ActorId, Anatomy, Bone, Floor, Hit, Lamp, Name, ObjectId, Ray, Scene, Slab, SpaceId, World,
    find_floor,
};
use godot::classes::{CharacterBody3D, CollisionObject3D};
use godot::prelude::*;

use super::{Runtime, Targets};
use crate::glue::convert::object;
use crate::glue::input;
use crate::level::actors::{is_fixture, is_moving_body};
use crate::level::floors::Under;
use crate::level::lights::Lights;
use crate::level::pawns::Pawns;
use crate::level::rays::Caster;
use crate::level::shapes::Ruler;
use crate::level::{present, space_of};

pub(super) struct Stage<'a> {
    targets: &'a mut Targets,
    pawns: &'a mut Pawns,
    ruler: &'a mut Ruler,
    lights: &'a Lights,
    caster: &'a mut Caster,
    /// While physics cannot be read, nothing is in the way.
    can_cast: bool,
    /// Set while a query or a search runs. It and every character then count as pawns, marked or not.
    pub querier: Option<ActorId>,
}

impl Runtime {
    pub(super) fn stage(&mut self, can_cast: bool) -> (&mut World, Stage<'_>) {
        let Self { world, targets, pawns, ruler, lights, caster, .. } = self;
        caster.begin();
        (world, Stage { targets, pawns, ruler, lights, caster, can_cast, querier: None })
    }

    /// What an actor that is at `position` stands on or rides in.
    pub(super) fn floor_under(&mut self, actor: ActorId, position: Vec3) -> Option<Floor> {
        match self.floors.under(actor, position) {
            Under::Known(floor) => floor,
            Under::Stale => {
                let node = self.look_for_floor(actor, position);
                self.floors.note(actor, position, node)
            }
        }
    }

    fn look_for_floor(&mut self, id: ActorId, position: Vec3) -> Option<Gd<Node3D>> {
        /// Metres above and below the feet. The floor is kept through a hop.
        const REACH: (f32, f32) = (0.3, 1.0);
        let actor = present::<Node3D>(id)?;
        let vehicle = self
            .pawns
            .vehicle_of(id)
            .and_then(object)
            .filter(|it| self.ruler.is_aboard(it, position));
        if let Some(vehicle) = vehicle {
            return Some(vehicle.upcast());
        }
        let feet = self.ruler.own_shapes(&actor, position).map_or(0.0, |it| it.stature().feet);
        let from = position + Vec3::Y * (feet + REACH.0);
        let hit =
            find_floor(&mut self.stage(true).1, space_of(&actor), id, from, REACH.0 + REACH.1);
        object(hit?.object?)
    }
}

impl Stage<'_> {
    fn pawn_of(&mut self, collider: ObjectId) -> Option<ActorId> {
        let is_someone =
            |querier| collider == querier || object::<CharacterBody3D>(collider).is_some();
        self.pawns
            .owner_of(collider)
            .or_else(|| self.querier.is_some_and(is_someone).then_some(collider))
    }
}

impl Scene for Stage<'_> {
    fn cast(&mut self, ray: &Ray) -> Option<Hit> {
        if !self.can_cast {
            return None;
        }
        let own =
            ray.ends.into_iter().flatten().filter_map(|actor| self.pawns.body_in_the_way(actor));
        let excluded = own.chain(ray.skip.iter().map(|body| Rid::new(body.0))).collect();
        let hit = self.caster.cast(ray, excluded)?;
        let pawn = hit.object.and_then(|collider| self.pawn_of(collider));
        // A door that is marked as a clue is still a door.
        let pawn = pawn.filter(|&it| ray.ends.contains(&pawn) || !self.targets.is_prop(it));
        if let Some(actor) = pawn.filter(|_| ray.ends.contains(&pawn)) {
            self.pawns.note_in_the_way(actor);
        }
        Some(Hit { pawn, ..hit })
    }

    fn has_one_sided_faces(&self) -> bool {
        true
    }

    fn casts(&self) -> u64 {
        self.caster.casts
    }

    fn slab(&mut self, hit: &Hit) -> Option<Slab> {
        self.ruler.slab(self.pawns.as_scenery(hit.object?)?, hit)
    }

    fn houses(&mut self, actor: ActorId, hit: &Hit, point: Vec3) -> bool {
        if hit.object.is_none_or(|it| !self.pawns.is_kin(actor, it))
            || self.pawns.body_of(actor).is_some()
        {
            return false;
        }
        let (Some(actor), Some(collider)) =
            (object::<Node>(actor), hit.object.and_then(object::<Node3D>))
        else {
            return false;
        };
        is_fixture(&actor) && self.ruler.holds(&collider, hit.shape, point)
    }

    /// A vehicle's own walls still come between two who are both aboard.
    fn sees_out_of(&mut self, actor: ActorId, hit: &Hit, eyes: Vec3, to: Vec3) -> bool {
        let vehicle = hit.object.filter(|&it| self.pawns.rides_in(actor, it));
        vehicle.and_then(object::<CollisionObject3D>).is_some_and(|vehicle| {
            !self.ruler.is_aboard(&vehicle, to)
                || self.ruler.holds(&vehicle.upcast(), hit.shape, eyes)
        })
    }

    fn is_lampshade(&mut self, hit: &Hit, lamp: Vec3) -> bool {
        hit.object.and_then(object).is_some_and(|it| self.ruler.is_shade(&it, hit.shape, lamp))
    }

    fn has_tag(&mut self, id: ObjectId, tag: &Name) -> bool {
        object::<Node>(id).is_some_and(|node| node.is_in_group(tag.as_str()))
    }

    fn tag_starting_with(&mut self, id: ObjectId, prefix: &str) -> Option<Name> {
        // The engine keeps groups in no fixed order, so the first is the first by name.
        let groups = object::<Node>(id)?.get_groups();
        groups
            .iter_shared()
            .map(|group| Name::from(group.to_string()))
            .filter(|group| group.starts_with(prefix))
            .min()
    }

    fn is_loose(&mut self, hit: &Hit) -> bool {
        hit.object.and_then(object::<Node>).is_some_and(|node| is_moving_body(&node))
    }

    fn position(&mut self, actor: ActorId) -> Option<Vec3> {
        let node = present(actor).filter(|_| !self.targets.is_switched_off(actor))?;
        input::position_of("", &node).ok()
    }

    fn lamps(&mut self, lamps: &mut Vec<Lamp>) {
        lamps.extend(self.lights.lamps(|light| self.pawns.owner_of(light)));
    }

    fn anatomy(&mut self, actor: ActorId) -> Option<Anatomy> {
        self.targets.anatomy(actor, self.ruler)
    }

    fn bone(&mut self, actor: ActorId, bone: Bone) -> Option<Vec3> {
        self.targets.bone(actor, bone)
    }

    fn sun_direction(&mut self, space: SpaceId) -> Option<Vec3> {
        self.lights.sun_direction(space)
    }
}
