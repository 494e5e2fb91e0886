//! The senses, one to a file or folder. Each turns the level into readings.
//!
//! `docs/architecture.md` has the steps for adding one.

pub mod custom;
pub mod damage;
mod disguise;
pub mod echolocation;
mod findings;
pub mod hearing;
pub mod pain;
mod profile;
mod reports;
mod sink;
pub mod smell;
mod state;
pub mod touch;
mod trail;
pub mod vibration;
pub mod vision;

pub(crate) use findings::{Findings, KnownEvidence, SavedFindings, SavedKnownEvidence};
pub use profile::{Quality, SenseProfile};
pub(crate) use reports::Called;
pub(crate) use sink::{KnownPlaces, Owner, Readings, Sink, Source};
pub(crate) use state::{SenseStates, Senses};

use crate::base::{Name, Shift};
use crate::model::saved::*;
use crate::model::{Observation, SenseSettings, Subject};
use crate::scene::{Mark, Observer, Surroundings, Target};
use crate::senses::vision::DebugRay;

/// Gives `$expand` the built-in senses, in the order that they run.
///
/// A line has the variant of `Sense`, the module and its settings. Then comes the sense's slot in each
/// AI's save: the slot's name, which must never change, and the saved form of the sense's state.
macro_rules! sense_list {
    ($expand:ident) => {
        $expand! {
            Vision vision: VisionSettings, saved as stares: SavedStares;
            Hearing hearing: HearingSettings, saved as ears: SavedEars;
            Smell smell: SmellSettings, saved as nose: SavedScents;
            Vibration vibration: VibrationSettings, saved as tremors: SavedTremors;
            Echolocation echolocation: EcholocationSettings, saved as echoes: SavedEchoes;
            Touch touch: TouchSettings, saved as touches: SavedTouches;
            Damage damage: DamageSettings, saved as wounds: SavedDamageTaken;
        }
    };
}
pub(crate) use sense_list;

/// A target this fast, in metres a second, is as easy to see and feel as it can be.
pub(crate) const FULL_SPEED: f32 = 6.0;

/// What a built-in sense does. The sense's settings struct implements this.
pub(crate) trait SenseRule {
    const TRIGGER: Trigger;

    /// What the sense keeps for each AI from one run to the next.
    type State: SenseState;

    /// The settings that every sense has.
    fn common(&self) -> &SenseSettings;

    /// Runs the sense once for one AI.
    fn run(&self, state: &mut Self::State, run: &mut SenseRun, sink: &mut Sink);

    /// What is wrong with the settings, and how to fix it, in the inspector's words.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What a sense keeps for one AI.
pub(crate) trait SenseState: Clone + Default + Shift {
    /// Drops the state about the chosen subjects.
    fn forget(&mut self, is_chosen: &dyn Fn(Subject) -> bool);

    /// Whether running the sense would change nothing while no target is in range. The AI then need
    /// not run it.
    fn is_idle(&self) -> bool;

    /// Called when the AI's profile lacks the sense.
    fn remove_sense(&mut self) {
        *self = Self::default();
    }
}

impl SenseState for () {
    fn is_idle(&self) -> bool {
        true
    }

    fn forget(&mut self, _: &dyn Fn(Subject) -> bool) {}
}

/// When a sense runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// On the sense's interval, over the targets within its `max_range`.
    Scan,
    /// On the sense's interval, over the stimuli that have reached the AI since the last run.
    Listen,
    /// On the sense's interval, and also as soon as the AI is touched, hit or given a report.
    Contact,
    /// Never. The game's reports do the sense's work.
    Report,
}

/// What one run of a sense may use.
pub(crate) struct SenseRun<'a, 'b> {
    pub observer: Observer,
    /// Seconds since this sense last ran.
    pub seconds: f32,
    /// The targets that may be in range, as indices into the registry.
    pub nearby: &'a [usize],
    /// The trail marks that may be in range and are news to the AI, newest first.
    pub marks: &'a [Mark],
    pub quality: Quality,
    /// Multiplies how fast a stare or a run of sounds builds up.
    pub sharpness: f32,
    /// The confidences at which the AI suspects and detects.
    pub thresholds: (f32, f32),
    pub around: &'a mut Surroundings<'b>,
    /// Set for an AI that is being debugged, for vision to fill in.
    pub debug_rays: Option<&'a mut Vec<DebugRay>>,
}

/// A target that a scan found. The reading's strength is in the target's [`Check`].
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub observation: Observation,
    pub distance: f32,
    /// The target's scent, or the surface that it walks on.
    pub tag: Name,
    /// The target's `place_tag`, for a finding that is repeated after the target has gone.
    pub place_tag: Option<Name>,
    /// The most confidence that the finding can give, however strongly it reads.
    pub most: Option<f32>,
}

impl Found {
    pub fn at(target: &Target, distance: f32, precision: f32) -> Self {
        let observation = Observation {
            position: target.position,
            velocity: target.motion.velocity(),
            own_speed: Some(target.own_speed()),
            stance: target.settings.stance,
            stature: Some(target.stature()),
            precision,
        };
        Self { observation, distance, tag: Name::default(), place_tag: None, most: None }
    }
}

records! {
    SavedFound for Found {
        #[serde(rename = "fix")] observation: SavedObservation,
        distance: Amount,
        tag: Text,
        #[serde(default)] place_tag: Option<Text>,
        #[serde(default)] most: Option<Amount>,
    }
}
