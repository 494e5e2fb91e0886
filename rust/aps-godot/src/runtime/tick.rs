//! The one driver that runs every AI, at the start of each physics tick.
//!
//! Scripts and signal handlers can call back into APS or free any node, so they run only between
//! borrows of the runtime, and each later phase checks again that its nodes are alive.

use aps_core::Stance;
use godot::prelude::*;

use super::stage::Stage;
use super::{Runtime, with};
use crate::api::{self, enums};
use crate::glue::class::Kind;
use crate::glue::convert::{ToCore, object};
use crate::glue::input::{self, Checked, answer};
use crate::level::is_present;

pub(super) fn run() {
    answer("APS", || {
        with(Runtime::read)?;
        ask_stances()?;
        with(Runtime::sense)?;
        with(|runtime| runtime.world.resolve())?;
        emit()
    });
}

impl Runtime {
    fn read(&mut self) {
        let Some(tree) = self.tree.clone() else { return };
        // Already scaled by Engine.time_scale.
        let seconds = tree.get_root().map_or(0.0, |root| root.get_physics_process_delta_time());
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        self.tick += 1;
        self.read_targets(&tree, seconds as f32);
        self.read_perceivers(seconds);

        let is_gone = |&actor: &_| {
            self.targets.is_switched_off(actor)
                || !object::<Node>(actor).is_some_and(|node| node.is_inside_tree())
        };
        let gone: Vec<_> = self.world.strangers().filter(is_gone).collect();
        gone.into_iter().for_each(|actor| self.world.remove_actor(actor));
    }

    fn sense(&mut self) {
        self.world.sense(&mut Stage {
            targets: &mut self.targets,
            pawns: &mut self.pawns,
            ruler: &mut self.ruler,
            lights: &self.lights,
            caster: Default::default(),
            bodies: Default::default(),
        });
    }
}

fn ask_stances() -> Checked<()> {
    let method = StringName::from("get_aps_stance");
    let actors: Vec<_> = with(|runtime| {
        runtime
            .targets
            .with_automatic_stance()
            .filter(|actor| actor.has_method(&method))
            .cloned()
            .collect()
    })?;
    for mut actor in actors.into_iter().filter(is_present) {
        let stance = match actor.try_call(&method, &[]) {
            Ok(result) => stance_from(&result),
            Err(_) => Err("it must take no arguments".into()),
        };
        with(|runtime| runtime.set_asked_stance(actor.to_core(), stance))?;
    }
    Ok(())
}

fn stance_from(result: &Variant) -> Checked<Option<Stance>> {
    let wrong_type = |_| {
        format!("it must return one of the APS.STANCE_* constants, not {}", input::describe(result))
    };
    enums::Stance(result.try_to().map_err(wrong_type)?).accept("the result")
}

fn emit() -> Checked<()> {
    let next = |runtime: &mut Runtime| {
        let (key, event) = runtime.world.next_event()?;
        Some((runtime.perceivers.get(key).map(|perceiver| perceiver.node.clone()), event))
    };
    while let Some((node, event)) = with(next)? {
        if let Some(mut node) = node.filter(is_present) {
            api::emit(&mut node, event);
        }
    }
    Ok(())
}
