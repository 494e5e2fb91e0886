//! A handle to a node in the level, so that the runtime need not know its class.

use aps_core::base::{ObjectId, SpaceId};
use aps_core::glam::Vec3;
use aps_core::scene::HidingSpot;
use godot::classes::{Engine, ProjectSettings, RigidBody3D, Viewport};
use godot::prelude::*;

use super::actors::{actor_for, is_level};
use crate::glue::convert::{ToCore, as_class};
use crate::glue::direct::space_of;
use crate::glue::input::Checked;
use crate::glue::kinds::NodeSlot;
use crate::glue::presence::{is_present, present};
use crate::glue::{direct, input};

/// A node that has a position. It may have left the tree or been freed, and cloning a freed node
/// panics.
#[derive(Clone)]
pub struct SceneNode(pub(super) Gd<Node3D>);

impl From<Gd<Node3D>> for SceneNode {
    fn from(node: Gd<Node3D>) -> Self {
        Self(node)
    }
}

impl std::ops::Deref for SceneNode {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl SceneNode {
    /// The node, if it is of a class that has a position.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        as_class(node).map(Self)
    }

    /// The node with this id, if it is in the tree.
    pub fn present(id: ObjectId) -> Option<Self> {
        present(id).map(Self)
    }

    pub fn id(&self) -> ObjectId {
        self.0.to_core()
    }

    pub fn is_alive(&self) -> bool {
        self.0.is_instance_valid()
    }

    /// Whether the node is alive and in the tree.
    pub fn is_present(&self) -> bool {
        is_present(&self.0)
    }

    /// Whether a node that is in the tree is visible.
    pub fn is_visible(&self) -> bool {
        self.0.is_visible_in_tree()
    }

    /// The node must be alive.
    pub fn to_node(&self) -> Gd<Node> {
        self.0.clone().upcast()
    }

    /// The global position. `what` is the node's name in an error.
    pub fn position(&self, what: &str) -> Checked<Vec3> {
        input::position_of(what, &self.0)
    }

    /// The world of a node that is in the tree.
    pub fn space(&self) -> SpaceId {
        space_of(&self.0)
    }

    /// A hiding spot at this node, which opens toward its -Z.
    pub fn as_hiding_spot(&self) -> Option<HidingSpot> {
        let position = self.position("").ok()?;
        let front = -self.0.get_global_basis().col_c().to_core();
        Some(HidingSpot { space: self.space(), position, front })
    }

    pub fn has_signal(&self, name: &StringName) -> bool {
        direct::has_signal(&self.0, name)
    }

    pub fn has_connections(&self, signal: &StringName) -> bool {
        direct::has_connections(&self.0, signal)
    }

    /// Whether the node is the root of a level, which is never an actor.
    pub fn is_level(&self) -> bool {
        is_level(&self.0)
    }

    /// The actor of one of our nodes: `chosen`, else the nearest moving body above, else the
    /// parent.
    pub fn actor(&self, chosen: NodeSlot) -> Self {
        Self(actor_for(&self.0, chosen.get()))
    }

    /// Whether the node is a rigid body that does not report its own contacts.
    pub fn is_numb_rigid_body(&self) -> bool {
        as_class::<RigidBody3D>(&self.0).is_some_and(|body| body.get_max_contacts_reported() == 0)
    }
}

/// Where a viewport's camera is.
pub fn camera_position(viewport: &Viewport) -> Option<Vec3> {
    Some(viewport.get_camera_3d()?.get_global_position().to_core())
}

/// The world that the tree's root shows.
pub fn main_space(tree: &SceneTree) -> Option<SpaceId> {
    Some(SpaceId(tree.get_root()?.find_world_3d()?.get_space().to_u64()))
}

/// The world that a node in the tree is shown in, and that world's navigation map.
pub fn world_of(node: &Node) -> Option<(SpaceId, Rid)> {
    let world = node.get_viewport()?.find_world_3d()?;
    Some((SpaceId(world.get_space().to_u64()), world.get_navigation_map()))
}

/// Whether physics can be read now. On a thread of its own, it can be read only in a physics frame.
pub fn can_cast() -> bool {
    let settings = ProjectSettings::singleton();
    Engine::singleton().is_in_physics_frame()
        || !settings.get_setting_with_override("physics/3d/run_on_separate_thread").booleanize()
}
