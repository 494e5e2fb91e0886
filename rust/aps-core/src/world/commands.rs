//! What a game may tell an AI between ticks.

use glam::Vec3;

use super::World;
use crate::senses::{Fix, Reading};
use crate::{ActorId, Ai, AiKey, Sense, SenseSettings, limits};

/// A tip-off places its subject no better than a glimpse does, so it never overrules one.
const REPORT_PRECISION: f32 = 0.5;

/// Why a command was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The command named the AI's own actor.
    #[error("an AI never perceives itself; pass another actor")]
    Myself,
    /// More subjects were reported in one update than an AI can hold.
    #[error("an AI takes reports of at most {} subjects in one update", limits::BELIEFS)]
    TooManyReports,
}

impl World {
    /// Tips an AI off: one reading of the sense `report`.
    pub fn report_target(
        &mut self,
        key: AiKey,
        actor: ActorId,
        confidence: f32,
        location: Vec3,
    ) -> Result<(), Refusal> {
        let Some(ai) = self.ais.get_mut(key).filter(|ai| ai.is_enabled) else { return Ok(()) };
        if actor == ai.identity.actor {
            return Err(Refusal::Myself);
        }
        let is_elsewhere =
            self.roster.target(actor).is_some_and(|target| target.space != ai.identity.space);
        if is_elsewhere || ai.rules_out(actor, &self.roster).is_some() {
            return Ok(());
        }
        let fix = Fix { position: location, velocity: Vec3::ZERO, precision: REPORT_PRECISION };
        let reading = Reading::new(actor, Sense::Report, &SenseSettings::REPORT, confidence, fix);
        ai.receive(Reading {
            is_friendly: ai.is_friend(actor, &self.roster),
            ..reading.into_jolt()
        })
    }

    /// Makes an AI forget one actor, or with `None` all of them.
    pub fn forget(&mut self, key: AiKey, actor: Option<ActorId>) {
        self.command(key, |ai| ai.forget(|other| actor.is_none_or(|actor| actor == other)));
    }

    /// Makes an AI forget an actor and stop perceiving it, or start again.
    pub fn set_ignored(&mut self, key: AiKey, actor: ActorId, is_ignored: bool) {
        self.command(key, |ai| ai.set_ignored(actor, is_ignored));
    }

    /// Runs a command that may raise events, and queues them behind the rest.
    fn command(&mut self, key: AiKey, command: impl FnOnce(&mut Ai)) {
        let Some(ai) = self.ais.get_mut(key) else { return };
        command(ai);
        self.outbox.extend(ai.events.drain(..).map(|event| (key, event)));
    }
}
