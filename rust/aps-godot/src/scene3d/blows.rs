//! Finds what a rigid body has hit, without changing the body.
//!
//! Switching the body's contact reports on would emit its `body_entered`, and on Jolt keep it
//! awake. So contacts are read only if the game has the reports on. Otherwise the body's last step
//! is replayed with `body_test_motion`.

use std::cell::LazyCell;

use aps_core::base::{ANY_SPACE, Grid, ObjectId};
use aps_core::senses::touch::Impact;
use godot::classes::{
    PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D, RigidBody3D,
};
use godot::prelude::*;

use super::bodies::Collision;
use super::shapes::ShapeCache;
use crate::glue::convert::ToCore;
use crate::glue::direct::transform_of;
use crate::glue::presence::is_present;

/// A rigid body is checked within this many metres of a feeler, plus three ticks of its movement.
const WATCH_RADIUS: f32 = 4.0;
/// A body whose velocity changes by less than this in one step, in metres a second, hit nothing.
const JOLT: f32 = 0.3;
/// Bodies this many metres apart are touching.
const SKIN: f32 = 0.02;
const MOST_CONTACTS: i32 = 6;

/// The actors that can feel a rigid body's hit on this tick.
pub struct Feelers<'a> {
    /// Their positions. These are read only on a tick on which a rigid body may have struck something.
    pub positions: LazyCell<Grid, &'a dyn Fn() -> Grid>,
    pub is_feeler: &'a dyn Fn(ObjectId) -> bool,
    /// Whether a body belongs to an actor. Such a body is felt even when it only leans on an AI.
    pub is_person: &'a mut dyn FnMut(ObjectId) -> bool,
    pub shapes: &'a mut ShapeCache,
    pub seconds: f32,
}

pub(super) struct Rigid {
    body: Gd<RigidBody3D>,
    /// The body's velocity before the last step, and so before any bounce.
    velocity: Vector3,
    /// Its transform before the last step, if it was awake.
    pose: Option<Transform3D>,
}

impl Rigid {
    pub fn new(body: Gd<RigidBody3D>) -> Self {
        Self { body, velocity: Vector3::ZERO, pose: None }
    }

    pub fn shift(&mut self, offset: Vector3) {
        self.pose.iter_mut().for_each(|pose| pose.origin += offset);
    }

    pub fn read(&mut self, feelers: &mut Feelers, collisions: &mut Vec<Collision>) {
        if !is_present(&self.body) || self.body.is_sleeping() {
            return (self.velocity, self.pose) = (Vector3::ZERO, None);
        }
        let (velocity, pose) = (self.body.get_linear_velocity(), transform_of(&self.body));
        let contacts = match self.body.get_max_contacts_reported() {
            0 => self.replay((velocity, pose.origin), feelers),
            _ if self.is_near((velocity, pose.origin), feelers) => self.reported(),
            _ => Vec::new(),
        };
        // GodotPhysics reports no impulse for a new contact, so it comes from mass and speed.
        collisions.extend(contacts.into_iter().map(|(other, normal)| {
            let speed = (-self.velocity.dot(normal)).max(-velocity.dot(normal));
            let impact = Impact::Blow { impulse: self.body.get_mass() * speed, speed };
            Collision { mover: self.body.to_core(), other, impact }
        }));
        (self.velocity, self.pose) = (velocity, Some(pose));
    }

    /// Whether the body, which now has this velocity and position, is near an AI that feels.
    fn is_near(&self, (velocity, position): (Vector3, Vector3), feelers: &Feelers) -> bool {
        let speed = velocity.length().max(self.velocity.length());
        let reach = WATCH_RADIUS + 3.0 * speed * feelers.seconds;
        feelers.positions.any_in_column(ANY_SPACE, position.to_core(), reach, |_| true)
    }

    /// Each collider that the body reports a contact with, and the contact's normal.
    fn reported(&self) -> Vec<(ObjectId, Vector3)> {
        let state = PhysicsServer3D::singleton().body_get_direct_state(self.body.get_rid());
        let Some(state) = state else { return Vec::new() };
        let contact = |index| {
            (ObjectId(state.get_contact_collider_id(index)), state.get_contact_local_normal(index))
        };
        (0..state.get_contact_count()).map(contact).collect()
    }

    /// Each collider and normal from a replay of the last step, which left the body with this
    /// `velocity`.
    fn replay(
        &self,
        (velocity, position): (Vector3, Vector3),
        feelers: &mut Feelers,
    ) -> Vec<(ObjectId, Vector3)> {
        let (id, motion) = (self.body.to_core(), self.velocity * feelers.seconds);
        let is_worth_it = !(feelers.is_feeler)(id)
            && (velocity.distance_to(self.velocity) > JOLT || (feelers.is_person)(id))
            && self.is_near((velocity, position), feelers)
            && !self.body.is_freeze_enabled()
            && self.body.can_process()
            // The physics engines cannot sweep a triangle mesh.
            && !feelers.shapes.has_mesh(&self.body.clone().upcast());
        let from = self.pose.filter(|from| is_worth_it && from.is_finite() && motion.is_finite());
        let Some(from) = from else { return Vec::new() };
        let (mut step, result) =
            (PhysicsTestMotionParameters3D::new_gd(), PhysicsTestMotionResult3D::new_gd());
        step.set_from(from);
        step.set_motion(motion);
        step.set_margin(SKIN);
        step.set_max_collisions(MOST_CONTACTS);
        step.set_recovery_as_collision_enabled(true);
        let mut server = PhysicsServer3D::singleton();
        server.body_test_motion_ex(self.body.get_rid(), &step).result(&result).done();
        let contact = |index| {
            let other = result.get_collider_id_ex().collision_index(index).done();
            (ObjectId(other), result.get_collision_normal_ex().collision_index(index).done())
        };
        (0..result.get_collision_count()).map(contact).collect()
    }
}
