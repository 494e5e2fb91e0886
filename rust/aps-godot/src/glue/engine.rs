//! Small services of the engine: names, signals, and whether this is the editor.

use std::cell::RefCell;

use godot::classes::Engine;
use godot::prelude::*;
use rustc_hash::FxHashMap;

thread_local! {
    static NAMES: RefCell<FxHashMap<&'static str, StringName>> = RefCell::default();
}

/// A `StringName` that every tick needs. Making one takes a global lock and two allocations. This is
/// for the main thread only, since no other thread would drop its names in time.
pub fn interned(name: &'static str) -> StringName {
    NAMES.with_borrow_mut(|names| names.entry(name).or_insert_with(|| name.into()).clone())
}

/// Call this while the engine is still there to take them back.
pub fn clear_names() {
    NAMES.take();
}

/// For a connection that may be made in the editor. gdext notes those that go through its own
/// `connect`, for hot reloading, and has_warnings of them on exit. This library is never reloaded.
pub fn connect(source: &Gd<impl Inherits<Object>>, signal: &str, callable: &Callable) {
    source.clone().upcast::<Object>().call("connect", vslice![signal, *callable]);
}

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}
