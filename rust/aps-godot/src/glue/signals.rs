//! Connects closures to the engine's signals.

use godot::prelude::*;

/// For a connection that may be made in the editor. gdext notes those that go through its own
/// `connect`, for hot reloading, and warns of them on exit. This library is never reloaded.
pub fn connect(source: &Gd<impl Inherits<Object>>, signal: &str, callable: &Callable) {
    source.clone().upcast::<Object>().call("connect", vslice![signal, *callable]);
}
