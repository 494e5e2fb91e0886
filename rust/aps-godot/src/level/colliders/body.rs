//! The copy of one collider.

use std::sync::Arc;

use aps_core::base::{Name, ObjectId, SpaceId};
use aps_core::glam::Affine3A;
use aps_core::physics::{Part, Parts};
use godot::prelude::*;
use smallvec::SmallVec;

use super::shapes::ShapeCopies;
use super::{in_2d, in_3d};
use crate::glue::dimension::Dimension;
use crate::level::colliders::reading::Found;
use crate::level::nodes::SceneNode;

/// A body with more shapes than this is read over several steps.
const SHAPES_PER_STEP: usize = 96;
/// Transforms that differ by less than this are the same, as after a shift of the origin.
const SLIGHT: f32 = 5e-4;

#[derive(Default)]
pub struct BodyCopy {
    pub space: SpaceId,
    pub object: Option<ObjectId>,
    pub layers: u32,
    /// Those of its groups that some cone asks about.
    pub tags: SmallVec<[Name; 1]>,
    pub is_area: bool,
    pub transform: Affine3A,
    pub parts: Arc<Parts>,
    /// The node, if the collider moves with it.
    pub node: Option<SceneNode>,
    /// The tick on which its last shape was last read.
    pub read_on: Option<u64>,
    /// The tick on which any of it was last read.
    pub stepped_on: u64,
    /// The shapes that have been read since, and the number of the next.
    unfinished: Vec<Part>,
    next_shape: usize,
}

/// What one step of reading a collider has done.
pub struct Step {
    pub shapes_read: usize,
    pub is_finished: bool,
    pub has_changed: bool,
}

impl BodyCopy {
    pub fn new(space: SpaceId, found: Found, is_area: bool) -> Self {
        Self { space, object: found.object, is_area, ..Self::default() }
    }

    /// Reads some more of a collider that a query has just found.
    pub fn read(
        &mut self,
        (found, node): (Found, Option<&Gd<Node>>),
        tags: SmallVec<[Name; 1]>,
        shapes: &mut ShapeCopies,
        tick: u64,
    ) -> Option<Step> {
        self.stepped_on = tick;
        let (dimension, range) =
            (Dimension::of(self.space), self.next_shape..self.next_shape + SHAPES_PER_STEP);
        let reading = match dimension {
            Dimension::Two => in_2d::read_body(found.body, node, range.clone()),
            Dimension::Three => in_3d::read_body(found.body, node, range.clone()),
        }?;
        self.unfinished.extend(reading.shapes.iter().filter_map(|slot| {
            let shape = shapes.of(slot, node, dimension, tick)?;
            Some(Part { index: slot.index, transform: slot.transform, shape })
        }));
        if self.node.is_none() && reading.moves_with_node {
            self.node = node.and_then(SceneNode::of);
        }
        let mut has_changed = self.place(reading.transform);
        has_changed |= (self.layers, &self.tags) != (reading.layers, &tags);
        (self.layers, self.tags) = (reading.layers, tags);
        self.next_shape = if reading.has_more { range.end } else { 0 };
        if !reading.has_more {
            self.read_on = Some(tick);
            let parts = std::mem::take(&mut self.unfinished);
            if parts != self.parts.list() {
                (self.parts, has_changed) = (Arc::new(Parts::new(parts)), true);
            }
        }
        Some(Step {
            shapes_read: reading.shapes.len(),
            is_finished: !reading.has_more,
            has_changed,
        })
    }

    /// Follows the collider's node. Returns whether that has moved.
    pub fn follow_node(&mut self) -> bool {
        let node = self.node.as_ref().filter(|node| node.is_present());
        node.map(SceneNode::transform).is_some_and(|transform| self.place(transform))
    }

    fn place(&mut self, transform: Affine3A) -> bool {
        let has_moved = transform.is_finite() && !self.transform.abs_diff_eq(transform, SLIGHT);
        if has_moved {
            self.transform = transform;
        }
        has_moved
    }
}
