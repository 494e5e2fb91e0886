//! Casts rays in 2D worlds, whose walls are infinitely tall and which have no floor.

use aps_core::base::{BodyId, SpaceId};
use aps_core::glam::Vec3;
use aps_core::physics::{Hit, Ray, RayKind, Surface};
use godot::classes::{
    Area2D, Engine, PhysicsDirectSpaceState2D, PhysicsRayQueryParameters2D, PhysicsServer2D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::bodies_2d::Traits;
use super::result::{Exclusions, RayKeys};
use super::up_to;
use crate::glue::pixels;
use crate::glue::presence::present;
use crate::level::grids::Grids;
use crate::level::tiles::TileLayers;

/// How many metres past a surface a ray goes on from.
const STEP: f32 = 0.004;
/// Every ray is moved by this many metres. Lines between the middles of cells run exactly through corners, where
/// rounding would decide what they hit.
const NUDGE: Vec3 = Vec3::new(0.004, 0.0, 0.0);
/// A ray that has passed this many platforms and seams counts as blocked.
const MOST_PASSED: usize = 64;

/// What a ray does at a collider.
enum Meeting {
    Stops(Hit),
    /// It goes on as if the body were not there, so that it meets a wall that is flush with the body.
    SkipsBody,
    StepsPast,
}

pub struct Rays {
    query: Gd<PhysicsRayQueryParameters2D>,
    /// The query's mask, and whether it hits areas and hits from inside.
    filter: Option<(u32, bool, bool)>,
    excluded: Exclusions,
    space: Option<(SpaceId, Gd<PhysicsDirectSpaceState2D>)>,
    keys: RayKeys,
    /// Each body that a ray has hit on tick number `tick`. An area has no traits.
    bodies: FxHashMap<BodyId, Option<Traits>>,
    tick: u64,
}

impl Default for Rays {
    fn default() -> Self {
        let (filter, excluded, space, keys, bodies, tick) = Default::default();
        Self {
            query: PhysicsRayQueryParameters2D::new_gd(),
            filter,
            excluded,
            space,
            keys,
            bodies,
            tick,
        }
    }
}

impl Rays {
    /// Whether a ray has a length in the plane.
    pub fn can_hit(ray: &Ray) -> bool {
        (ray.to - ray.from).with_y(0.0).length() > STEP / 2.0
    }

    /// Call this before each batch of rays, since a world may have been removed between batches.
    pub fn begin(&mut self) {
        self.space = None;
        let tick = Engine::singleton().get_physics_frames();
        if std::mem::replace(&mut self.tick, tick) != tick {
            self.bodies.clear();
        }
    }

    /// The first hit on a collider, a tile or a grid's cell.
    pub fn cast(
        &mut self,
        ray: &Ray,
        excluded: Exclusions,
        tiles: &mut TileLayers,
        grids: &Grids,
    ) -> Option<Hit> {
        let [from, to] = [ray.from, ray.to].map(|it| it.with_y(0.0) + NUDGE);
        let flat = Ray { from, to, ..*ray };
        let hit = self.first_collider(flat, excluded, tiles);
        let hit = grids.first_hit(&up_to(&flat, hit)).or(hit);
        let hit = tiles.first_hit(&up_to(&flat, hit)).or(hit)?;
        let along = flat.from.distance(hit.point) / flat.from.distance(flat.to);
        Some(Hit { point: ray.from.lerp(ray.to, along), ..hit })
    }

    fn first_collider(
        &mut self,
        mut leg: Ray,
        mut excluded: Exclusions,
        tiles: &mut TileLayers,
    ) -> Option<Hit> {
        for passed in 0.. {
            if excluded != self.excluded {
                self.query.set_exclude(&excluded.iter().copied().collect::<Array<Rid>>());
                self.excluded.clone_from(&excluded);
            }
            let hit = self.first_hit(&leg)?;
            match self.meet(hit, &leg, tiles) {
                Meeting::Stops(hit) => return Some(hit),
                _ if passed == MOST_PASSED => return Some(hit),
                Meeting::SkipsBody => excluded.push(Rid::new(hit.body.0)),
                Meeting::StepsPast => {
                    (leg.from, leg.from_inside) = (hit.point.move_towards(leg.to, STEP), false)
                }
            }
            if !Self::can_hit(&leg) {
                break;
            }
        }
        None
    }

    fn first_hit(&mut self, ray: &Ray) -> Option<Hit> {
        self.query.set_from(pixels::from_metres(ray.from));
        self.query.set_to(pixels::from_metres(ray.to));
        let filter = (ray.mask, ray.areas, ray.from_inside);
        if self.filter.replace(filter) != Some(filter) {
            self.query.set_collision_mask(ray.mask);
            self.query.set_collide_with_areas(ray.areas);
            self.query.set_hit_from_inside(ray.from_inside);
        }
        if self.space.as_ref().is_none_or(|(space, _)| *space != ray.space) {
            let state = PhysicsServer2D::singleton()
                .space_get_direct_state(Rid::new(ray.space.number()))?;
            self.space = Some((ray.space, state));
        }
        let found = self.space.as_mut()?.1.intersect_ray(&self.query);
        self.keys.read(&found, pixels::normal_on_ground)
    }

    fn meet(&mut self, hit: Hit, leg: &Ray, tiles: &mut TileLayers) -> Meeting {
        if let Some(layer) = hit.object.and_then(|it| tiles.get(it)) {
            let onward = (leg.to - leg.from).normalize_or_zero();
            let inward = (onward / 2.0 - hit.normal) * STEP / 2.0;
            let back =
                onward * (STEP / 8.0).max(4.0 * f32::EPSILON * hit.point.abs().max_element());
            let surface_at = |point: Vec3| layer.surface_at(point, leg.mask);
            let is_mixed = layer.has_one_way() || layer.has_custom_data();
            // Each seam inside a wall would count as one more wall.
            let is_seam =
                || !leg.from_inside && surface_at(hit.point - back) == Some(Surface::Solid);
            return match is_mixed.then(|| surface_at(hit.point + inward)).flatten() {
                Some(Surface::OneWay) => Meeting::SkipsBody,
                Some(Surface::Low | Surface::SeeThrough(_)) => Meeting::StepsPast,
                _ if is_seam() => Meeting::StepsPast,
                _ => Meeting::Stops(hit),
            };
        }
        // The node may have lost the shape that was hit, or be gone.
        let read = || match hit.object {
            Some(id) if present::<Area2D>(id).is_some() => None,
            id => Some(id.and_then(present).map(|it| Traits::of(&it)).unwrap_or_default()),
        };
        match self.bodies.entry(hit.body).or_insert_with(read) {
            None => Meeting::Stops(Hit { is_area: true, ..hit }),
            Some(it) if it.is_low && leg.kind == RayKind::Cover => {
                Meeting::Stops(Hit { surface: Surface::Low, ..hit })
            }
            Some(it) if it.is_low => Meeting::SkipsBody,
            Some(it) if !it.one_way.contains(&hit.shape) => Meeting::Stops(hit),
            Some(it) if it.has_solid_shape => Meeting::StepsPast,
            Some(_) => Meeting::SkipsBody,
        }
    }
}
