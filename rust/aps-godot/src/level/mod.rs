//! Reads the level for the core: who owns what, shapes, bones, lights and rays.

pub mod actors;
pub mod bodies;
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

/// The node's `World3D`, named by its physics space. Only a node in the tree has one.
pub fn space_of(node: &Node3D) -> SpaceId {
    node.get_world_3d().map(|world| SpaceId(world.get_space().to_u64())).unwrap_or_default()
}

/// Whether the node is alive and in the tree.
pub fn is_present<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref::<Node>().is_inside_tree()
}
