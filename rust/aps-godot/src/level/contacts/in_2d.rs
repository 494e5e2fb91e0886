//! The 2D classes and calls that `bodies` is compiled with, and moving platforms.

#[path = "bodies/mod.rs"]
#[allow(clippy::duplicate_mod, reason = "it is written once for both dimensions")]
mod bodies;

use aps_core::base::{ActorId, ObjectId};
use aps_core::glam::{Affine3A, Vec3};
use aps_core::scene::Floor;
pub use bodies::Bodies;
pub use godot::builtin::Transform2D as Transform;
pub use godot::classes::{
    Area2D as Area, CharacterBody2D as CharacterBody, KinematicCollision2D as KinematicCollision,
    PhysicsServer2D as PhysicsServer, RigidBody2D as RigidBody,
};
use godot::classes::{PhysicsTestMotionParameters2D, PhysicsTestMotionResult2D};
use godot::prelude::*;

use crate::glue::convert::ToCore;
use crate::glue::pixels;
pub use crate::glue::pixels::from_metres as vector;
use crate::glue::presence::present;

pub fn slide_count(body: &Gd<CharacterBody>) -> i32 {
    body.get_slide_collision_count()
}

pub fn transform_of(body: &Gd<RigidBody>) -> Transform {
    body.get_global_transform()
}

/// The contact of a character's collision. In 2D there is only one.
pub struct SlideContact<'a>(&'a KinematicCollision);

impl<'a> SlideContact<'a> {
    pub fn all(collision: &'a KinematicCollision) -> impl Iterator<Item = Self> {
        std::iter::once(Self(collision))
    }

    pub fn other(&self) -> ObjectId {
        ObjectId(self.0.get_collider_id())
    }

    pub fn position(&self) -> Vec3 {
        self.0.get_position().to_core()
    }

    pub fn normal(&self) -> Vec3 {
        pixels::normal_on_ground(self.0.get_normal())
    }

    pub fn collider_velocity(&self) -> Vec3 {
        self.0.get_collider_velocity().to_core()
    }
}

/// Whether a character would collide if it moved, without moving it.
pub fn test_move(body: &mut CharacterBody, motion: Vec3, found: &Gd<KinematicCollision>) -> bool {
    let from = body.get_global_transform();
    body.test_move_ex(from, vector(motion)).collision(found).recovery_as_collision(true).done()
}

/// The collider that a body would meet if it moved, and the contact's normal.
pub fn test_motion(body: Rid, from: Transform, motion: Vec3, margin: f32) -> Vec<(ObjectId, Vec3)> {
    let (mut step, result) =
        (PhysicsTestMotionParameters2D::new_gd(), PhysicsTestMotionResult2D::new_gd());
    step.set_from(from);
    step.set_motion(vector(motion));
    step.set_margin(margin * pixels::per_metre());
    step.set_recovery_as_collision_enabled(true);
    let is_met = PhysicsServer::singleton().body_test_motion_ex(body, &step).result(&result).done();
    let contact = || {
        (
            ObjectId(result.get_collider_id()),
            pixels::normal_on_ground(result.get_collision_normal()),
        )
    };
    Vec::from_iter(is_met.then(contact))
}

/// The moving platform that carries a character, as a belt, since its own speed leaves that out.
pub fn platform_under(actor: ActorId) -> Option<Floor> {
    // A body that is only pushing against something has that thing's velocity here too.
    let body = present::<CharacterBody>(actor).filter(|it| it.is_on_floor())?;
    let belt = body.get_platform_velocity().to_core();
    Some(Floor { id: actor, transform: Affine3A::IDENTITY, belt })
}

/// The direction down to the floor, for a character that stands on one as in a platformer.
pub fn way_to_floor(actor: ActorId) -> Option<Vec3> {
    let body = present::<CharacterBody>(actor).filter(|it| it.is_on_floor())?;
    Some(pixels::on_ground(-body.get_up_direction()))
}
