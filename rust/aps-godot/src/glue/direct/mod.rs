//! Calls the few engine methods that a tick makes by the thousand.
//!
//! gdext checks before every call that the object is alive, under two global locks, which takes longer
//! than a getter does. Here an object is checked once for a run of calls.

mod method;
mod table;

use std::marker::PhantomData;

use aps_core::ObjectId;
use godot::prelude::*;
use godot::sys::{self, GDExtensionObjectPtr};

use super::convert::ToCore;

/// A live object. Never keep one while a script runs, since that could free it.
pub struct Direct<'a, T> {
    object: GDExtensionObjectPtr,
    source: PhantomData<&'a T>,
}

impl<'a, T: GodotClass> Direct<'a, T> {
    /// `None` if it has been freed.
    pub fn of(source: &'a Gd<T>) -> Option<Self> {
        // SAFETY: the engine takes any id, and a `Gd` exists only while its interface does.
        Self::at(unsafe { (sys::get_interface().object_get_instance_from_id)(source.to_core().0) })
    }

    fn at(object: GDExtensionObjectPtr) -> Option<Self> {
        (!object.is_null()).then_some(Self { object, source: PhantomData })
    }

    pub fn id(&self) -> ObjectId {
        // SAFETY: it is alive.
        ObjectId(unsafe { (sys::get_interface().object_get_instance_id)(self.object) })
    }

    /// The same object as a class that it is known to be.
    ///
    /// # Safety
    /// It must be a `U`.
    pub unsafe fn assume<U: Inherits<T>>(&self) -> Direct<'a, U> {
        Direct { object: self.object, source: PhantomData }
    }
}
