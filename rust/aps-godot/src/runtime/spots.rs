//! Keeps the level's cover points and smart objects indexed by where they are.

use aps_core::query::{Candidate, SpotIndex};
use aps_core::{Bounds, ObjectId, SpaceId};
use godot::prelude::*;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::api::queries::{APSCoverPoint, APSSmartObject};
use crate::glue::convert::{ToCore, as_class};
use crate::level::{present, space_of};

/// A slot that moves within its object tells nobody, so this many objects are read again each tick.
const READ_PER_TICK: usize = 8;

#[derive(Default)]
pub struct Spots {
    cover: SpotIndex,
    objects: SpotIndex,
    /// They have arrived or moved, and are indexed when a query next looks.
    moved: IndexSet<ObjectId, FxBuildHasher>,
    all_objects: IndexSet<ObjectId, FxBuildHasher>,
    next_object: usize,
}

impl Spots {
    /// Takes any node that has entered the tree.
    pub(super) fn note(&mut self, node: &Gd<Node>) {
        if as_class::<APSSmartObject>(node).is_some() {
            self.all_objects.insert(node.to_core());
        } else if as_class::<APSCoverPoint>(node).is_none() {
            // It may be a new slot.
            let parent = node.get_parent().map(|parent| parent.to_core());
            return self.moved.extend(parent.filter(|it| self.all_objects.contains(it)));
        }
        self.moved.insert(node.to_core());
    }

    pub fn note_moved(&mut self, spot: ObjectId) {
        self.moved.insert(spot);
    }

    pub(super) fn forget(&mut self, node: ObjectId) {
        self.cover.remove(node);
        self.objects.remove(node);
        self.moved.swap_remove(&node);
        self.all_objects.swap_remove(&node);
    }

    pub(super) fn tick(&mut self) {
        for _ in 0..READ_PER_TICK.min(self.all_objects.len()) {
            self.next_object = (self.next_object + 1) % self.all_objects.len();
            let id = self.all_objects[self.next_object];
            if !self.moved.contains(&id) {
                self.index(id);
            }
        }
    }

    pub(super) fn has_cover(&self) -> bool {
        !self.cover.is_empty()
    }

    pub(super) fn cover_in(&mut self, boxes: &[Bounds], space: SpaceId) -> Vec<Candidate> {
        self.index_the_moved();
        let points = self.cover.touching(boxes.iter().copied()).into_iter().filter_map(present);
        points
            .filter(|it| space_of(it) == space)
            .filter_map(|it| APSCoverPoint::candidate(&it))
            .collect()
    }

    pub(super) fn slots_in(
        &mut self,
        boxes: &[Bounds],
        space: SpaceId,
        kind: &str,
    ) -> Vec<Candidate> {
        self.index_the_moved();
        let objects = self.objects.touching(boxes.iter().copied()).into_iter().filter_map(present);
        let here = objects.filter(|it| space_of(it) == space);
        here.flat_map(|it| APSSmartObject::candidates(&it, kind)).collect()
    }

    fn index_the_moved(&mut self) {
        std::mem::take(&mut self.moved).into_iter().for_each(|id| self.index(id));
    }

    fn index(&mut self, id: ObjectId) {
        let (index, candidates) = match (present(id), present(id)) {
            (Some(point), _) => (&mut self.cover, Vec::from_iter(APSCoverPoint::candidate(&point))),
            (_, Some(object)) => (&mut self.objects, APSSmartObject::candidates(&object, "")),
            _ => return,
        };
        match Bounds::around(candidates.iter().map(|candidate| candidate.position)) {
            Some(bounds) => index.set(id, bounds),
            None => index.remove(id),
        }
    }
}
