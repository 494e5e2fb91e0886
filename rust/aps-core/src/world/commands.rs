//! What a game may tell an AI between ticks.

use glam::Vec3;

use super::{Roster, World};
use crate::{ActorId, Ai, AiKey, Contact, Damage, Name, PainType, Subject, limits};

/// Why a command was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("an AI never perceives itself; pass another actor")]
    Myself,
    #[error("an AI takes reports of at most {} subjects in one tick", limits::BELIEFS)]
    TooManyReports,
    #[error("an AI takes at most {} hits, contacts and pains in one tick", limits::EVENTS)]
    TooManyEvents,
    #[error(
        "an AI suffers at most {} kinds of pain at once; reuse one APSPainType for each kind",
        limits::PAINS
    )]
    TooManyPains,
    #[error("each custom sense needs a sense_name that no other sense has")]
    SenseNameTaken,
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
        self.tell(key, |ai, roster| ai.report_target(actor, confidence, location, roster))
    }

    /// The same, about a place.
    pub fn report_place(
        &mut self,
        key: AiKey,
        location: Vec3,
        tag: &str,
        confidence: f32,
    ) -> Result<(), Refusal> {
        self.tell(key, |ai, roster| ai.report_place(location, tag, confidence, roster))
    }

    /// Hurts an AI.
    pub fn report_damage(&mut self, key: AiKey, damage: Damage) -> Result<(), Refusal> {
        self.tell(key, |ai, roster| ai.take_damage(damage, roster))
    }

    /// Adds to one kind of pain, which the host knows by `name`.
    pub fn report_pain(
        &mut self,
        key: AiKey,
        name: &Name,
        kind: PainType,
        amount: f32,
    ) -> Result<(), Refusal> {
        self.tell(key, |ai, _| ai.take_pain(name, kind, amount))
    }

    /// Touches an AI.
    pub fn report_contact(&mut self, key: AiKey, contact: Contact) -> Result<(), Refusal> {
        self.tell(key, |ai, roster| ai.touch(contact, true, roster))
    }

    /// Says that a contact already reported is still going on.
    pub fn continue_contact(&mut self, key: AiKey, contact: Contact) -> Result<(), Refusal> {
        self.tell(key, |ai, roster| ai.touch(contact, false, roster))
    }

    /// Makes an AI forget one actor, or with `None` every actor and place.
    pub fn forget(&mut self, key: AiKey, actor: Option<ActorId>) {
        self.command(key, |ai| {
            ai.forget(|subject| actor.is_none_or(|actor| subject == Subject::Actor(actor)))
        });
    }

    /// Makes an AI forget the place with this tag near this location.
    pub fn forget_place(&mut self, key: AiKey, location: Vec3, tag: &str) {
        self.command(key, |ai| ai.forget_place(location, tag));
    }

    /// Makes an AI forget an actor and stop perceiving it, or start again.
    pub fn set_ignored(&mut self, key: AiKey, actor: ActorId, is_ignored: bool) {
        self.command(key, |ai| ai.set_ignored(actor, is_ignored));
    }

    /// Gives a stimulus to an AI, unless it is switched off. Its events come with the next tick, so
    /// a handler that answers a hit with a hit cannot loop.
    fn tell(
        &mut self,
        key: AiKey,
        stimulus: impl FnOnce(&mut Ai, &Roster) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.ais
            .get_mut(key)
            .filter(|ai| ai.is_enabled)
            .map_or(Ok(()), |ai| stimulus(ai, &self.roster))
    }

    /// Runs a command that acts at once, and queues its events behind the rest.
    fn command(&mut self, key: AiKey, command: impl FnOnce(&mut Ai)) {
        let Some(ai) = self.ais.get_mut(key) else { return };
        let waiting = ai.events.len();
        command(ai);
        self.outbox.extend(ai.events.drain(waiting..).map(|event| (key, event)));
    }
}
