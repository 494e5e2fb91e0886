//! What the game and the world can do to an AI between its updates.

use std::sync::Arc;

use glam::Vec3;

use super::timeline::TimelineEvent;
use super::{Ai, AiState};
use crate::base::limits::Refusal;
use crate::base::{ActorId, Name, ObjectId};
use crate::belief::HidIn;
use crate::memory::{MemorySubject, Note, Store};
use crate::model::{Event, Relation, Subject, is_beside};
use crate::scene::Registry;
use crate::senses::custom::Question;
use crate::senses::damage::Damage;
use crate::senses::hearing::Sound;
use crate::senses::pain::PainType;
use crate::senses::touch::Contact;
use crate::senses::vibration::Tremor;
use crate::senses::{Called, Owner, Senses, Source};

impl Ai {
    /// Tells the AI about an actor or a place.
    pub(crate) fn report(
        &mut self,
        source: Source,
        confidence: f32,
        location: Vec3,
        registry: &mut Registry,
    ) -> Result<(), Refusal> {
        self.stimulate(registry, |senses, owner| {
            senses.sink(owner).report(source, confidence, location)
        })
    }

    /// Passes on a call of the AI's squad.
    pub(crate) fn take_call(&mut self, call: &Called, registry: &mut Registry) {
        if let Some(evidence) = call.evidence {
            self.stop_hunting(|actor| actor == evidence);
        }
        // Over the limit on reports, the call's next repeat gets in.
        let _ = self.stimulate(registry, |senses, owner| senses.sink(owner).take_call(call));
    }

    /// A neutral attacker becomes hostile to this AI.
    pub(crate) fn take_damage(
        &mut self,
        hit: Damage,
        registry: &mut Registry,
    ) -> Result<(), Refusal> {
        let is_neutral = |&actor: &_| self.regard(actor, registry).relation == Relation::Neutral;
        if let Some(attacker) = hit.instigator.filter(is_neutral).filter(|_| hit.amount > 0.0) {
            self.state.attitudes.relations.insert(attacker, Relation::Hostile);
        }
        self.stimulate(registry, |senses, owner| {
            senses.with(owner, |it| &mut it.damage, |taken, sink| taken.take(hit, sink))
        })
    }

    /// Takes a shot from `from` that passed at `location`. It is enough to suspect the shooter, not to detect it.
    pub(crate) fn take_near_miss(
        &mut self,
        shooter: Option<ActorId>,
        [from, location]: [Vec3; 2],
        registry: &mut Registry,
    ) -> Result<(), Refusal> {
        let beliefs = &self.profile.belief;
        let confidence = beliefs.suspect_threshold.midpoint(beliefs.detect_threshold);
        self.stimulate(registry, |senses, owner| {
            senses.sink(owner).take_near_miss(shooter, confidence, [from, location])
        })
    }

    /// Adds a contact. A contact that continues from the last tick is not new, and raises no event.
    pub(crate) fn touch(
        &mut self,
        contact: Contact,
        is_new: bool,
        registry: &mut Registry,
    ) -> Result<(), Refusal> {
        self.stimulate(registry, |senses, owner| {
            senses.with(
                owner,
                |it| &mut it.touch,
                |touches, sink| touches.take(contact, is_new, sink),
            )
        })
    }

    /// Ends a held contact. A contact that has not been felt yet is still felt once.
    pub fn end_touch(&mut self, instigator: ActorId) {
        self.state.senses.states.touch.end(instigator);
    }

    pub(crate) fn take_pain(
        &mut self,
        key: &Name,
        kind: PainType,
        amount: f32,
        registry: &mut Registry,
    ) -> Result<(), Refusal> {
        if self.profile.senses.pain.is_some() {
            let (senses, owner) = self.lend(registry);
            senses.sink(owner).check_room()?;
            let level = senses.pains.add(key, kind, amount)?;
            self.announce(Event::PainReported { pain: key.clone(), level });
        }
        Ok(())
    }

    /// Ends one kind of pain, or with `None` every kind.
    pub fn clear_pain(&mut self, key: Option<&Name>) {
        self.state.senses.pains.clear(key);
    }

    /// Sets the health of the AI's actor, from 0 to 1.
    pub fn set_health(&mut self, health: f32) {
        self.state.senses.pains.set_health(health);
    }

    /// Keeps a sound of about this loudness for the next time that the AI listens.
    pub(crate) fn catch_sound(&mut self, loudness: f32, sound: Arc<Sound>) {
        if self.profile.senses.hearing.is_some() && self.takes_stimuli() {
            self.state.senses.states.hearing.catch(loudness, sound);
        }
    }

