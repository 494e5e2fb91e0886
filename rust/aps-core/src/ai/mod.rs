//! One AI: its schedule, its eyes, its senses, and the beliefs and memories that they feed.

mod commands;
mod inspection;
mod mirror;
mod profile;
mod schedule;
mod sleepers;
mod table;
mod timeline;
mod update;

use std::sync::Arc;

use glam::{Quat, Vec3};
use mirror::Original;
pub use profile::Profile;
pub(crate) use schedule::LastBeats;
use schedule::Schedule;
pub use table::Locate;
pub(crate) use table::{Ais, Listener};
use timeline::Recording;
pub use timeline::{SPAN, Timeline, TimelineEvent};

use crate::base::{ActorId, Clock, Era, Time, shift_fields};
use crate::belief::{BeliefSettings, Mind, Mirror};
use crate::memory::{History, Store};
use crate::model::{Event, Subject};
use crate::scene::{
    Attitudes, EyeMount, EyeSettings, Eyes, Identity, Mark, Nearby, Registry, Viewer,
};
use crate::senses::{Owner, Quality, Senses};

/// One AI.
pub struct Ai {
    /// `false` freezes the AI's clock and its beliefs, as a pause does.
    pub is_running: bool,
    /// `false` freezes the AI, and also ignores reports.
    pub is_enabled: bool,
    /// The AI's node is out of the level, or is switched off by more than a pause.
    pub is_pooled: bool,
    /// How quickly the AI notices things: the game's difficulty times its own alertness.
    pub sharpness: f32,
    /// The AI senses nothing, and only holds the beliefs that another machine sends.
    is_mirror: bool,
    /// Counts up as AIs are added. AIs' events are delivered in this order.
    serial: u64,
    /// Noises from before this era do not reach the AI.
    pub(crate) level_began: Era,
    /// The era of the last noise that was made near the AI.
    pub(crate) last_noise: Era,
    identity: Identity,
    profile: Arc<Profile>,
    quality: Quality,
    schedule: Schedule,
    eyes: Eyes,
    /// The AI is new, or has skipped a beat since its eyes were aimed, so they may be far out of date.
    needs_aim: bool,
    /// The AI's last work included a belief update.
    has_updated: bool,
    /// A search is using the AI's eyes, so the AI must not go idle before this time.
    needed_until: Time,
    /// The targets worth sensing on this tick.
    nearby: Nearby,
    /// The trail marks worth sensing on this tick, newest first.
    marks: Vec<Mark>,
    events: Vec<Event>,
    /// Set while the AI is a mirror.
    original: Option<Box<Original>>,
    /// Set while the AI is being debugged.
    recording: Option<Box<Recording>>,
    state: AiState,
}

/// What an AI has sensed, believes and remembers.
#[derive(Clone, Default)]
pub(crate) struct AiState {
    pub senses: Senses,
    pub attitudes: Attitudes,
    /// Actors that have left the game, and that the AI has not marked as lost yet.
    pub removed: Vec<ActorId>,
    pub mind: Mind,
    pub history: History,
    pub store: Store,
}

/// Everything that a save holds of one AI. The game must keep the profile and the node's settings.
pub(crate) struct AiSnapshot {
    pub clock: Clock,
    pub facing: Option<Quat>,
    pub heading: Option<Vec3>,
    /// `None` is an event that a save leaves out.
    pub events: Vec<Option<Event>>,
    pub experience: (LastBeats, AiState),
}

impl Ai {
    pub(crate) fn new(identity: Identity, profile: Arc<Profile>, serial: u64) -> Self {
        Self {
            is_running: true,
            is_enabled: true,
            is_pooled: false,
            sharpness: 1.0,
            is_mirror: false,
            serial,
            level_began: Era::default(),
            last_noise: Era::default(),
            identity,
            profile,
            quality: Quality::default(),
            schedule: Schedule::new(serial),
            eyes: Eyes::default(),
            needs_aim: true,
            has_updated: false,
            needed_until: 0.0,
            nearby: Nearby::new(),
            marks: Vec::new(),
            events: Vec::new(),
            original: None,
            recording: None,
            state: AiState::default(),
        }
    }

    pub(crate) fn set_identity(&mut self, identity: Identity) {
        self.identity = identity;
        self.stop_sensing_itself();
    }

    /// Changes the AI's profile. Beliefs are kept, but a sense that is removed stops reading.
    pub fn set_profile(&mut self, profile: &Arc<Profile>, quality: Quality) {
        if !Arc::ptr_eq(&self.profile, profile) || self.quality != quality {
            (self.profile, self.quality) = (profile.clone(), quality);
            self.apply_profile();
        }
    }

    /// Moves the eyes. The host does this for each AI that is due, and on every tick for an AI
    /// whose eye settings ask for that.
    pub fn aim(&mut self, settings: &EyeSettings, mount: &EyeMount) {
        self.eyes.aim(settings, mount, self.schedule.now());
        self.needs_aim = false;
    }

