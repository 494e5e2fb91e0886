//! One hidden `RayCast3D`, which answers in half the time of a query that fills a dictionary.

use aps_core::{Hit, Ray, SpaceId};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{RayCast3D, SceneTree};
use godot::prelude::*;

use super::rays::Exclusions;
use super::{is_present, space_of};
use crate::glue::convert::ToEngine;
use crate::glue::direct::cast_ray;

/// It lives under the root, and so serves only the main world.
pub struct Probe {
    node: Gd<RayCast3D>,
    /// What the node is set to, or `None` if a script may have changed that.
    filter: Option<Filter>,
}

struct Filter {
    mask: u32,
    from_inside: bool,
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

    /// Starts a batch of rays. Returns the world that they are cast in, unless a game has removed the
    /// node.
    pub fn begin(&mut self) -> Option<SpaceId> {
        self.filter = None;
        self.is_present().then(|| space_of(&self.node))
    }

    /// The first body that the ray hits.
    pub fn cast(&mut self, ray: &Ray, excluded: Exclusions) -> Option<Hit> {
        let node = &mut self.node;
        let filter = self.filter.get_or_insert_with(|| reset(node));
        if std::mem::replace(&mut filter.mask, ray.mask) != ray.mask {
            node.set_collision_mask(ray.mask);
        }
        if std::mem::replace(&mut filter.from_inside, ray.from_inside) != ray.from_inside {
            node.set_hit_from_inside(ray.from_inside);
        }
        if excluded != filter.excluded {
            node.clear_exceptions();
            excluded.iter().for_each(|&body| node.add_exception_rid(body));
            filter.excluded = excluded;
        }
        cast_ray(node, ray.from.to_engine(), ray.to.to_engine())
    }
}

/// Undoes whatever a game has done to every `RayCast3D` in its tree.
fn reset(node: &mut RayCast3D) -> Filter {
    node.set_basis(Basis::IDENTITY);
    node.set_collide_with_bodies(true);
    node.set_collide_with_areas(false);
    node.set_hit_back_faces(true);
    node.set_collision_mask(1);
    node.set_hit_from_inside(false);
    node.clear_exceptions();
    Filter { mask: 1, from_inside: false, excluded: Exclusions::new() }
}