    /// Makes the sound of an event that is being signalled the AI's last sound.
    pub(crate) fn note_signalled(&mut self, event: &Event) {
        self.state.senses.states.hearing.last_sounds_mut().note_signalled(event);
    }

    pub(crate) fn catch_tremor(&mut self, tremor: &Tremor, distance: f32) {
        if let Some(vibration) = &self.profile.senses.vibration {
            vibration.catch(&mut self.state.senses.states.vibration, tremor, distance);
        }
    }

    /// Tells an AI that can see an actor that the actor has just got into a hiding spot.
    pub(crate) fn watch_hide(&mut self, actor: ActorId, spot: ObjectId, position: Vec3) {
        let (readings, hid_in) = (&mut self.state.senses.readings.list, HidIn { spot, position });
        let sightings =
            readings.extract_if(.., |it| it.source == Some(actor) && it.sense.is_sight());
        // The game may have moved the actor since the last look.
        if sightings.filter(|it| is_beside(position, it.observation.position)).count() > 0 {
            self.state.mind.note_hiding(actor, hid_in);
        }
    }

    /// Tells an AI that can see an actor that the actor has just become evidence, at `position`.
    pub(crate) fn watch_fall(&mut self, actor: ActorId, tag: &Name, position: Vec3) {
        let belief = self.mind().belief(actor).filter(|it| it.state.is_known());
        // The game may have moved the actor since the last look.
        if let Some(location) = belief.map(|it| it.position).filter(|&it| is_beside(it, position)) {
            self.state.senses.findings.evidence.add(actor);
            self.announce(Event::EvidenceFound { evidence: actor, tag: tag.clone(), location });
            self.stop_hunting(|it| it == actor);
        }
    }

    /// Tells the AI that whoever got into a hiding spot is no longer in it.
    pub(crate) fn note_inspected(&mut self, spot: ObjectId) {
        self.state.mind.note_inspected(spot);
    }

    /// Has the AI come face to face with an actor at `location`, whatever senses it has.
    pub(crate) fn discover(
        &mut self,
        actor: ActorId,
        location: Vec3,
        registry: &mut Registry,
    ) -> Result<(), Refusal> {
        self.stimulate(registry, |senses, owner| senses.sink(owner).discover(actor, location))
    }

    /// Takes a script's answer for a custom sense.
    pub(crate) fn answer(&mut self, question: Question, strength: f32, registry: &mut Registry) {
        let (senses, owner) = self.lend(registry);
        question.answer(strength, &mut senses.sink(owner));
    }

    /// Queues an event for the next tick.
    pub(crate) fn announce(&mut self, event: Event) {
        self.events.push(event);
        self.schedule.wake_now();
    }

    /// Puts an event on the timeline, if the AI is being debugged.
    pub(crate) fn record_event(&mut self, event: &Event, registry: &Registry) {
        if self.recording.is_none() || !TimelineEvent::is_due_for(event) {
            return;
        }
        let why = event.actor().map(|actor| self.explain(actor, registry));
        if let Some(recording) = &mut self.recording {
            recording.timeline.mark(self.schedule.now(), event.clone(), why);
        }
    }

    /// Forgets the chosen subjects. The AI can notice them again.
    pub(crate) fn forget(&mut self, is_chosen: impl Fn(Subject) -> bool) {
        self.state.senses.findings.retain(|actor| !is_chosen(Subject::Actor(actor)));
        self.drop_beliefs(is_chosen);
    }

    /// Makes the chosen evidence news again.
    pub(crate) fn forget_evidence(&mut self, is_chosen: impl Fn(ActorId) -> bool) {
        let Senses { findings, readings, .. } = &mut self.state.senses;
        let is_gone = |actor| is_chosen(actor) && findings.evidence.contains(actor);
        readings.list.retain(|reading| !reading.source.is_some_and(is_gone));
        findings.evidence.retain(|actor| !is_chosen(actor));
    }

    fn drop_beliefs(&mut self, is_chosen: impl Fn(Subject) -> bool) {
        self.state.senses.forget(&is_chosen);
        self.think(0.0, |mind, _, step| mind.forget(|belief| is_chosen(belief.subject), step));
    }

    pub(crate) fn forget_place(&mut self, location: Vec3, tag: &str, registry: &mut Registry) {
        let (senses, owner) = self.lend(registry);
        if let Some(place) = senses.sink(owner).place_near(location, tag) {
            self.forget(|subject| subject == place);
        }
    }

