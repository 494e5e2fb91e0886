//! The one driver that runs every AI, at the start of each physics tick.
//!
//! Scripts and signal handlers can call back into APS or free any node, so they run only between
//! borrows of the runtime, and each later phase checks again that its nodes are alive.

use std::time::{Duration, Instant};

use aps_core::{Event, Question};
use godot::classes::Engine;
use godot::prelude::*;

use super::debugging::{self, Load};
use super::{Runtime, queries, scripts, searches, with};
use crate::api::{self, APSPainType};
use crate::glue::convert::exists;
use crate::glue::direct::has_connections;
use crate::glue::input::{Checked, answer};
use crate::glue::names::interned;
use crate::glue::presence::end_vouching;
use crate::level::is_present;
use crate::level::probe::Probe;

pub(super) fn run() {
    answer("APS", || {
        let began = Instant::now();
        end_vouching();
        add_probe()?;
        let before = with(|runtime| (runtime.caster.casts, runtime.caster.time))?;
        let (seconds, played) = with(Runtime::read)?;
        scripts::ask_stances()?;
        scripts::ask_health()?;
        scripts::ask_custom_senses(with(Runtime::sense)?)?;
        with(|runtime| runtime.world.resolve())?;
        emit()?;
        searches::run(seconds)?;
        queries::run(seconds)?;
        with(|runtime| runtime.record_load(began, before))?;
        debugging::draw(played)
    });
}

/// The editor's tick, in which no AI runs.
pub(super) fn run_queries_only() {
    answer("APS", || {
        let seconds = 1.0 / Engine::singleton().get_physics_ticks_per_second() as f32;
        end_vouching();
        with(|runtime| {
            runtime.read_volumes();
            runtime.age_claims(seconds);
            runtime.navigation.tick(&mut runtime.world.workers);
            runtime.spots.tick();
        })?;
        queries::run(seconds)
    });
}

fn add_probe() -> Checked<()> {
    let lacking = with(|runtime| runtime.tree.clone().filter(|_| !runtime.caster.has_probe()))?;
    let Some(probe) = lacking.and_then(|tree| Probe::add_to(&tree)) else { return Ok(()) };
    with(|runtime| runtime.caster.probe = Some(probe))
}

fn emit() -> Checked<()> {
    while let Some((mut node, event, pain)) = with(Runtime::next_signal)? {
        api::emit(&mut node, event, pain);
    }
    Ok(())
}

impl Runtime {
    /// Returns the length of the tick, and how much of that was not paused.
    fn read(&mut self) -> (f32, f32) {
        let Some(tree) = self.tree.clone() else { return (0.0, 0.0) };
        // Already scaled by Engine.time_scale.
        let seconds = tree.get_root().map_or(0.0, |root| root.get_physics_process_delta_time());
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        self.tick += 1;
        self.floors.begin_tick(seconds);
        self.read_volumes();
        self.read_targets(&tree, seconds as f32);
        self.take_census();
        if self.world.has_noises() {
            self.place_listeners();
        }
        let played = if tree.is_paused() { 0.0 } else { seconds as f32 };
        self.read_contacts(played);
        self.age_claims(played);
        self.navigation.tick(&mut self.world.workers);
        self.spots.tick();
        self.due = self.world.begin_tick(seconds).to_vec();
        self.refresh_the_due();
        self.aim_eyes();
        (seconds as f32, played)
    }

    fn record_load(&mut self, began: Instant, (casts, ray_time): (u64, Duration)) {
        let load = Load {
            seconds: began.elapsed().as_secs_f64(),
            rays: self.caster.casts - casts,
            ray_seconds: (self.caster.time - ray_time).as_secs_f64(),
            ais_updated: self.due.len(),
            queries_waiting: self.queries.waiting(),
        };
        if let Some(monitors) = &mut self.debugging.monitors {
            monitors.record(load);
        }
    }

    fn sense(&mut self) -> Vec<Question> {
        self.probe_light();
        let (world, mut stage) = self.stage(true);
        world.sense(&mut stage)
    }

    /// The next event that has a listener and can be emitted now, with its node and its pain.
    fn next_signal(&mut self) -> Option<(Gd<Node3D>, Event, Option<Gd<APSPainType>>)> {
        loop {
            let (key, event) = self.world.next_event()?;
            let Some(perceiver) = self.perceivers.get(key) else { continue };
            if !(perceiver.settings.is_enabled && is_present(&perceiver.node)) {
                self.world.postpone(key, event);
                continue;
            }
            if matches!(event, Event::Lost { target, .. } if !exists(target)) {
                self.world.ai_mut(key).into_iter().for_each(|ai| ai.prune(exists));
            }
            self.world.mark(key, &event);
            if !has_connections(&perceiver.node, &interned(event.name())) {
                continue;
            }
            let pain = if let Event::PainReported { pain, .. } = &event {
                perceiver.pains.get(pain).cloned().or_else(|| APSPainType::already_loaded(pain))
            } else {
                None
            };
            return Some((perceiver.node.clone(), event, pain));
        }
    }
}
