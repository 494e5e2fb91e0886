//! The one world behind all our nodes. It lives on the main thread.

mod aiming;
mod census;
mod damage_signal;
mod debugging;
mod hurting;
mod perceivers;
mod queries;
mod saving;
mod scripts;
mod searches;
mod shifting;
mod spots;
mod stage;
mod surroundings;
mod targets;
mod tick;
mod touching;

use std::cell::RefCell;
use std::rc::Rc;

use aps_core::nav::Ground;
use aps_core::{AiKey, Maker, SoundType, World};
use godot::classes::{Engine, SceneTree, Skeleton3D};
use godot::prelude::*;
use slotmap::SecondaryMap;

use census::Census;
pub use census::stir;
use debugging::Debugging;
use perceivers::Perceiver;
pub use perceivers::PerceiverSettings;
use queries::Queries;
pub use queries::{AREA_TIMEOUT, QuerySettings, Request};
use searches::Searching;
use spots::Spots;
use surroundings::Surroundings;
pub use targets::Marker;
use targets::Targets;
use touching::Touches;

use crate::glue::convert::{ToCore, as_class, object};
use crate::glue::input::{self, Checked};
use crate::glue::presence;
use crate::glue::signals::connect;
use crate::level::actors::instigator_of;
use crate::level::bodies::Bodies;
use crate::level::floors::Floors;
use crate::level::lights::Lights;
use crate::level::navigation::{Navigation, Need};
use crate::level::pawns::Pawns;
use crate::level::rays::Caster;
use crate::level::shapes::Ruler;
use crate::level::space_of;

/// The core's world, and the nodes that stand behind what is in it.
#[derive(Default)]
pub struct Runtime {
    pub world: World,
    pub targets: Targets,
    pub surroundings: Surroundings,
    pub queries: Queries,
    pub searching: Searching,
    pub debugging: Debugging,
    pub spots: Spots,
    navigation: Navigation,
    /// The AIs with work this tick.
    due: Vec<AiKey>,
    bodies: Bodies,
    touches: Touches,
    perceivers: SecondaryMap<AiKey, Perceiver>,
    pawns: Pawns,
    ruler: Ruler,
    lights: Lights,
    floors: Floors,
    tree: Option<Gd<SceneTree>>,
    tick: u64,
    shifts: shifting::Shifts,
    caster: Caster,
    census: Census,
}

thread_local! {
    /// Empty on every thread but the main one.
    static RUNTIME: RefCell<Option<Runtime>> = const { RefCell::new(None) };
}

/// Starts afresh, and lets go of all that the last runtime held.
pub fn start() {
    drop(RUNTIME.replace(Some(Runtime::default())));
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
        Ok(None) => Err(input::OFF_THREAD.into()),
        Err(_) => Err("APS is in the middle of its work; use call_deferred()".into()),
    })
}

impl Runtime {
    /// Starts ticking, the first time that a game has a use for it.
    fn join_main_loop(&mut self) {
        if self.tree.as_ref().is_some_and(Gd::is_instance_valid) {
            return;
        }
        let Some(tree) =
            Engine::singleton().get_main_loop().and_then(|main| main.try_cast::<SceneTree>().ok())
        else {
            return;
        };
        let tick = if is_editor() { tick::run_queries_only } else { tick::run };
        connect(&tree, "physics_frame", &Callable::from_fn("APS tick", move |_| tick()));
        let added = on_node("APS node added", |node| {
            presence::note_added(node.to_core());
            with(|runtime| runtime.node_added(node))
        });
        let removed = on_node("APS node removed", |node| {
            let outcome = with(|runtime| runtime.node_removed(node));
            presence::note_removed(node.to_core());
            outcome
        });
        connect(&tree, "node_added", &added);
        connect(&tree, "node_removed", &removed);
        if let Some(root) = tree.get_root() {
            let nodes = root.find_children_ex("*").type_("Node3D").owned(false).done();
            nodes.iter_shared().for_each(|node| self.node_added(&node));
        }
        self.tree = Some(tree);
        if !is_editor() {
            self.debugging.start();
        }
    }

    fn node_added(&mut self, node: &Gd<Node>) {
        if as_class::<Node3D>(node).is_none() {
            return;
        }
        node.get_parent().into_iter().for_each(|parent| self.ruler.forget_build(parent.to_core()));
        self.lights.note(node);
        self.bodies.note(node);
        self.spots.note(node);
        self.navigation.note(node);
        if as_class::<Skeleton3D>(node).is_some() {
            self.targets.skeleton_changed(node);
        }
    }

    fn node_removed(&mut self, node: &Gd<Node>) {
        self.read_parting_contacts(node);
        let id = node.to_core();
        self.pawns.forget(id);
        self.ruler.forget(id);
        self.floors.forget(id);
        self.lights.forget(id);
        self.bodies.forget(id);
        self.spots.forget(id);
        self.navigation.forget(id);
        if as_class::<Skeleton3D>(node).is_some() {
            self.targets.skeleton_changed(node);
        }
    }

    fn ground(&mut self, need: &Need) -> Option<Rc<dyn Ground>> {
        self.navigation.ground(need, &mut self.world.workers)
    }

    fn has_regions(&mut self, map: Rid) -> bool {
        self.navigation.has_regions(map, &mut self.world.workers)
    }

    /// The pawn that a node is part of, or else the node itself.
    fn whole_of(&mut self, node: &Gd<Node3D>) -> Gd<Node3D> {
        self.pawns.owner_of(node.to_core()).and_then(object).unwrap_or_else(|| node.clone())
    }

    /// Whoever threw, fired or carries a node, or else the node itself.
    pub fn answerable_for(&mut self, node: &Gd<Node3D>) -> Gd<Node3D> {
        self.whole_of(instigator_of(node).as_ref().unwrap_or(node))
    }

    pub fn emit_sound(&mut self, source: &Gd<Node3D>, kind: &SoundType) -> Checked<()> {
        let (position, actor) = (input::position_of("source", source)?, self.whole_of(source));
        let maker = Maker {
            actor: actor.to_core(),
            origin: input::position_of("source", &actor)?,
            space: space_of(source),
        };
        self.world.emit_sound(kind, position, Some(maker));
        Ok(())
    }
}

fn on_node(name: &'static str, handle: fn(&Gd<Node>) -> Checked<()>) -> Callable {
    Callable::from_sync_fn(name, move |arguments| {
        if let Some(node) = arguments.first().and_then(|node| node.try_to().ok()) {
            // A game that changes the tree from another thread gets the engine's own error.
            let _ = handle(&node);
        }
    })
}
