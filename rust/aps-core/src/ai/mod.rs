//! One AI: its clock, its eyes, what its senses read, and the mind that they feed.

mod experience;
mod explaining;
mod feeling;
mod forgetting;
mod listening;
mod remembering;
mod restoring;
mod subjects;
mod sweeping;

use std::sync::Arc;

use glam::{Quat, Vec3};

pub(crate) use experience::Experience;
pub(crate) use listening::{Ears, Trace, Tremor};
pub(crate) use restoring::Restored;

use crate::belief::Step;
use crate::clock::{Clock, Time, between};
use crate::debug::{Timeline, Watch};
use crate::memory::Moment;
use crate::senses::{Found, Observer, Reading, Surroundings};
use crate::world::{Roster, SETTLING_TICKS};
use crate::*;

/// Who and where an AI is.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    /// The actor that it perceives for.
    pub actor: ActorId,
    /// Its team, or empty.
    pub team: Name,
    /// Its world.
    pub space: SpaceId,
}

/// One AI.
// The fields that every tick reads come first, so that they share a line of the cache.
#[repr(C)]
pub struct Ai {
    /// Off freezes its clock and its beliefs, as a pause does.
    pub is_running: bool,
    /// Off is the same, and also turns reports away.
    pub is_enabled: bool,
    clock: Clock,
    /// Nothing falls due before this.
    wake_at: Time,
    /// It ran on the last tick, so it hears what was sounded since, even if it is paused now.
    has_just_run: bool,
    /// Ticks left before the walls that came with it can be trusted to block.
    settling: u8,

    pub(crate) identity: Identity,
    /// Its place in the order of arrival, which is the order that events come in.
    pub(crate) serial: u64,
    pub(crate) events: Vec<Event>,
    /// What its custom senses need to know this tick.
    pub(crate) questions: Vec<(Sense, ActorId, Found)>,
    pub(crate) watch: Option<Box<Watch>>,
    /// For how many ticks its work has been put off for want of rays.
    pub(crate) ticks_waited: u32,
    profile: Arc<Profile>,
    quality: Quality,

    eyes: Option<Eyes>,
    /// The way that the eyes have turned so far, and when.
    facing: Option<(Quat, Time)>,
    /// Where its node is.
    anchor: Vec3,
    /// The targets worth sensing this tick, as indices into the roster.
    nearby: Vec<usize>,
    experience: Experience,
}

/// The eyes as they were last aimed.
#[derive(Clone, Copy)]
struct Eyes {
    pose: Pose,
    neck: Option<Vec3>,
    /// From the AI's node to the eyes.
    offset: Vec3,
}

impl Ai {
    pub(crate) fn new(identity: Identity, profile: Arc<Profile>, serial: u64) -> Self {
        Self {
            is_running: true,
            is_enabled: true,
            identity,
            serial,
            events: Vec::new(),
            questions: Vec::new(),
            watch: None,
            ticks_waited: 0,
            profile,
            quality: Quality::default(),
            clock: Clock::staggered(serial),
            wake_at: 0.0,
            has_just_run: false,
            settling: SETTLING_TICKS,
            eyes: None,
            facing: None,
            anchor: Vec3::ZERO,
            nearby: Vec::new(),
            experience: Experience::default(),
        }
    }

    /// Its place in the order of arrival.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// The actor that it perceives for.
    pub fn actor(&self) -> ActorId {
        self.identity.actor
    }

    /// What it believes.
    pub fn mind(&self) -> &Mind {
        &self.experience.mind
    }

    /// What kind of AI it is.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Changes what kind of AI it is. Its beliefs go on, but a sense that it loses reads no more.
    pub fn set_profile(&mut self, profile: &Arc<Profile>, quality: Quality) {
        if Arc::ptr_eq(&self.profile, profile) && self.quality == quality {
            return;
        }
        (self.profile, self.quality, self.wake_at) = (profile.clone(), quality, 0.0);
        self.drop_what_the_profile_lacks();
    }

    fn drop_what_the_profile_lacks(&mut self) {
        let profile = &self.profile;
        self.experience.readings.retain(|reading| profile.sense(reading.sense).is_some());
        self.experience.checks.retain(|check| profile.sense(check.sense).is_some());
        self.experience.last_runs.retain(|run| profile.sense(run.0).is_some());
        self.experience.nose.scents.retain(|_| profile.smell.is_some());
        self.experience.touches.retain(|_| profile.touch.is_some());
        self.experience.ears.keep_for(profile);
    }

    /// Starts or stops recording its work, for the debug views.
    pub fn set_watched(&mut self, is_watched: bool) {
        self.watch = is_watched.then(|| self.watch.take().unwrap_or_default());
    }

