//! Reads the level for the core: who owns what, shapes, bones, lights and rays.

pub mod actors;
pub mod bodies;
pub mod floors;
mod forms;
pub mod lights;
pub mod navigation;
pub mod pawns;
pub mod probe;
pub mod rays;
pub mod rig;
pub mod shapes;
pub mod socket;

use aps_core::SpaceId;
use godot::prelude::*;

use crate::glue::direct::Direct;

/// The node's `World3D`, named by its physics space. Only a node in the tree has one.
pub fn space_of<T: Inherits<Node3D>>(node: &Gd<T>) -> SpaceId {
    let space = || Some(SpaceId(Direct::of(node)?.get_world_3d()?.get_space()));
    space().unwrap_or_default()
}

/// Whether the node is alive and in the tree.
pub fn is_present<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    Direct::of(node).is_some_and(|node| node.is_inside_tree())
}

/// Where a node that is in the tree is.
pub fn transform_of<T: Inherits<Node3D>>(node: &Gd<T>) -> Transform3D {
    Direct::of(node).map(|node| node.get_global_transform()).unwrap_or_default()
}
