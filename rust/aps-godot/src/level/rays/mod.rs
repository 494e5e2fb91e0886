//! Sends each ray to its dimension, and counts them all.

mod bodies_2d;
mod in_2d;
mod in_3d;
mod lag;
mod result;

use super::grids::Grids;
use super::tiles::TileLayers;
pub use bodies_2d::{LOW_COVER, is_low_cover};
pub use in_3d::Probe;
use result::Exclusions;
use std::time::{Duration, Instant};

use super::nodes::SceneNode;
use crate::glue::convert::as_class;
use aps_core::glam::Vec2;
use aps_core::physics::{Hit, Ray};
use godot::classes::{PhysicsServer2D, PhysicsServer3D, TileMapLayer};
use godot::prelude::*;

/// Reading the clock costs a twentieth of a ray, so only one ray in this many is timed.
const CASTS_PER_TIMING: u32 = 7;

#[derive(Default)]
pub struct Caster {
    pub casts: u64,
    /// The estimated total time of the casts.
    pub time: Duration,
    pub lag: lag::Lag,
    pub solid: in_3d::Rays,
    /// Made on first use, since the runtime is created before the engine's classes are available.
    flat: Option<in_2d::Rays>,
}

impl Caster {
    /// Call this before each batch of rays, since a world may have been added or removed between
    /// batches.
    pub fn begin(&mut self) {
        self.lag.expire();
        self.solid.begin();
        self.flat.iter_mut().for_each(in_2d::Rays::begin);
    }

    /// The first hit. The caller fills in its `pawn`.
    pub fn cast(
        &mut self,
        ray: &Ray,
        excluded: Exclusions,
        tiles: &mut TileLayers,
        grids: &Grids,
    ) -> Option<Hit> {
        match self.lag.of(ray.space) {
            None => self.cast_once(ray, excluded, tiles, grids),
            Some(lag) => self.cast_with_lag((ray, lag), excluded, tiles, grids),
        }
    }

    fn cast_once(
        &mut self,
        ray: &Ray,
        excluded: Exclusions,
        tiles: &mut TileLayers,
        grids: &Grids,
    ) -> Option<Hit> {
        let is_flat = ray.space.is_flat();
        if !(ray.from.is_finite() && ray.to.is_finite()) || (is_flat && !in_2d::Rays::can_hit(ray))
        {
            return None;
        }
        let began = self.casts.is_multiple_of(CASTS_PER_TIMING.into()).then(Instant::now);
        let hit = match is_flat {
            true => self.flat.get_or_insert_default().cast(ray, excluded, tiles, grids),
            false => self.solid.cast(ray, excluded),
        };
        self.casts += 1;
        self.time += began.map_or(Duration::ZERO, |began| began.elapsed() * CASTS_PER_TIMING);
        hit
    }
}

/// A shape index for a hit on cells or tiles. Each differs, or the core could take a second wall for the
/// far side of the first.
pub fn shape_at(point: Vec2) -> u32 {
    point.x.to_bits() ^ point.y.to_bits().rotate_left(16)
}

/// The part of a ray that comes before a hit.
pub fn up_to<'a>(ray: &Ray<'a>, hit: Option<Hit>) -> Ray<'a> {
    Ray { to: hit.map_or(ray.to, |it| it.point), ..*ray }
}

/// Makes rays see the latest shapes. GodotPhysics applies shape changes when it steps, which it never does in
/// the editor, or in any call to `body_set_axis_velocity`.
pub fn flush_shapes() {
    let (mut solid, mut flat) = (PhysicsServer3D::singleton(), PhysicsServer2D::singleton());
    let bodies = (solid.body_create(), flat.body_create());
    solid.body_set_axis_velocity(bodies.0, Vector3::UP);
    flat.body_set_axis_velocity(bodies.1, Vector2::UP);
    // With a physics thread, changes wait in a queue until a getter is called.
    _ = (solid.body_get_mode(bodies.0), flat.body_get_mode(bodies.1));
    solid.free_rid(bodies.0);
    flat.free_rid(bodies.1);
}

/// Passes a tile map's edits, or a body's move, on to physics now. This may run scripts.
pub fn flush_edits(collider: SceneNode) {
    match (collider.is_present(), collider) {
        (false, _) => {}
        (true, SceneNode::Three(mut node)) => node.force_update_transform(),
        (true, SceneNode::Two(mut node)) => {
            let layer = as_class::<TileMapLayer>(&node);
            node.force_update_transform();
            layer.filter(Gd::is_instance_valid).iter_mut().for_each(|it| it.update_internals());
        }
    }
}
