//! Damage, pain and health: passes on what the game reports.

use aps_core::glam::Vec3;
use aps_core::{AiKey, Damage, Name};
use godot::prelude::*;

use super::Runtime;
use crate::api::APSPainType;
use crate::glue::convert::ToCore;
use crate::glue::input::{self, Checked};
use crate::level::actors::is_level;
use crate::level::is_present;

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

    /// The due AIs whose senses depend on their actor's health.
    pub(super) fn due_with_health(&self) -> Vec<(AiKey, Gd<Node3D>)> {
        let with_health = |&key: &AiKey| {
            self.world.ai(key)?.profile().pain.as_ref().filter(|pain| pain.use_health)?;
            Some((
                key,
                Some(&self.perceivers.get(key)?.actor).filter(|actor| is_present(actor))?.clone(),
            ))
        };
        self.due.iter().filter(|_| self.census.minds_health).filter_map(with_health).collect()
    }

    pub(super) fn set_asked_health(&mut self, key: AiKey, health: Checked<f32>) {
        if let (Some(perceiver), Some(ai)) = (self.perceivers.get_mut(key), self.world.ai_mut(key))
        {
            ai.set_health(
                perceiver.bad_health.check(|| "get_aps_health".into(), health).unwrap_or(1.0),
            );
        }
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
