//! The one driver that runs every AI, at the start of each physics tick.
//!
//! Scripts and signal handlers can call back into APS or free any node, so they run only between
//! borrows of the runtime, and each later phase checks again that its nodes are alive.

use std::time::{Duration, Instant};

use aps_core::base::AiKey;
use aps_core::senses::custom::Question;
use godot::classes::Engine;
use godot::prelude::*;

use super::debugging::{self, Load};
use super::{
    Runtime, cones, coverage, guards, queries, scripts, searches, signals, sleepers, squads, with,
};
use crate::glue::convert::exists;
use crate::glue::input::{Checked, or_report_error};
use crate::glue::pixels;
use crate::glue::presence::end_vouching;
use crate::level::Probe;
use crate::level::nodes::SceneNode;

pub(super) fn run() {
    or_report_error("APS", || {
        let began = Instant::now();
        end_vouching();
        add_probe()?;
        let before = with(|runtime| (runtime.level.caster.casts, runtime.level.caster.time))?;
        let (seconds, is_paused, is_manual) = with(Runtime::begin_frame)?;
        if is_manual {
            with(Runtime::read_level)?;
            scripts::ask_facings()?;
            with(Runtime::answer_waiting)?;
        } else {
            step(seconds)?;
        }
        let seconds = seconds as f32;
        queries::run(seconds)?;
        sleepers::wake()?;
        cones::run(seconds)?;
        with(|runtime| runtime.record_load(began, before))?;
        debugging::draw(if is_paused { 0.0 } else { seconds })
    });
}

/// Lets `seconds` of game time pass.
pub(super) fn step(seconds: f64) -> Checked<()> {
    with(|runtime| {
        runtime.turns.is_stepping = true;
        runtime.read_level();
    })?;
    let outcome = (|| {
        scripts::ask_facings()?;
        with(|runtime| runtime.read(seconds))?;
        scripts::ask_stances()?;
        scripts::ask_health()?;
        scripts::ask_custom_senses(with(Runtime::sense)?)?;
        with(|runtime| runtime.world.resolve())?;
        signals::emit_all()?;
        squads::emit_all()?;
        with(|runtime| runtime.world.end_tick(exists))?;
        coverage::run(seconds)?;
        searches::run(seconds as f32)?;
        guards::run(seconds as f32)
    })();
    with(|runtime| runtime.turns.is_stepping = false).and(outcome)
}

/// The editor's tick, in which no AI runs.
pub(super) fn run_queries_only() {
    or_report_error("APS", || {
        let seconds = 1.0 / Engine::singleton().get_physics_ticks_per_second() as f32;
        end_vouching();
        with(|runtime| {
            runtime.world.atmosphere.set_volumes(runtime.level.volumes.read());
            runtime.level.read_scenery(None, &mut runtime.world);
            runtime.age_claims(seconds);
            runtime.level.update_indexes(&mut runtime.world.workers);
        })?;
        queries::run(seconds)
    });
}

fn add_probe() -> Checked<()> {
    let lacking =
        with(|runtime| runtime.tree.clone().filter(|_| !runtime.level.caster.solid.has_probe()))?;
    let Some(probe) = lacking.and_then(|tree| Probe::add_to(&tree)) else { return Ok(()) };
    with(|runtime| runtime.level.caster.solid.probe = Some(probe))
}

impl Runtime {
    /// Returns the length of the tick, whether the game is paused, and whether the game moves time by itself.
    fn begin_frame(&mut self) -> (f64, bool, bool) {
        if self.shifted_on == Some(self.tick) {
            self.read_hiding_spots();
        }
        self.tick += 1;
        if self.settings_watch.has_changed() {
            pixels::follow_settings();
        }
        let root = self.tree.as_ref().and_then(|tree| tree.get_root());
        // Already scaled by Engine.time_scale.
        let seconds = root.map_or(0.0, |root| root.get_physics_process_delta_time());
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        (seconds, self.tree.as_ref().is_some_and(|tree| tree.is_paused()), self.turns.is_manual)
    }

    /// Reads what queries and cones need too.
    fn read_level(&mut self) {
        self.update_changed();
        let Self { world, level, tree, .. } = self;
        world.expire_lamps();
        world.atmosphere.set_volumes(level.volumes.read());
        level.read_scenery(tree.as_ref().and_then(|it| it.get_current_scene()), world);
        level.update_indexes(&mut world.workers);
    }

    fn read(&mut self, seconds: f64) {
        let Some(tree) = self.tree.clone() else { return };
        let moment = self.moment();
        let Self { world, level, perceivers, .. } = self;
        level.read_targets(&tree, seconds, world);
        world.vacate_unless(|actor| SceneNode::present(actor).is_some());
        // A getter of `facing_property` may have freed or changed an AI.
        perceivers.update_changed(world, level, &self.debugging, moment);
        let played = if tree.is_paused() { 0.0 } else { seconds as f32 };
        if played > 0.0 {
            world.update_contacts(played, perceivers.sensors().read(played, level));
        }
        self.trails.tick(played, world, level);
        squads::read(world, tree.is_paused());
        self.age_claims(played);
        let maps = self.read_acoustics();
        self.perceivers.begin_tick(seconds, &mut self.world, &mut self.level, moment);
        self.carry_sounds(&maps);
    }

    /// A spot that reported its new position before the origin's shift has been moved twice.
    fn read_hiding_spots(&mut self) {
        for id in self.world.hiding_spots() {
            self.world
                .set_hiding_spot(id, SceneNode::present(id).and_then(|it| it.as_hiding_spot()));
        }
    }

    fn record_load(&mut self, began: Instant, (casts, ray_time): (u64, Duration)) {
        let load = Load {
            seconds: began.elapsed().as_secs_f64(),
            rays: self.level.caster.casts - casts,
            ray_seconds: (self.level.caster.time - ray_time).as_secs_f64(),
            ais_updated: self.world.updated_count(),
            queries_waiting: self.queries.waiting(),
        };
        if let Some(monitors) = &mut self.debugging.monitors {
            monitors.record(load);
        }
    }

    fn answer_waiting(&mut self) {
        self.light.answer_waiting(self.tick, &mut self.world, &mut self.level, self.tree.as_ref());
        self.answer_sightings();
    }

    fn sense(&mut self) -> Vec<(AiKey, Question)> {
        self.answer_waiting();
        self.world.sense(&mut self.level.view(true))
    }

    fn age_claims(&mut self, seconds: f32) {
        self.world.claims.age(seconds, |holder| {
            let holder = SceneNode::present(holder)?;
            holder.position("").ok().filter(|_| !self.level.targets.is_switched_off(holder.id()))
        });
    }
}
