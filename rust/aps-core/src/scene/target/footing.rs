//! Separates an actor's own movement from that of the lift, deck or belt that it stands on.

use glam::{Affine3A, Vec3};

use super::Motion;
use crate::base::{ObjectId, shift_fields};

/// A floor that has been still for this many seconds counts as static ground.
const SETTLED: f32 = 0.25;

/// What an actor stands on, as it is this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    /// The floor's object.
    pub id: ObjectId,
    /// The floor's global transform.
    pub transform: Affine3A,
    /// The velocity of the floor's surface, if it is a conveyor belt.
    pub belt: Vec3,
}

/// The floor that an actor stood on a tick ago, and the actor's ride if that floor has been moving.
#[derive(Clone, Default)]
pub(crate) struct Footing {
    floor: Option<Floor>,
    ride: Option<Box<Ride>>,
}

/// The state of an actor on a moving floor.
#[derive(Clone, Default)]
pub(crate) struct Ride {
    /// The actor's movement, minus the floor's movement.
    pub own: Motion,
    /// The total of the actor's own movement.
    pub walked: Vec3,
    /// How far the floor moved on the previous tick.
    pub last_step: Vec3,
    pub still_for: f32,
}

impl Footing {
    /// The actor's velocity relative to its floor. `motion` is its movement in world space.
    pub fn own_velocity(&self, motion: &Motion) -> Vec3 {
        self.ride.as_ref().map_or(motion, |ride| &ride.own).velocity()
    }

    pub fn ride(&self) -> Option<&Ride> {
        self.ride.as_deref()
    }

    /// Restores a saved ride, or none. The game may be about to move the floor somewhere else.
    pub fn resume(&mut self, ride: Option<Ride>) {
        (self.floor, self.ride) = (None, ride.map(Box::new));
        if let Some(ride) = &mut self.ride {
            ride.own.expect_jump();
        }
    }

    /// Call this before `motion` is given the same position.
    pub fn record(&mut self, motion: &Motion, position: Vec3, floor: Option<Floor>, seconds: f32) {
        let from = motion.last.unwrap_or(position);
        let step = floor.map_or(Vec3::ZERO, |floor| floor.carry(self.floor, from, seconds));
        self.floor = floor;
        if step == Vec3::ZERO && self.ride.is_none() {
            return;
        }
        let ride = self.ride.get_or_insert_default();
        // Physics may move a rider a tick late, which would add a step at each start and stop.
        let [now, late] = [step, ride.last_step].map(|step| position - from - step);
        ride.walked += if late.length_squared() < now.length_squared() { late } else { now };
        ride.own.record(ride.walked, seconds);
        ride.last_step = step;
        ride.still_for = if step == Vec3::ZERO { ride.still_for + seconds } else { 0.0 };
        self.ride.take_if(|ride| ride.still_for > SETTLED);
    }
}

impl Floor {
    /// How far the floor has carried a point since the floor was at `old`.
    fn carry(self, old: Option<Self>, point: Vec3, seconds: f32) -> Vec3 {
        let mut step = self.belt * seconds;
        if let Some(old) = old.filter(|old| old.id == self.id && old.transform != self.transform) {
            let on_floor = old.transform.inverse().transform_point3(point);
            step += self.transform.transform_point3(on_floor) - point;
        }
        if step.is_finite() { step } else { Vec3::ZERO }
    }
}

shift_fields!(Floor: transform);
shift_fields!(Footing: floor);
