//! What can be asked of an AI without changing it.

use glam::Vec3;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::profile::Profile;
use super::timeline::Timeline;
use super::{Ai, viewer};
use crate::base::{ActorId, Name, Pose, SpaceId};
use crate::belief::{Belief, Mind};
use crate::memory::{Episode, PlayerModel};
use crate::model::{Blocker, Check, Explanation, Factor, Reading, Relation, Sense, Subject};
use crate::scene::{
    Atmosphere, EyeMount, EyeSettings, Observer, Regard, Registry, Surroundings, Target, Viewer,
};
use crate::senses::hearing::{HeardSound, Sound};
use crate::senses::vision::{DebugRay, Look};
use crate::senses::{Findings, Quality, Trigger};

impl Ai {
    /// A number that counts up as AIs are added.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// The actor that the AI perceives for.
    pub fn actor(&self) -> ActorId {
        self.identity.actor
    }

    /// The world that the AI is in.
    pub fn space(&self) -> SpaceId {
        self.identity.space
    }

    /// The AI's profile.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub(crate) fn shared_profile(&self) -> std::sync::Arc<Profile> {
        self.profile.clone()
    }

    pub(crate) fn quality(&self) -> Quality {
        self.quality
    }

    /// What the AI believes.
    pub fn mind(&self) -> &Mind {
        &self.state.mind
    }

    /// Seconds for which the AI has run.
    pub fn time(&self) -> f64 {
        self.schedule.now()
    }

    /// Whether the AI's clock runs.
    pub fn is_awake(&self) -> bool {
        self.is_running && self.takes_stimuli()
    }

    /// Whether the AI is enabled and in the level. A paused AI is still in play. A mirror also
    /// needs its original to be in play.
    pub fn is_in_play(&self) -> bool {
        let has_left = self.original.as_ref().is_some_and(|original| original.sight.is_none());
        self.is_enabled && !self.is_pooled && !has_left
    }

    /// How near the AI is to detecting one actor, or with `None` anyone, from 0 to 1.
    pub fn detection_progress(&self, actor: Option<ActorId>) -> f32 {
        let settings = &self.profile.belief;
        match actor.map(|actor| self.mind().belief(actor)) {
            _ if !self.is_in_play() => 0.0,
            Some(belief) => belief.map_or(0.0, |it| settings.progress(it.confidence())),
            None => self.mind().detection_progress(settings),
        }
    }

    /// Whether hits, sounds and reports reach the AI.
    pub(crate) fn takes_stimuli(&self) -> bool {
        self.is_enabled && !self.is_mirror
    }

    pub(crate) fn is_mirror(&self) -> bool {
        self.is_mirror
    }

    /// Whether the eyes may be far out of date. The host should aim them before asking for an
    /// explanation.
    pub fn needs_aim(&self) -> bool {
        self.needs_aim
    }

    /// Whether a noise made since the last tick can reach the AI.
    pub(crate) fn is_listening(&self) -> bool {
        let has_ears =
            self.profile.senses.hearing.is_some() || self.profile.senses.vibration.is_some();
        has_ears && self.takes_stimuli() && (self.is_running || self.schedule.has_just_run())
    }

    /// Roughly how loud a sound will be, or `None` if the AI cannot hear it or ignores it. `distance`
    /// may be too low and `range_scale` too high, since the sound is measured exactly later.
    pub(crate) fn expected_loudness(
        &self,
        sound: &Sound,
        distance: f32,
        range_scale: f32,
        registry: &Registry,
    ) -> Option<f32> {
        let hearing = self.profile.senses.hearing.as_ref()?;
        hearing.expected_loudness(sound, (distance, range_scale), self.viewer(), registry)
    }

    /// The sound that the AI heard last. While a sound is signalled, it is that sound.
    pub fn last_sound(&self) -> Option<&HeardSound> {
        self.state.senses.states.hearing.last_sounds().last()
    }

    pub(crate) fn heard_several_at_once(&self) -> bool {
        self.state.senses.states.hearing.last_sounds().has_several()
    }

    /// Whether the eyes and ears have been placed, which takes a new AI a few ticks.
    pub(crate) fn has_eyes(&self) -> bool {
        self.eyes.pose().is_some()
    }

    /// Whether the AI's last work included a belief update, and the AI knows of something.
    pub(crate) fn has_news(&self) -> bool {
        self.has_updated && !self.mind().is_unaware()
    }

    /// How many events are waiting for the next tick.
    pub(crate) fn event_count(&self) -> usize {
        self.events.len()
    }

    /// Where the AI's eyes and ears are.
    pub(crate) fn position(&self) -> Vec3 {
        self.eyes.position()
    }

    /// The eyes' position on the mount, and the rotation that they have reached by now.
    pub fn view_point(&self, settings: &EyeSettings, mount: &EyeMount) -> Pose {
        self.eyes.view_point(settings, mount, self.time())
    }

    /// A look outside vision's own schedule, if the AI has vision.
    pub(crate) fn look_around(&self, around: &Surroundings) -> Option<Look<'_>> {
        let vision = self.profile.senses.vision.as_ref().filter(|_| !self.needs_aim)?;
        let observer = self.observer(around.atmosphere)?;
        Some(Look { vision, quality: self.quality, observer, seconds: 0.0, debug_rays: None })
    }

    pub(super) fn viewer(&self) -> Viewer<'_> {
        viewer(&self.identity, &self.state.attitudes, &self.profile)
    }

    pub(crate) fn regard(&self, actor: ActorId, registry: &Registry) -> Regard {
        self.viewer().regard(actor, registry)
    }

    /// Whether the AI would be a foe of someone of this team, or of no team if the name is empty.
    pub(crate) fn is_hostile_to(&self, team: &Name, registry: &Registry) -> bool {
        team.is_empty() || self.viewer().relation_to_team(team, registry) == Relation::Hostile
    }

    /// A sense's multiplier from weight and pain.
    pub(crate) fn gain(&self, sense: Sense) -> f32 {
        let copied = self.original.as_ref().filter(|_| sense == Sense::Vision);
        let own = || self.state.senses.pains.gain(sense, &self.profile.senses);
        copied.and_then(|original| original.sight).unwrap_or_else(own)
    }

    /// How much of one kind of pain the AI feels.
    pub fn pain_level(&self, key: &Name) -> f32 {
        self.state.senses.pains.level(key)
    }

    /// The actors that touch the AI by an overlap.
    pub(crate) fn overlaps(&self) -> impl Iterator<Item = ActorId> {
        self.state.senses.states.touch.overlaps()
    }

    /// Whether the AI can see the actor, even an actor that the AI treats as a place.
    pub fn can_see(&self, actor: ActorId) -> bool {
        self.sightings().any(|reading| reading.source == Some(actor))
            || self.original.as_ref().is_some_and(|original| original.seen.contains(&actor))
    }

    /// Whether the AI can see the actor, and is not taken in by a disguise.
    pub(crate) fn recognises(&self, actor: ActorId) -> bool {
        self.sightings().any(|reading| reading.source == Some(actor) && !reading.is_harmless)
    }

    /// Whether the AI has found the actor as evidence, such as a dead body, and so never hunts it.
    pub(crate) fn knows_is_down(&self, actor: ActorId) -> bool {
        self.findings().evidence.contains(actor)
    }

    /// Where the AI's senses are, once its eyes have been aimed.
    pub(crate) fn observer(&self, atmosphere: &Atmosphere) -> Option<Observer> {
        self.eyes.observer(&self.identity, atmosphere)
    }

    /// The disguises, evidence and trails that the AI knows.
    pub(crate) fn findings(&self) -> &Findings {
        &self.state.senses.findings
    }

    /// The actors that the AI has a relation of its own to.
    pub(crate) fn own_relations(&self) -> impl Iterator<Item = (ActorId, Relation)> {
        self.state.attitudes.relations.iter().map(|(&actor, &relation)| (actor, relation))
    }

    /// The actors that the AI can see.
    pub fn visible(&self) -> impl Iterator<Item = ActorId> {
        let actors = self.sightings().filter_map(|reading| reading.subject.actor());
        let copied = self.original.iter().flat_map(|original| original.seen.iter().copied());
        actors.chain(copied).collect::<IndexSet<_, FxBuildHasher>>().into_iter()
    }

    /// The belief with the highest confidence. Known beliefs come before all others.
    pub fn leading_belief(&self) -> Option<&Belief> {
        let rank = |belief: &Belief| (belief.state.is_known(), belief.confidence().to_bits());
        self.mind().beliefs().iter().max_by_key(|belief| rank(belief))
    }

    /// The actors that the AI has a history with.
    pub fn actors_with_history(&self) -> impl Iterator<Item = ActorId> {
        self.state.history.actors.iter().map(|history| history.actor)
    }

    /// How the AI's last few encounters with an actor ended, newest first.
    pub fn episodes(&self, actor: ActorId) -> &[Episode] {
        self.state.history.of(actor).map_or(&[], |history| &history.episodes)
    }

    /// What the AI has learned of the habits of an actor that it has sensed.
    pub fn player_model(&self, actor: ActorId) -> Option<&PlayerModel> {
        self.state.history.of(actor).map(|history| &history.model)
    }

    /// The strength of the AI's long-term memory of an actor, from 0 to 1.
    pub fn long_term_strength(&self, actor: ActorId) -> f32 {
        let (history, now) = (self.state.history.of(actor), self.schedule.last_update());
        history.map_or(0.0, |history| history.long_term_strength(now, &self.profile.memory))
    }

    /// What the AI has lately believed and signalled, if it is being debugged.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.recording.as_ref().map(|recording| &recording.timeline)
    }

    /// The rays of the AI's latest look, if it is being debugged.
    pub(crate) fn debug_rays(&self) -> &[DebugRay] {
        self.recording.as_ref().map_or(&[], |recording| &recording.debug_rays)
    }

    /// Collects the latest checks on one target, with a reason for each sense that made no check.
    pub(crate) fn explain(&self, target: ActorId, registry: &Registry) -> Explanation {
        let (belief, regard) = (self.mind().belief(target), self.regard(target, registry));
        let explain = |sense: Sense| {
            (Name::new_static(sense.name()), self.explain_sense(target, sense, registry))
        };
        let disguise = |it: &Target| {
            let seen = self.can_see(target).then(|| (self.position(), it.position));
            let effect = self.findings().disguises.effect(it, seen, self.viewer(), registry)?;
            (!it.settings.is_place()).then(|| (it.settings.disguise_team.clone(), effect))
        };
        Explanation {
            target,
            state: belief.map(|belief| belief.state).unwrap_or_default(),
            confidence: belief.map_or(0.0, |belief| belief.confidence()),
            last_sensed: belief
                .map(|belief| (belief.last_sense, belief.time_since_sensed))
                .filter(|last| last.1 > 0.0),
            degrees_off_gaze: self.degrees_off_gaze(target, registry),
            is_crowded_out: self.is_crowded_out(target),
            relation: regard.relation,
            disguise: registry.target(target).filter(|_| regard.is_foe()).and_then(disguise),
            senses: self.profile.senses.all().map(explain).collect(),
        }
    }

    fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.state.senses.readings.list.iter()
    }

    fn sightings(&self) -> impl Iterator<Item = &Reading> {
        self.readings().filter(|reading| reading.sense.is_sight() && reading.is_active())
    }

    fn degrees_off_gaze(&self, actor: ActorId, registry: &Registry) -> Option<f32> {
        let eyes = self.eyes.pose().filter(|_| self.profile.senses.vision.is_some())?;
        let target =
            registry.target(actor).filter(|_| self.regard(actor, registry).is_perceivable())?;
        let direction = (target.first_point() - eyes.position).try_normalize()?;
        Some(direction.angle_between(eyes.forward()).to_degrees())
    }

    fn is_crowded_out(&self, actor: ActorId) -> bool {
        self.readings().any(|reading| reading.subject == Subject::Actor(actor) && reading.counts())
            && self.mind().has_no_room_for(actor, &self.profile.belief)
    }

    fn explain_sense(&self, actor: ActorId, sense: Sense, registry: &Registry) -> Check {
        let blocked = |blocker| Check::blocked(actor, sense, blocker);
        let Some(settings) = self.profile.senses.common(sense) else {
            return blocked(Blocker::NoSense);
        };
        if !self.is_enabled {
            return blocked(Blocker::Disabled);
        } else if let Some(blocker) = self.regard(actor, registry).blocker {
            return blocked(blocker);
        } else if let Some(check) = self.state.senses.readings.check(actor, sense) {
            return check.clone();
        } else if sense.trigger() != Trigger::Scan {
            let reading = self.readings().find(|it| it.source == Some(actor) && it.sense == sense);
            let mut check = Check::new(actor, sense);
            let outcome = check.multiply(Factor::Strength, reading.map_or(0.0, |it| it.strength));
            check.conclude(outcome.map(|()| check.product()));
            return check;
        }
        let is_far = |target: &Target| {
            self.eyes.pose().is_some()
                && target.position.distance(self.position()) > settings.max_range
        };
        blocked(match registry.target(actor) {
            None => Blocker::NotATarget,
            Some(target) if is_far(target) => Blocker::OutOfRange,
            Some(_) => Blocker::NotYetSensed,
        })
    }
}
