//! The one world behind all our nodes. It lives on the main thread.

mod perceivers;
mod stage;
mod targets;
mod tick;

use std::cell::RefCell;

use aps_core::{AiKey, World};
use godot::classes::{Engine, SceneTree, Skeleton3D};
use godot::prelude::*;
use slotmap::SecondaryMap;

use perceivers::Perceiver;
pub use perceivers::PerceiverSettings;
pub use targets::Marker;
use targets::Targets;

use crate::glue::convert::{ToCore, as_class};
use crate::glue::input::Checked;
use crate::level::actors::Pawns;
use crate::level::lights::Lights;
use crate::level::shapes::Ruler;

/// The core's world, and the nodes that stand behind what is in it.
#[derive(Default)]
pub struct Runtime {
    pub world: World,
    pub targets: Targets,
    perceivers: SecondaryMap<AiKey, Perceiver>,
    pawns: Pawns,
    ruler: Ruler,
    lights: Lights,
    tree: Option<Gd<SceneTree>>,
    tick: u64,
    /// The resources' edit count when profiles were last checked.
    edits_seen: u64,
}

thread_local! {
    /// Empty on every thread but the main one.
    static RUNTIME: RefCell<Option<Runtime>> = const { RefCell::new(None) };
}

pub fn start() {
    RUNTIME.set(Some(Runtime::default()));
}

pub fn stop() {
    RUNTIME.take();
}

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Borrows the runtime. `work` must not run scripts or emit signals, since those may call back.
pub fn with<T>(work: impl FnOnce(&mut Runtime) -> T) -> Checked<T> {
    RUNTIME.with(|cell| match cell.try_borrow_mut().as_deref_mut() {
        Ok(Some(runtime)) => Ok(work(runtime)),
        Ok(None) => Err("APS works on the main thread only; use call_deferred()".into()),
        Err(_) => Err("APS is in the middle of its work; use call_deferred()".into()),
    })
}

impl Runtime {
    /// Starts ticking on the tree of the first of our nodes to enter one.
    fn join(&mut self, node: &Gd<Node3D>) {
        if self.tree.as_ref().is_some_and(Gd::is_instance_valid) || !node.is_inside_tree() {
            return;
        }
        let mut tree = node.get_tree();
        tree.connect("physics_frame", &Callable::from_fn("APS tick", |_| tick::run()));
        tree.connect("node_added", &on_node("APS node added", Self::node_added));
        tree.connect(
            "node_removed",
            &on_node("APS node removed", |runtime, node| runtime.pawns.forget(node.to_core())),
        );
        if let Some(root) = tree.get_root() {
            let lights = root.find_children_ex("*").type_("Light3D").owned(false).done();
            lights.iter_shared().for_each(|light| self.lights.note(&light));
        }
        self.tree = Some(tree);
    }

    fn node_added(&mut self, node: &Gd<Node>) {
        self.lights.note(node);
        if as_class::<Skeleton3D>(node).is_some() {
            self.targets.skeleton_added(node);
        }
    }
}

fn on_node(name: &'static str, handle: fn(&mut Runtime, &Gd<Node>)) -> Callable {
    Callable::from_sync_fn(name, move |arguments| {
        if let Some(node) = arguments.first().and_then(|node| node.try_to().ok()) {
            // A game that changes the tree from another thread gets the engine's own error.
            let _ = with(|runtime| handle(runtime, &node));
        }
    })
}
