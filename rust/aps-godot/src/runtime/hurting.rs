//! Damage and pain: takes the game's reports, and listens to the actor's own damage signal.

use aps_core::glam::Vec3;
use aps_core::{AiKey, Damage, DamageSettings, Name, Profile};
use godot::prelude::*;

use super::{Runtime, with};
use crate::api::APSPainType;
use crate::glue::class::Kind;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::input::{self, Checked, answer};
use crate::glue::numbers::Amount;
use crate::level::actors::{is_level, lineage};

/// A connection to an actor's damage signal, which ends when this is dropped.
pub(super) struct DamageWire {
    actor: Gd<Node3D>,
    signal: Name,
    callable: Callable,
}

impl DamageWire {
    /// Brings the wire in line with the actor and the profile. Even with no damage sense it listens
    /// to the usual signal, for `ai_damaged`.
    pub fn update(wire: &mut Option<Self>, key: AiKey, actor: &Gd<Node3D>, profile: &Profile) {
        let signal = profile.damage.as_ref().map_or_else(
            || DamageSettings::default().damage_signal,
            |damage| damage.damage_signal.clone(),
        );
        wire.take_if(|wire| wire.signal != signal || wire.actor.to_core() != actor.to_core());
        if wire.is_some() || !actor.is_instance_valid() || !actor.has_signal(signal.as_str()) {
            return;
        }
        let call = format!("APSDamageSense, on the signal \"{signal}\"");
        let callable = Callable::from_sync_fn("APS damage", move |arguments| {
            answer(&call, || with(|runtime| runtime.hurt_by_signal(key, arguments))?)
        });
        actor.clone().connect(signal.as_str(), &callable);
        *wire = Some(Self { actor: actor.clone(), signal, callable });
    }
}

/// Says whether a `damage_signal` that the game chose is missing. The usual one is optional.
pub(super) fn check_signal(wire: &Option<DamageWire>, profile: &Profile) -> Checked<()> {
    match profile.damage.as_ref().map(|damage| &damage.damage_signal) {
        Some(signal)
            if wire.is_none()
                && !signal.is_empty()
                && *signal != DamageSettings::default().damage_signal =>
        {
            Err(format!("the actor has no signal \"{signal}\"; check its spelling"))
        }
        _ => Ok(()),
    }
}

impl Drop for DamageWire {
    fn drop(&mut self) {
        let signal = self.signal.as_str();
        if self.actor.is_instance_valid()
            && self.actor.has_signal(signal)
            && self.actor.is_connected(signal, &self.callable)
        {
            self.actor.disconnect(signal, &self.callable);
        }
    }
}

impl Runtime {
    pub fn hurt(
        &mut self,
        key: AiKey,
        instigator: Option<Gd<Node3D>>,
        amount: f32,
        damage_type: Name,
        at: Option<Vec3>,
    ) -> Checked<()> {
        let attacker =
            instigator.filter(|node| !is_level(node)).map(|node| self.answerable_for(&node));
        let locate = |node: &Gd<Node3D>| input::position_of("", node).ok();
        let own_position =
            || self.perceivers.get(key).and_then(|perceiver| locate(&perceiver.actor));
        let damage = Damage {
            instigator: attacker.as_ref().map(ToCore::to_core),
            instigator_position: attacker
                .filter(|node| !self.targets.is_switched_off(node.to_core()))
                .as_ref()
                .and_then(locate),
            amount,
            damage_type,
            hit_location: at.or_else(own_position).unwrap_or_default(),
        };
        self.world.report_damage(key, damage).map_err(input::refused)
    }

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

    pub fn inflict(&mut self, key: AiKey, pain: Gd<APSPainType>, amount: f32) -> Checked<()> {
        let name = APSPainType::key(&pain);
        self.world
            .report_pain(key, &name, pain.bind().compile(), amount)
            .map_err(input::refused)?;
        if let (Some(perceiver), Some(ai)) = (self.perceivers.get_mut(key), self.world.ai(key)) {
            // Kept for as long as a signal may have to pass it.
            if perceiver.pains.len() > 2 * aps_core::limits::PAINS {
                perceiver.pains.retain(|name, _| ai.pain_level(name) > 0.0);
            }
            perceiver.pains.insert(name, pain);
        }
        Ok(())
    }
}
