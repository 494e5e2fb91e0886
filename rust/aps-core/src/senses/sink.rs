//! The sink takes what senses find, turns it into readings, and decides each reading's subject.

use glam::Vec3;
use smallvec::SmallVec;

use super::findings::Findings;
use super::pain::Pains;
use super::profile::SenseProfile;
use super::state::SenseStates;
use super::{Found, SenseRun};
use crate::base::limits::Refusal;
use crate::base::{ActorId, Name, ObjectId, Time, limits};
use crate::model::{
    Blocker, Check, DisguiseEffect, Event, Factor, Observation, Reading, Relation, Rise, Sense,
    SenseSettings, Subject, nearest_place,
};
use crate::scene::{Observer, Regard, Registry, Surroundings, Target, Viewer};
use crate::senses::hearing::Heard;

/// One AI's readings, and the checks that explain them.
#[derive(Clone, Default)]
pub(crate) struct Readings {
    pub list: Vec<Reading>,
    pub checks: SmallVec<[Check; 2]>,
    pub places_made: u32,
    /// A hit, a touch or a report has come, so beliefs update without waiting for their interval.
    pub is_urgent: bool,
}

impl Readings {
    /// One sense's latest check on an actor.
    pub fn check(&self, actor: ActorId, sense: Sense) -> Option<&Check> {
        self.checks.iter().find(|check| check.subject == actor && check.sense == sense)
    }

    /// Marks the sightings as old, for an AI that has stopped looking and so will miss what changes.
    pub fn mark_sightings_old(&mut self) {
        let sightings = self.list.iter_mut().filter(|it| it.sense.is_sight());
        sightings.for_each(|it| it.observation = it.observation.remembered());
    }

    /// Notes that a belief update has used the readings.
    pub fn mark_used(&mut self) {
        self.list.retain_mut(|reading| {
            reading.is_fresh = false;
            !reading.is_one_off
        });
    }
}

/// The places that an AI has in mind.
pub(crate) trait KnownPlaces {
    /// The hiding spot that the AI saw an actor get into.
    fn watched_spot(&self, actor: ActorId) -> Option<ObjectId>;

    /// The nearest place with this tag that counts as the same place, and its distance in metres.
    fn place_near(&self, position: Vec3, tag: &str) -> Option<(Subject, f32)>;
}

/// The parts of an AI that its senses may use.
pub(crate) struct Owner<'a> {
    pub viewer: Viewer<'a>,
    pub profile: &'a SenseProfile,
    pub registry: &'a mut Registry,
    pub places: &'a dyn KnownPlaces,
    pub events: &'a mut Vec<Event>,
    pub now: Time,
    pub eyes: Vec3,
}

