//! Small engine helpers: cached `StringName`s, signal connections, project settings and the editor
//! check.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use godot::register::info::PropertyHint;
use rustc_hash::FxHashMap;

thread_local! {
    static NAMES: RefCell<FxHashMap<&'static str, StringName>> = RefCell::default();
}

/// A cached `StringName`, for names that every tick needs. Making a `StringName` takes a global
/// lock and two allocations. Main thread only, since another thread's cache would not be cleared
/// before the engine shuts down.
pub fn interned(name: &'static str) -> StringName {
    NAMES.with_borrow_mut(|names| names.entry(name).or_insert_with(|| name.into()).clone())
}

/// Call this before the engine shuts down, since dropping a `StringName` needs the engine.
pub fn clear_names() {
    NAMES.take();
}

/// Connects a signal, in the editor too. gdext tracks connections made with its own `connect`, for
/// hot reloading, and warns about them on exit. This library is never reloaded.
pub fn connect(source: &Gd<impl Inherits<Object>>, signal: &str, callable: &Callable) {
    source.clone().upcast::<Object>().call("connect", vslice![signal, *callable]);
}

/// A function that the engine may call on any thread.
pub fn callable<R: ToGodot>(
    name: &'static str,
    function: impl FnMut(&[&Variant]) -> R + Send + Sync + 'static,
) -> Callable {
    #[cfg(target_family = "wasm")]
    return Callable::from_fn(name, function);
    #[cfg(not(target_family = "wasm"))]
    Callable::from_sync_fn(name, function)
}

/// Sets a flag whenever a resource emits `changed`, on any thread.
pub fn flag_changes(resource: &Gd<impl Inherits<Object>>, flag: &Arc<AtomicBool>) {
    let flag = flag.clone();
    let note = move |_: &[&Variant]| flag.store(true, Ordering::Relaxed);
    connect(resource, "changed", &callable("APS changes", note));
}

pub fn is_editor() -> bool {
    static IS_EDITOR: LazyLock<bool> = LazyLock::new(|| Engine::singleton().is_editor_hint());
    *IS_EDITOR
}

/// Adds a project setting, which shows without Advanced Settings.
pub fn add_setting(name: &str, default: Variant, hint: PropertyHint, hint_string: &str) {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(name) {
        settings.set_setting(name, &default);
    }
    let mut info = VarDictionary::new();
    info.set("name", name);
    info.set("type", default.get_type().ord());
    info.set("hint", hint.ord());
    info.set("hint_string", hint_string);
    settings.add_property_info(&info);
    settings.set_initial_value(name, &default);
    settings.set_as_basic(name, true);
}

/// Counts the times that the project's settings have changed.
static SETTINGS_VERSION: AtomicU64 = AtomicU64::new(1);

/// Tells one reader of the project's settings when to read them again.
#[derive(Default)]
pub struct SettingsWatch {
    version_read: u64,
}

impl SettingsWatch {
    /// Follows the project's settings for as long as the tree lives.
    pub fn listen(tree: &Gd<SceneTree>) {
        let note = |_: &[&Variant]| _ = SETTINGS_VERSION.fetch_add(1, Ordering::Relaxed);
        note(&[]);
        let listener = Callable::from_linked_fn("APS settings", tree, note);
        connect(&ProjectSettings::singleton(), "settings_changed", &listener);
    }

    /// Whether any setting may have changed since the last call.
    pub fn has_changed(&mut self) -> bool {
        let version = SETTINGS_VERSION.load(Ordering::Relaxed);
        std::mem::replace(&mut self.version_read, version) != version
    }
}
