//! Reads and measures the shapes of a `CollisionObject2D`.

use godot::classes::{
    CollisionObject2D, ConcavePolygonShape2D, SeparationRayShape2D, Shape2D, WorldBoundaryShape2D,
};
use godot::prelude::*;
use smallvec::SmallVec;

use super::{Direct, ShapePart, Which, flat};
use crate::glue::convert::ToCore;

/// The shapes of a body that have a useful bounding box.
pub fn flat_parts_of(body: &Gd<CollisionObject2D>, which: Which) -> SmallVec<[ShapePart; 1]> {
    let mut parts = SmallVec::new();
    let Some(body) = Direct::of(body).map(flat) else { return parts };
    for owner in body.get_shape_owners().as_slice() {
        let owner = owner.cast_unsigned().into();
        if which == Which::Enabled && body.is_shape_owner_disabled(owner) {
            continue;
        }
        let transform = body.shape_owner_get_transform(owner).to_core();
        let part = |slot| {
            let shape = body.shape_owner_get_shape(owner, slot)?;
            Some(ShapePart {
                index: body.shape_owner_get_shape_index(owner, slot) as u32,
                transform,
                bounds: shape.get_rect().to_core(),
                is_hollow: is_hollow(&shape)?,
            })
        };
        parts.extend((0..body.shape_owner_get_shape_count(owner)).filter_map(part));
    }
    parts
}

/// `None` for a boundary or a ray, which has no useful bounding box.
fn is_hollow(shape: &Direct<Shape2D>) -> Option<bool> {
    let is_endless = shape.is_a::<WorldBoundaryShape2D>() || shape.is_a::<SeparationRayShape2D>();
    (!is_endless).then(|| shape.is_a::<ConcavePolygonShape2D>())
}
