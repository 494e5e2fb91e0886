//! All of one AI's beliefs, and the awareness and attention that come from them.

use glam::Vec3;
use smallvec::SmallVec;

use super::attention::Attention;
use super::confidence::Evidence;
use super::loss::{HidIn, LossCause};
use super::settings::BeliefSettings;
use super::{Belief, BeliefStep, admission};
use crate::base::{ActorId, ObjectId, Shift, shift_fields};
use crate::model::{Awareness, Event, Reading, State, Subject, nearest_place};
use crate::physics::Physics;
use crate::scene::Carry;
use crate::senses::KnownPlaces;

/// An AI's beliefs, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Mind {
    pub(crate) beliefs: Vec<Belief>,
    pub(crate) attention: Attention,
    pub(crate) awareness: Awareness,
    /// Some actor is between Suspected and Lost.
    pub(crate) is_alert: bool,
    /// The belief that was lost most recently, as it was at its last update while lost.
    pub(crate) latest_loss: Option<Box<Belief>>,
}

impl Mind {
    /// Every belief that the AI holds.
    pub fn beliefs(&self) -> &[Belief] {
        &self.beliefs
    }

    /// The AI's belief about one actor.
    pub fn belief(&self, actor: ActorId) -> Option<&Belief> {
        self.about(Subject::Actor(actor))
    }

    /// The AI's beliefs about places.
    pub fn places(&self) -> impl Iterator<Item = &Belief> {
        self.beliefs.iter().filter(|belief| belief.is_place())
    }

    /// The AI's beliefs about the actors that are still in the game.
    fn actors(&self) -> impl Iterator<Item = &Belief> {
        self.beliefs.iter().filter(|belief| !belief.is_place() && !belief.is_removed)
    }

    pub(crate) fn about(&self, subject: Subject) -> Option<&Belief> {
        self.beliefs.iter().find(|belief| belief.subject == subject)
    }

    /// The actors from Suspected to Remembered.
    pub fn known_actors(&self) -> impl Iterator<Item = ActorId> {
        self.actors()
            .filter(|belief| belief.state.is_known())
            .filter_map(|belief| belief.subject.actor())
    }

    /// The belief that was lost most recently, even if its subject has left the game.
    pub fn latest_loss(&self) -> Option<&Belief> {
        self.latest_loss.as_deref()
    }

    /// The actor that the AI is paying attention to.
    pub fn attention(&self) -> Option<ActorId> {
        self.attention.target
    }

    /// The AI's awareness, from its highest confidence in any actor.
    pub fn awareness(&self) -> Awareness {
        self.awareness
    }

    /// How near the AI is to detecting any actor, from 0 to 1.
    pub fn detection_progress(&self, settings: &BeliefSettings) -> f32 {
        settings.progress(self.highest_confidence())
    }

    /// Makes the AI a witness of nothing, since it will not know how long it was out of play.
    pub(crate) fn end_contacts(&mut self) {
        self.beliefs.iter_mut().for_each(|belief| belief.news.end_contact());
    }

    /// Whether the AI believes in an actor or senses it, and has not just kept an expired belief.
    pub(crate) fn has_live_belief(&self, actor: ActorId) -> bool {
        self.belief(actor).is_some_and(admission::is_live)
    }

    /// Whether the AI has no live belief about this actor, and is already at `max_tracked_targets`.
    pub(crate) fn has_no_room_for(&self, actor: ActorId, settings: &BeliefSettings) -> bool {
        let tracked = self.actors().filter(|belief| admission::is_live(belief));
        !self.has_live_belief(actor) && tracked.count() >= settings.max_tracked_targets as usize
    }

    /// Whether a squad's call about a new actor would get a belief.
    pub(crate) fn has_room_for_a_call(&self, settings: &BeliefSettings) -> bool {
        admission::has_room_for_a_call(&self.beliefs, settings)
    }