    pub(crate) fn set_ignored(&mut self, actor: ActorId, is_ignored: bool) {
        self.state.attitudes.ignored.retain(|&other| other != actor);
        if is_ignored {
            self.state.attitudes.ignored.push(actor);
            self.state.senses.states.touch.remove(actor);
            self.forget(|subject| subject == Subject::Actor(actor));
        }
    }

    /// Sets how the AI stands toward one actor. `None` leaves that to their teams.
    pub(crate) fn set_relation(
        &mut self,
        actor: ActorId,
        relation: Option<Relation>,
        registry: &Registry,
    ) {
        match relation {
            Some(relation) => self.state.attitudes.relations.insert(actor, relation),
            None => self.state.attitudes.relations.shift_remove(&actor),
        };
        self.forget_non_hostiles(registry);
    }

    /// Forgets the actors that have been made neutral or friendly.
    pub(super) fn forget_non_hostiles(&mut self, registry: &Registry) {
        if self.viewer().has_relations(registry) {
            let at_peace = self.believed_actors(|it| self.regard(it, registry).is_at_peace());
            self.stop_hunting(|actor| at_peace.contains(&actor));
        }
    }

    /// Forgets the actors that the AI has found as evidence.
    pub(super) fn forget_the_fallen(&mut self) {
        let fallen = self.believed_actors(|actor| self.knows_is_down(actor));
        self.stop_hunting(|actor| fallen.contains(&actor));
    }

    /// Forgets the disguises of the actors that the AI no longer believes in, unless it `is_on_alert`.
    pub(crate) fn forget_old_disguises(&mut self, is_on_alert: impl FnOnce() -> bool) {
        let AiState { senses, mind, .. } = &mut self.state;
        if self.has_updated && !senses.findings.disguises.is_empty() && !is_on_alert() {
            senses.findings.disguises.retain(|actor| mind.has_live_belief(actor));
        }
    }

    /// Drops the beliefs about the chosen actors. They are not lost, or the game would look for them.
    fn stop_hunting(&mut self, is_chosen: impl Fn(ActorId) -> bool) {
        let is_chosen = |subject: Subject| subject.actor().is_some_and(&is_chosen);
        if self.mind().beliefs().iter().any(|belief| is_chosen(belief.subject)) {
            self.drop_beliefs(is_chosen);
        }
    }

    fn believed_actors(&self, is_chosen: impl Fn(ActorId) -> bool) -> Vec<ActorId> {
        let believed = self.mind().beliefs().iter().filter_map(|belief| belief.subject.actor());
        believed.filter(|&actor| is_chosen(actor)).collect()
    }

    /// Drops what the AI keeps about actors that no longer exist, to leave room for other actors.
    pub fn prune(&mut self, exists: impl Fn(ActorId) -> bool) {
        self.state.history.actors.retain(|history| exists(history.actor));
        self.state.attitudes.ignored.retain(|&actor| exists(actor));
        self.state.attitudes.relations.retain(|&actor, _| exists(actor));
        self.state.senses.findings.retain(exists);
    }

    /// Drops the AI's episodes with an actor.
    pub fn clear_episodes(&mut self, actor: ActorId) {
        if let Some(history) = self.state.history.of_mut(actor) {
            history.clear_episodes();
        }
    }

    /// Drops what the AI has learned of an actor's habits.
    pub fn reset_player_model(&mut self, actor: ActorId) {
        if let Some(history) = self.state.history.of_mut(actor) {
            history.reset_model();
        }
    }

    /// The AI's notes, without notes that are too old or about an object that no longer exists.
    pub fn store(&mut self, exists: impl Fn(ObjectId) -> bool) -> &mut Store {
        self.state.store.tidy(self.schedule.now(), &self.profile.memory, exists);
        &mut self.state.store
    }

    /// Writes a note.
    pub fn remember(
        &mut self,
        subject: MemorySubject,
        note: Note,
        exists: impl Fn(ObjectId) -> bool,
    ) {
        self.store(exists);
        self.state.store.remember(subject, note, self.schedule.now(), &self.profile.memory);
    }

    /// Gives the senses a stimulus, and wakes the AI if the stimulus had any effect.
    fn stimulate<T>(
        &mut self,
        registry: &mut Registry,
        stimulus: impl FnOnce(&mut Senses, Owner) -> T,
    ) -> T {
        let events_before = self.events.len();
        let (senses, owner) = self.lend(registry);
        let result = stimulus(senses, owner);
        if self.state.senses.readings.is_urgent || self.events.len() > events_before {
            self.schedule.wake_now();
        }
        result
    }
}
