//! Casts rays through the physics space.

use aps_core::base::SpaceId;
use aps_core::physics::{Hit, Ray};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{
    Area3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D, RayCast3D,
    SceneTree,
};
use godot::prelude::*;

use super::result::{Exclusions, RayKeys};
use crate::glue::convert::ToCore;
use crate::glue::convert::ToEngine;
use crate::glue::direct::{NodeIds, cast_ray, space_of};
use crate::glue::presence::{is_present, present};

/// Casts rays in 3D worlds.
#[derive(Default)]
pub struct Rays {
    pub probe: Option<Probe>,
    pub nodes: NodeIds,
    /// The probe's world, once a ray of this batch has asked for it.
    probed_space: Option<Option<SpaceId>>,
    /// Made on first use, since the runtime is created before the engine's classes are available.
    space_query: Option<SpaceQuery>,
}

impl Rays {
    /// A game that frees all children of its root may have freed the probe.
    pub fn has_probe(&self) -> bool {
        self.probe.as_ref().is_some_and(Probe::is_present)
    }

    /// Call this before each batch of rays, since a world may have been added or removed between
    /// batches.
    pub fn begin(&mut self) {
        self.probed_space = None;
        self.space_query.iter_mut().for_each(|space_query| space_query.space = None);
    }

    /// The first hit. The caller fills in its `pawn`.
    pub fn cast(&mut self, ray: &Ray, excluded: Exclusions) -> Option<Hit> {
        let begin_probe = || self.probe.as_mut().and_then(Probe::begin);
        let probed_space = *self.probed_space.get_or_insert_with(begin_probe);
        if let Some(probe) = self.probe.as_mut().filter(|_| probed_space == Some(ray.space)) {
            let hit = probe.cast(ray, excluded.clone(), &self.nodes)?;
            // Only the space can tell whether a collider with no node is an area.
            if !ray.areas || hit.object.is_some() {
                let is_area = ray.areas && hit.object.and_then(present::<Area3D>).is_some();
                return Some(Hit { is_area, ..hit });
            }
        }
        self.space_query.get_or_insert_default().cast(ray, excluded)
    }
}

/// Casts any kind of ray in any space, through `PhysicsDirectSpaceState3D`.
struct SpaceQuery {
    query: Gd<PhysicsRayQueryParameters3D>,
    excluded: Exclusions,
    space: Option<(SpaceId, Gd<PhysicsDirectSpaceState3D>)>,
    keys: RayKeys,
}

impl Default for SpaceQuery {
    fn default() -> Self {
        Self {
            query: PhysicsRayQueryParameters3D::new_gd(),
            excluded: Exclusions::new(),
            space: None,
            keys: RayKeys::default(),
        }
    }
}

impl SpaceQuery {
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
        let hit = self.keys.read(&found, |normal: Vector3| normal.to_core().normalize_or_zero())?;
        let is_area = ray.areas
            && match hit.object.and_then(present::<Node>) {
                Some(collider) => collider.try_cast::<Area3D>().is_ok(),
                // A collider with no node is an area if a ray that hits only bodies misses it.
                None => self
                    .cast(&Ray { areas: false, ..*ray }, self.excluded.clone())
                    .is_none_or(|other| other.body != hit.body),
            };
        Some(Hit { is_area, ..hit })
    }
}

/// One hidden `RayCast3D`, which takes half the time of `intersect_ray` with its dictionary. It is
/// a child of the root, and so works only for the main world.
pub struct Probe {
    node: Gd<RayCast3D>,
    /// The node's current settings, or `None` if a script may have changed them.
    filter: Option<Filter>,
}

struct Filter {
    mask: u32,
    from_inside: bool,
    areas: bool,
    excluded: Exclusions,
}

impl Probe {
    /// This adds a node, which can run scripts.
    pub fn add_to(tree: &Gd<SceneTree>) -> Option<Self> {
        let (mut root, mut node) = (tree.get_root()?, RayCast3D::new_alloc());
        node.set_name("APSProbe");
        node.set_enabled(false);
        node.hide();
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        root.add_child_ex(&node).internal(InternalMode::BACK).done();
        Some(Self { node, filter: None })
    }

    pub fn is_present(&self) -> bool {
        is_present(&self.node)
    }

    /// Starts a batch of rays. Returns the probe's world, or `None` if a game has removed the node.
    pub fn begin(&mut self) -> Option<SpaceId> {
        self.filter = None;
        self.is_present().then(|| space_of(&self.node))
    }

    /// The first collider that the ray hits.
    fn cast(&mut self, ray: &Ray, excluded: Exclusions, nodes: &NodeIds) -> Option<Hit> {
        let node = &mut self.node;
        let filter = self.filter.get_or_insert_with(|| reset(node));
        if std::mem::replace(&mut filter.mask, ray.mask) != ray.mask {
            node.set_collision_mask(ray.mask);
        }
        if std::mem::replace(&mut filter.from_inside, ray.from_inside) != ray.from_inside {
            node.set_hit_from_inside(ray.from_inside);
        }
        if std::mem::replace(&mut filter.areas, ray.areas) != ray.areas {
            node.set_collide_with_areas(ray.areas);
        }
        if excluded != filter.excluded {
            node.clear_exceptions();
            excluded.iter().for_each(|&body| node.add_exception_rid(body));
            filter.excluded = excluded;
        }
        cast_ray(node, ray.from.to_engine(), ray.to.to_engine(), nodes)
    }
}

/// Resets the probe, since a game may change the settings of every `RayCast3D` in its tree.
fn reset(node: &mut RayCast3D) -> Filter {
    node.set_basis(Basis::IDENTITY);
    node.set_collide_with_bodies(true);
    node.set_collide_with_areas(false);
    node.set_hit_back_faces(true);
    node.set_collision_mask(1);
    node.set_hit_from_inside(false);
    node.clear_exceptions();
    Filter { mask: 1, from_inside: false, areas: false, excluded: Exclusions::new() }
}