/// What a stimulus came from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Actor(ActorId),
    /// An actor, with the `place_tag` that it had when it was sensed.
    Remembered(ActorId, &'a Name),
    /// A place with this tag.
    Place(&'a str),
}

/// Takes what one AI's senses find.
pub(crate) struct Sink<'a, 'b> {
    readings: &'a mut Readings,
    findings: &'a mut Findings,
    states: &'a SenseStates,
    pains: &'a Pains,
    owner: Owner<'b>,
}

impl<'a, 'b> Sink<'a, 'b> {
    pub(super) fn new(
        readings: &'a mut Readings,
        findings: &'a mut Findings,
        states: &'a SenseStates,
        pains: &'a Pains,
        owner: Owner<'b>,
    ) -> Self {
        Self { readings, findings, states, pains, owner }
    }

    pub(super) fn profile(&self) -> &'b SenseProfile {
        self.owner.profile
    }

    pub(super) fn registry(&self) -> &Registry {
        self.owner.registry
    }

    /// The time on the AI's clock.
    pub(super) fn now(&self) -> Time {
        self.owner.now
    }

    pub(super) fn readings(&mut self) -> &mut Readings {
        self.readings
    }

    pub(super) fn regard(&self, actor: ActorId) -> Regard {
        self.owner.viewer.regard(actor, self.owner.registry)
    }

    pub(super) fn findings(&mut self) -> &mut Findings {
        self.findings
    }

    pub(super) fn viewer(&self) -> Viewer<'b> {
        self.owner.viewer
    }

    /// Whether what a sense reads of an actor at this position does nothing to beliefs.
    pub(super) fn is_harmless(&self, actor: ActorId, sense: Sense, position: Vec3) -> bool {
        let Owner { viewer, registry, .. } = &self.owner;
        let target = registry.target(actor);
        let regard = viewer.regard_target(actor, target, registry);
        let is_place = target.is_some_and(|it| it.settings.is_place());
        !is_place && self.is_harmless_as(regard, target, sense, position)
    }

    fn is_harmless_as(
        &self,
        regard: Regard,
        target: Option<&Target>,
        sense: Sense,
        position: Vec3,
    ) -> bool {
        let Owner { viewer, registry, eyes, .. } = &self.owner;
        let seen = sense.is_sight().then_some((*eyes, position));
        let effect = |it| self.findings.disguises.effect(it, seen, *viewer, registry);
        match regard.relation {
            Relation::Hostile => {
                sense.can_be_fooled() && target.and_then(effect) == Some(DisguiseEffect::Fools)
            }
            Relation::Neutral | Relation::Friendly => regard.is_at_peace(),
        }
    }

    /// Whether the AI would take a light or a noise of this actor for an intruder's.
    pub(super) fn is_suspect(&self, actor: ActorId, position: Vec3) -> bool {
        let is_place = self.registry().target(actor).is_some_and(|it| it.settings.is_place());
        !is_place
            && self.regard(actor).is_foe()
            && !self.is_harmless(actor, Sense::Hearing, position)
    }

    /// Whether an actor is evidence that was once a character, such as a dead body.
    pub(super) fn has_fallen(&self, actor: ActorId) -> bool {
        self.registry().target(actor).is_some_and(|it| it.has_lived && it.settings.is_place())
    }

    pub(super) fn target_mut(&mut self, index: usize) -> &mut Target {
        self.owner.registry.target_at_mut(index)
    }

    pub(super) fn hiding_spot_of(&self, actor: ActorId) -> Option<ObjectId> {
        self.owner.registry.hiding.spot_of(actor)
    }

    /// Refuses the AI's own actor.
    pub(super) fn check_not_self(&self, actor: ActorId) -> Result<(), Refusal> {
        if actor == self.owner.viewer.identity.actor { Err(Refusal::Myself) } else { Ok(()) }
    }

    /// Refuses another hit, contact, pain or report, if this tick has reached the limit.
    pub fn check_room(&self) -> Result<(), Refusal> {
        if self.owner.events.len() >= limits::EVENTS || self.states.touch.is_full() {
            return Err(Refusal::TooManyEvents);
        }
        self.has_room_for_one_off().then_some(()).ok_or(Refusal::TooManyReports)
    }

    pub(super) fn has_room_for_one_off(&self) -> bool {
        self.readings.list.iter().filter(|reading| reading.is_one_off).count() < limits::BELIEFS
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.owner.events.push(event);
    }

    /// A sense's multiplier from weight and pain.
    pub(super) fn gain(&self, sense: Sense) -> f32 {
        self.pains.gain(sense, self.owner.profile)
    }

    /// Adds weight and pain to a check, and returns the strength of its reading.
    pub(super) fn weigh(&self, check: &mut Check) -> Result<f32, Blocker> {
        let profile = self.owner.profile;
        check.multiply(
            Factor::Weight,
            profile.common(check.sense).ok_or(Blocker::NoSense)?.weight,
        )?;
        check.multiply(Factor::Pain, self.pains.acuity(check.sense, profile))?;
        Ok(check.product())
    }

    /// Drops a sense's readings from its last run, and checks each nearby target with `try_target`.
    /// `keep` gets each outcome, and usually passes it to [`Self::add_found`].
    pub(super) fn scan(
        &mut self,
        sense: Sense,
        run: &mut SenseRun,
        mut try_target: impl FnMut(
            &Observer,
            &mut Target,
            &mut Check,
            &mut Surroundings,
        ) -> Result<Found, Blocker>,
        mut keep: impl FnMut(&mut Self, Check, Result<Found, Blocker>),
    ) {
        // A target that was just added or reparented is skipped, so its old readings are kept.
        let registry = &*self.owner.registry;
        let is_settling = |actor| registry.target(actor).is_some_and(|target| target.settling > 0);
        // Each target that was in plain view at the last look and has changed since, with what it wore.
        let mut changed = SmallVec::<[(ActorId, Name); 1]>::new();
        self.readings.list.retain(|old| {
            if old.sense != sense || old.is_one_off {
                return true;
            }
            let Some(target) = old.source.and_then(|it| registry.target(it)) else { return false };
            let was_seen = sense.is_sight()
                && old.strength >= run.thresholds.0
                && old.observation.precision > 0.0;
            if was_seen && old.disguise != target.settings.disguise_team {
                changed.push((target.actor, old.disguise.clone()));
            }
            target.settling > 0
        });
        self.readings.checks.retain(|old| old.sense != sense || is_settling(old.subject));
        for &index in run.nearby {
            let Target { actor, settling, .. } = *self.owner.registry.target_at(index);
            if settling == 0 {
                let mut check = Check::new(actor, sense);
                check.occluder = self.hiding_spot_of(actor).filter(|_| sense.is_sight());
                let target = self.owner.registry.target_at_mut(index);
                let found = match check.occluder {
                    Some(_) => Err(Blocker::Occluded),
                    None => try_target(&run.observer, target, &mut check, run.around),
                };
                if found.is_ok() && sense.is_sight() {
                    self.watch_disguise(
                        index,
                        changed.iter().find(|it| it.0 == actor).map(|it| &it.1),
                    );
                }
                keep(self, check, found);
            }
        }
    }

    /// Learns the disguise of a target that has been seen to put it on in place of `shed`, or to step out
    /// of the hiding spot that it was seen to get into.
    fn watch_disguise(&mut self, index: usize, shed: Option<&Name>) {
        let Owner { registry, places, .. } = &self.owner;
        let Target { actor, position, ref settings, .. } = *registry.target_at(index);
        let left = registry.hiding.just_left(actor, position);
        if shed.is_some() || left.is_some_and(|spot| places.watched_spot(actor) == Some(spot)) {
            let known = shed.into_iter().chain([&settings.disguise_team]);
            known.for_each(|disguise| self.findings.disguises.learn(actor, disguise));
        }
    }

    /// Keeps a check. If the check found its target, this adds the reading, and the event that
    /// `event_for` makes from the target and the reading's strength.
    pub(super) fn add_found(
        &mut self,
        mut check: Check,
        found: Result<Found, Blocker>,
        event_for: impl FnOnce(ActorId, f32, Found) -> Option<Event>,
    ) {
        let weighed = found.and_then(|found| Ok((self.weigh(&mut check)?, found)));
        self.add_weighed(check, weighed, None, event_for);
    }

    /// Like [`Self::add_found`], for a sense that computes its own strength or its own rise.
    pub(super) fn add_weighed(
        &mut self,
        mut check: Check,
        weighed: Result<(f32, Found), Blocker>,
        rise: Option<Rise>,
        event_for: impl FnOnce(ActorId, f32, Found) -> Option<Event>,
    ) {
        check.conclude(weighed.as_ref().map(|weighed| weighed.0).map_err(|&blocker| blocker));
        if let Ok((strength, found)) = weighed {
            let source = found
                .place_tag
                .as_ref()
                .map_or(Source::Actor(check.subject), |tag| Source::Remembered(check.subject, tag));
            let counted = found.most.map_or(strength, |most| strength.min(most));
            let reading = self.reading(source, check.sense, counted, found.observation);
            self.readings.list.push(Reading { rise: rise.unwrap_or(reading.rise), ..reading });
            self.owner.events.extend(event_for(check.subject, strength, found));
        }
        self.readings.checks.push(check);
    }

    /// Adds a reading. If the same sense already has a reading of the subject, the two are merged:
    /// the greater strength, at the later position.
    pub(super) fn keep_stronger(&mut self, reading: Reading) {
        let is_twin = |other: &&mut Reading| {
            (other.subject, other.sense, other.is_one_off, other.is_harmless)
                == (reading.subject, reading.sense, reading.is_one_off, reading.is_harmless)
        };
        match self.readings.list.iter_mut().find(is_twin) {
            Some(other) if reading.is_fresh && reading.age() <= other.age() => {
                *other = Reading { strength: other.strength.max(reading.strength), ..reading }
            }
            Some(other) => other.strength = other.strength.max(reading.strength),
            None => self.readings.list.push(reading),
        }
    }

    /// Adds a reading that raises confidence at once, and is used once.
    pub(super) fn add_one_off(
        &mut self,
        source: Source,
        sense: Sense,
        strength: f32,
        observation: Observation,
    ) {
        let reading = self.reading(source, sense, strength, observation);
        self.keep_stronger(reading.one_off());
    }

    /// Has the AI know the disguise of an actor that it can see, as when that actor hits it.
    pub(super) fn unmask(&mut self, actor: ActorId) {
        let is_sighting = |it: &&mut Reading| it.source == Some(actor) && it.is_active();
        for reading in self.readings.list.iter_mut().filter(is_sighting) {
            self.findings.disguises.learn(actor, &reading.disguise);
            reading.is_harmless &= reading.disguise.is_empty();
        }
    }

    /// A reading about the source: an actor, or a place that the AI may already know.
    pub(super) fn reading(
        &mut self,
        source: Source,
        sense: Sense,
        strength: f32,
        observation: Observation,
    ) -> Reading {
        self.reading_given(&self.states.hearing, source, sense, strength, observation)
    }

    /// Like [`Self::reading`], for hearing. The sink lacks hearing's state while hearing runs.
    pub(super) fn reading_given(
        &mut self,
        heard: &Heard,
        source: Source,
        sense: Sense,
        strength: f32,
        observation: Observation,
    ) -> Reading {
        let rules = self.profile().common(sense).unwrap_or(&SenseSettings::USUAL);
        let about = |subject| Reading::new(subject, sense, rules, strength, observation);
        let (actor, tag) = match source {
            Source::Place(tag) => (None, Name::from(tag)),
            Source::Actor(actor) | Source::Remembered(actor, _) => {
                let Owner { viewer, registry, .. } = &self.owner;
                let target = registry.target(actor);
                let tag = match source {
                    Source::Remembered(_, tag) => Some(tag),
                    _ => target.map(|it| &it.settings.place_tag),
                };
                match tag.filter(|tag| !tag.is_empty()) {
                    Some(tag) => (Some(actor), tag.clone()),
                    None => {
                        let regard = viewer.regard_target(actor, target, registry);
                        let seen = target.filter(|_| sense.is_sight());
                        return Reading {
                            is_friendly: regard.relation == Relation::Friendly,
                            is_harmless: self.is_harmless_as(
                                regard,
                                target,
                                sense,
                                observation.position,
                            ),
                            disguise: seen
                                .map(|it| it.settings.disguise_team.clone())
                                .unwrap_or_default(),
                            is_grounded: target.is_some_and(|it| it.settings.is_grounded),
                            is_side_on: target.is_some_and(|it| it.settings.is_side_on),
                            ..about(Subject::Actor(actor))
                        };
                    }
                }
            }
        };
        let place = self.place_given(heard, observation.position, &tag).unwrap_or_else(|| {
            self.readings.places_made = self.readings.places_made.wrapping_add(1);
            Subject::Place(self.readings.places_made)
        });
        Reading { tag, source: actor, ..about(place) }
    }

    /// The nearest place with this tag, believed in or only sensed, that counts as the same place.
    pub fn place_near(&self, position: Vec3, tag: &str) -> Option<Subject> {
        self.place_given(&self.states.hearing, position, tag)
    }

    fn place_given(&self, heard: &Heard, position: Vec3, tag: &str) -> Option<Subject> {
        let sensed = self.readings.list.iter().chain(heard.readings());
        let sensed = sensed.map(|it| (it.subject, &it.tag, it.observation.position));
        [self.owner.places.place_near(position, tag), nearest_place(sensed, position, tag)]
            .into_iter()
            .flatten()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(subject, _)| subject)
    }
}
