//! A spatial index of things that never move.

use std::ops::ControlFlow;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::{Bounds, Pace};

/// An R-tree is built in one go, so more things than this are split between several.
const MOST_PER_TREE: usize = 2048;
/// The work for each thing, in the units of a budget.
const UNITS_TO_LIST: f32 = 0.02;
const UNITS_TO_SPLIT: f32 = 0.02;
const UNITS_TO_LOAD: f32 = 0.2;

type Entry<T> = GeomWithData<Rectangle<[f32; 3]>, T>;

/// Things by their bounding boxes.
pub(crate) struct BoxTree<T>(Vec<RTree<Entry<T>>>);

impl<T: Copy> BoxTree<T> {
    pub async fn of(things: impl Iterator<Item = (Bounds, T)>, pace: &mut Pace) -> Self {
        let mut entries = Vec::with_capacity(things.size_hint().1.unwrap_or(0));
        for (Bounds { min, max }, thing) in things {
            entries.push(Entry::new(Rectangle::from_corners(min.into(), max.into()), thing));
            pace.spend(UNITS_TO_LIST).await;
        }
        let (mut groups, mut trees) = (vec![&mut entries[..]], Vec::new());
        while let Some(group) = groups.pop() {
            let count = group.len() as f32;
            if group.len() > MOST_PER_TREE {
                groups.extend(halves(group));
                pace.spend(count * UNITS_TO_SPLIT).await;
            } else {
                trees.push(RTree::bulk_load(group.to_vec()));
                pace.spend(count * UNITS_TO_LOAD).await;
            }
        }
        Self(trees)
    }

    /// Visits each thing whose box touches `bounds`.
    pub fn visit(&self, bounds: Bounds, mut visit: impl FnMut(T)) {
        let bounds = AABB::from_corners(bounds.min.into(), bounds.max.into());
        for tree in &self.0 {
            let _ = tree.locate_in_envelope_intersecting_int(bounds, |entry| {
                visit(entry.data);
                ControlFlow::<()>::Continue(())
            });
        }
    }

    /// The things whose boxes touch `bounds`, in ascending order.
    pub fn touching(&self, bounds: Bounds) -> Vec<T>
    where
        T: Ord,
    {
        let mut found = Vec::new();
        self.visit(bounds, |thing| found.push(thing));
        found.sort_unstable();
        found
    }
}

/// Splits entries across the axis along which they are most spread out.
fn halves<T>(entries: &mut [Entry<T>]) -> [&mut [Entry<T>]; 2] {
    let corners = Bounds::around(entries.iter().map(|entry| entry.geom().lower().into()));
    let axis = corners.map_or(0, |corners| corners.size().max_position());
    let (middle, along) = (entries.len() / 2, |entry: &Entry<T>| entry.geom().lower()[axis]);
    entries.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
    entries.split_at_mut(middle).into()
}