    /// Tells each belief about an actor why the latest look missed that actor, if it did.
    pub(crate) fn note_look(&mut self, cause_for: impl Fn(ActorId) -> Option<LossCause>) {
        for belief in &mut self.beliefs {
            if let Subject::Actor(actor) = belief.subject {
                belief.tracking.note_look(cause_for(actor));
            }
        }
    }

    /// Notes that an actor was seen to get into a hiding spot.
    pub(crate) fn note_hiding(&mut self, actor: ActorId, hid_in: HidIn) {
        if let Some(belief) = self.beliefs.iter_mut().find(|it| it.subject == Subject::Actor(actor))
        {
            belief.tracking.hid_in = Some(hid_in);
        }
    }

    pub(crate) fn note_inspected(&mut self, spot: ObjectId) {
        for belief in &mut self.beliefs {
            belief.tracking.hid_in.take_if(|hid_in| hid_in.spot == spot);
        }
    }

    /// Moves the beliefs that lie on the AI's own floor along with it.
    pub(crate) fn carry(&mut self, carry: &Carry, physics: &mut dyn Physics) {
        for belief in self.beliefs.iter_mut().filter(|it| it.state.is_known()) {
            carry.offset(belief.position, physics).inspect(|&offset| belief.shift(offset));
        }
    }

    fn highest_confidence(&self) -> f32 {
        self.actors().map(Belief::confidence).fold(0.0, f32::max)
    }

    pub(crate) fn update(&mut self, readings: &[Reading], step: &mut BeliefStep) {
        // Sorted by subject, so that a crowd of readings is not searched once for each subject.
        let active = readings.iter().enumerate().filter(|(_, reading)| reading.counts());
        let mut sorted: SmallVec<[_; 8]> =
            active.clone().map(|(at, it)| (it.subject, at)).collect();
        sorted.sort_unstable();
        let places_of = |subject| {
            let rest = &sorted[sorted.partition_point(|entry| entry.0 < subject)..];
            rest.iter().take_while(move |entry| entry.0 == subject).map(|entry| entry.1)
        };
        let evidence_of = |subject| Evidence::gather(places_of(subject).map(|at| &readings[at]));
        let first_event = step.events.len();

        // An expired belief that is sensed again must compete for room like any new subject.
        let mut newcomers = SmallVec::<[Evidence; 2]>::new();
        for belief in self.beliefs.iter_mut().filter(|belief| !belief.is_removed) {
            match evidence_of(belief.subject) {
                Some(evidence) if !admission::is_live(belief) => newcomers.push(evidence),
                evidence => belief.update(evidence.as_ref(), step),
            }
        }
        self.beliefs.retain(|belief| !belief.is_empty());
        let expired = newcomers.len();
        for (at, &Reading { subject, .. }) in active {
            if self.about(subject).is_none()
                && places_of(subject).next() == Some(at)
                && newcomers[..expired].iter().all(|it| it.leader().subject != subject)
            {
                newcomers.extend(evidence_of(subject));
            }
        }
        self.admit(&mut newcomers, step);
        admission::trim(&mut self.beliefs, step);

        self.note_losses(&step.events[first_event..]);
        self.update_awareness(step);
    }

    fn admit(&mut self, newcomers: &mut [Evidence], step: &mut BeliefStep) {
        // The strongest go first, so that no subject is added only to be pushed out.
        let rank = |evidence: &Evidence| {
            evidence.leader().strength.min(1.0) + f32::from(evidence.is_insistent())
        };
        newcomers.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        for evidence in newcomers.iter() {
            if !admission::make_room(&mut self.beliefs, evidence, step) {
                continue;
            }
            let subject = evidence.leader().subject;
            let index =
                self.beliefs.iter().position(|belief| belief.subject == subject).unwrap_or_else(
                    || {
                        self.beliefs.push(Belief::new(evidence));
                        self.beliefs.len() - 1
                    },
                );
            self.beliefs[index].update(Some(evidence), step);
        }
    }

