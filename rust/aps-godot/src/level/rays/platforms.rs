//! Finds the one-way shapes of a `CollisionObject2D`.

use godot::classes::CollisionObject2D;
use godot::prelude::*;
use smallvec::SmallVec;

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
