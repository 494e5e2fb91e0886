//! Which node is an actor, and which colliders are its own.

use godot::classes::{
    AnimatableBody3D, CapsuleShape3D, CharacterBody3D, CollisionObject3D, CollisionShape3D,
    CsgShape3D, GridMap, RigidBody3D, StaticBody3D, Viewport,
};
use godot::prelude::*;

use crate::glue::convert::{ToCore, as_class};
use crate::glue::direct::transform_of;
use crate::glue::presence::is_present;

/// A node with no collider and more children than this is a level's root, anywhere in the tree.
const MOST_CHILDREN: i32 = 32;

/// The actor of one of our nodes: `chosen`, else the nearest moving body above, else the parent.
/// The level's root is never an actor, so a direct child of the root is its own actor.
pub fn actor_for(node: &Gd<Node3D>, chosen: Option<Gd<Node3D>>) -> Gd<Node3D> {
    let above = || lineage(node.clone().upcast()).skip(1);
    let default = || {
        as_class(
            &above()
                .find(is_moving_body)
                .or_else(|| above().next().filter(|parent| !is_level(parent)))?,
        )
    };
    chosen.or_else(default).unwrap_or_else(|| node.clone())
}

/// Whether a plain `Node` between `actor` and `node` keeps `node` from moving with the actor.
pub fn is_behind_plain_node(node: &Gd<Node3D>, actor: &Gd<Node3D>) -> bool {
    let mut between =
        lineage(node.clone().upcast()).take_while(|link| link.to_core() != actor.to_core());
    actor.is_ancestor_of(node) && between.any(|link| as_class::<Node3D>(&link).is_none())
}

/// The global transform of one of our nodes. A node under a plain `Node` still follows its actor.
pub fn placement(node: &Gd<Node3D>, actor: &Gd<Node3D>, is_behind_plain_node: bool) -> Transform3D {
    let own = transform_of(node);
    if is_behind_plain_node && is_present(actor) { transform_of(actor) * own } else { own }
}

/// Who threw or fired an object: the `aps_instigator` metadata on the node, or on an ancestor.
pub fn instigator_of(node: &Gd<impl Inherits<Node>>) -> Option<Gd<Node3D>> {
    const KEY: &str = "aps_instigator";
    lineage(node.clone().upcast()).find(|link| link.has_meta(KEY))?.get_meta(KEY).try_to().ok()
}

/// A node and all its ancestors.
pub fn lineage(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), |node| node.get_parent())
}

pub fn is_moving_body(node: &Gd<impl Inherits<Node>>) -> bool {
    as_class::<CharacterBody3D>(node).is_some() || as_class::<RigidBody3D>(node).is_some()
}

/// A body that can carry actors: a car, a boat or a lift.
pub fn is_vehicle(node: &Gd<Node>) -> bool {
    is_moving_body(node) || as_class::<AnimatableBody3D>(node).is_some()
}

/// A moving body, or a static or animatable body with a capsule shape.
pub fn is_creature(node: &Gd<impl Inherits<Node>>) -> bool {
    is_moving_body(node) || (as_class::<StaticBody3D>(node).is_some() && has_capsule(node))
}

/// A character body, or any other body with a capsule shape.
pub fn is_character(node: &Gd<impl Inherits<Node>>) -> bool {
    as_class::<CharacterBody3D>(node).is_some() || has_capsule(node)
}

/// Whether the node's first shape is a capsule.
fn has_capsule(node: &Gd<impl Inherits<Node>>) -> bool {
    let node = node.upcast_ref::<Node>();
    let first_shape = || {
        let children = node.get_children();
        children.iter_shared().find_map(|child| as_class::<CollisionShape3D>(&child))?.get_shape()
    };
    node.get_child_count() <= MOST_CHILDREN
        && first_shape().is_some_and(|shape| shape.try_cast::<CapsuleShape3D>().is_ok())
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

/// Whether the actor is fixed in place, and so may sit in a housing that is part of the scenery.
pub fn is_fixture(actor: &Gd<Node>) -> bool {
    !is_creature(actor) && !is_level(actor)
}

/// A creature owns every collider under it. Any other actor owns no scenery. An actor that holds
/// scenery and is not a collider is a building or a room, and does not own its crates and smoke
/// either.
pub(super) fn owns(pawn: &Gd<Node>, collider: &Gd<Node>) -> bool {
    let is_body = || as_class::<CollisionObject3D>(pawn).is_some();
    is_creature(pawn)
        || (!is_scenery(collider) && !is_level(pawn) && (is_body() || !holds_scenery(pawn)))
}
