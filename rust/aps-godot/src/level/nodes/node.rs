//! A handle to a node in the level, so that other code need not know whether it is 2D or 3D.

use aps_core::base::{ObjectId, SpaceId};
use aps_core::glam::{Affine3A, Vec3};
use aps_core::scene::HidingSpot;
use godot::classes::node::ProcessMode;
use godot::classes::{CanvasItem, RigidBody2D, RigidBody3D};
use godot::prelude::*;

use super::actors::{is_being_deleted, is_level, is_moving_body, lineage};
use crate::glue::convert::{ToCore, as_class, exists};
use crate::glue::dimension::Dimension;
use crate::glue::input::Checked;
use crate::glue::presence::{is_detached, is_present, vouch_for};
use crate::glue::{direct, input};

/// A node that has a position. It may have left the tree or been freed, and cloning a freed node
/// panics.
#[derive(Clone)]
pub enum SceneNode {
    Two(Gd<Node2D>),
    Three(Gd<Node3D>),
}

/// Evaluates one expression for a node of either dimension.
macro_rules! either {
    ($handle:expr, |$node:ident| $body:expr) => {
        match $handle {
            SceneNode::Two($node) => $body,
            SceneNode::Three($node) => $body,
        }
    };
}

impl From<Gd<Node2D>> for SceneNode {
    fn from(node: Gd<Node2D>) -> Self {
        Self::Two(node)
    }
}

impl From<Gd<Node3D>> for SceneNode {
    fn from(node: Gd<Node3D>) -> Self {
        Self::Three(node)
    }
}

impl std::ops::Deref for SceneNode {
    type Target = Node;

    fn deref(&self) -> &Node {
        either!(self, |node| node)
    }
}

impl SceneNode {
    /// The node, if it is of a class that has a position.
    pub fn of(node: &Gd<impl Inherits<Node>>) -> Option<Self> {
        Self::alive(node.to_core())
    }

    /// The node with this id, if it is in the tree.
    pub fn present(id: ObjectId) -> Option<Self> {
        (!is_detached(id)).then(|| Self::alive(id))?.filter(Self::is_inside_tree)
    }

    /// The node with this id, unless it has been freed.
    pub fn alive(id: ObjectId) -> Option<Self> {
        direct::either_of::<Node3D, Node2D, _>(id)
    }

    /// A node of either dimension that a game has passed.
    pub fn argument(what: &str, value: &Variant) -> Checked<Self> {
        match input::id_in(value).and_then(Self::alive) {
            Some(node) => {
                vouch_for(node.id());
                Ok(node)
            }
            None => input::object(what, value)
                .map(Self::Three)
                .map_err(|problem| problem.replacen("a Node3D", "a Node3D or a Node2D", 1)),
        }
    }

    pub fn id(&self) -> ObjectId {
        either!(self, |node| node.to_core())
    }

    pub fn dimension(&self) -> Dimension {
        if matches!(self, Self::Two(_)) { Dimension::Two } else { Dimension::Three }
    }

    pub fn is_alive(&self) -> bool {
        exists(self.id())
    }

    /// Whether the node is alive and in the tree.
    pub fn is_present(&self) -> bool {
        either!(self, |node| is_present(node))
    }

    /// Whether a node that is alive is in the tree.
    pub fn is_inside_tree(&self) -> bool {
        either!(self, |node| direct::is_inside_tree(node))
    }

    /// Whether a node that is alive is queued for deletion, by itself or with a node above it.
    pub fn is_being_deleted(&self) -> bool {
        is_being_deleted(self.to_node())
    }

    /// Whether a node that is in the tree is neither paused nor disabled.
    pub fn can_process(&self) -> bool {
        either!(self, |node| direct::can_process(node))
    }

    /// Whether a node that is in the tree is visible.
    pub fn is_visible(&self) -> bool {
        either!(self, |node| node.is_visible_in_tree())
    }

