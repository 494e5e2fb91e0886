//! Calls an engine method through `ptrcall`, with values in the engine's memory layout.

use std::ptr::from_ref;
use std::sync::atomic::{AtomicPtr, Ordering};

use godot::classes::{Shape2D, Shape3D, World2D, World3D};
use godot::prelude::*;
use godot::sys::{self, GDExtensionConstTypePtr, GDExtensionObjectPtr};

use super::Direct;

/// One of the engine's methods, which is looked up on first use.
pub(super) struct Method {
    class: &'static str,
    name: &'static str,
    hash: i64,
    bind: AtomicPtr<()>,
}

impl Method {
    pub const fn new(class: &'static str, name: &'static str, hash: i64) -> Self {
        Self { class, name, hash, bind: AtomicPtr::new(std::ptr::null_mut()) }
    }

    /// # Safety
    /// `object` must be alive and of this method's class, and the types must be the method's own.
    pub unsafe fn call<R: Returned>(
        &self,
        object: GDExtensionObjectPtr,
        arguments: &[GDExtensionConstTypePtr],
    ) -> R {
        let known = self.bind.load(Ordering::Relaxed);
        let bind = if known.is_null() { self.look_up() } else { known };
        let mut slot = R::Slot::default();
        // SAFETY: the bind is not null, and the caller guarantees the object and the types.
        unsafe {
            let call = sys::get_interface().object_method_bind_ptrcall;
            call(bind.cast_const().cast(), object, arguments.as_ptr(), (&raw mut slot).cast());
        }
        R::from_slot(slot)
    }

    #[cold]
    fn look_up(&self) -> *mut () {
        let [class, name] = [self.class, self.name].map(StringName::from);
        // SAFETY: both names outlive the call.
        let bind = unsafe {
            let find = sys::get_interface().classdb_get_method_bind;
            find(class.string_sys(), name.string_sys(), self.hash)
        };
        // gdext looks up the same hashes when the library loads, and fails there if one is missing.
        assert!(!bind.is_null(), "Godot has no {}.{}", self.class, self.name);
        self.bind.store(bind.cast_mut().cast(), Ordering::Relaxed);
        bind.cast_mut().cast()
    }
}

pub(super) trait Argument: Sized {
    fn address(&self) -> GDExtensionConstTypePtr {
        from_ref(self).cast()
    }
}

impl Argument for i64 {}

impl Argument for Vector3 {}

impl Argument for &StringName {
    fn address(&self) -> GDExtensionConstTypePtr {
        self.string_sys().cast()
    }
}

impl Argument for &GString {
    fn address(&self) -> GDExtensionConstTypePtr {
        self.string_sys().cast()
    }
}

pub(super) trait Returned {
    /// The storage that the engine writes the return value to.
    type Slot: Default;

    fn from_slot(slot: Self::Slot) -> Self;
}

macro_rules! returned_as_is {
    ($($kind:ty),*) => { $(
        impl Returned for $kind {
            type Slot = Self;

            fn from_slot(slot: Self) -> Self {
                slot
            }
        }
    )* };
}

returned_as_is!(
    (),
    bool,
    i64,
    u64,
    f64,
    Vector2,
    Vector3,
    Rect2,
    Transform2D,
    Transform3D,
    PackedInt32Array
);

// gdext does not guarantee that its `PackedInt32Array` has the engine's layout.
const _: () = assert!(size_of::<PackedInt32Array>() == 2 * size_of::<usize>());

/// Where an object is or was, which is never followed.
pub(super) struct Address(pub usize);

impl Returned for Address {
    type Slot = GDExtensionObjectPtr;

    fn from_slot(slot: Self::Slot) -> Self {
        Self(slot.addr())
    }
}

impl Returned for Option<Direct<'_, Node>> {
    type Slot = GDExtensionObjectPtr;

    fn from_slot(slot: Self::Slot) -> Self {
        Direct::at(slot)
    }
}

/// A resource that lives for as long as the object that returned it.
trait Owned: Inherits<RefCounted> {}

impl Owned for Shape2D {}

impl Owned for Shape3D {}

impl Owned for World2D {}

impl Owned for World3D {}

impl<T: Owned> Returned for Option<Direct<'_, T>> {
    type Slot = GDExtensionObjectPtr;

    fn from_slot(slot: Self::Slot) -> Self {
        // The engine added a reference for us. Release it, since the owner keeps the resource
        // alive.
        Direct::at(slot).inspect(|resource: &Direct<T>| _ = resource.unreference())
    }
}
