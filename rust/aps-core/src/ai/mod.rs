//! One AI: its clock, its eyes, what its senses read, and the mind that they feed.

mod aiming;
mod experience;
mod explaining;
mod feeling;
mod forgetting;
mod listening;
mod prefetching;
mod remembering;
mod restoring;
mod sensing;
mod subjects;
mod sweeping;
mod thinking;
mod timing;

use std::sync::Arc;

use glam::{Quat, Vec3};

use aiming::Eyes;
pub(crate) use experience::Experience;
pub(crate) use listening::{Ears, Trace, Tremor};
pub(crate) use restoring::Restored;

use crate::clock::{Clock, Time};
use crate::debug::{Timeline, Watch};
use crate::eyes::Steps;
use crate::senses::Found;
use crate::shift::shift_fields;
use crate::world::{Nearby, SETTLING_TICKS};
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
// Its fields are ordered by the step of a tick that reads them; see `prefetching`.
#[repr(C, align(64))]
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
    /// Off while it is sure to have no pain that needs fading.
    may_hurt: bool,
    /// Its place in the order of arrival, which is the order that events come in.
    pub(crate) serial: u64,
    profile: Arc<Profile>,

    quality: Quality,
    pub(crate) events: Vec<Event>,
    pub(crate) watch: Option<Box<Watch>>,

    eyes: Option<Eyes>,
    /// The way that the eyes have turned so far, and when.
    facing: Option<(Quat, Time)>,
    /// The way that its actor last moved, and what measures that, for eyes that follow movement.
    heading: Option<Vec3>,
    steps: Option<Box<Steps>>,
    /// Where its node is.
    anchor: Vec3,

    pub(crate) identity: Identity,
    /// What its custom senses need to know this tick.
    pub(crate) questions: Vec<(Sense, ActorId, Found)>,
    /// For how many ticks its work has been put off for want of rays.
    pub(crate) ticks_waited: u32,

    /// The targets worth sensing this tick.
    nearby: Nearby,
    experience: Experience,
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
            may_hurt: false,
            eyes: None,
            facing: None,
            heading: None,
            steps: None,
            anchor: Vec3::ZERO,
            nearby: Nearby::new(),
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

    pub(crate) fn set_identity(&mut self, identity: Identity) {
        self.identity = identity;
        self.stop_sensing_itself();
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
        (self.profile, self.quality) = (profile.clone(), quality);
        self.rouse();
        self.drop_what_the_profile_lacks();
    }

    fn drop_what_the_profile_lacks(&mut self) {
        let profile = &self.profile;
        self.experience.readings.retain(|reading| profile.sense(reading.sense).is_some());
        self.experience.checks.retain(|check| profile.sense(check.sense).is_some());
        self.experience.last_runs.retain(|run| profile.sense(run.0).is_some());
        self.experience.stares.retain(|_| profile.vision.is_some());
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
}

shift_fields!(Ai: anchor, eyes, steps, events, watch, experience);
