//! One AI: its clock, its eyes, what its senses read, and the mind that they feed.

mod explaining;
mod looking;

use std::sync::Arc;

use glam::Vec3;
use smallvec::SmallVec;

use crate::belief::Step;
use crate::clock::{Clock, Time};
use crate::senses::{Reading, Surroundings};
use crate::world::{Roster, SETTLING_TICKS};
use crate::{
    ActorId, Belief, Blocker, Check, Event, EyeMount, EyeSettings, Mind, Name, Pose, Profile,
    Quality, Refusal, Sense, SpaceId, limits,
};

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
pub struct Ai {
    /// Off freezes its clock and its beliefs, as a pause does.
    pub is_running: bool,
    /// Off is the same, and also turns reports away.
    pub is_enabled: bool,
    pub(crate) identity: Identity,
    /// Its place in the order of arrival, which is the order that events come in.
    pub(crate) serial: u64,
    pub(crate) events: Vec<Event>,
    profile: Arc<Profile>,
    quality: Quality,

    clock: Clock,
    /// Nothing falls due before this.
    wake_at: Time,
    last_update: Option<Time>,
    last_look: Option<Time>,
    /// Ticks left before the walls that came with it can be trusted to block.
    settling: u8,

    eyes: Option<Pose>,
    neck: Option<Vec3>,
    aimed_at: Time,

    /// The targets worth sensing this tick, as indices into the roster.
    nearby: Vec<usize>,
    readings: Vec<Reading>,
    checks: Vec<Check>,
    ignored: Vec<ActorId>,
    departed: SmallVec<[ActorId; 2]>,
    mind: Mind,
}

impl Ai {
    pub(crate) fn new(identity: Identity, profile: Arc<Profile>, serial: u64) -> Self {
        Self {
            is_running: true,
            is_enabled: true,
            identity,
            serial,
            events: Vec::new(),
            profile,
            quality: Quality::default(),
            clock: Clock::staggered(serial),
            wake_at: 0.0,
            last_update: None,
            last_look: None,
            settling: SETTLING_TICKS,
            eyes: None,
            neck: None,
            aimed_at: 0.0,
            nearby: Vec::new(),
            readings: Vec::new(),
            checks: Vec::new(),
            ignored: Vec::new(),
            departed: SmallVec::new(),
            mind: Mind::default(),
        }
    }

    /// What it believes.
    pub fn mind(&self) -> &Mind {
        &self.mind
    }

    /// What kind of AI it is.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Changes what kind of AI it is. Its beliefs go on.
    pub fn set_profile(&mut self, profile: &Arc<Profile>, quality: Quality) {
        if Arc::ptr_eq(&self.profile, profile) && self.quality == quality {
            return;
        }
        self.readings.retain(|reading| profile.sense(reading.sense).is_some());
        self.checks.retain(|check| profile.sense(check.sense).is_some());
        (self.profile, self.quality, self.wake_at) = (profile.clone(), quality, 0.0);
    }

    /// Holds its senses back until the walls that entered the level with it have collision.
    pub fn settle(&mut self) {
        self.settling = SETTLING_TICKS;
    }

    /// The eyes as they are now: where the mount puts them, facing as far as they have turned.
    pub fn view_point(&self, settings: &EyeSettings, mount: &EyeMount) -> Pose {
        let wanted = settings.aim(mount);
        let Some(eyes) = self.eyes else { return wanted };
        let seconds = (self.clock.now() - self.aimed_at) as f32;
        Pose { rotation: settings.turn(eyes.rotation, wanted.rotation, seconds), ..wanted }
    }

    /// Moves the eyes. The host does this for each AI that is due, and on every tick for one whose
    /// eyes turn at a limited rate.
    pub fn aim(&mut self, settings: &EyeSettings, mount: &EyeMount) {
        let eyes = self.view_point(settings, mount);
        (self.eyes, self.neck, self.aimed_at) =
            (Some(eyes), mount.neck(eyes.position), self.clock.now());
    }

    /// The actors that it can see.
    pub fn visible(&self) -> impl Iterator<Item = ActorId> {
        let sightings = self
            .readings
            .iter()
            .filter(|reading| reading.sense == Sense::Vision && reading.is_active());
        sightings.map(|reading| reading.subject)
    }

    pub(crate) fn is_awake(&self) -> bool {
        self.is_running && self.is_enabled
    }

    /// Moves its clock on, and says whether it has work to do.
    pub(crate) fn advance(&mut self, seconds: f64) -> bool {
        let was_settling = self.settling > 0;
        self.settling = self.settling.saturating_sub(1);
        if !self.is_awake() {
            return false;
        }
        self.clock.advance(seconds);
        let is_due = !was_settling && self.clock.now() >= self.wake_at;
        if is_due {
            self.clock.wake(self.update_interval());
        }
        is_due
    }

    fn due(&self, sense: Sense) -> Option<Time> {
        self.clock.due(self.profile.sense(sense)?.interval * self.quality.sense_interval_scale)
    }

    fn update_interval(&self) -> f32 {
        self.profile.belief.update_interval * self.quality.update_interval_scale
    }

    fn position(&self) -> Vec3 {
        self.eyes.unwrap_or_default().position
    }

    /// Why it would never perceive this actor, whatever its senses said.
    pub(crate) fn rules_out(&self, actor: ActorId, roster: &Roster) -> Option<Blocker> {
        if actor == self.identity.actor {
            Some(Blocker::Myself)
        } else if self.ignored.contains(&actor) {
            Some(Blocker::Ignored)
        } else if !self.profile.belief.perceive_own_team && self.is_friend(actor, roster) {
            Some(Blocker::OwnTeam)
        } else {
            None
        }
    }

