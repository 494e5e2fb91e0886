//! Finds objects by id, and checks their classes. gdext's own casts take four global locks and
//! build a string each time.

use std::any::TypeId;
use std::cell::RefCell;
use std::mem::ManuallyDrop;

use aps_core::base::ObjectId;
use godot::meta::GodotType;
use godot::obj::{RawGd, WithBaseField};
use godot::prelude::*;
use godot::sys::{GodotFfi, PtrcallType};
use rustc_hash::FxHashMap;

use super::Direct;

thread_local! {
    /// The strings are never dropped, since a thread may outlive the engine.
    static CLASS_NAMES: RefCell<FxHashMap<TypeId, ManuallyDrop<GString>>> = RefCell::default();
}

impl<T: GodotClass> Direct<'_, T> {
    /// A handle to the object.
    pub(super) fn to_gd(&self) -> Option<Gd<T>> {
        let mut object = self.object;
        // SAFETY: the object is alive and a `T`, and is passed as the engine passes an argument.
        let raw = unsafe { RawGd::from_arg_ptr((&raw mut object).cast(), PtrcallType::Standard) };
        Gd::try_from_ffi(raw).ok()
    }
}

impl<'a> Direct<'a, Object> {
    fn cast<T: GodotClass>(&self) -> Option<Direct<'a, T>> {
        let is_one = CLASS_NAMES.with_borrow_mut(|names| {
            let name = || ManuallyDrop::new(T::class_id().to_gstring());
            self.is_class(names.entry(TypeId::of::<T>()).or_insert_with(name))
        });
        is_one.then(|| Direct::at(self.object))?
    }
}

/// Whether the object is alive. Safe even while another thread frees it, since only the id is used.
pub fn exists(id: ObjectId) -> bool {
    Direct::<Object>::with_id(id).is_some()
}

/// The object with this id, if it is alive and a `T`.
pub fn object<T: GodotClass>(id: ObjectId) -> Option<Gd<T>> {
    Direct::with_id(id)?.cast()?.to_gd()
}

/// Whether the object with this id is alive and a `T`.
pub fn is_a<T: GodotClass>(id: ObjectId) -> bool {
    Direct::with_id(id).is_some_and(|object| object.cast::<T>().is_some())
}

/// A second handle to an object, as one of its base classes, unless it has been freed.
pub fn upcast<Base: GodotClass>(object: &Gd<impl Inherits<Base>>) -> Option<Gd<Base>> {
    Direct::at(Direct::of(object)?.object)?.to_gd()
}

/// The id of one of our own objects.
pub fn own_id(this: &impl WithBaseField) -> ObjectId {
    Direct::<Object> { object: this.base_field().obj_sys(), source: Default::default() }.id()
}
