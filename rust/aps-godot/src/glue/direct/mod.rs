//! Fast calls to the few engine methods that a tick calls thousands of times.
//!
//! gdext checks before every call that the object is alive, under two global locks, which takes
//! longer than a getter does. Here an object is checked once for a series of calls. Its pointer
//! never leaves this module, whose public functions take no callbacks and return plain values, so
//! nothing can free the object between the check and the calls.
//!
//! With gdext's calls in their place, the sight benchmark's tick is 4 to 13% longer on GodotPhysics and
//! 26 to 30% on Jolt.

mod casts;
mod colliders;
mod colliders_2d;
mod method;
mod table;

use std::marker::PhantomData;

use aps_core::base::{BodyId, ObjectId, SpaceId};
use aps_core::physics::Hit;
pub use casts::{either_of, exists, is_a, object, own_id, upcast};
pub use colliders::{ShapePart, ShapeReader, Which};
pub use colliders_2d::flat_parts_of;
use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, RayCast3D};
use godot::prelude::*;
use godot::sys::{self, GDExtensionObjectPtr};

use rustc_hash::FxHashMap;

use super::convert::ToCore;

/// A live object.
struct Direct<'a, T> {
    object: GDExtensionObjectPtr,
    source: PhantomData<&'a T>,
}

impl<'a, T: GodotClass> Direct<'a, T> {
    /// `None` if the object has been freed.
    fn of(source: &'a Gd<T>) -> Option<Self> {
        Self::with_id(source.to_core())
    }

    /// The id must be that of a `T`.
    fn with_id(id: ObjectId) -> Option<Self> {
        // SAFETY: the engine accepts any id, and our code runs only while the interface is loaded.
        Self::at(unsafe { (sys::get_interface().object_get_instance_from_id)(id.0) })
    }

    fn at(object: GDExtensionObjectPtr) -> Option<Self> {
        (!object.is_null()).then_some(Self { object, source: PhantomData })
    }

    fn id(&self) -> ObjectId {
        // SAFETY: the object is alive.
        ObjectId(unsafe { (sys::get_interface().object_get_instance_id)(self.object) })
    }

    /// Casts the object to a subclass, without a check.
    ///
    /// # Safety
    /// The object must be a `U`.
    unsafe fn assume<U: Inherits<T>>(&self) -> Direct<'a, U> {
        Direct { object: self.object, source: PhantomData }
    }
}

pub fn has_method<T: Inherits<Object>>(object: &Gd<T>, name: &StringName) -> bool {
    Direct::of(object).is_some_and(|object| object.has_method(name))
}

pub fn has_signal<T: Inherits<Object>>(object: &Gd<T>, name: &StringName) -> bool {
    Direct::of(object).is_some_and(|object| object.has_signal(name))
}

pub fn has_user_signal<T: Inherits<Object>>(object: &Gd<T>, name: &StringName) -> bool {
    Direct::of(object).is_some_and(|object| object.has_user_signal(name))
}

pub fn has_connections<T: Inherits<Object>>(object: &Gd<T>, signal: &StringName) -> bool {
    Direct::of(object).is_some_and(|object| object.has_connections(signal))
}

pub fn is_inside_tree<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    Direct::of(node).is_some_and(|node| node.is_inside_tree())
}

/// Whether the node is in the tree, and is neither paused nor disabled.
pub fn can_process<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    Direct::of(node).is_some_and(|node| node.is_inside_tree() && node.can_process())
}

pub fn parent_of<T: Inherits<Node>>(node: &Gd<T>) -> Option<Gd<Node>> {
    Direct::of(node)?.get_parent()?.to_gd()
}

/// A node's global position, if the node is in the tree.
pub fn position_of(node: &Gd<Node3D>) -> Option<Vector3> {
    Some(Direct::of(node).filter(|node| node.is_inside_tree())?.get_global_position())
}

/// Like `position_of`, for a 2D node.
pub fn flat_position_of(node: &Gd<Node2D>) -> Option<Vector2> {
    Some(flat(Direct::of(node).filter(|node| node.is_inside_tree())?).get_global_position())
}

/// A node's global position and its world, if the node is in the tree.
pub fn place_of(node: &Gd<Node3D>) -> Option<(Vector3, SpaceId)> {
    let node = Direct::of(node).filter(|node| node.is_inside_tree())?;
    let space = node.get_world_3d().map(|world| world.get_space());
    Some((node.get_global_position(), SpaceId(space.unwrap_or_default())))
}

