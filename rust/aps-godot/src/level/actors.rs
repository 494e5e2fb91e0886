//! Which node is an actor, and which colliders are its own.

use aps_core::{ActorId, ObjectId};
use godot::classes::{
    CharacterBody3D, CollisionObject3D, CsgShape3D, GridMap, RigidBody3D, StaticBody3D, Viewport,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::glue::convert::{ToCore, as_class, object};

/// A plain node with more children than this is a level, wherever it sits in the tree.
const MOST_CHILDREN: i32 = 32;

/// The actor of one of our nodes: the one chosen, else the nearest body above, else the parent.
pub fn actor_for(node: &Gd<Node3D>, chosen: Option<Gd<Node3D>>) -> Gd<Node3D> {
    let above = || lineage(node.clone().upcast()).skip(1);
    let default = || as_class(&above().find(is_moving_body).or_else(|| above().next())?);
    chosen.or_else(default).unwrap_or_else(|| node.clone())
}

/// A node and all above it.
fn lineage(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), |node| node.get_parent())
}

pub fn is_moving_body(node: &Gd<impl Inherits<Node>>) -> bool {
    as_class::<CharacterBody3D>(node).is_some() || as_class::<RigidBody3D>(node).is_some()
}

fn is_scenery(node: &Gd<Node>) -> bool {
    as_class::<StaticBody3D>(node).is_some()
        || as_class::<CsgShape3D>(node).is_some()
        || as_class::<GridMap>(node).is_some()
}

fn holds_scenery(node: &Gd<Node>) -> bool {
    node.get_children().iter_shared().any(|child| is_scenery(&child))
}

/// Whether the node is the root of a level, and so owns nothing.
pub fn is_level(node: &Gd<impl Inherits<Node>>) -> bool {
    let node = node.clone().upcast::<Node>();
    if as_class::<CollisionObject3D>(&node).is_some() {
        return false;
    }
    let is_topmost =
        || node.get_parent().is_some_and(|parent| as_class::<Viewport>(&parent).is_some());
    node.get_child_count() > MOST_CHILDREN
        || (node.is_inside_tree() && node.get_tree().get_current_scene().as_ref() == Some(&node))
        || (is_topmost() && holds_scenery(&node))
}

/// Whether a collider could hold the housing of an actor that is fixed in place.
pub fn may_house(actor: &Gd<Node>, collider: &Gd<Node>) -> bool {
    let is_kin =
        actor == collider || actor.is_ancestor_of(collider) || collider.is_ancestor_of(actor);
    is_kin && !is_moving_body(actor) && !is_level(actor)
}

/// Which pawn each collider belongs to, remembered because most rays hit the same few walls.
#[derive(Default)]
pub struct Pawns {
    /// How many of our nodes make each actor a pawn.
    roles: FxHashMap<ActorId, u32>,
    owners: FxHashMap<ObjectId, Option<ActorId>>,
}

impl Pawns {
    pub fn add(&mut self, actor: ActorId) {
        *self.roles.entry(actor).or_default() += 1;
        self.owners.clear();
    }

    pub fn remove(&mut self, actor: ActorId) {
        if let Some(roles) = self.roles.remove(&actor).filter(|&roles| roles > 1) {
            self.roles.insert(actor, roles - 1);
        }
        self.owners.clear();
    }

    /// Forgets a node that has left the tree, since it may come back under another parent.
    pub fn forget(&mut self, node: ObjectId) {
        self.owners.remove(&node);
    }

    pub fn owner_of(&mut self, collider: ObjectId) -> Option<ActorId> {
        if let Some(&owner) = self.owners.get(&collider) {
            return owner;
        }
        let collider_node = object::<Node>(collider).filter(|node| node.is_inside_tree())?;
        let nearest =
            lineage(collider_node.clone()).find(|node| self.roles.contains_key(&node.to_core()));
        let owner = nearest.filter(|pawn| owns(pawn, &collider_node)).map(|pawn| pawn.to_core());
        self.owners.insert(collider, owner);
        owner
    }
}

/// A body owns all that is under it. Any other actor owns no scenery, and if it holds scenery it is
/// a building or a room, whose loose crates and smoke are not its own either.
fn owns(pawn: &Gd<Node>, collider: &Gd<Node>) -> bool {
    let is_body = || as_class::<CollisionObject3D>(pawn).is_some();
    is_moving_body(pawn)
        || (!is_scenery(collider) && !is_level(pawn) && (is_body() || !holds_scenery(pawn)))
}
