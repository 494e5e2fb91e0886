//! The one world behind all our nodes. It lives on the main thread.

mod acoustics;
mod cones;
mod coverage;
mod debugging;
mod deferred;
mod guards;
mod light;
mod perceivers;
mod queries;
pub mod saving;
mod scripts;
mod searches;
mod signals;
mod sleepers;
mod sound_types;
mod squads;
mod tick;
mod trails;
pub mod turns;
mod visibility;

use std::cell::RefCell;
use std::rc::Rc;

use acoustics::AcousticNodes;
use aps_core::base::{AiKey, Budget, Name, Pose, Worlds};
use aps_core::glam::Vec3;
use aps_core::nav::Ground;
use aps_core::senses::damage::Damage;
use aps_core::senses::hearing::SoundMaker;
use aps_core::world::World;
pub use cones::ConeNode;
use cones::ConeNodes;
use debugging::Debugging;
pub use debugging::{EDITOR_PLUGIN, has_editor_tools};
use godot::classes::Engine;
use godot::prelude::*;
use light::{LightRequest, LightRequests};
use perceivers::Perceivers;
pub use perceivers::{Configuration, PerceiverSettings, check_in_tree, mark_changed};
use queries::Queries;
pub use queries::{AREA_TIMEOUT, QueryResult, QuerySettings, Request};
use searches::SearchNodes;
pub use sleepers::wake as wake_sleepers;
use sound_types::SoundTypes;
pub use trails::TrailNode;
use trails::TrailNodes;

use crate::glue::convert::{ToCore, exists, object};
use crate::glue::dimension::Dimension;
use crate::glue::engine::{SettingsWatch, callable, connect, is_editor};
use crate::glue::input::Checked;
use crate::glue::origin::Origin;
use crate::glue::{input, presence};
use crate::level::Level;
use crate::level::navigation::{Map, Need};
use crate::level::nodes::SceneNode;
use crate::resources::APSProfile;

/// Origin shifts within this many ticks of each other form a series.
const SERIES_GAP: u64 = 4;

/// Sight pauses for only so many shifts of a series. A game that shifts on every frame would
/// otherwise blind every AI.
const PAUSES_IN_A_SERIES: u64 = 4;

/// Ticks to wait after an origin shift, since bodies reach their new positions only as physics
/// steps.
const SHIFT_TICKS: u64 = 2;

/// The core's world, and the nodes behind its AIs, targets, queries and searches.
#[derive(Default)]
pub struct Runtime {
    pub world: World,
    pub level: Level,
    pub perceivers: Perceivers,
    pub queries: Queries,
    pub searches: SearchNodes,
    guards: guards::GuardNodes,
    pub acoustics: AcousticNodes,
    pub trails: TrailNodes,
    pub cones: ConeNodes,
    pub recordings: coverage::Recordings,
    pub debugging: Debugging,
    pub turns: turns::Turns,
    /// The game has changed a squad. Listing the members after each of many changes would take too
    /// long, so that waits until a tick or a call needs them.
    pub has_edited_squads: bool,
    settings_watch: SettingsWatch,
    sound_types: SoundTypes,
    light: LightRequests,
    sightings: deferred::Deferred<visibility::Sighting>,
    tree: Option<Gd<SceneTree>>,
    tick: u64,
    /// The tick of the origin's last shift, and the tick from which rays can be trusted again.
    shifted_on: Option<u64>,
    settled_on: u64,
    shifts_in_series: u64,
}

thread_local! {
    /// Empty on every thread but the main one.
    static RUNTIME: RefCell<Option<Runtime>> = const { RefCell::new(None) };
}

/// Creates a new runtime, and drops all that the previous runtime held.
pub fn start() {
    drop(RUNTIME.replace(Some(Runtime::default())));
}

