//! Measures the shapes of a `CollisionObject2D`.

use godot::classes::{
    CollisionObject2D, ConcavePolygonShape2D, SeparationRayShape2D, Shape2D, WorldBoundaryShape2D,
};
use godot::prelude::*;
use smallvec::SmallVec;

use crate::glue::convert::ToCore;
use crate::glue::direct::{ShapePart, Which};

/// The shapes of a body that have a useful bounding box.
pub fn parts_of(body: &Gd<CollisionObject2D>, which: Which) -> SmallVec<[ShapePart; 1]> {
    let mut parts = SmallVec::new();
    for owner in body.get_shape_owners().as_slice().iter().map(|owner| owner.cast_unsigned()) {
        if which == Which::Enabled && body.is_shape_owner_disabled(owner) {
            continue;
        }
        let transform = body.shape_owner_get_transform(owner).to_core();
        let part = |slot| {
            let shape = body.shape_owner_get_shape(owner, slot)?;
            let (bounds, index) =
                (shape.get_rect().to_core(), body.shape_owner_get_shape_index(owner, slot));
            Some(ShapePart {
                index: index.cast_unsigned(),
                transform,
                bounds,
                is_hollow: is_hollow(shape)?,
            })
        };
        parts.extend((0..body.shape_owner_get_shape_count(owner)).filter_map(part));
    }
    parts
}

/// The indexes of a body's one-way shapes.
pub(super) fn one_way_shapes(body: &Gd<CollisionObject2D>) -> SmallVec<[u32; 4]> {
    let owners = body.get_shape_owners();
    let indexes_of = |owner| {
        (0..body.shape_owner_get_shape_count(owner))
            .map(move |slot| body.shape_owner_get_shape_index(owner, slot).cast_unsigned())
    };
    let owners = owners.as_slice().iter().map(|owner| owner.cast_unsigned());
    owners
        .filter(|&it| body.is_shape_owner_one_way_collision_enabled(it))
        .flat_map(indexes_of)
        .collect()
}

/// `None` for a boundary or a ray, which has no useful bounding box.
fn is_hollow(shape: Gd<Shape2D>) -> Option<bool> {
    match_class! { shape,
        _ @ ConcavePolygonShape2D => Some(true),
        _ @ WorldBoundaryShape2D => None,
        _ @ SeparationRayShape2D => None,
        _ => Some(false),
    }
}
