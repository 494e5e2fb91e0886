//! A spatial index of a level's cover points or smart objects.

use rustc_hash::FxHashMap;

use crate::base::{Bounds, ObjectId};
use crate::nav::Index;

/// Objects, each with the box around its positions.
#[derive(Default)]
pub struct SpotIndex {
    index: Index,
    /// Each object's number, which counts up as objects are added, and its box.
    entries: FxHashMap<ObjectId, (usize, Bounds)>,
    objects: FxHashMap<usize, ObjectId>,
    arrivals: usize,
}

impl SpotIndex {
    /// Adds an object, or updates its bounds.
    pub fn set(&mut self, object: ObjectId, bounds: Bounds) {
        let number = match self.entries.get(&object) {
            Some(&(_, old)) if old == bounds => return,
            Some(&(number, old)) => {
                self.index.remove(number, old);
                number
            }
            None => {
                self.arrivals += 1;
                self.objects.insert(self.arrivals, object);
                self.arrivals
            }
        };
        self.entries.insert(object, (number, bounds));
        self.index.insert(number, bounds);
    }

    /// Removes an object.
    pub fn remove(&mut self, object: ObjectId) {
        if let Some((number, bounds)) = self.entries.remove(&object) {
            self.index.remove(number, bounds);
            self.objects.remove(&number);
        }
    }

    /// Whether the index holds no objects.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The objects that touch any of these boxes, in the order that they were added.
    pub fn touching(&self, boxes: impl IntoIterator<Item = Bounds>) -> Vec<ObjectId> {
        let mut numbers = std::collections::BTreeSet::new();
        for bounds in boxes {
            self.index.visit(bounds, |it| _ = numbers.insert(it));
        }
        numbers.iter().map(|number| self.objects[number]).collect()
    }
}