pub fn stop() {
    RUNTIME.take();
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
    /// Connects to the scene tree and starts ticking, the first time that a game uses APS.
    pub fn join_main_loop(&mut self) {
        if self.tree.as_ref().is_some_and(|tree| exists(tree.to_core())) {
            return;
        }
        let Some(tree) =
            Engine::singleton().get_main_loop().and_then(|main| main.try_cast::<SceneTree>().ok())
        else {
            return;
        };
        let tick = if is_editor() { tick::run_queries_only } else { tick::run };
        connect(&tree, "physics_frame", &Callable::from_fn("APS tick", move |_| tick()));
        // A meter must show on this frame what the game has changed since the tick.
        connect(&tree, "process_frame", &Callable::from_fn("APS wake", |_| drop(sleepers::wake())));
        connect(&tree, "process_frame", &Callable::from_fn("APS cones", |_| cones::glide()));
        let added = on_node("APS node added", |node| {
            presence::note_added(node.to_core());
            with(|runtime| runtime.level.node_added(node, &mut runtime.world))
        });
        let removed = on_node("APS node removed", |node| {
            let outcome = with(|runtime| runtime.node_removed(node));
            presence::note_removed(node.to_core());
            outcome
        });
        connect(&tree, "node_added", &added);
        connect(&tree, "node_removed", &removed);
        SettingsWatch::listen(&tree);
        self.level.join(&tree, &mut self.world);
        self.tree = Some(tree);
        if !is_editor() {
            self.debugging.start();
        }
    }

    pub fn emit_sound(&mut self, source: &SceneNode, sound_type: &Variant) -> Checked<()> {
        let kind = self.sound_types.read(sound_type)?;
        let (position, space) = source.place("source")?;
        let (actor, origin) = match self.level.pawn_above(source) {
            Some(pawn) => (pawn.id(), pawn.position("source")?),
            None => (source.id(), position),
        };
        let maker = SoundMaker { actor, origin, space };
        self.world.emit_sound(kind, position, maker);
        Ok(())
    }

    pub fn report_shot(
        &mut self,
        shooter: Option<SceneNode>,
        line: [Vec3; 2],
        dimension: Dimension,
    ) -> Checked<()> {
        let space = shooter.as_ref().filter(|it| it.is_present()).map(SceneNode::space);
        let shooter =
            shooter.filter(|it| !it.is_level()).map(|it| self.level.instigator_for(&it).id());
        let shooter = shooter.filter(|&it| !self.level.targets.is_switched_off(it));
        let (worlds, locate) =
            (Worlds::of(space, dimension.is_flat()), |keys: &[AiKey]| self.perceivers.locate(keys));
        self.world.report_shot(shooter, line, worlds, &locate).map_err(input::refused)
    }

    /// `at` is where the hit landed, if that is not the AI's own position.
    pub fn hurt(
        &mut self,
        key: AiKey,
        instigator: Option<SceneNode>,
        amount: f32,
        damage_type: Name,
        at: Option<Vec3>,
    ) -> Checked<()> {
        let attacker =
            instigator.filter(|node| !node.is_level()).map(|node| self.level.instigator_for(&node));
        let damage = Damage {
            instigator: attacker.as_ref().map(SceneNode::id),
            instigator_position: attacker
                .filter(|node| !self.level.targets.is_switched_off(node.id()))
                .and_then(|node| node.position("").ok()),
            amount,
            damage_type,
            hit_location: at.or_else(|| self.perceivers.actor_position(key)).unwrap_or_default(),
        };
        self.world.report_damage(key, damage).map_err(input::refused)
    }

    /// Applies an `APSPerception`'s settings, with its `actor` and its `eye_socket`.
    pub fn configure_perceiver(&mut self, key: AiKey, settings: Configuration) {
        let moment = self.moment();
        self.perceivers.configure(key, settings, &mut self.world, &mut self.level, moment);
    }

    /// Where an AI's eyes are now.
    pub fn view_point(&mut self, key: AiKey) -> Checked<Pose> {
        self.perceivers.view_point(key, &mut self.world, &mut self.level)
    }

    /// Where an AI's eyes are now, unless the AI is out of play.
    fn eyes_in_play(&mut self, key: AiKey) -> Option<Pose> {
        self.world.ai(key).filter(|ai| ai.is_in_play())?;
        self.view_point(key).ok()
    }

    /// The light at a point, as a profile's vision measures it.
    pub fn light_level_at(
        &mut self,
        point: (Vec3, Worlds),
        profile: Option<Gd<APSProfile>>,
    ) -> Checked<f32> {
        let request = LightRequest::new(point, profile)?;
        self.join_main_loop();
        self.world.atmosphere.set_volumes(self.level.volumes.read());
        Ok(self.light.answer(request, &mut self.world, &mut self.level, self.tree.as_ref()))
    }

    /// Applies a floating origin shift. Running queries notice the shift, and restart.
    pub fn shift_origin(&mut self, worlds: Worlds, offset: Vec3) {
        // The editor does not count ticks, so `is_settling` would never end.
        if offset == Vec3::ZERO || is_editor() {
            return;
        }
        self.level.caster.lag.note_shift();
        Origin::shift(worlds, offset);
        self.world.shift(worlds, offset);
        self.level.shift(worlds, offset);
        self.queries.shift_results(worlds, offset);
        (self.light, self.sightings) = Default::default();
        self.cones.shift(worlds, offset);
        self.recordings.shift(worlds, offset);
        let last = self.shifted_on.replace(self.tick);
        let is_first = last.is_none_or(|last| self.tick > last + SERIES_GAP);
        self.shifts_in_series = if is_first { 1 } else { self.shifts_in_series + 1 };
        // In the middle of a tick, not even static bodies move at once.
        if self.shifts_in_series <= PAUSES_IN_A_SERIES || self.turns.is_stepping {
            self.settled_on = self.tick + SHIFT_TICKS;
            self.world.settle();
        }
    }

    /// Queues a query, and returns its id.
    pub fn submit(&mut self, request: Request) -> i64 {
        self.join_main_loop();
        self.queries.submit(request)
    }

    /// Whether rays may still meet walls and doors where they were before a shift of the origin.
    fn is_settling(&self) -> bool {
        self.tick < self.settled_on
    }

    /// This tick's budget for work that casts rays, from the game's setting for it.
    fn budget_of(&self, setting: u32) -> Budget {
        if self.is_settling() {
            Budget::of(0)
        } else {
            Budget::of_setting(self.world.rays.cap(setting))
        }
    }

    /// Updates the AIs whose nodes or profiles have changed.
    fn update_changed(&mut self) {
        let moment = self.moment();
        self.perceivers.update_changed(&mut self.world, &mut self.level, &self.debugging, moment);
    }

    fn ground(&mut self, need: &Need) -> Option<Rc<dyn Ground>> {
        self.level.ground(need, &mut self.world.workers)
    }

    fn has_regions(&mut self, map: Map) -> bool {
        self.level.has_ground(map, &mut self.world.workers)
    }

    fn node_removed(&mut self, node: &Gd<Node>) {
        let collisions = self.level.contacts.last_collisions_of(node);
        if !collisions.is_empty() {
            self.update_changed();
        }
        for collision in collisions {
            for (key, contact) in
                self.perceivers.sensors().felt_by_other(&collision, &mut self.level)
            {
                self.world.add_contact(key, contact);
            }
        }
        self.trails.note_removed(node.to_core());
        self.level.node_removed(node);
    }
}

fn on_node(name: &'static str, handle: fn(&Gd<Node>) -> Checked<()>) -> Callable {
    callable(name, move |arguments| {
        if let Some(node) = arguments.first().and_then(|node| input::id_in(node)).and_then(object) {
            // A game that changes the tree from another thread gets the engine's own error.
            let _ = handle(&node);
        }
    })
}
