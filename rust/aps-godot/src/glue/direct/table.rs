//! The methods that can be called directly.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CharacterBody3D, CollisionObject3D, CylinderShape3D, RayCast3D,
    Shape2D, Shape3D, SphereShape3D, World2D, World3D,
};
use godot::prelude::*;

use super::method::{Address, Argument, Method};
use super::{Direct, Plane};

/// Each line is a method with its hash from `godot --dump-extension-api`. The hash depends on the
/// signature, so later Godot versions keep it. Every integer is an `i64`, and every float an `f64`.
macro_rules! methods {
    ($( $class:ident for $this:ty $(, where $bounded:ident)? {
        $( fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? = $hash:literal; )*
    } )*) => { $(
        impl$(<$bounded: Inherits<$class>>)? Direct<'_, $this> { $(
            pub(super) fn $name(&self, $($argument: $kind),*) $(-> $result)? {
                static METHOD: Method = Method::new(stringify!($class), stringify!($name), $hash);
                // SAFETY: the object is alive and of this class, and the table has the engine's
                // types.
                unsafe { METHOD.call(self.object, &[$($argument.address()),*]) }
            }
        )* }
    )* };
}

methods! {
    Object for T, where T {
        fn is_class(name: &GString) -> bool = 3927539163;
        fn has_method(name: &StringName) -> bool = 2619796661;
        fn has_signal(name: &StringName) -> bool = 2619796661;
        fn has_user_signal(name: &StringName) -> bool = 2619796661;
        fn has_connections(signal: &StringName) -> bool = 2619796661;
    }
    RefCounted for T, where T {
        fn unreference() -> bool = 2240911060;
    }
    World3D for World3D {
        fn get_space() -> u64 = 2944877500;
    }
    World2D for World2D {
        fn get_space() -> u64 = 2944877500;
    }
    Node2D for Plane {
        fn get_global_position() -> Vector2 = 3341600327;
    }
    CanvasItem for Plane {
        fn get_global_transform() -> Transform2D = 3814499831;
        fn get_world_2d() -> Option<Direct<'_, World2D>> = 2339128592;
    }
    CollisionObject2D for Plane {
        fn get_shape_owners() -> PackedInt32Array = 969006518;
        fn is_shape_owner_disabled(owner: i64) -> bool = 1116898809;
        fn shape_owner_get_transform(owner: i64) -> Transform2D = 3836996910;
        fn shape_owner_get_shape_count(owner: i64) -> i64 = 923996154;
        fn shape_owner_get_shape(owner: i64, slot: i64) -> Option<Direct<'_, Shape2D>> = 3106725749;
        fn shape_owner_get_shape_index(owner: i64, slot: i64) -> i64 = 3175239445;
    }
    Shape2D for Shape2D {
        fn get_rect() -> Rect2 = 1639390495;
    }
    Node for T, where T {
        fn is_inside_tree() -> bool = 36873697;
        fn can_process() -> bool = 36873697;
        fn get_parent() -> Option<Direct<'_, Node>> = 3160264692;
    }
    Node3D for T, where T {
        fn get_global_transform() -> Transform3D = 3229777777;
        fn get_global_position() -> Vector3 = 3360562783;
        fn get_world_3d() -> Option<Direct<'_, World3D>> = 317588385;
        fn set_position(position: Vector3) = 3460891852;
    }
    CollisionObject3D for T, where T {
        fn get_shape_owners() -> PackedInt32Array = 969006518;
        fn is_shape_owner_disabled(owner: i64) -> bool = 1116898809;
        fn shape_owner_get_transform(owner: i64) -> Transform3D = 1965739696;
        fn shape_owner_get_shape_count(owner: i64) -> i64 = 923996154;
        fn shape_owner_get_shape(owner: i64, slot: i64) -> Option<Direct<'_, Shape3D>> = 4015519174;
        fn shape_owner_get_shape_index(owner: i64, slot: i64) -> i64 = 3175239445;
    }
    CharacterBody3D for CharacterBody3D {
        fn get_motion_mode() -> i64 = 3529553604;
        fn get_slide_collision_count() -> i64 = 3905245786;
    }
    RayCast3D for RayCast3D {
        fn set_target_position(offset: Vector3) = 3460891852;
        fn force_raycast_update() = 3218959716;
        fn is_colliding() -> bool = 36873697;
        fn get_collision_point() -> Vector3 = 3360562783;
        fn get_collision_normal() -> Vector3 = 3360562783;
        fn get_collider_rid() -> u64 = 2944877500;
        fn get_collider_shape() -> i64 = 3905245786;
        fn get_collider() -> Address = 1981248198;
    }
    BoxShape3D for BoxShape3D {
        fn get_size() -> Vector3 = 3360562783;
    }
    CapsuleShape3D for CapsuleShape3D {
        fn get_radius() -> f64 = 1740695150;
        fn get_height() -> f64 = 1740695150;
    }
    CylinderShape3D for CylinderShape3D {
        fn get_radius() -> f64 = 1740695150;
        fn get_height() -> f64 = 1740695150;
    }
    SphereShape3D for SphereShape3D {
        fn get_radius() -> f64 = 1740695150;
    }
}
