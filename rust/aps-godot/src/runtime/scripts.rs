//! The parts of a tick that run a game's scripts. No borrow is held while one runs.

use aps_core::{Question, Stance};
use godot::prelude::*;

use super::with;
use crate::api::{APSCustomSense, enums};
use crate::glue::class::Kind;
use crate::glue::convert::ToCore;
use crate::glue::direct::has_method;
use crate::glue::input::{self, Checked};
use crate::glue::names::interned;
use crate::level::{is_present, present};

pub(super) fn ask_stances() -> Checked<()> {
    let method = interned("get_aps_stance");
    let actors: Vec<_> = with(|runtime| {
        runtime
            .targets
            .with_automatic_stance()
            .filter(|actor| is_present(actor) && has_method(actor, &method))
            .cloned()
            .collect()
    })?;
    for mut actor in actors.into_iter().filter(is_present) {
        let stance = call(&mut actor, &method).and_then(|result| stance_from(&result));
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

pub(super) fn ask_health() -> Checked<()> {
    for (key, mut actor) in with(|runtime| runtime.due_with_health())? {
        if is_present(&actor) {
            let health = health_of(&mut actor);
            with(|runtime| runtime.set_asked_health(key, health))?;
        }
    }
    Ok(())
}

fn health_of(actor: &mut Gd<Node3D>) -> Checked<f32> {
    let method = interned("get_aps_health");
    let health = if actor.has_method(&method) {
        input::number("the result", &call(actor, &method)?)?
    } else {
        // A getter is a script too, and `health` may well be a component and not a number.
        let read = |name: &'static str| {
            actor
                .is_instance_valid()
                .then(|| input::number(name, &actor.get(&interned(name))).ok())
                .flatten()
        };
        match read("health").and_then(|health| Some((health, read("max_health")?))) {
            Some((health, max_health)) if max_health > 0.0 => health / max_health,
            _ => 1.0,
        }
    };
    if health.is_nan() {
        Err("health must be a number from 0 to 1, not NaN".into())
    } else {
        Ok(health as f32)
    }
}

pub(super) fn ask_custom_senses(questions: Vec<Question>) -> Checked<()> {
    for question in questions {
        let Some((sense, perception)) = with(|runtime| runtime.custom_sense(&question))? else {
            continue;
        };
        if let Some(target) = present::<Node3D>(question.target) {
            let strength = APSCustomSense::ask(sense, &perception, &target);
            with(|runtime| runtime.world.answer(question, strength))?;
        }
    }
    Ok(())
}

fn call(actor: &mut Gd<Node3D>, method: &StringName) -> Checked<Variant> {
    actor.try_call(method, &[]).map_err(|_| "it must take no arguments".into())
}
