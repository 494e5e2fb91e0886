//! Keeps track of the cameras in the tree, to tell what is on screen.

use aps_core::base::{Bounds, ObjectId, SpaceId};
use aps_core::glam::Vec3;
use godot::classes::{Camera2D, Camera3D, CanvasItem, Viewport};
use rustc_hash::FxHashSet;

use crate::glue::convert::{ToCore, as_class};
use crate::glue::dimension::Dimension;
use crate::level::nodes::SceneNode;

#[derive(Default)]
pub struct Cameras(FxHashSet<ObjectId>);

/// What each viewport's current camera shows, as outward planes.
pub struct Screens(Vec<(SpaceId, Vec<(Vec3, f32)>)>);

impl Cameras {
    pub fn note(&mut self, node: &SceneNode) {
        let is_camera = match node {
            SceneNode::Two(node) => as_class::<Camera2D>(node).is_some(),
            SceneNode::Three(node) => as_class::<Camera3D>(node).is_some(),
        };
        self.0.extend(is_camera.then(|| node.id()));
    }

    pub fn forget(&mut self, node: ObjectId) {
        self.0.remove(&node);
    }

    pub fn screens(&self) -> Screens {
        let planes = |camera: &SceneNode| match camera {
            SceneNode::Two(node) => as_class::<Camera2D>(node)?.is_current().then(|| {
                let Bounds { min, max } = shown_with(node);
                vec![
                    (Vec3::X, max.x),
                    (Vec3::Z, max.z),
                    (Vec3::NEG_X, -min.x),
                    (Vec3::NEG_Z, -min.z),
                ]
            }),
            SceneNode::Three(node) => {
                let planes = as_class::<Camera3D>(node).filter(|it| it.is_current())?.get_frustum();
                Some(planes.iter_shared().map(|it| (it.normal.to_core(), it.d)).collect())
            }
        };
        let cameras = self.0.iter().filter_map(|&id| SceneNode::present(id));
        Screens(cameras.filter_map(|camera| Some((camera.space(), planes(&camera)?))).collect())
    }
}

impl Screens {
    /// Whether part of a box in a node's world may be on any screen. A 2D viewport needs no camera.
    pub fn show(&self, node: &SceneNode, bounds: Bounds) -> bool {
        let (center, half, space) = (bounds.center(), bounds.size() / 2.0, node.space());
        let admits = |&(normal, distance): &(Vec3, f32)| {
            normal.dot(center) - normal.abs().dot(half) < distance
        };
        self.0.iter().any(|(shown, planes)| *shown == space && planes.iter().all(admits))
            || matches!(node, SceneNode::Two(node) if shown_with(node).touches(bounds))
    }
}

/// The part of its canvas that a 2D node's viewport shows.
fn shown_with(node: &CanvasItem) -> Bounds {
    let view = node.get_canvas_transform().to_core().inverse();
    node.get_viewport_rect().to_core().transformed(view)
}

/// Where a viewport's camera is.
pub fn camera_position(viewport: &Viewport, dimension: Dimension) -> Option<Vec3> {
    Some(match dimension {
        Dimension::Two => {
            let view = viewport.get_canvas_transform().to_core().inverse();
            view.transform_point3(viewport.get_visible_rect().center().to_core())
        }
        Dimension::Three => viewport.get_camera_3d()?.get_global_position().to_core(),
    })
}
