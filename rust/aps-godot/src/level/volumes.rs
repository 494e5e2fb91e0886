//! The `APSEnvironment` nodes in the tree.

use aps_core::base::ObjectId;
use aps_core::glam::{Affine3A, Vec3};
use aps_core::scene::{Volume, VolumeSettings};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::level::nodes::SceneNode;

/// A 2D volume is stretched upward by this much, so that the height of a point does not matter.
const TALL: f32 = 1e4;

#[derive(Default)]
pub struct Volumes(IndexMap<ObjectId, (SceneNode, VolumeSettings), FxBuildHasher>);

impl Volumes {
    pub fn set(&mut self, node: SceneNode, settings: &VolumeSettings) {
        self.0.insert(node.id(), (node, settings.clone()));
    }

    pub fn remove(&mut self, node: ObjectId) {
        self.0.shift_remove(&node);
    }

    /// Each volume, with its current transform.
    pub fn read(&self) -> impl Iterator<Item = Volume> {
        self.0.values().filter(|(node, _)| node.is_present()).map(|(node, settings)| {
            let stretch =
                Affine3A::from_scale(Vec3::ONE.with_y(node.dimension().choose(TALL, 1.0)));
            Volume::new(settings, node.space(), node.transform() * stretch)
        })
    }
}
