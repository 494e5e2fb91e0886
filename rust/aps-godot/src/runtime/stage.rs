//! The level as the core sees it during one tick.

use aps_core::glam::Vec3;
use aps_core::{ActorId, Anatomy, Bone, Hit, Name, ObjectId, Ray, Scene, SpaceId};
use godot::classes::CollisionObject3D;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::Targets;
use crate::glue::convert::object;
use crate::level::actors::{Pawns, may_house};
use crate::level::lights::Lights;
use crate::level::rays::Caster;
use crate::level::shapes::Ruler;

pub(super) struct Stage<'a> {
    pub targets: &'a mut Targets,
    pub pawns: &'a mut Pawns,
    pub ruler: &'a mut Ruler,
    pub lights: &'a Lights,
    pub caster: Caster,
    /// Each actor's own body, if it is one.
    pub bodies: FxHashMap<ActorId, Option<Rid>>,
}

impl Stage<'_> {
    fn body_of(&mut self, actor: ActorId) -> Option<Rid> {
        *self.bodies.entry(actor).or_insert_with(|| {
            let body = object::<CollisionObject3D>(actor)?;
            (self.pawns.owner_of(actor) == Some(actor)).then(|| body.get_rid())
        })
    }
}

impl Scene for Stage<'_> {
    fn cast(&mut self, ray: &Ray) -> Option<Hit> {
        let own = ray.ends.into_iter().flatten().filter_map(|actor| self.body_of(actor));
        let excluded = own.chain(ray.skip.iter().map(|body| Rid::new(body.0))).collect();
        let hit = self.caster.cast(ray, excluded)?;
        Some(Hit { pawn: hit.object.and_then(|collider| self.pawns.owner_of(collider)), ..hit })
    }

    fn houses(&mut self, actor: ActorId, hit: &Hit, point: Vec3) -> bool {
        if self.body_of(actor).is_some() {
            return false;
        }
        let (Some(actor), Some(collider)) =
            (object::<Node>(actor), hit.object.and_then(object::<Node3D>))
        else {
            return false;
        };
        may_house(&actor, &collider.clone().upcast())
            && self.ruler.holds(&collider, hit.shape, point)
    }

    fn has_tag(&mut self, id: ObjectId, tag: &Name) -> bool {
        object::<Node>(id).is_some_and(|node| node.is_in_group(tag.as_str()))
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
