//! The parts of a tick that run a game's scripts. The runtime is not borrowed while a script runs.

use aps_core::base::AiKey;
use aps_core::model::Stance;
use aps_core::senses::custom::Question;
use godot::prelude::*;

use super::with;
use crate::glue::class::Kind;
use crate::glue::engine::interned;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::presence::present;
use crate::level::nodes::SceneNode;
use crate::resources::{APSCustomSense, enums};

pub(super) fn ask_stances() -> Checked<()> {
    let method = interned("get_aps_stance");
    let actors: Vec<_> =
        with(|runtime| runtime.level.targets.with_stance_method(&method).collect())?;
    for actor in actors.into_iter().filter(SceneNode::is_present) {
        let stance = call(&mut actor.to_node(), &method).and_then(|result| stance_from(&result));
        with(|runtime| runtime.level.targets.set_stance(actor.id(), stance, &mut runtime.world))?;
    }
    Ok(())
}

fn stance_from(result: &Variant) -> Checked<Option<Stance>> {
    let wrong_type = |_| {
        format!("it must return one of the APS.STANCE_* constants, not {}", input::describe(result))
    };
    enums::Stance(result.try_to().map_err(wrong_type)?).accept("the result")
}

/// A property's getter is a script.
pub(super) fn ask_facings() -> Checked<()> {
    for (key, actor, property) in with(|runtime| runtime.perceivers.needing_facing())? {
        if actor.is_present() {
            let value = actor.get(&property);
            with(|runtime| runtime.perceivers.set_facing(key, &value))?;
        }
    }
    Ok(())
}

pub(super) fn ask_health() -> Checked<()> {
    for (key, actor) in with(|runtime| runtime.perceivers.take_needing_health())? {
        if actor.is_present() {
            let health = health_of(&mut actor.to_node());
            with(|runtime| runtime.perceivers.set_health(key, health, &mut runtime.world))?;
        }
    }
    Ok(())
}

fn health_of(actor: &mut Gd<Node>) -> Checked<f32> {
    let method = interned("get_aps_health");
    let health = if actor.has_method(&method) {
        input::number("the result", &call(actor, &method)?)?
    } else {
        // A getter is a script, so it may free the actor. `health` may be a node, not a number.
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

pub(super) fn ask_custom_senses(questions: Vec<(AiKey, Question)>) -> Checked<()> {
    for (key, question) in questions {
        let asker = with(|runtime| {
            let perceiver = runtime.perceivers.get(key).filter(|it| it.node().is_present())?;
            let sense =
                perceiver.settings().profile.as_ref()?.bind().custom_sense(question.sense)?;
            Some((sense, perceiver.node().clone()))
        })?;
        if let (Some((sense, perception)), Some(target)) = (asker, present(question.target)) {
            let strength =
                APSCustomSense::ask(sense, &perception.to_node(), &target, perception.dimension());
            with(|runtime| runtime.world.answer(key, question, strength))?;
        }
    }
    Ok(())
}

fn call(actor: &mut Gd<Node>, method: &StringName) -> Checked<Variant> {
    actor.try_call(method, &[]).map_err(|_| "it must take no arguments".into())
}
