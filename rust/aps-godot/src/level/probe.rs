//! One hidden `RayCast3D`, which answers in half the time of a query that fills a dictionary.

use aps_core::{BodyId, Hit, Ray, SpaceId};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{RayCast3D, SceneTree};
use godot::prelude::*;

use super::rays::Exclusions;
use super::{is_present, space_of};
use crate::glue::convert::{ToCore, ToEngine};
use crate::glue::direct::Direct;

/// It lives under the root, and so serves only the main world. It remembers what the node is set to.
pub struct Probe {
    node: Gd<RayCast3D>,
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
        Some(Self { node, mask: 1, from_inside: false, excluded: Exclusions::new() })
    }

    pub fn is_present(&self) -> bool {
        is_present(&self.node)
    }

    /// The world that it casts in, unless a game has removed it.
    pub fn space(&self) -> Option<SpaceId> {
        self.is_present().then(|| space_of(&self.node))
    }

    /// The first body that the ray hits.
    pub fn cast(&mut self, ray: &Ray, excluded: Exclusions) -> Option<Hit> {
        let node = &mut self.node;
        if std::mem::replace(&mut self.mask, ray.mask) != ray.mask {
            node.set_collision_mask(ray.mask);
        }
        if std::mem::replace(&mut self.from_inside, ray.from_inside) != ray.from_inside {
            node.set_hit_from_inside(ray.from_inside);
        }
        if excluded != self.excluded {
            node.clear_exceptions();
            excluded.iter().for_each(|&body| node.add_exception_rid(body));
            self.excluded = excluded;
        }
        let node = Direct::of(&self.node)?;
        node.set_position(ray.from.to_engine());
        node.set_target_position((ray.to - ray.from).to_engine());
        node.force_raycast_update();
        node.is_colliding().then(|| Hit {
            point: node.get_collision_point().to_core(),
            normal: node.get_collision_normal().to_core(),
            body: BodyId(node.get_collider_rid()),
            shape: node.get_collider_shape() as u32,
            object: node.get_collider().map(|collider| collider.id()),
            pawn: None,
            is_area: false,
        })
    }
}
