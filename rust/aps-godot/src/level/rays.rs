//! Casts rays through the physics space.

use std::time::{Duration, Instant};

use aps_core::{BodyId, Hit, ObjectId, Ray, SpaceId};
use godot::classes::{
    Area3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D,
};
use godot::prelude::*;
use smallvec::SmallVec;

use super::probe::Probe;
use crate::glue::convert::{ToCore, ToEngine, object};

/// Reading the clock costs a twentieth of a ray, so one ray in this many stands for the rest.
const CASTS_PER_TIMING: u32 = 7;

/// Bodies for a ray to pass through.
pub type Exclusions = SmallVec<[Rid; 8]>;

/// Makes rays see the latest shapes in the editor. GodotPhysics takes in changes to them as it steps,
/// which it never does there, or before it sets any body's velocity along an axis.
pub fn flush_shapes() {
    let mut server = PhysicsServer3D::singleton();
    let body = server.body_create();
    server.body_set_axis_velocity(body, Vector3::UP);
    server.free_rid(body);
}

/// Casts rays, and counts them.
#[derive(Default)]
pub struct Caster {
    pub probe: Option<Probe>,
    pub casts: u64,
    /// About how long they have taken.
    pub time: Duration,
    probed_space: Option<SpaceId>,
    /// Made on first use, since the engine's classes come later than our runtime.
    asker: Option<Asker>,
}

impl Caster {
    /// A game that clears its root may have freed it.
    pub fn has_probe(&self) -> bool {
        self.probe.as_ref().is_some_and(Probe::is_present)
    }

    /// Call this before each batch of rays, since a world may have come or gone in between.
    pub fn begin(&mut self) {
        self.probed_space = self.probe.as_mut().and_then(Probe::begin);
        self.asker.iter_mut().for_each(|asker| asker.space = None);
    }

    /// The first hit. Its pawn is left for the caller to fill in.
    pub fn cast(&mut self, ray: &Ray, excluded: Exclusions) -> Option<Hit> {
        if !(ray.from.is_finite() && ray.to.is_finite()) {
            return None;
        }
        let began = self.casts.is_multiple_of(CASTS_PER_TIMING.into()).then(Instant::now);
        let hit = match &mut self.probe {
            Some(probe) if !ray.areas && self.probed_space == Some(ray.space) => {
                probe.cast(ray, excluded)
            }
            _ => self.asker.get_or_insert_default().cast(ray, excluded),
        };
        self.casts += 1;
        self.time += began.map_or(Duration::ZERO, |began| began.elapsed() * CASTS_PER_TIMING);
        hit
    }
}

/// Asks any space itself, for any kind of ray.
struct Asker {
    query: Gd<PhysicsRayQueryParameters3D>,
    excluded: Exclusions,
    space: Option<(SpaceId, Gd<PhysicsDirectSpaceState3D>)>,
    keys: [Variant; 5],
}

impl Default for Asker {
    fn default() -> Self {
        Self {
            query: PhysicsRayQueryParameters3D::new_gd(),
            excluded: Exclusions::new(),
            space: None,
            keys: ["position", "normal", "rid", "shape", "collider_id"].map(|key| key.to_variant()),
        }
    }
}

impl Asker {
    fn cast(&mut self, ray: &Ray, excluded: Exclusions) -> Option<Hit> {
        self.query.set_from(ray.from.to_engine());
        self.query.set_to(ray.to.to_engine());
        self.query.set_collision_mask(ray.mask);
        self.query.set_collide_with_areas(ray.areas);
        self.query.set_hit_from_inside(ray.from_inside);
        if excluded != self.excluded {
            self.query.set_exclude(&excluded.iter().copied().collect::<Array<Rid>>());
            self.excluded = excluded;
        }
        if self.space.as_ref().is_none_or(|(space, _)| *space != ray.space) {
            let state =
                PhysicsServer3D::singleton().space_get_direct_state(Rid::new(ray.space.0))?;
            self.space = Some((ray.space, state));
        }

        let found = self.space.as_mut()?.1.intersect_ray(&self.query);
        if found.is_empty() {
            return None;
        }
        let [position, normal, rid, shape, collider] =
            self.keys.each_ref().map(|key| found.get_or_nil(key));
        let collider = collider
            .try_to::<i64>()
            .ok()
            .filter(|&id| id != 0)
            .map(|id| ObjectId(id.cast_unsigned()));
        let body = BodyId(rid.try_to::<Rid>().ok()?.to_u64());
        let is_area = ray.areas
            && match collider {
                Some(collider) => object::<Area3D>(collider).is_some(),
                // With no node to ask, it is an area if a ray for bodies alone does not find it.
                None => self
                    .cast(&Ray { areas: false, ..*ray }, self.excluded.clone())
                    .is_none_or(|hit| hit.body != body),
            };
        Some(Hit {
            point: position.try_to::<Vector3>().ok()?.to_core(),
            normal: normal.try_to::<Vector3>().ok()?.to_core(),
            body,
            shape: shape.try_to().unwrap_or_default(),
            object: collider,
            pawn: None,
            is_area,
        })
    }
}