    /// What it has lately believed and signalled, if it is watched.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.watch.as_ref().map(|watch| &watch.timeline)
    }

    /// Holds its senses back until the walls that entered the level with it have collision.
    pub fn settle(&mut self) {
        self.settling = SETTLING_TICKS;
    }

    /// The eyes as they are now: where the mount puts them, facing as far as they have turned.
    pub fn view_point(&self, settings: &EyeSettings, mount: &EyeMount) -> Pose {
        let wanted = settings.aim(mount);
        let Some((facing, aimed_at)) = self.facing else { return wanted };
        let seconds = between(aimed_at, self.clock.now());
        Pose { rotation: settings.turn(facing, wanted.rotation, seconds), ..wanted }
    }

    /// Moves the eyes. The host does this for each AI that is due, and on every tick for one whose
    /// eyes turn at a limited rate.
    pub fn aim(&mut self, settings: &EyeSettings, mount: &EyeMount) {
        let pose = self.view_point(settings, mount);
        self.anchor = mount.node.translation.into();
        let offset = pose.position - self.anchor;
        self.eyes = Some(Eyes { pose, neck: mount.neck(pose.position), offset });
        self.facing = Some((pose.rotation, self.clock.now()));
    }

    /// Says where its node is, which is cheaper than aiming and enough to deliver a sound.
    pub fn place(&mut self, anchor: Vec3) {
        self.anchor = anchor;
    }

    /// Where its eyes and ears are.
    pub(crate) fn position(&self) -> Vec3 {
        self.anchor + self.eyes.map_or(Vec3::ZERO, |eyes| eyes.offset)
    }

    /// Whether it can see the actor, even one that it takes for a place.
    pub fn can_see(&self, actor: ActorId) -> bool {
        self.sightings().any(|reading| reading.source == Some(actor))
    }

    /// The actors that it can see.
    pub fn visible(&self) -> impl Iterator<Item = ActorId> {
        let actors = || self.sightings().filter_map(|reading| reading.subject.actor());
        let is_first = move |&(index, actor): &(usize, ActorId)| {
            !actors().take(index).any(|other| other == actor)
        };
        actors().enumerate().filter(is_first).map(|(_, actor)| actor)
    }

    fn sightings(&self) -> impl Iterator<Item = &Reading> {
        self.experience
            .readings
            .iter()
            .filter(|reading| reading.sense.is_sight() && reading.is_active())
    }

    /// Whether its clock runs.
    pub fn is_awake(&self) -> bool {
        self.is_running && self.is_enabled
    }

    /// Moves its clock on, and says whether it has work to do.
    pub(crate) fn advance(&mut self, seconds: f64) -> bool {
        let was_settling = self.settling > 0;
        self.settling = self.settling.saturating_sub(1);
        self.has_just_run = self.is_awake();
        if !self.is_awake() {
            return false;
        }
        self.clock.advance(seconds);
        self.experience.ailments.fade(seconds as f32);
        let is_due =
            !was_settling && (self.experience.is_startled || self.clock.now() >= self.wake_at);
        if is_due {
            self.clock.wake(self.update_interval());
        }
        is_due && !self.skip_an_empty_beat()
    }

    /// Most AIs have nothing in mind most of the time. For them, a beat with no sense due is only
    /// ticked off.
    fn skip_an_empty_beat(&mut self) -> bool {
        let Experience { mind, readings, departed, is_startled, .. } = &self.experience;
        let is_due = |(_, sense)| self.clock.due(self.interval_of(sense)).is_some();
        let is_empty = mind.is_at_rest()
            && readings.is_empty()
            && departed.is_empty()
            && !is_startled
            && self.events.is_empty()
            && !self.profile.timed_senses().any(is_due)
            // The host looks for edits to the profile of an AI that has work, so each must have some.
            && self.profile.timed_senses().next().is_some();
        if is_empty {
            self.resolve();
        }
        is_empty
    }

    /// Whether the work that is due could need rays.
    pub(crate) fn may_cast(&self) -> bool {
        !self.nearby.is_empty() || self.profile.hearing.is_some()
    }

    fn interval_of(&self, sense: &SenseSettings) -> f32 {
        sense.interval * self.quality.sense_interval_scale
    }

    fn update_interval(&self) -> f32 {
        self.profile.belief.update_interval * self.quality.update_interval_scale
    }

    /// Lists the targets within reach of the senses that are due.
    pub(crate) fn plan(&mut self, roster: &Roster, range_scale: f32) {
        let mut nearby = std::mem::take(&mut self.nearby);
        nearby.clear();
        let is_due = |&(sense, settings): &(Sense, &SenseSettings)| {
            sense.sweeps() && self.clock.due(self.interval_of(settings)).is_some()
        };
        if let Some(range) = self
            .profile
            .timed_senses()
            .filter(is_due)
            .map(|(_, settings)| settings.max_range)
            .reduce(f32::max)
        {
            roster.list_near(
                self.identity.space,
                self.position(),
                range * range_scale + self.sample_reach(),
                &mut nearby,
            );
            nearby.retain(|&index| self.rules_out(roster.target_at(index).actor, roster).is_none());
        }
        self.nearby = nearby;
    }

    /// Runs the senses that are due.
    pub(crate) fn sense(&mut self, roster: &mut Roster, around: &mut Surroundings) {
        // One that came back while this AI was asleep never left, as far as it knows.
        self.experience.departed.retain(|actor| roster.target(*actor).is_none());
        self.note_departures(|actor| {
            roster.target(actor).is_none() && around.scene.position(actor).is_none()
        });
        self.place_hits_from_the_departed(roster);
        let Some(observer) = self.observer(around) else { return };
        let profile = self.profile.clone();
        for (sense, settings) in profile.timed_senses() {
            let seconds = self.start_run(sense, settings);
            match (sense, seconds) {
                (Sense::Touch, _) if seconds.is_some() || self.experience.is_startled => {
                    self.feel_touches(roster, around.scene)
                }
                (Sense::Hearing, Some(seconds)) => {
                    self.listen(&observer, seconds, roster, around.scene)
                }
                (_, Some(seconds)) => self.sweep(sense, &observer, seconds, roster, around),
                (_, None) => {}
            }
        }
    }

    fn observer(&self, around: &Surroundings) -> Option<Observer> {
        let (&Identity { actor, space, .. }, eyes) = (&self.identity, self.eyes?.pose);
        Some(Observer { actor, space, eyes, climate: around.atmosphere.at(space, eyes.position) })
    }

    /// The seconds since a sense last ran, if it is due to run now.
    fn start_run(&mut self, sense: Sense, settings: &SenseSettings) -> Option<f32> {
        let interval = self.interval_of(settings);
        let beat = self.clock.due(interval)?;
        Some(match self.experience.last_runs.iter_mut().find(|run| run.0 == sense) {
            Some(run) => between(std::mem::replace(&mut run.1, beat), beat),
            None => {
                self.experience.last_runs.push((sense, beat));
                interval
            }
        })
    }

    /// Turns readings into beliefs, if that is due.
    pub(crate) fn resolve(&mut self) {
        self.see_off_the_departed();
        let is_startled = std::mem::take(&mut self.experience.is_startled);
        if let Some(beat) =
            self.clock.due(self.update_interval()).or(is_startled.then(|| self.clock.horizon()))
        {
            let seconds = self
                .experience
                .last_update
                .replace(beat)
                .map_or(self.update_interval(), |last| between(last, beat));
            // A save may bring sounds, hits or contacts from an actor whose name is now its own.
            let myself = Subject::Actor(self.identity.actor);
            self.experience.readings.retain(|reading| reading.subject != myself);
            if !(self.experience.mind.is_at_rest() && self.experience.readings.is_empty()) {
                self.think(seconds, |mind, readings, step| mind.update(readings, step));
            }
            self.experience.readings.retain_mut(|reading| {
                reading.is_fresh = false;
                !reading.is_pulse
            });
            if let Some(watch) = &mut self.watch {
                watch.timeline.record(self.clock.now(), &self.experience.mind);
            }
        }
        self.clock.mark_served();
        self.wake_at = if self.experience.mind.holds_the_gone() { 0.0 } else { self.next_beat() };
    }

    /// Lets the mind take one step.
    fn think(&mut self, seconds: f32, thought: impl FnOnce(&mut Mind, &[Reading], &mut Step)) {
        let has_in_mind = |mind: &Mind, actor| {
            mind.belief(actor)
                .is_some_and(|belief| belief.confidence() > 0.0 || belief.state.is_known())
        };
        let mut attackers: Vec<_> =
            self.experience.wounds.totals.iter().map(|wound| wound.0).collect();
        attackers.retain(|&attacker| has_in_mind(&self.experience.mind, attacker));
        let (position, first_event) = (self.position(), self.events.len());
        let mut step = Step {
            seconds,
            position,
            settings: &self.profile.belief,
            wounds: &self.experience.wounds,
            events: &mut self.events,
        };
        thought(&mut self.experience.mind, &self.experience.readings, &mut step);
        let events = &self.events[first_event..];
        let has_faded = |attacker| {
            attackers.contains(&attacker) && !has_in_mind(&self.experience.mind, attacker)
        };
        self.experience.wounds.heal(|attacker| {
            events.contains(&Event::Forget { target: attacker }) || has_faded(attacker)
        });
        let (now, eyes) = (
            self.experience.last_update.unwrap_or_default(),
            self.eyes.map(|eyes| eyes.pose).unwrap_or_default(),
        );
        let moment = Moment { now, seconds, eyes, settings: &self.profile.memory };
        self.experience.history.follow(
            &self.experience.mind,
            &self.experience.readings,
            events,
            &moment,
        );
    }

    fn next_beat(&self) -> Time {
        let beats =
            self.profile.timed_senses().map(|(_, sense)| self.clock.next(self.interval_of(sense)));
        beats.fold(self.clock.next(self.update_interval()), Time::min)
    }
}
