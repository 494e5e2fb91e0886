//! Finds what a rigid body has hit, without changing the body.
//!
//! Switching the body's contact reports on would emit its `body_entered`, and on Jolt keep it
//! awake. So contacts are read only if the game has the reports on. Otherwise the body's last step
//! is replayed with `body_test_motion`.

use aps_core::base::{ANY_SPACE, ObjectId};
use aps_core::glam::Vec3;
use aps_core::senses::touch::Impact;
use godot::prelude::*;

use super::{
    physics,
    physics::{PhysicsServer, RigidBody, Transform},
};
use crate::glue::convert::ToCore;
use crate::glue::presence::is_present;
use crate::level::{Collision, Feelers};

/// A rigid body is checked within this many metres of a feeler, plus three ticks of its movement.
const WATCH_RADIUS: f32 = 4.0;
/// A body whose velocity changes by less than this in one step, in metres a second, hit nothing.
const JOLT: f32 = 0.3;
/// Bodies this many metres apart are touching.
const SKIN: f32 = 0.02;

pub(super) struct Rigid {
    body: Gd<RigidBody>,
    /// The body's velocity before the last step, and so before any bounce.
    velocity: Vec3,
    /// Its transform before the last step, if it was awake.
    pose: Option<Transform>,
}

impl Rigid {
    pub fn new(body: Gd<RigidBody>) -> Self {
        Self { body, velocity: Vec3::ZERO, pose: None }
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.pose.iter_mut().for_each(|pose| pose.origin += physics::vector(offset));
    }

    pub fn read(&mut self, feelers: &mut Feelers, collisions: &mut Vec<Collision>) {
        if !is_present(&self.body) || self.body.is_sleeping() {
            return (self.velocity, self.pose) = (Vec3::ZERO, None);
        }
        let (velocity, pose) =
            (self.body.get_linear_velocity().to_core(), physics::transform_of(&self.body));
        let contacts = match self.body.get_max_contacts_reported() {
            0 => self.replay(velocity, pose.origin.to_core(), feelers),
            _ if self.is_near((velocity, pose.origin.to_core()), feelers) => self.reported(),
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
    fn is_near(&self, (velocity, position): (Vec3, Vec3), feelers: &Feelers) -> bool {
        let speed = velocity.length().max(self.velocity.length());
        let reach = WATCH_RADIUS + 3.0 * speed * feelers.seconds;
        feelers.positions.any_in_column(ANY_SPACE, position, reach, |_| true)
    }

    /// Each collider that the body reports a contact with, and the contact's normal.
    fn reported(&self) -> Vec<(ObjectId, Vec3)> {
        let state = PhysicsServer::singleton().body_get_direct_state(self.body.get_rid());
        let Some(state) = state else { return Vec::new() };
        let contact = |index| {
            let normal = state.get_contact_local_normal(index).to_core().normalize_or_zero();
            (ObjectId(state.get_contact_collider_id(index)), normal)
        };
        (0..state.get_contact_count()).map(contact).collect()
    }

    /// Each collider and normal from a replay of the last step, which left the body with this
    /// `velocity`.
    fn replay(
        &self,
        velocity: Vec3,
        position: Vec3,
        feelers: &mut Feelers,
    ) -> Vec<(ObjectId, Vec3)> {
        let (id, motion) = (self.body.to_core(), self.velocity * feelers.seconds);
        let is_worth_it = !(feelers.is_feeler)(id)
            && (velocity.distance(self.velocity) > JOLT || (feelers.is_person)(id))
            && self.is_near((velocity, position), feelers)
            && !self.body.is_freeze_enabled()
            && self.body.can_process()
            && !(feelers.is_hollow)(id);
        let from = self.pose.filter(|from| is_worth_it && from.is_finite() && motion.is_finite());
        from.map(|from| physics::test_motion(self.body.get_rid(), from, motion, SKIN))
            .unwrap_or_default()
    }
}
