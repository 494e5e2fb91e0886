//! What a game may tell an AI between ticks.

use glam::Vec3;

use super::World;
use crate::ai::Ai;
use crate::base::limits::Refusal;
use crate::base::{ActorId, AiKey, Name};
use crate::belief::Mirror;
use crate::model::{Relation, Subject};
use crate::scene::Registry;
use crate::senses::Source;
use crate::senses::damage::Damage;
use crate::senses::pain::PainType;
use crate::senses::touch::Contact;

impl World {
    /// Tells an AI about an actor, with one reading of the sense `report`.
    pub fn report_target(
        &mut self,
        key: AiKey,
        actor: ActorId,
        confidence: f32,
        location: Vec3,
    ) -> Result<(), Refusal> {
        self.tell(key, |ai, registry| {
            ai.report(Source::Actor(actor), confidence, location, registry)
        })
    }

    /// Tells an AI about a place, with one reading of the sense `report`.
    pub fn report_place(
        &mut self,
        key: AiKey,
        location: Vec3,
        tag: &str,
        confidence: f32,
    ) -> Result<(), Refusal> {
        self.tell(key, |ai, registry| ai.report(Source::Place(tag), confidence, location, registry))
    }

    /// Hurts an AI.
    pub fn report_damage(&mut self, key: AiKey, damage: Damage) -> Result<(), Refusal> {
        self.tell(key, |ai, registry| ai.take_damage(damage, registry))
    }

    /// Adds to one kind of pain, which the host knows by `name`.
    pub fn report_pain(
        &mut self,
        key: AiKey,
        name: &Name,
        kind: PainType,
        amount: f32,
    ) -> Result<(), Refusal> {
        self.tell(key, |ai, registry| ai.take_pain(name, kind, amount, registry))
    }

    /// Touches an AI.
    pub fn report_contact(&mut self, key: AiKey, contact: Contact) -> Result<(), Refusal> {
        self.tell(key, |ai, registry| ai.touch(contact, true, registry))
    }

    /// Makes an AI forget one actor, or with `None` every actor and place. Evidence that it forgets
    /// can be called in to its squads again.
    pub fn forget(&mut self, key: AiKey, actor: Option<ActorId>) {
        for squad in self.squads.values_mut().filter(|squad| squad.roster.contains(key)) {
            squad.calls.evidence.retain(|evidence| actor.is_some_and(|it| it != evidence));
        }
        self.command(key, |ai, _| {
            ai.forget(|subject| actor.is_none_or(|actor| subject == Subject::Actor(actor)))
        });
    }

    /// Makes an AI forget the place with this tag near this location.
    pub fn forget_place(&mut self, key: AiKey, location: Vec3, tag: &str) {
        self.command(key, |ai, registry| ai.forget_place(location, tag, registry));
    }

    /// Makes an AI forget an actor and stop perceiving it, or perceive the actor again.
    pub fn set_ignored(&mut self, key: AiKey, actor: ActorId, is_ignored: bool) {
        self.command(key, |ai, _| ai.set_ignored(actor, is_ignored));
    }

    /// Sets how an AI stands toward one actor. `None` leaves that to their teams.
    pub fn set_relation_to(&mut self, key: AiKey, actor: ActorId, relation: Option<Relation>) {
        self.command(key, |ai, registry| ai.set_relation(actor, relation, registry));
    }

    /// Replaces an AI's beliefs with another machine's, and stops its senses. `None` has the AI sense
    /// for itself again, from a blank mind. Neither raises an event.
    pub fn set_mirror(&mut self, key: AiKey, mirror: Option<Mirror>) {
        if let Some(ai) = self.ais.get_mut(key) {
            ai.set_mirror(mirror);
        }
    }

    /// Gives a stimulus to an AI, unless the AI is disabled. The events come with the next tick, so
    /// a handler that answers a hit with a hit cannot loop.
    pub(super) fn tell(
        &mut self,
        key: AiKey,
        stimulus: impl FnOnce(&mut Ai, &mut Registry) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.ais
            .get_mut(key)
            .filter(|ai| ai.takes_stimuli())
            .map_or(Ok(()), |ai| stimulus(ai, &mut self.registry))
    }

    /// Runs a command that acts at once, and adds its events to the end of the queue.
    fn command(&mut self, key: AiKey, command: impl FnOnce(&mut Ai, &mut Registry)) {
        let Some(ai) = self.ais.get_mut(key).filter(|ai| !ai.is_mirror()) else { return };
        let waiting = ai.event_count();
        command(ai, &mut self.registry);
        self.outbox.extend(ai.drain_events(waiting).map(|event| (key, event)));
    }
}