    /// Marks subjects that have left the game as lost. Their beliefs stay for one more tick, so
    /// that signal handlers can still ask about them.
    pub(crate) fn lose(&mut self, actors: &[ActorId], step: &mut BeliefStep) {
        let first_event = step.events.len();
        for belief in self
            .beliefs
            .iter_mut()
            .filter(|belief| belief.subject.actor().is_some_and(|actor| actors.contains(&actor)))
        {
            belief.lose_removed(step);
        }
        self.note_losses(&step.events[first_event..]);
        self.update_awareness(step);
    }

    /// Whether an update with no readings would change nothing.
    pub(crate) fn is_empty(&self) -> bool {
        self.beliefs.is_empty() && self.is_unaware()
    }

    /// Whether an update with no readings would only make the beliefs older.
    pub(crate) fn only_ages(&self, settings: &BeliefSettings) -> bool {
        self.beliefs.iter().all(|belief| belief.only_ages(settings)) && self.is_unaware()
    }

    /// Does what `count` updates of `seconds` each do while the beliefs are idle. The seconds are
    /// added one update at a time, so that the sums round as they would have.
    pub(crate) fn age(&mut self, count: u64, seconds: f32) {
        for belief in &mut self.beliefs {
            for _ in 0..count {
                belief.age(seconds);
                belief.tracking.update(None, seconds);
                belief.confidence.fade.seconds += seconds;
            }
        }
    }

    /// Whether the AI is unaware, and all of its beliefs are Undetected or Expired.
    pub(crate) fn is_unaware(&self) -> bool {
        !self.is_alert
            && self.awareness == Awareness::Unaware
            && self.attention.target.is_none()
            && self.beliefs.iter().all(|belief| !belief.state.is_known() && !belief.is_removed)
    }

    pub(crate) fn has_removed_target(&self) -> bool {
        self.beliefs.iter().any(|belief| belief.is_removed)
    }

    pub(crate) fn forget(&mut self, is_chosen: impl Fn(&Belief) -> bool, step: &mut BeliefStep) {
        for mut belief in self.beliefs.extract_if(.., |belief| is_chosen(belief)) {
            belief.close(step);
            if !belief.is_removed {
                self.latest_loss.take_if(|lost| lost.subject == belief.subject);
            }
        }
        self.update_awareness(step);
    }

    fn note_losses(&mut self, events: &[Event]) {
        let just_lost = events.iter().rev().find_map(|event| match event {
            Event::Lost { target, .. } => Some(Subject::Actor(*target)),
            _ => None,
        });
        let subject = just_lost.or(self.latest_loss.as_ref().map(|belief| belief.subject));
        if let Some(belief) =
            subject.and_then(|subject| self.about(subject)).filter(|belief| belief.loss.is_some())
        {
            let belief = belief.clone();
            match &mut self.latest_loss {
                Some(latest) => **latest = belief,
                none => *none = Some(Box::new(belief)),
            }
        }
    }

    fn update_awareness(&mut self, step: &mut BeliefStep) {
        let current = Awareness::of(self.highest_confidence(), step.settings);
        let previous = std::mem::replace(&mut self.awareness, current);
        if previous != current {
            step.events.push(Event::AwarenessChanged { previous, current });
        }

        step.events.extend(self.attention.update(&self.beliefs, step.position, step.seconds));

        let alerts = |belief: &Belief| belief.state.is_engaged() || belief.state == State::Lost;
        let is_alert = self.actors().any(alerts);
        if self.is_alert && !is_alert {
            step.events.push(Event::AllClear);
        }
        self.is_alert = is_alert;
    }
}

impl KnownPlaces for Mind {
    fn watched_spot(&self, actor: ActorId) -> Option<ObjectId> {
        Some(self.belief(actor)?.tracking.hid_in?.spot)
    }

    fn place_near(&self, position: Vec3, tag: &str) -> Option<(Subject, f32)> {
        nearest_place(
            self.beliefs.iter().map(|it| (it.subject, &it.tag, it.position)),
            position,
            tag,
        )
    }
}

shift_fields!(Mind: beliefs, latest_loss);
