//! Calls the few engine methods that a tick makes by the thousand.
//!
//! gdext checks before every call that the object is alive, under two global locks, which takes longer
//! than a getter does. Here an object is checked once for a run of calls.

use std::marker::PhantomData;
use std::ptr::from_ref;
use std::sync::atomic::{AtomicPtr, Ordering};

use aps_core::ObjectId;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, CylinderShape3D, RayCast3D, SphereShape3D,
};
use godot::prelude::*;
use godot::sys::{self, GDExtensionConstTypePtr, GDExtensionObjectPtr};

use super::convert::ToCore;

/// A live object. Never keep one while a script runs, since that could free it.
pub struct Direct<'a, T: GodotClass> {
    object: GDExtensionObjectPtr,
    source: PhantomData<&'a Gd<T>>,
}

impl<'a, T: GodotClass> Direct<'a, T> {
    /// `None` if it has been freed.
    pub fn of(source: &'a Gd<T>) -> Option<Self> {
        // SAFETY: the engine takes any id, and a `Gd` exists only while its interface does.
        let object =
            unsafe { (sys::get_interface().object_get_instance_from_id)(source.to_core().0) };
        (!object.is_null()).then_some(Self { object, source: PhantomData })
    }

    /// The same object as a class that it is known to be.
    ///
    /// # Safety
    /// It must be a `U`.
    pub unsafe fn assume<U: Inherits<T>>(&self) -> Direct<'a, U> {
        Direct { object: self.object, source: PhantomData }
    }
}

/// One of the engine's methods, which is looked up on first use.
struct Method {
    class: &'static str,
    name: &'static str,
    hash: i64,
    bind: AtomicPtr<()>,
}

impl Method {
    /// # Safety
    /// `object` must be alive and of this method's class. The arguments and `R` must be laid out as
    /// the engine passes them, and own nothing.
    unsafe fn call<R: Default>(
        &self,
        object: GDExtensionObjectPtr,
        arguments: &[GDExtensionConstTypePtr],
    ) -> R {
        let known = self.bind.load(Ordering::Relaxed);
        let bind = if known.is_null() { self.look_up() } else { known };
        let mut result = R::default();
        // SAFETY: the bind is not null, and the caller answers for the rest.
        unsafe {
            let call = sys::get_interface().object_method_bind_ptrcall;
            call(bind.cast_const().cast(), object, arguments.as_ptr(), (&raw mut result).cast());
        }
        result
    }

    #[cold]
    fn look_up(&self) -> *mut () {
        let [class, name] = [self.class, self.name].map(StringName::from);
        // SAFETY: both names outlive the call.
        let bind = unsafe {
            let find = sys::get_interface().classdb_get_method_bind;
            find(class.string_sys(), name.string_sys(), self.hash)
        };
        // gdext asks for the same hashes as the library loads, and would have refused this engine.
        assert!(!bind.is_null(), "Godot has no {}.{}", self.class, self.name);
        self.bind.store(bind.cast_mut().cast(), Ordering::Relaxed);
        bind.cast_mut().cast()
    }
}

/// Each line is a method with its hash from `godot --dump-extension-api`. The hash stands for the
/// signature, so later engines keep it. Every integer is an `i64`, and every float an `f64`.
macro_rules! methods {
    ($( $class:ident for $this:ty $(, where $bounded:ident)? {
        $( $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? = $hash:literal; )*
    } )*) => { $(
        impl$(<$bounded: Inherits<$class>>)? Direct<'_, $this> { $(
            pub fn $name(&self, $($argument: $kind),*) $(-> $result)? {
                static METHOD: Method = Method {
                    class: stringify!($class),
                    name: stringify!($name),
                    hash: $hash,
                    bind: AtomicPtr::new(std::ptr::null_mut()),
                };
                // SAFETY: it is alive and of the class, and the table has the engine's own types.
                unsafe { METHOD.call(self.object, &[$(from_ref(&$argument).cast()),*]) }
            }
        )* }
    )* };
}

methods! {
    Node for T, where T {
        is_inside_tree() -> bool = 36873697;
    }
    Node3D for T, where T {
        get_global_transform() -> Transform3D = 3229777777;
        get_global_position() -> Vector3 = 3360562783;
        set_position(position: Vector3) = 3460891852;
    }
    CollisionObject3D for T, where T {
        is_shape_owner_disabled(owner: i64) -> bool = 1116898809;
        shape_owner_get_transform(owner: i64) -> Transform3D = 1965739696;
        shape_owner_get_shape_count(owner: i64) -> i64 = 923996154;
        shape_owner_get_shape_index(owner: i64, slot: i64) -> i64 = 3175239445;
    }
    RayCast3D for RayCast3D {
        set_target_position(offset: Vector3) = 3460891852;
        force_raycast_update() = 3218959716;
        is_colliding() -> bool = 36873697;
        get_collision_point() -> Vector3 = 3360562783;
        get_collision_normal() -> Vector3 = 3360562783;
        get_collider_rid() -> u64 = 2944877500;
        get_collider_shape() -> i64 = 3905245786;
        get_collider() -> Pointer = 1981248198;
    }
    BoxShape3D for BoxShape3D {
        get_size() -> Vector3 = 3360562783;
    }
    CapsuleShape3D for CapsuleShape3D {
        get_radius() -> f64 = 1740695150;
        get_height() -> f64 = 1740695150;
    }
    CylinderShape3D for CylinderShape3D {
        get_radius() -> f64 = 1740695150;
        get_height() -> f64 = 1740695150;
    }
    SphereShape3D for SphereShape3D {
        get_radius() -> f64 = 1740695150;
    }
}

/// An object that a method has just returned, or null. The same rule holds as for a [`Direct`].
#[derive(Default)]
#[repr(transparent)]
pub struct Pointer(GDExtensionObjectPtr);

impl Pointer {
    pub fn id(self) -> Option<ObjectId> {
        // SAFETY: the engine returns only live objects.
        let id = || unsafe { (sys::get_interface().object_get_instance_id)(self.0) };
        (!self.0.is_null()).then(|| ObjectId(id()))
    }
}
