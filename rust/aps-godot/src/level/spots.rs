//! Keeps a spatial index of the level's cover points and smart objects.

use aps_core::base::{Bounds, ObjectId, SpaceId};
use aps_core::query::{Candidate, SpotIndex};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::level::nodes::SceneNode;

/// A slot that moves within its smart object sends no notification, so this many objects are polled
/// on each tick.
const READ_PER_TICK: usize = 8;

/// The candidates that a node offers. A smart object offers none unless it is of the type asked
/// for, or that type is empty.
pub type ReadSpot = fn(SceneNode, &str) -> Vec<Candidate>;

#[derive(Default)]
pub struct Spots {
    cover: SpotIndex,
    objects: SpotIndex,
    /// The spots that were added or moved. They are indexed when the next query needs them.
    moved: IndexSet<ObjectId, FxBuildHasher>,
    cover_points: FxHashMap<ObjectId, ReadSpot>,
    smart_objects: IndexMap<ObjectId, ReadSpot, FxBuildHasher>,
    next_object: usize,
}

impl Spots {
    pub fn add_cover_point(&mut self, node: ObjectId, read: ReadSpot) {
        self.cover_points.insert(node, read);
        self.moved.insert(node);
    }

    pub fn add_smart_object(&mut self, node: ObjectId, read: ReadSpot) {
        self.smart_objects.insert(node, read);
        self.moved.insert(node);
    }

    pub fn remove(&mut self, node: ObjectId) {
        self.cover.remove(node);
        self.objects.remove(node);
        self.moved.swap_remove(&node);
        self.cover_points.remove(&node);
        self.smart_objects.swap_remove(&node);
    }

    pub fn note_moved(&mut self, spot: ObjectId) {
        self.moved.insert(spot);
    }

    /// A smart object's new child may be a slot.
    pub(super) fn note_child_of(&mut self, parent: ObjectId) {
        if self.smart_objects.contains_key(&parent) {
            self.moved.insert(parent);
        }
    }

    pub(super) fn tick(&mut self) {
        for _ in 0..READ_PER_TICK.min(self.smart_objects.len()) {
            self.next_object = (self.next_object + 1) % self.smart_objects.len();
            let id = self.smart_objects.keys()[self.next_object];
            if !self.moved.contains(&id) {
                self.index(id);
            }
        }
    }

    pub fn has_cover(&self) -> bool {
        !self.cover.is_empty()
    }

    pub fn cover_in(&mut self, boxes: &[Bounds], space: SpaceId) -> Vec<Candidate> {
        self.index_moved();
        self.read_all(self.cover.touching(boxes.iter().copied()), space, "")
    }

    pub fn slots_in(&mut self, boxes: &[Bounds], space: SpaceId, kind: &str) -> Vec<Candidate> {
        self.index_moved();
        self.read_all(self.objects.touching(boxes.iter().copied()), space, kind)
    }

    fn read_all(&self, spots: Vec<ObjectId>, space: SpaceId, kind: &str) -> Vec<Candidate> {
        let here =
            spots.into_iter().filter_map(SceneNode::present).filter(|spot| spot.space() == space);
        here.flat_map(|spot| self.read(spot, kind)).collect()
    }

    fn read(&self, spot: SceneNode, kind: &str) -> Vec<Candidate> {
        let id = spot.id();
        let read = self.cover_points.get(&id).or(self.smart_objects.get(&id));
        read.map(|read| read(spot, kind)).unwrap_or_default()
    }

    fn index_moved(&mut self) {
        std::mem::take(&mut self.moved).into_iter().for_each(|id| self.index(id));
    }

    fn index(&mut self, id: ObjectId) {
        let Some(candidates) = SceneNode::present(id).map(|spot| self.read(spot, "")) else {
            return;
        };
        let is_cover = self.cover_points.contains_key(&id);
        let index = if is_cover { &mut self.cover } else { &mut self.objects };
        match Bounds::around(candidates.iter().map(|candidate| candidate.position)) {
            Some(bounds) => index.set(id, bounds),
            None => index.remove(id),
        }
    }
}
