//! A spatial index of things that come and go, such as regions.

use std::ops::ControlFlow;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::base::Bounds;

type IndexedBox = GeomWithData<Rectangle<[f32; 3]>, usize>;

/// The bounding boxes of numbered shapes.
#[derive(Clone, Default)]
pub(crate) struct Index(RTree<IndexedBox>);

fn entry(number: usize, bounds: Bounds) -> IndexedBox {
    GeomWithData::new(Rectangle::from_corners(bounds.min.into(), bounds.max.into()), number)
}

impl Index {
    pub fn insert(&mut self, number: usize, bounds: Bounds) {
        self.0.insert(entry(number, bounds));
    }

    /// `bounds` must be what the shape was inserted with.
    pub fn remove(&mut self, number: usize, bounds: Bounds) {
        self.0.remove(&entry(number, bounds));
    }

    /// Visits each shape whose box touches `bounds`.
    pub fn visit(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        let bounds = AABB::from_corners(bounds.min.into(), bounds.max.into());
        let _ = self.0.locate_in_envelope_intersecting_int(bounds, |entry| {
            visit(entry.data);
            ControlFlow::<()>::Continue(())
        });
    }

    /// The shapes whose boxes touch `bounds`, in ascending order.
    pub fn touching(&self, bounds: Bounds) -> Vec<usize> {
        let mut found = Vec::new();
        self.visit(bounds, |number| found.push(number));
        found.sort_unstable();
        found
    }
}
