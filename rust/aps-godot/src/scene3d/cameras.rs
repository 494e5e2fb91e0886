//! Keeps track of the cameras in the tree, to tell what is on screen.

use aps_core::base::{Bounds, ObjectId, SpaceId};
use aps_core::glam::Vec3;
use godot::classes::Camera3D;
use godot::prelude::*;
use rustc_hash::FxHashSet;

use crate::glue::convert::{ToCore, as_class};
use crate::glue::direct::space_of;
use crate::glue::presence::present;

#[derive(Default)]
pub struct Cameras(FxHashSet<ObjectId>);

/// The frustum of each viewport's current camera, as outward planes.
pub struct Screens(Vec<(SpaceId, Vec<(Vec3, f32)>)>);

impl Cameras {
    pub fn note(&mut self, node: &Gd<Node>) {
        self.0.extend(as_class::<Camera3D>(node).map(|camera| camera.to_core()));
    }

    pub fn forget(&mut self, node: ObjectId) {
        self.0.remove(&node);
    }

    pub fn screens(&self) -> Screens {
        let cameras = self.0.iter().filter_map(|&id| present::<Camera3D>(id));
        let frustum = |camera: Gd<Camera3D>| {
            let planes = camera.get_frustum();
            (
                space_of(&camera),
                planes.iter_shared().map(|it| (it.normal.to_core(), it.d)).collect(),
            )
        };
        Screens(cameras.filter(|camera| camera.is_current()).map(frustum).collect())
    }
}

impl Screens {
    /// Whether part of a box may be on any screen.
    pub fn show(&self, space: SpaceId, bounds: Bounds) -> bool {
        let (center, half) = (bounds.center(), bounds.size() / 2.0);
        let admits = |&(normal, distance): &(Vec3, f32)| {
            normal.dot(center) - normal.abs().dot(half) < distance
        };
        self.0.iter().any(|(shown, planes)| *shown == space && planes.iter().all(admits))
    }
}
