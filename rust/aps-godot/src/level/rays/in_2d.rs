//! Casts rays in 2D worlds, whose walls are infinitely tall and which have no floor.

use std::collections::hash_map::Entry;

use aps_core::base::{BodyId, SpaceId};
use aps_core::glam::Vec3;
use aps_core::physics::{Hit, Ray};
use godot::classes::{
    Area2D, CollisionObject2D, Engine, PhysicsDirectSpaceState2D, PhysicsPointQueryParameters2D,
    PhysicsRayQueryParameters2D, PhysicsServer2D, TileMapLayer,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::platforms::one_way_shapes;
use super::result::{Exclusions, RayKeys};
use crate::glue::pixels;
use crate::glue::presence::present;
use crate::level::navigation::tile_map::is_one_way_at;

/// How many metres past a surface a ray goes on from.
const STEP: f32 = 0.004;
/// A ray that has passed this many platforms and seams counts as blocked.
const MOST_PASSED: usize = 64;
const MOST_REMEMBERED: usize = 1 << 14;

/// What a body is, as far as rays care.
#[derive(Clone, Copy)]
enum Surface {
    Area,
    Body,
    /// A tile map keeps its one-way tiles in bodies of their own.
    Tiles {
        is_one_way: bool,
    },
    Other,
}

pub struct Rays {
    query: Gd<PhysicsRayQueryParameters2D>,
    /// The query's mask, and whether it hits areas and hits from inside.
    filter: Option<(u32, bool, bool)>,
    excluded: Exclusions,
    space: Option<(SpaceId, Gd<PhysicsDirectSpaceState2D>)>,
    keys: RayKeys,
    surfaces: FxHashMap<BodyId, Surface>,
    /// The one-way shapes of each body that a ray has hit on tick number `tick`.
    platforms: FxHashMap<BodyId, SmallVec<[u32; 4]>>,
    tick: u64,
    /// Where the last ray entered a tile map.
    last_entry: Option<Vec3>,
}

impl Default for Rays {
    fn default() -> Self {
        let (filter, excluded, space, keys, surfaces, platforms, tick, last_entry) =
            Default::default();
        Self {
            query: PhysicsRayQueryParameters2D::new_gd(),
            filter,
            excluded,
            space,
            keys,
            surfaces,
            platforms,
            tick,
            last_entry,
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
            self.platforms.clear();
        }
    }

    /// The first hit, other than on a one-way platform or on a seam inside a wall of tiles.
    pub fn cast(&mut self, ray: &Ray, excluded: Exclusions) -> Option<Hit> {
        if excluded != self.excluded {
            self.query.set_exclude(&excluded.iter().copied().collect::<Array<Rid>>());
            self.excluded = excluded;
        }
        let (start, end) = (ray.from.with_y(0.0), ray.to.with_y(0.0));
        let is_in_tiles =
            self.last_entry.take().is_some_and(|entry| entry.distance(start) < 4.0 * STEP);
        let mut leg = Ray { from: start, to: end, ..*ray };
        for passed in 0.. {
            let hit = self.first_hit(&leg)?;
            let surface = self.surface(&hit, end);
            let is_passed = match surface {
                Surface::Body => self.is_platform(&hit),
                Surface::Tiles { is_one_way } => {
                    is_one_way || (is_in_tiles && self.is_seam(&hit, &leg))
                }
                Surface::Area | Surface::Other => false,
            };
            if !is_passed || passed == MOST_PASSED {
                self.last_entry = matches!(surface, Surface::Tiles { .. }).then_some(hit.point);
                let height =
                    ray.from.lerp(ray.to, start.distance(hit.point) / start.distance(end)).y;
                return Some(Hit {
                    point: hit.point.with_y(height),
                    is_area: matches!(surface, Surface::Area),
                    ..hit
                });
            }
            (leg.from, leg.from_inside) = (hit.point.move_towards(end, STEP), false);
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
        self.keys.read::<Vector2>(&self.space.as_mut()?.1.intersect_ray(&self.query))
    }

    fn surface(&mut self, hit: &Hit, toward: Vec3) -> Surface {
        if self.surfaces.len() >= MOST_REMEMBERED {
            self.surfaces.clear();
        }
        let unknown = match self.surfaces.entry(hit.body) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(unknown) => unknown,
        };
        // A node that is out of the tree may come back, so nothing is remembered of its body.
        let Some(node) = hit.object.and_then(present::<Node>) else { return Surface::Other };
        *unknown.insert(match_class! { node,
            _ @ Area2D => Surface::Area,
            _ @ CollisionObject2D => Surface::Body,
            layer @ TileMapLayer => Surface::Tiles { is_one_way: is_one_way_at(&layer, hit, toward) },
            _ => Surface::Other,
        })
    }

    /// Whether a ray has hit a one-way shape. The node may have lost that shape, or be gone.
    fn is_platform(&mut self, hit: &Hit) -> bool {
        let read = || hit.object.and_then(present).map(|body| one_way_shapes(&body));
        self.platforms
            .entry(hit.body)
            .or_insert_with(|| read().unwrap_or_default())
            .contains(&hit.shape)
    }

    /// Whether a ray was already inside the tile map that it hit. Each seam would count as one more wall.
    fn is_seam(&mut self, hit: &Hit, ray: &Ray) -> bool {
        let mut point = PhysicsPointQueryParameters2D::new_gd();
        point.set_position(pixels::from_metres(hit.point.move_towards(ray.from, STEP / 2.0)));
        point.set_collision_mask(ray.mask);
        let is_layer = |found: VarDictionary| {
            found.get("collider_id") == hit.object.map(|it| it.0.cast_signed().to_variant())
        };
        self.space
            .as_mut()
            .is_some_and(|space| space.1.intersect_point(&point).iter_shared().any(is_layer))
    }
}
