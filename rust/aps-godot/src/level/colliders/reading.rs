//! What is read from a physics space to copy its colliders, in either dimension.

use aps_core::base::{BodyId, ObjectId};
use aps_core::glam::Affine3A;
use aps_core::physics::Form;
use godot::prelude::*;

/// A shape with more points than this is too slow to compare with its copy.
pub const LARGE_SHAPE: usize = 3000;

/// A collider that a query has just found, and that is therefore still alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Found {
    pub body: BodyId,
    pub object: Option<ObjectId>,
}

/// A collider's own state, and some of its shapes.
pub struct BodyReading {
    pub layers: u32,
    pub transform: Affine3A,
    /// Whether the collider's node has the same transform.
    pub moves_with_node: bool,
    pub shapes: Vec<ShapeSlot>,
    /// Whether it has shapes after these.
    pub has_more: bool,
}

/// One enabled shape of a collider.
pub struct ShapeSlot {
    pub index: u32,
    pub transform: Affine3A,
    pub shape: Rid,
    pub resource: Option<Gd<Resource>>,
}

/// A shape's data, as the engine has it now.
pub struct ShapeData {
    /// Differs after any change to the shape, for as long as `held` is kept.
    pub stamp: u64,
    pub held: Variant,
    /// The work of making its triangles, in the units of the cones' budget.
    pub work: u32,
    /// Whether the engine had to build a large array to give the data.
    pub was_slow: bool,
    pub form: Box<dyn FnOnce() -> Form + Send>,
}

impl ShapeData {
    /// The data of a shape with few points.
    pub fn small(data: Variant, form: impl FnOnce() -> Form + Send + 'static) -> Self {
        let (stamp, form) = (data.hash_u32().into(), Box::new(form));
        Self { stamp, held: Variant::nil(), work: 20, was_slow: false, form }
    }
}
