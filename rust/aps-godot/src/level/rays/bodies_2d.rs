//! What a 2D body does to rays, other than stopping them.

use godot::classes::CollisionObject2D;
use godot::prelude::*;
use smallvec::SmallVec;

use crate::glue::engine::interned;

/// The group of bodies, and the custom data of tiles, that are low cover.
pub const LOW_COVER: &str = "aps_low_cover";

#[derive(Default)]
pub(super) struct Traits {
    /// The indexes of the one-way shapes.
    pub one_way: SmallVec<[u32; 4]>,
    pub has_solid_shape: bool,
    pub is_low: bool,
}

impl Traits {
    pub fn of(body: &Gd<CollisionObject2D>) -> Self {
        let mut traits = Self { is_low: is_low_cover(body), ..Self::default() };
        for owner in body.get_shape_owners().as_slice().iter().map(|it| it.cast_unsigned()) {
            if body.is_shape_owner_one_way_collision_enabled(owner) {
                let slots = 0..body.shape_owner_get_shape_count(owner);
                traits.one_way.extend(
                    slots.map(|it| body.shape_owner_get_shape_index(owner, it).cast_unsigned()),
                );
            } else {
                traits.has_solid_shape = true;
            }
        }
        traits
    }
}

pub fn is_low_cover(body: &Node) -> bool {
    body.is_in_group(&interned(LOW_COVER))
}