    pub(crate) fn is_friend(&self, actor: ActorId, roster: &Roster) -> bool {
        let own = Some(&self.identity.team).filter(|team| !team.is_empty());
        own.or_else(|| roster.team_of(self.identity.actor))
            .is_some_and(|team| Some(team) == roster.team_of(actor))
    }

    /// Lists the targets within reach of the senses that are due.
    pub(crate) fn plan(&mut self, roster: &Roster) {
        let mut nearby = std::mem::take(&mut self.nearby);
        nearby.clear();
        let due = self.profile.timed_senses().filter(|(sense, _)| self.due(*sense).is_some());
        if let Some(reach) = due.map(|(_, settings)| settings.max_range).reduce(f32::max)
            && self.eyes.is_some()
        {
            roster.list_near(
                self.identity.space,
                self.position(),
                reach + self.sample_reach(),
                &mut nearby,
            );
            nearby.retain(|&index| self.rules_out(roster.target_at(index).actor, roster).is_none());
        }
        self.nearby = nearby;
    }

    /// Runs the senses that are due.
    pub(crate) fn sense(&mut self, roster: &mut Roster, around: &mut Surroundings) {
        if let Some(beat) = self.due(Sense::Vision) {
            self.look(beat, roster, around);
        }
    }

    /// Turns readings into beliefs, if that is due.
    pub(crate) fn resolve(&mut self) {
        let position = self.position();
        self.see_off_the_departed();
        if let Some(beat) = self.clock.due(self.update_interval()) {
            let seconds = self
                .last_update
                .replace(beat)
                .map_or(self.update_interval(), |last| (beat - last) as f32);
            let mut step =
                Step { seconds, settings: &self.profile.belief, events: &mut self.events };
            self.mind.update(&self.readings, position, &mut step);
            self.readings.retain_mut(|reading| {
                reading.is_fresh = false;
                !reading.is_pulse
            });
        }
        self.clock.mark_served();
        self.wake_at = if self.mind.holds_the_gone() { 0.0 } else { self.next_beat() };
    }

    fn next_beat(&self) -> Time {
        let senses = self
            .profile
            .timed_senses()
            .map(|(_, sense)| sense.interval * self.quality.sense_interval_scale);
        senses
            .map(|interval| self.clock.next(interval))
            .fold(self.clock.next(self.update_interval()), Time::min)
    }

    /// Takes a single event, which waits for the next belief update.
    pub(crate) fn receive(&mut self, reading: Reading) -> Result<(), Refusal> {
        let is_full =
            self.readings.iter().filter(|other| other.is_pulse).count() >= limits::BELIEFS;
        let waiting = self
            .readings
            .iter_mut()
            .find(|other| other.subject == reading.subject && other.sense == reading.sense);
        match waiting {
            Some(other) if reading.strength >= other.strength => *other = reading,
            Some(_) => {}
            None if is_full => return Err(Refusal::TooManyReports),
            None => self.readings.push(reading),
        }
        Ok(())
    }

    /// The actors that it holds anything about.
    pub(crate) fn acquaintances(&self) -> impl Iterator<Item = ActorId> {
        let believed = self
            .mind
            .beliefs()
            .iter()
            .filter(|belief| !belief.is_gone)
            .map(|belief| belief.subject);
        believed.chain(self.readings.iter().map(|reading| reading.subject))
    }

    /// Notes actors that have left the game. It loses them as soon as it is awake.
    pub(crate) fn note_departures(&mut self, has_left: impl Fn(ActorId) -> bool) {
        let left: SmallVec<[ActorId; 2]> =
            self.acquaintances().filter(|&actor| has_left(actor)).collect();
        for actor in left {
            if !self.departed.contains(&actor) {
                self.departed.push(actor);
                self.wake_at = 0.0;
            }
        }
    }

    fn see_off_the_departed(&mut self) {
        if self.mind.holds_the_gone() {
            self.forget_beliefs(|belief| belief.is_gone);
        }
        if self.departed.is_empty() {
            return;
        }
        let (departed, position) = (std::mem::take(&mut self.departed), self.position());
        self.drop_readings(|actor| departed.contains(&actor));
        let mut step =
            Step { seconds: 0.0, settings: &self.profile.belief, events: &mut self.events };
        self.mind.lose(&departed, position, &mut step);
    }

    /// Forgets the actors chosen. It will notice them afresh.
    pub(crate) fn forget(&mut self, is_chosen: impl Fn(ActorId) -> bool) {
        self.drop_readings(&is_chosen);
        self.forget_beliefs(|belief| is_chosen(belief.subject));
    }

    pub(crate) fn set_ignored(&mut self, actor: ActorId, is_ignored: bool) {
        self.ignored.retain(|&other| other != actor);
        if is_ignored {
            self.ignored.push(actor);
            self.forget(|other| other == actor);
        }
    }

    /// Stops ignoring actors that no longer exist, so that the list stays short.
    pub fn prune_ignored(&mut self, exists: impl Fn(ActorId) -> bool) {
        self.ignored.retain(|&actor| exists(actor));
    }

    fn drop_readings(&mut self, is_chosen: impl Fn(ActorId) -> bool) {
        self.readings.retain(|reading| !is_chosen(reading.subject));
        self.checks.retain(|check| !is_chosen(check.subject));
    }

    fn forget_beliefs(&mut self, is_chosen: impl Fn(&Belief) -> bool) {
        let position = self.position();
        let mut step =
            Step { seconds: 0.0, settings: &self.profile.belief, events: &mut self.events };
        self.mind.forget(is_chosen, position, &mut step);
    }
}
