//! Finds objects by id, and checks their classes. gdext's own casts take four global locks and
//! build a string each time.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::mem::ManuallyDrop;

use aps_core::base::ObjectId;
use godot::meta::GodotType;
use godot::obj::{RawGd, WithBaseField};
use godot::prelude::*;
use godot::sys::{GodotFfi, PtrcallType};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Direct;

const ANSWER_SLOTS: usize = 512;

/// An object, a class, and whether the object is of that class.
type Answer = Option<(ObjectId, TypeId, bool)>;

thread_local! {
    /// Recent answers, each in the slot that its question hashes to. They stay true, since an object
    /// keeps its class and no id is reused.
    static ANSWERS: [Cell<Answer>; ANSWER_SLOTS] = const { [const { Cell::new(None) }; ANSWER_SLOTS] };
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

impl<T: Inherits<Object>> Direct<'_, T> {
    pub(super) fn is_a<U: GodotClass>(&self) -> bool {
        let (id, class) = (self.id(), TypeId::of::<U>());
        ANSWERS.with(|answers| {
            let slot = &answers[FxBuildHasher.hash_one((id, class)) as usize % ANSWER_SLOTS];
            let known = slot.get().filter(|answer| (answer.0, answer.1) == (id, class));
            known.map(|answer| answer.2).unwrap_or_else(|| {
                let is_one = self.ask_if_a::<U>();
                slot.set(Some((id, class, is_one)));
                is_one
            })
        })
    }

    fn ask_if_a<U: GodotClass>(&self) -> bool {
        CLASS_NAMES.with_borrow_mut(|names| {
            let name = || ManuallyDrop::new(U::class_id().to_gstring());
            self.is_class(names.entry(TypeId::of::<U>()).or_insert_with(name))
        })
    }
}

/// Whether the object is alive. Safe even while another thread frees it, since only the id is used.
pub fn exists(id: ObjectId) -> bool {
    Direct::<Object>::with_id(id).is_some()
}

/// The object with this id, if it is alive and a `T`.
pub fn object<T: GodotClass>(id: ObjectId) -> Option<Gd<T>> {
    let object = Direct::<Object>::with_id(id).filter(Direct::is_a::<T>)?;
    Direct::at(object.object)?.to_gd()
}

/// Like `object`, for an object that may be of either of two classes.
pub fn either_of<A: GodotClass, B: GodotClass, R>(id: ObjectId) -> Option<R>
where
    R: From<Gd<A>> + From<Gd<B>>,
{
    let object = Direct::<Object>::with_id(id)?;
    if object.is_a::<A>() {
        Direct::<A>::at(object.object)?.to_gd().map(R::from)
    } else {
        Direct::<B>::at(object.object).filter(|_| object.is_a::<B>())?.to_gd().map(R::from)
    }
}

/// Whether the object with this id is alive and a `T`.
pub fn is_a<T: GodotClass>(id: ObjectId) -> bool {
    Direct::<Object>::with_id(id).is_some_and(|object| object.is_a::<T>())
}

/// A second handle to an object, as one of its base classes, unless it has been freed.
pub fn upcast<Base: GodotClass>(object: &Gd<impl Inherits<Base>>) -> Option<Gd<Base>> {
    Direct::at(Direct::of(object)?.object)?.to_gd()
}

/// The id of one of our own objects.
pub fn own_id(this: &impl WithBaseField) -> ObjectId {
    Direct::<Object> { object: this.base_field().obj_sys(), source: Default::default() }.id()
}
