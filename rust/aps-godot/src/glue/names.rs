//! Keeps the `StringName`s that every tick needs. Making one takes a global lock and two allocations.

use std::cell::RefCell;

use godot::prelude::*;
use rustc_hash::FxHashMap;

thread_local! {
    static NAMES: RefCell<FxHashMap<&'static str, StringName>> = RefCell::default();
}

/// For the main thread only, since no other would let go of it in time.
pub fn interned(name: &'static str) -> StringName {
    NAMES.with_borrow_mut(|names| names.entry(name).or_insert_with(|| name.into()).clone())
}

/// Call this while the engine is still there to take them back.
pub fn let_go() {
    NAMES.take();
}
