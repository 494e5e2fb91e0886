//! Which node is an actor, and which colliders are its own.

use godot::classes::{
    AnimatableBody2D, AnimatableBody3D, AnimatedSprite2D, Area2D, Area3D, CapsuleShape2D,
    CapsuleShape3D, CharacterBody2D, CharacterBody3D, CollisionObject2D, CollisionObject3D,
    CollisionShape2D, CollisionShape3D, CsgShape3D, GridMap, RigidBody2D, RigidBody3D, Sprite2D,
    StaticBody2D, StaticBody3D, TileMapLayer, Viewport,
};
use godot::prelude::*;

use crate::glue::convert::{ToCore, as_class, is_a};
use crate::glue::direct::parent_of;

/// Whether a node is of any of these classes.
macro_rules! is_a {
    ($node:expr, $($class:ty)|+) => {
        $(is_a::<$class>($node.to_core()))||+
    };
}

/// A node with no collider and more children than this is a level's root, anywhere in the tree.
const MOST_CHILDREN: i32 = 32;

/// A node and all its ancestors.
pub fn lineage(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), parent_of)
}

pub fn is_moving_body(node: &Gd<impl Inherits<Node>>) -> bool {
    is_character_body(node) || is_a!(node, RigidBody3D | RigidBody2D)
}

pub fn is_character_body(node: &Gd<impl Inherits<Node>>) -> bool {
    is_a!(node, CharacterBody3D | CharacterBody2D)
}

pub fn is_collision_object(node: &Gd<impl Inherits<Node>>) -> bool {
    is_a!(node, CollisionObject3D | CollisionObject2D)
}

pub fn is_area(node: &Gd<impl Inherits<Node>>) -> bool {
    is_a!(node, Area3D | Area2D)
}

pub fn is_sprite(node: &Gd<Node>) -> bool {
    is_a!(node, Sprite2D | AnimatedSprite2D)
}

/// A body that can carry actors: a car, a boat or a lift.
pub fn is_vehicle(node: &Gd<Node>) -> bool {
    is_moving_body(node) || is_animatable(node)
}

pub fn is_animatable(node: &Gd<Node>) -> bool {
    is_a!(node, AnimatableBody3D | AnimatableBody2D)
}

/// A moving body, or a static or animatable body with a capsule shape.
pub fn is_creature(node: &Gd<impl Inherits<Node>>) -> bool {
    is_moving_body(node) || (is_a!(node, StaticBody3D | StaticBody2D) && has_capsule(node))
}

/// A character body, or any other body with a capsule shape.
pub fn is_character(node: &Gd<impl Inherits<Node>>) -> bool {
    is_character_body(node) || has_capsule(node)
}

/// Whether the node's first shape is a capsule.
fn has_capsule(node: &Gd<impl Inherits<Node>>) -> bool {
    let node = node.upcast_ref::<Node>();
    let is_capsule = |child: Gd<Node>| match as_class::<CollisionShape3D>(&child) {
        Some(holder) => Some(holder.get_shape().is_some_and(|it| is_a!(it, CapsuleShape3D))),
        None => {
            let shape = as_class::<CollisionShape2D>(&child)?.get_shape();
            Some(shape.is_some_and(|it| is_a!(it, CapsuleShape2D)))
        }
    };
    node.get_child_count() <= MOST_CHILDREN
        && node.get_children().iter_shared().find_map(is_capsule) == Some(true)
}

fn is_scenery(node: &Gd<Node>) -> bool {
    is_a!(node, StaticBody3D | CsgShape3D | GridMap | StaticBody2D | TileMapLayer)
}

fn holds_scenery(node: &Gd<Node>) -> bool {
    node.get_children().iter_shared().any(|child| is_scenery(&child))
}

/// Whether the node is the root of a level, and so owns nothing.
pub fn is_level(node: &Gd<impl Inherits<Node>>) -> bool {
    let Some(node) = as_class::<Node>(node).filter(|node| !is_collision_object(node)) else {
        return false;
    };
    let is_topmost = || parent_of(&node).is_some_and(|parent| is_a!(parent, Viewport));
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
pub fn owns(pawn: &Gd<Node>, collider: &Gd<Node>) -> bool {
    is_creature(pawn)
        || (!is_scenery(collider)
            && !is_level(pawn)
            && (is_collision_object(pawn) || !holds_scenery(pawn)))
}

/// Whether the node, or a node above it, is queued for deletion.
pub fn is_being_deleted(node: Gd<Node>) -> bool {
    lineage(node).any(|it| it.is_queued_for_deletion())
}
