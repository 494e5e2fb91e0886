//! Listens to an actor's own damage signal. Even an AI with no damage sense listens to the default
//! signal, for `ai_damaged`.

use std::sync::Arc;

use aps_core::ai::Profile;
use aps_core::base::{AiKey, Name};
use aps_core::senses::damage::DamageSettings;
use godot::prelude::*;

use crate::glue::class::Kind;
use crate::glue::convert::ToEngine;
use crate::glue::engine::{callable, connect};
use crate::glue::input;
use crate::glue::input::{Checked, ErrorOnce, or_report_error};
use crate::glue::numbers::Amount;
use crate::glue::presence::is_detached;
use crate::level::nodes::{SceneNode, lineage};
use crate::runtime::{Runtime, with};

const SCRIPT_CHANGED: &str = "script_changed";

#[derive(Default)]
pub(super) struct DamageListener {
    wire: Option<Wire>,
    /// While the actor lacks the signal, this waits for a script that has it.
    script_wire: Option<Wire>,
    /// The signal's name, with its `StringName` cached, since that is slow to make.
    name: Option<(Name, StringName)>,
    bad_signal: ErrorOnce,
    /// Whether `check` has run since the last `rewire`.
    is_checked: bool,
}

impl DamageListener {
    /// Reconnects if the actor or the profile's signal has changed.
    pub fn rewire(&mut self, key: AiKey, actor: &SceneNode, profile: &Profile) {
        self.is_checked = false;
        let signal = signal_of(profile);
        self.wire.take_if(|wire| wire.signal != signal || wire.actor.id() != actor.id());
        let name = match &mut self.name {
            Some(name) if name.0 == signal => name,
            stale => stale.insert((signal.clone(), signal.to_engine())),
        };
        self.script_wire.take_if(|wire| wire.actor.id() != actor.id());
        if self.wire.is_some() || signal.is_empty() || is_detached(actor.id()) {
            return;
        }
        if actor.has_signal(&name.1) {
            let call = format!("APSDamageSense, on the signal \"{signal}\"");
            let hurt = move |arguments: &[&Variant]| {
                or_report_error(&call, || with(|runtime| hurt_by_signal(runtime, key, arguments))?)
            };
            (self.wire, self.script_wire) = (Some(Wire::connect(actor, signal, hurt)), None);
        } else if self.script_wire.is_none() && actor.is_alive() {
            // Off the main thread this fails, and a later check finds the signal.
            let rewire = move |_: &[&Variant]| _ = with(|it| it.perceivers.rewire(key, &it.world));
            self.script_wire = Some(Wire::connect(actor, SCRIPT_CHANGED.into(), rewire));
        }
    }

    /// Whether `check` has work to do. Nothing announces a signal from `add_user_signal`.
    pub fn needs_check(&self, actor: &SceneNode) -> bool {
        let has_gained = || self.name.as_ref().is_some_and(|name| actor.has_user_signal(&name.1));
        self.wire.is_none() && (!self.is_checked || has_gained())
    }

    /// Connects a signal that the actor has gained, and reports a missing signal that the game chose.
    pub fn check(&mut self, key: AiKey, actor: &SceneNode, profile: &Profile) {
        self.rewire(key, actor, profile);
        self.is_checked = true;
        let signal = signal_of(profile);
        let is_optional = signal.is_empty() || signal == DamageSettings::default().damage_signal;
        let found = (is_optional || self.wire.is_some())
            .then_some(())
            .ok_or_else(|| format!("the actor has no signal \"{signal}\"; check its spelling"));
        self.bad_signal.check(|| "APSDamageSense.damage_signal".into(), found);
    }
}

fn signal_of(profile: &Profile) -> Name {
    let chosen = profile.senses.damage.as_ref().map(|damage| damage.damage_signal.clone());
    chosen.unwrap_or_else(|| DamageSettings::default().damage_signal)
}

/// A connection, which ends when this is dropped.
struct Wire {
    actor: SceneNode,
    signal: Name,
    callable: Callable,
    /// The callable does nothing once this is dropped, in case the callable cannot be disconnected.
    _lease: Arc<()>,
}

impl Wire {
    fn connect(
        actor: &SceneNode,
        signal: Name,
        handle: impl Fn(&[&Variant]) + Send + Sync + 'static,
    ) -> Self {
        let lease = Arc::new(());
        let holder = Arc::downgrade(&lease);
        let callable = callable("APS damage", move |arguments| {
            if holder.strong_count() > 0 {
                handle(arguments)
            }
        });
        connect(&actor.to_node(), signal.as_str(), &callable);
        Self { actor: actor.clone(), signal, callable, _lease: lease }
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let signal = self.signal.as_str();
        if !is_detached(self.actor.id())
            && self.actor.is_alive()
            && self.actor.has_signal(&signal.into())
            && self.actor.is_connected(signal, &self.callable)
        {
            self.actor.to_node().disconnect(signal, &self.callable);
        }
    }
}

fn hurt_by_signal(runtime: &mut Runtime, key: AiKey, arguments: &[&Variant]) -> Checked<()> {
    let amount = arguments.iter().find_map(|argument| input::number("", argument).ok());
    let amount = amount.ok_or("it needs a number for the amount; or else set damage_signal".into());
    let has_own_sense =
        runtime.perceivers.get(key).is_some_and(|it| it.settings().profile.is_some())
            && runtime.world.ai(key).is_some_and(|ai| ai.profile().senses.damage.is_some());
    let amount = match amount.and_then(|amount| Amount(amount).accept("the amount")) {
        // Unless the game chose a damage sense, the signal may not be meant for APS.
        Err(_) if !has_own_sense => return Ok(()),
        amount => amount?,
    };
    let node = arguments.iter().find_map(|argument| argument.try_to::<Gd<Node>>().ok());
    let instigator = node.and_then(|node| lineage(node).find_map(|node| SceneNode::of(&node)));
    runtime.hurt(key, instigator, amount, Name::default(), None)
}
