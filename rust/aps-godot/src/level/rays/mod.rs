//! Sends each ray to its dimension, and counts them all.

mod in_2d;
mod in_3d;
mod platforms;
mod result;

pub use in_3d::Probe;
use result::Exclusions;
use std::time::{Duration, Instant};

use aps_core::physics::{Hit, Ray};
use godot::classes::{PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;

/// Reading the clock costs a twentieth of a ray, so only one ray in this many is timed.
const CASTS_PER_TIMING: u32 = 7;

#[derive(Default)]
pub struct Caster {
    pub casts: u64,
    /// The estimated total time of the casts.
    pub time: Duration,
    pub solid: in_3d::Rays,
    /// Made on first use, since the runtime is created before the engine's classes are available.
    flat: Option<in_2d::Rays>,
}

impl Caster {
    /// Call this before each batch of rays, since a world may have been added or removed between
    /// batches.
    pub fn begin(&mut self) {
        self.solid.begin();
        self.flat.iter_mut().for_each(in_2d::Rays::begin);
    }

    /// The first hit. The caller fills in its `pawn`.
    pub fn cast(&mut self, ray: &Ray, excluded: Exclusions) -> Option<Hit> {
        let is_flat = ray.space.is_flat();
        if !(ray.from.is_finite() && ray.to.is_finite()) || (is_flat && !in_2d::Rays::can_hit(ray))
        {
            return None;
        }
        let began = self.casts.is_multiple_of(CASTS_PER_TIMING.into()).then(Instant::now);
        let hit = match is_flat {
            true => self.flat.get_or_insert_default().cast(ray, excluded),
            false => self.solid.cast(ray, excluded),
        };
        self.casts += 1;
        self.time += began.map_or(Duration::ZERO, |began| began.elapsed() * CASTS_PER_TIMING);
        hit
    }
}

/// Makes rays see the latest shapes in the editor. GodotPhysics applies shape changes when it
/// steps, which it never does in the editor, or in any call to `body_set_axis_velocity`.
pub fn flush_shapes() {
    let (mut solid, mut flat) = (PhysicsServer3D::singleton(), PhysicsServer2D::singleton());
    let bodies = (solid.body_create(), flat.body_create());
    solid.body_set_axis_velocity(bodies.0, Vector3::UP);
    flat.body_set_axis_velocity(bodies.1, Vector2::UP);
    solid.free_rid(bodies.0);
    flat.free_rid(bodies.1);
}
