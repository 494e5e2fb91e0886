//! The 3D classes and calls that `bodies` is compiled with.

#[path = "bodies/mod.rs"]
mod bodies;

use aps_core::base::ObjectId;
use aps_core::glam::Vec3;
pub use bodies::Bodies;
pub use godot::builtin::Transform3D as Transform;
pub use godot::classes::{
    Area3D as Area, CharacterBody3D as CharacterBody, KinematicCollision3D as KinematicCollision,
    PhysicsServer3D as PhysicsServer, RigidBody3D as RigidBody,
};
use godot::classes::{PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D};
use godot::prelude::*;

use crate::glue::convert::{ToCore, ToEngine};
pub use crate::glue::direct::{slide_count, transform_of};

const MOST_CONTACTS: i32 = 6;

pub fn vector(vector: Vec3) -> Vector3 {
    vector.to_engine()
}

/// One of the contacts of a character's collision.
pub struct SlideContact<'a>(&'a KinematicCollision, i32);

impl<'a> SlideContact<'a> {
    pub fn all(collision: &'a KinematicCollision) -> impl Iterator<Item = Self> {
        (0..collision.get_collision_count()).map(move |index| Self(collision, index))
    }

    pub fn other(&self) -> ObjectId {
        ObjectId(self.0.get_collider_id_ex().collision_index(self.1).done())
    }

    pub fn position(&self) -> Vec3 {
        self.0.get_position_ex().collision_index(self.1).done().to_core()
    }

    pub fn normal(&self) -> Vec3 {
        self.0.get_normal_ex().collision_index(self.1).done().to_core()
    }

    pub fn collider_velocity(&self) -> Vec3 {
        self.0.get_collider_velocity_ex().collision_index(self.1).done().to_core()
    }
}

/// Whether a character would collide if it moved, without moving it.
pub fn test_move(body: &mut CharacterBody, motion: Vec3, found: &Gd<KinematicCollision>) -> bool {
    let from = body.get_global_transform();
    let test = body.test_move_ex(from, vector(motion)).collision(found);
    test.recovery_as_collision(true).max_collisions(MOST_CONTACTS).done()
}

/// Each collider that a body would meet if it moved, and the contact's normal.
pub fn test_motion(body: Rid, from: Transform, motion: Vec3, margin: f32) -> Vec<(ObjectId, Vec3)> {
    let (mut step, result) =
        (PhysicsTestMotionParameters3D::new_gd(), PhysicsTestMotionResult3D::new_gd());
    step.set_from(from);
    step.set_motion(vector(motion));
    step.set_margin(margin);
    step.set_max_collisions(MOST_CONTACTS);
    step.set_recovery_as_collision_enabled(true);
    PhysicsServer::singleton().body_test_motion_ex(body, &step).result(&result).done();
    let contact = |index| {
        let other = result.get_collider_id_ex().collision_index(index).done();
        (ObjectId(other), result.get_collision_normal_ex().collision_index(index).done().to_core())
    };
    (0..result.get_collision_count()).map(contact).collect()
}