    /// Whether `process_mode` stops a node that is in the tree, whether or not the game is paused.
    pub fn is_process_disabled(&self) -> bool {
        let mut modes = lineage(self.to_node()).map(|node| node.get_process_mode());
        modes.find(|&mode| mode != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
    }

    /// The node must be alive.
    pub fn to_node(&self) -> Gd<Node> {
        either!(self, |node| direct::upcast(node)).expect("the node has been freed")
    }

    /// The global position. `what` is the node's name in an error.
    pub fn position(&self, what: &str) -> Checked<Vec3> {
        let subject = format_args!("the position of {what}");
        let position = match self {
            _ if is_detached(self.id()) => None,
            Self::Two(node) => direct::flat_position_of(node).map(|it| input::vector(subject, it)),
            Self::Three(node) => direct::position_of(node).map(|it| input::vector(subject, it)),
        };
        position.ok_or_else(|| has_no_position(what))?
    }

    /// Both `position` and `space`, in less time.
    pub fn place(&self, what: &str) -> Checked<(Vec3, SpaceId)> {
        let subject = format_args!("the position of {what}");
        let place = match self {
            _ if is_detached(self.id()) => None,
            Self::Two(node) => {
                direct::flat_place_of(node).map(|it| (input::vector(subject, it.0), it.1))
            }
            Self::Three(node) => {
                direct::place_of(node).map(|it| (input::vector(subject, it.0), it.1))
            }
        };
        let (position, space) = place.ok_or_else(|| has_no_position(what))?;
        Ok((position?, space))
    }

    /// The position of a node that is known to be in the tree, with no check of its value.
    pub fn position_in_tree(&self) -> Option<Vec3> {
        match self {
            Self::Two(node) => direct::flat_position_in_tree(node).map(|it| it.to_core()),
            Self::Three(node) => direct::position_in_tree(node).map(|it| it.to_core()),
        }
    }

    /// The global transform of a node that is in the tree.
    pub fn transform(&self) -> Affine3A {
        match self {
            Self::Two(node) => direct::flat_transform_of(node).to_core(),
            Self::Three(node) => direct::transform_of(node).to_core(),
        }
    }

    /// The transform relative to the parent.
    pub fn local_transform(&self) -> Affine3A {
        either!(self, |node| node.get_transform().to_core())
    }

    /// The global transform of one of our nodes. A node under a plain `Node` still follows its actor.
    pub fn placement(&self, actor: &Self, is_behind_plain_node: bool) -> Affine3A {
        let own = self.transform();
        if is_behind_plain_node && actor.is_present() { actor.transform() * own } else { own }
    }

    /// The way that a node in the tree faces: its -Z, or its +X in 2D.
    pub fn forward(&self) -> Vec3 {
        self.transform().transform_vector3(self.dimension().choose(Vec3::X, Vec3::NEG_Z))
    }

    /// The world of a node that is in the tree.
    pub fn space(&self) -> SpaceId {
        match self {
            Self::Two(node) => direct::flat_space_of(node),
            Self::Three(node) => direct::space_of(node),
        }
    }

    /// The node's world, or for a node that is out of the tree, a stand-in of its dimension.
    pub fn space_or_stand_in(&self) -> SpaceId {
        let stand_in = self.dimension().choose(SpaceId::flat(0), SpaceId::default());
        if self.is_present() { self.space() } else { stand_in }
    }

    /// A hiding spot at this node, which opens the way that the node faces.
    pub fn as_hiding_spot(&self) -> Option<HidingSpot> {
        let (position, space) = self.place("").ok()?;
        Some(HidingSpot { space, position, front: self.forward() })
    }

    pub fn has_method(&self, name: &StringName) -> bool {
        either!(self, |node| direct::has_method(node, name))
    }

    pub fn has_signal(&self, name: &StringName) -> bool {
        either!(self, |node| direct::has_signal(node, name))
    }

    pub fn has_user_signal(&self, name: &StringName) -> bool {
        either!(self, |node| direct::has_user_signal(node, name))
    }

    pub fn has_connections(&self, signal: &StringName) -> bool {
        either!(self, |node| direct::has_connections(node, signal))
    }

    /// Whether the node is the root of a level, which is never an actor.
    pub fn is_level(&self) -> bool {
        is_level(&self.to_node())
    }

    /// The actor of one of our nodes: `chosen`, else the nearest moving body above, else the parent.
    /// The level's root is never an actor, so a direct child of the root is its own actor.
    pub fn actor(&self, chosen: Option<ObjectId>) -> Self {
        let above = || lineage(self.to_node()).skip(1);
        let usual = || {
            let parent = || above().next().filter(|parent| !is_level(parent));
            Self::of(&above().find(is_moving_body).or_else(parent)?)
        };
        let actor = chosen.and_then(Self::alive).or_else(usual);
        actor.filter(|actor| actor.dimension() == self.dimension()).unwrap_or_else(|| self.clone())
    }

    /// Whether a plain `Node` between `actor` and this node keeps this node from moving with the actor.
    pub fn is_behind_plain_node(&self, actor: &Self) -> bool {
        let mut between = lineage(self.to_node()).take_while(|link| link.to_core() != actor.id());
        let passes_transforms = |link: &Gd<Node>| match self {
            Self::Two(_) => as_class::<CanvasItem>(link).is_some(),
            Self::Three(_) => as_class::<Node3D>(link).is_some(),
        };
        actor.is_ancestor_of(&self.to_node()) && between.any(|link| !passes_transforms(&link))
    }

    /// Who threw or fired an object: the `aps_instigator` metadata on the node, or on an ancestor.
    pub fn instigator_of(node: Gd<Node>) -> Option<Self> {
        const KEY: &str = "aps_instigator";
        Self::of(
            &lineage(node)
                .find(|link| link.has_meta(KEY))?
                .get_meta(KEY)
                .try_to::<Gd<Node>>()
                .ok()?,
        )
    }

    /// Whether the node is a rigid body that does not report its own contacts.
    pub fn reports_no_contacts(&self) -> bool {
        let reported = match self {
            Self::Two(node) => {
                as_class::<RigidBody2D>(node).map(|it| it.get_max_contacts_reported())
            }
            Self::Three(node) => {
                as_class::<RigidBody3D>(node).map(|it| it.get_max_contacts_reported())
            }
        };
        reported == Some(0)
    }
}

fn has_no_position(what: &str) -> String {
    format!("{what} is not in the scene tree, so it has no position")
}
