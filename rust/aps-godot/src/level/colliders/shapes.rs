//! One copy of each collision shape, however many colliders have it.

use std::sync::Arc;

use aps_core::base::ObjectId;
use aps_core::physics::Shape;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::{in_2d, in_3d};
use crate::glue::dimension::Dimension;
use crate::level::colliders::reading::ShapeSlot;

/// A copy that no collider has is kept for this many ticks, since a large one is slow to make again.
const KEPT_TICKS: u64 = 1200;

#[derive(Default)]
pub struct ShapeCopies {
    all: FxHashMap<Rid, ShapeCopy>,
    /// The work of making the triangles of the newest copies, in the units of the cones' budget.
    pub work_ahead: u32,
}

struct ShapeCopy {
    shape: Arc<Shape>,
    stamp: u64,
    _held: Variant,
    read_on: u64,
    /// A shape that is slow to read is read again only if its CSG node has made a new mesh.
    slow_for: Option<Option<ObjectId>>,
}

impl ShapeCopies {
    /// The copy of a shape, which is a new one if the shape has changed.
    pub fn of(
        &mut self,
        slot: &ShapeSlot,
        node: Option<&Gd<Node>>,
        dimension: Dimension,
        tick: u64,
    ) -> Option<Arc<Shape>> {
        let csg_mesh = || node.and_then(in_3d::csg_mesh_of);
        let mut known = self.all.get_mut(&slot.shape);
        if let Some(known) = &mut known
            && (std::mem::replace(&mut known.read_on, tick) == tick
                || known.slow_for.is_some_and(|mesh| mesh == csg_mesh()))
        {
            return Some(known.shape.clone());
        }
        let data = match dimension {
            Dimension::Two => in_2d::read_shape(slot),
            Dimension::Three => in_3d::read_shape(slot),
        }?;
        let slow_for = data.was_slow.then(csg_mesh);
        if let Some(known) = known.filter(|it| it.stamp == data.stamp) {
            known.slow_for = slow_for;
            return Some(known.shape.clone());
        }
        self.work_ahead = self.work_ahead.saturating_add(data.work);
        let (shape, stamp) = (Arc::new(Shape::new(data.form)), data.stamp);
        let copy =
            ShapeCopy { shape: shape.clone(), stamp, _held: data.held, read_on: tick, slow_for };
        self.all.insert(slot.shape, copy);
        Some(shape)
    }

    pub fn forget_unused(&mut self, tick: u64) {
        self.all.retain(|_, it| tick < it.read_on + KEPT_TICKS || Arc::strong_count(&it.shape) > 1);
    }
}