    /// Lets a mirror's eyes turn for `seconds` at their next aim, since a mirror's clock stands still.
    pub fn give_mirror_eyes_time(&mut self, seconds: f64) {
        if self.is_mirror {
            self.eyes.give_time(seconds);
        }
    }

    /// Sets the AI node's position, which is cheaper than aiming and enough to deliver a sound.
    pub(crate) fn place(&mut self, anchor: Vec3) {
        self.eyes.place(anchor);
    }

    /// Holds the senses back until the walls that entered the level with the AI have collision.
    pub(crate) fn settle(&mut self) {
        self.schedule.settle();
    }

    /// Drops the noises that have reached the AI and that it has not sensed yet.
    pub(crate) fn drop_noises(&mut self) {
        self.state.senses.states.hearing.drop_waiting();
        self.state.senses.states.vibration = Default::default();
    }

    /// Starts or stops recording the AI's work, for the debug views.
    pub fn set_watched(&mut self, is_watched: bool) {
        self.recording = is_watched.then(|| self.recording.take().unwrap_or_default());
    }

    pub(crate) fn snapshot(&self) -> AiSnapshot {
        let ((clock, beats), (facing, heading)) =
            (self.schedule.snapshot(), self.eyes.directions());
        let events = self.events.iter().cloned().map(Some).collect();
        AiSnapshot { clock, facing, heading, events, experience: (beats, self.state.clone()) }
    }

    /// Restores a saved state, or with `None` a blank state, without raising an event.
    pub(crate) fn restore(&mut self, snapshot: Option<AiSnapshot>, registry: &Registry) {
        let blank = || AiSnapshot {
            clock: self.schedule.snapshot().0,
            facing: None,
            heading: None,
            events: Vec::new(),
            experience: Default::default(),
        };
        let AiSnapshot { clock, facing, heading, events, experience: (beats, state) } =
            snapshot.unwrap_or_else(blank);
        self.eyes.restore(facing, heading, clock.now());
        self.schedule.restore(clock, beats);
        (self.state, self.needed_until) = (state, 0.0);
        self.state.senses.findings.trails.limit_to(registry.trails.now());
        self.apply_profile();
        if let Some(recording) = &mut self.recording {
            recording.timeline.clear();
        }
        // The save may be of another AI, which had a belief about this AI's actor.
        self.stop_sensing_itself();
        let myself = self.identity.actor;
        if self.mind().belief(myself).is_some() {
            self.forget(|subject| subject == Subject::Actor(myself));
        }
        self.events = events.into_iter().flatten().collect();
    }

    /// Replaces the AI's beliefs with another machine's, or with `None` has it sense for itself again.
    pub(crate) fn set_mirror(&mut self, mirror: Option<Mirror>) {
        if self.is_mirror != mirror.is_some() {
            // The game's own settings for single actors outlast a change of authority.
            let attitudes = std::mem::take(&mut self.state.attitudes);
            self.state = AiState { attitudes, ..AiState::default() };
            self.is_mirror = mirror.is_some();
            self.events.clear();
            self.schedule.wake_now();
        }
        self.original = mirror.as_ref().map(|mirror| Box::new(mirror.into()));
        if let Some(mirror) = mirror {
            (self.state.mind, self.state.removed) = (mirror.into(), Vec::new());
        }
    }

    fn apply_profile(&mut self) {
        self.schedule.remove_lacking(&self.profile.senses);
        self.state.senses.remove_lacking(&self.profile.senses);
        self.schedule.wake_now();
    }

    /// The AI may have been moved to an actor that it was sensing.
    fn stop_sensing_itself(&mut self) {
        let myself = self.identity.actor;
        self.state.senses.states.touch.remove(myself);
        self.state.senses.forget(&|subject| subject == Subject::Actor(myself));
    }

    /// The AI's senses, and what they may use of the rest of the AI.
    fn lend<'a>(&'a mut self, registry: &'a mut Registry) -> (&'a mut Senses, Owner<'a>) {
        let AiState { senses, attitudes, mind, .. } = &mut self.state;
        let owner = Owner {
            viewer: viewer(&self.identity, attitudes, &self.profile),
            profile: &self.profile.senses,
            registry,
            places: mind,
            events: &mut self.events,
            now: self.schedule.now(),
            eyes: self.eyes.position(),
        };
        (senses, owner)
    }
}

fn viewer<'a>(identity: &'a Identity, attitudes: &'a Attitudes, profile: &Profile) -> Viewer<'a> {
    let BeliefSettings { perceive_own_team, see_through_disguise_range, .. } = profile.belief;
    Viewer {
        identity,
        attitudes,
        perceives_own_team: perceive_own_team,
        see_through_disguise_range,
    }
}

shift_fields!(AiState: senses, mind, history.actors, store.topics);
shift_fields!(Ai: eyes, events, recording, state);