/// Like `place_of`, for a 2D node.
pub fn flat_place_of(node: &Gd<Node2D>) -> Option<(Vector2, SpaceId)> {
    let node = flat(Direct::of(node).filter(|node| node.is_inside_tree())?);
    let space = node.get_world_2d().map(|world| world.get_space());
    Some((node.get_global_position(), SpaceId::flat(space.unwrap_or_default())))
}

/// The position of a node that is known to be in the tree.
pub fn position_in_tree<T: Inherits<Node3D>>(node: &Gd<T>) -> Option<Vector3> {
    Some(Direct::of(node)?.get_global_position())
}

/// A node's global transform. The node must be in the tree.
pub fn transform_of<T: Inherits<Node3D>>(node: &Gd<T>) -> Transform3D {
    Direct::of(node).map(|node| node.get_global_transform()).unwrap_or_default()
}

/// The id of the physics space of the node's `World3D`. Only a node in the tree has a world.
pub fn space_of<T: Inherits<Node3D>>(node: &Gd<T>) -> SpaceId {
    let space = || Some(SpaceId(Direct::of(node)?.get_world_3d()?.get_space()));
    space().unwrap_or_default()
}

/// Stands for a 2D node in the table, since its methods have the names of a 3D node's.
struct Plane;

fn in_plane(node: &Gd<Node2D>) -> Option<Direct<'_, Plane>> {
    Direct::of(node).map(flat)
}

fn flat<T: Inherits<Node2D>>(node: Direct<'_, T>) -> Direct<'_, Plane> {
    Direct { object: node.object, source: PhantomData }
}

/// Like `position_in_tree`, for a 2D node.
pub fn flat_position_in_tree(node: &Gd<Node2D>) -> Option<Vector2> {
    Some(in_plane(node)?.get_global_position())
}

/// Like `transform_of`, for a 2D node.
pub fn flat_transform_of(node: &Gd<Node2D>) -> Transform2D {
    in_plane(node).map(|node| node.get_global_transform()).unwrap_or_default()
}

/// Like `space_of`, for a 2D node.
pub fn flat_space_of(node: &Gd<Node2D>) -> SpaceId {
    let node = Direct::of(node).filter(|node| node.is_inside_tree());
    let space = node.and_then(|node| Some(flat(node).get_world_2d()?.get_space()));
    SpaceId::flat(space.unwrap_or_default())
}

pub fn is_in_grounded_mode(body: &Gd<CharacterBody3D>) -> bool {
    Direct::of(body)
        .is_some_and(|body| body.get_motion_mode() == i64::from(MotionMode::GROUNDED.ord()))
}

pub fn slide_count(body: &Gd<CharacterBody3D>) -> i32 {
    Direct::of(body).map_or(0, |body| body.get_slide_collision_count() as i32)
}

/// The id of each node in the tree, by its address. A ray gives its collider's address, which must not
/// be followed: a node that has left the tree may be freed on another thread at any moment.
#[derive(Default)]
pub struct NodeIds(FxHashMap<usize, ObjectId>);

impl NodeIds {
    pub fn add(&mut self, node: &Gd<Node>) {
        self.0.extend(Direct::of(node).map(|it| (it.object.addr(), node.to_core())));
    }

    pub fn remove(&mut self, node: &Gd<Node>) {
        Direct::of(node).and_then(|it| self.0.remove(&it.object.addr()));
    }
}

/// The first body that a ray hits. The node must have no rotation or scale.
pub fn cast_ray(node: &Gd<RayCast3D>, from: Vector3, to: Vector3, nodes: &NodeIds) -> Option<Hit> {
    // Moving a node can run its script, which may free it, so the node is looked up again.
    Direct::of(node)?.set_position(from);
    let node = Direct::of(node)?;
    node.set_target_position(to - from);
    node.force_raycast_update();
    node.is_colliding().then(|| Hit {
        point: node.get_collision_point().to_core(),
        normal: node.get_collision_normal().to_core(),
        body: BodyId(node.get_collider_rid()),
        shape: node.get_collider_shape() as u32,
        object: nodes.0.get(&node.get_collider().0).copied(),
        pawn: None,
        is_area: false,
        surface: Default::default(),
    })
}
