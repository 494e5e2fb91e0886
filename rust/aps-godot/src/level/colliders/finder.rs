//! Finds the colliders in a box, and lists their shapes. It is compiled for each dimension.

use std::ops::Range;

use aps_core::base::{BodyId, Bounds, ObjectId, SpaceId};
use godot::prelude::*;

use super::{self as forms, BoxShape, CollisionObject, ShapeQuery};
use super::{PhysicsServer, Transform};
use crate::glue::convert::{ToCore, as_class};
use crate::level::colliders::reading::{BodyReading, Found, ShapeSlot};

/// Jolt gives a hit for each triangle of a mesh, so a query asks for only a few.
const MOST_HITS: usize = 16;

/// Queries a physics space, and changes nothing in it.
pub struct Finder {
    query: Gd<ShapeQuery>,
    shape: Gd<BoxShape>,
    size: f32,
    keys: [Variant; 2],
}

impl Default for Finder {
    fn default() -> Self {
        let (mut query, shape) = (ShapeQuery::new_gd(), BoxShape::new_gd());
        query.set_shape(&shape);
        Self { query, shape, size: 0.0, keys: ["rid", "collider_id"].map(|key| key.to_variant()) }
    }
}

impl Finder {
    /// Some of the bodies, or else areas, that touch a box and are not `known`, and whether there may be more.
    pub fn find(
        &mut self,
        (space, region): (SpaceId, Bounds),
        areas: bool,
        known: &[BodyId],
    ) -> (Vec<Found>, bool) {
        if (std::mem::replace(&mut self.size, region.size().x) - region.size().x).abs() > 0.1 {
            self.shape.set_size(super::vector(region.size()));
        }
        self.query.set_transform(Transform::IDENTITY.translated(super::vector(region.center())));
        self.query.set_collide_with_areas(areas);
        self.query.set_collide_with_bodies(!areas);
        self.query.set_exclude(&known.iter().map(|it| Rid::new(it.0)).collect::<Array<Rid>>());
        let (mut server, space) = (PhysicsServer::singleton(), Rid::new(space.number()));
        // A physics thread runs the game's waiting commands before it answers. Without this, a body could
        // be found now and be freed by the next question about it.
        server.space_is_active(space);
        let Some(mut state) = server.space_get_direct_state(space) else {
            return (Vec::new(), false);
        };
        let hits = state.intersect_shape_ex(&self.query).max_results(MOST_HITS as i32).done();
        let mut found = Vec::<Found>::new();
        for hit in hits.iter_shared() {
            let [rid, id] = self.keys.each_ref().map(|key| hit.get_or_nil(key));
            let Ok(body) = rid.try_to::<Rid>().map(|it| BodyId(it.to_u64())) else { continue };
            let object = id.try_to::<i64>().ok().filter(|&id| id != 0);
            if found.iter().all(|it| it.body != body) {
                found.push(Found { body, object: object.map(|id| ObjectId(id.cast_unsigned())) });
            }
        }
        let has_more = hits.len() == MOST_HITS && !found.is_empty();
        (found, has_more)
    }
}

/// Reads a collider that has just been found, with this range of its shapes or shape owners.
pub fn read_body(
    body: BodyId,
    node: Option<&Gd<Node>>,
    range: Range<usize>,
) -> Option<BodyReading> {
    let rid = Rid::new(body.0);
    let own = node.and_then(as_class::<CollisionObject>).filter(|it| it.get_rid() == rid);
    // Only a node can tell which shapes are disabled.
    if let Some(mut own) = own {
        let owners = own.get_shape_owners();
        if !owners.is_empty() || crate::level::nodes::is_area(&own) {
            let chosen = owners.as_slice().iter().take(range.end).skip(range.start);
            return Some(BodyReading {
                layers: own.get_collision_layer(),
                transform: own.get_global_transform().to_core(),
                moves_with_node: true,
                shapes: chosen.flat_map(|it| shapes_of(&mut own, it.cast_unsigned())).collect(),
                has_more: owners.len() > range.end,
            });
        }
    }
    node.is_none_or(forms::has_shapes).then_some(())?;
    let server = PhysicsServer::singleton();
    let count = server.body_get_shape_count(rid) as usize;
    let slot = |index: usize| ShapeSlot {
        index: index as u32,
        transform: server.body_get_shape_transform(rid, index as i32).to_core(),
        shape: server.body_get_shape(rid, index as i32),
        resource: None,
    };
    let of_node = node.and_then(forms::transform_of_only_body);
    let of_server = || server.body_get_state(rid, forms::TRANSFORM).try_to::<Transform>().ok();
    Some(BodyReading {
        layers: server.body_get_collision_layer(rid),
        transform: of_node.or_else(of_server)?.to_core(),
        moves_with_node: of_node.is_some(),
        shapes: (range.start..range.end.min(count)).map(slot).collect(),
        has_more: count > range.end,
    })
}

fn shapes_of(body: &mut Gd<CollisionObject>, owner: u32) -> Vec<ShapeSlot> {
    if body.is_shape_owner_disabled(owner) || forms::is_one_way(body, owner) {
        return Vec::new();
    }
    let transform = body.shape_owner_get_transform(owner).to_core();
    let slot = |slot| {
        let resource = body.shape_owner_get_shape(owner, slot)?.upcast::<Resource>();
        let index = body.shape_owner_get_shape_index(owner, slot).cast_unsigned();
        Some(ShapeSlot { index, transform, shape: resource.get_rid(), resource: Some(resource) })
    };
    (0..body.shape_owner_get_shape_count(owner)).filter_map(slot).collect()
}
