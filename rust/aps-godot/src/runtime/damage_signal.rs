//! Listens to an actor's own damage signal. Even an AI with no damage sense listens to the usual one,
//! for `ai_damaged`.

use std::sync::Arc;

use aps_core::{AiKey, DamageSettings, Name, Profile};
use godot::prelude::*;

use super::{Runtime, with};
use crate::glue::class::Kind;
use crate::glue::convert::{ToCore, ToEngine, as_class};
use crate::glue::direct::has_signal;
use crate::glue::input::{self, Checked, Complaint, answer};
use crate::glue::numbers::Amount;
use crate::glue::presence::is_detached;
use crate::level::actors::lineage;

/// An actor that gains its damage signal in play is wired to it within about this many ticks.
const CHECK_TICKS: u64 = 30;

#[derive(Default)]
pub(super) struct DamageListener {
    next_check: u64,
    wire: Option<Wire>,
    /// The signal, in the engine's form too, which is slow to make.
    name: Option<(Name, StringName)>,
    bad_signal: Complaint,
}

impl DamageListener {
    /// Brings the wire in line with the actor and the profile.
    pub fn rewire(&mut self, key: AiKey, actor: &Gd<Node3D>, profile: &Profile) {
        let signal = signal_of(profile);
        self.wire.take_if(|wire| wire.signal != signal || wire.actor.to_core() != actor.to_core());
        let name = match &mut self.name {
            Some(name) if name.0 == signal => name,
            stale => stale.insert((signal.clone(), signal.to_engine())),
        };
        if self.wire.is_none() && !is_detached(actor.to_core()) && has_signal(actor, &name.1) {
            self.wire = Some(Wire::connect(key, actor, signal));
        }
    }

    pub fn check_soon(&mut self) {
        self.next_check = 0;
    }

    /// Now and then tries again, and says if a signal that the game chose is missing.
    pub fn check(&mut self, key: AiKey, actor: &Gd<Node3D>, profile: &Profile, tick: u64) {
        if tick < self.next_check {
            return;
        }
        self.rewire(key, actor, profile);
        self.next_check = tick + CHECK_TICKS;
        let signal = signal_of(profile);
        let is_optional = signal.is_empty() || signal == DamageSettings::default().damage_signal;
        let found = (is_optional || self.wire.is_some())
            .then_some(())
            .ok_or_else(|| format!("the actor has no signal \"{signal}\"; check its spelling"));
        self.bad_signal.check(|| "APSDamageSense.damage_signal".into(), found);
    }
}

fn signal_of(profile: &Profile) -> Name {
    let chosen = profile.damage.as_ref().map(|damage| damage.damage_signal.clone());
    chosen.unwrap_or_else(|| DamageSettings::default().damage_signal)
}

/// A connection, which ends when this is dropped.
struct Wire {
    actor: Gd<Node3D>,
    signal: Name,
    callable: Callable,
    /// The callable does nothing once this is dropped, in case it cannot be disconnected.
    _lease: Arc<()>,
}

impl Wire {
    fn connect(key: AiKey, actor: &Gd<Node3D>, signal: Name) -> Self {
        let call = format!("APSDamageSense, on the signal \"{signal}\"");
        let lease = Arc::new(());
        let holder = Arc::downgrade(&lease);
        let callable = Callable::from_sync_fn("APS damage", move |arguments| {
            if holder.strong_count() > 0 {
                answer(&call, || with(|runtime| runtime.hurt_by_signal(key, arguments))?)
            }
        });
        actor.clone().connect(signal.as_str(), &callable);
        Self { actor: actor.clone(), signal, callable, _lease: lease }
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let signal = self.signal.as_str();
        if !is_detached(self.actor.to_core())
            && self.actor.is_instance_valid()
            && self.actor.has_signal(signal)
            && self.actor.is_connected(signal, &self.callable)
        {
            self.actor.disconnect(signal, &self.callable);
        }
    }
}

impl Runtime {
    fn hurt_by_signal(&mut self, key: AiKey, arguments: &[&Variant]) -> Checked<()> {
        let amount = arguments.iter().find_map(|argument| input::number("", argument).ok());
        let amount =
            amount.ok_or("it needs a number for the amount; or else set damage_signal".into());
        let amount = match amount.and_then(|amount| Amount(amount).accept("the amount")) {
            // Without the sense, nobody asked for this signal to mean anything.
            Err(_) if self.world.ai(key).is_none_or(|ai| ai.profile().damage.is_none()) => {
                return Ok(());
            }
            amount => amount?,
        };
        let node = arguments.iter().find_map(|argument| argument.try_to::<Gd<Node>>().ok());
        let instigator =
            node.and_then(|node| lineage(node).find_map(|node| as_class::<Node3D>(&node)));
        self.hurt(key, instigator, amount, Name::default(), None)
    }
}
