//! Why a sense read what it did.

use smallvec::SmallVec;

use super::enums::{DisguiseEffect, LossReason, Relation, State};
use super::reading::ACTIVE;
use super::sense::Sense;
use crate::base::{ActorId, Name, ObjectId};

/// One term of the product that makes a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`APSExplanation` documents each")]
pub enum Factor {
    Visibility,
    Distance,
    Angle,
    Cone,
    Exposure,
    Light,
    Motion,
    Weather,
    Weight,
    Strength,
    Pain,
    Loudness,
    Walls,
    Wind,
    Environment,
    BuildUp,
    Stare,
    Corners,
}

impl Factor {
    /// The factor's name in the scripting API.
    pub fn name(self) -> &'static str {
        self.describe().0
    }

    /// The factor's name, and the blocker to report when the factor is too small.
    fn describe(self) -> (&'static str, Blocker) {
        match self {
            Self::Visibility => ("visibility", Blocker::Camouflaged),
            Self::Distance => ("distance", Blocker::OutOfRange),
            Self::Angle => ("angle", Blocker::OutsideCone),
            Self::Cone => ("cone", Blocker::OutsideCone),
            Self::Exposure => ("exposure", Blocker::Occluded),
            Self::Light => ("light", Blocker::TooDark),
            Self::Motion => ("motion", Blocker::TooSlow),
            Self::Weather => ("weather", Blocker::Weather),
            Self::Weight => ("weight", Blocker::Dulled),
            Self::Strength => ("strength", Blocker::NoStimulus),
            Self::Pain => ("pain", Blocker::Dulled),
            Self::Loudness => ("loudness", Blocker::NoStimulus),
            Self::Walls => ("walls", Blocker::Occluded),
            Self::Wind => ("wind", Blocker::Upwind),
            Self::Environment => ("environment", Blocker::Weather),
            Self::BuildUp => ("build_up", Blocker::NoStimulus),
            Self::Stare => ("stare", Blocker::NoStimulus),
            Self::Corners => ("corners", Blocker::Occluded),
        }
    }
}

/// What kept a sense from perceiving a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the `APS.BLOCKER_*` constants document each")]
pub enum Blocker {
    NoSense,
    NotATarget,
    Myself,
    OtherWorld,
    OwnTeam,
    Ignored,
    Disabled,
    NotYetSensed,
    NoStimulus,
    Camouflaged,
    OutOfRange,
    OutsideCone,
    Occluded,
    TooLittleShows,
    TooDark,
    TooSlow,
    Weather,
    Dulled,
    Upwind,
}

impl Blocker {
    pub(crate) fn loss_reason(self) -> LossReason {
        match self {
            Self::Occluded | Self::TooLittleShows => LossReason::Occluded,
            Self::OutOfRange | Self::OutsideCone | Self::OtherWorld => LossReason::OutOfRange,
            _ => LossReason::SensorDropout,
        }
    }
}

/// The record of one sense's latest attempt to perceive one target.
#[derive(Clone, Debug)]
pub struct Check {
    pub(crate) subject: ActorId,
    /// The sense that made the check.
    pub sense: Sense,
    /// The sense's reading, from 0 to 1.
    pub reading: f32,
    /// The factors that were computed before the check finished or stopped, in order.
    pub factors: SmallVec<[(Factor, f32); 11]>,
    /// What stopped the check, or made the reading too faint to count.
    pub blocker: Option<Blocker>,
    /// The object that was in the way, fully or partly.
    pub occluder: Option<ObjectId>,
}

impl Check {
    pub(crate) fn new(subject: ActorId, sense: Sense) -> Self {
        Self {
            subject,
            sense,
            reading: 0.0,
            factors: SmallVec::new(),
            blocker: None,
            occluder: None,
        }
    }

    pub(crate) fn blocked(subject: ActorId, sense: Sense, blocker: Blocker) -> Self {
        Self { blocker: Some(blocker), ..Self::new(subject, sense) }
    }

    /// The value of one factor, if the check got that far.
    pub fn factor(&self, factor: Factor) -> Option<f32> {
        self.factors.iter().find(|entry| entry.0 == factor).map(|entry| entry.1)
    }

    /// The object that is in the way, if it does not block the sense completely.
    pub fn partial_occluder(&self) -> Option<ObjectId> {
        self.occluder.filter(|_| !self.is_walled_off())
    }

    pub(crate) fn is_walled_off(&self) -> bool {
        self.blocker == Some(Blocker::Occluded) && self.reading == 0.0
    }

    /// Adds a factor. A zero ends the check, so that more expensive factors can be skipped.
    pub(crate) fn multiply(&mut self, factor: Factor, value: f32) -> Result<(), Blocker> {
        self.factors.push((factor, value));
        if value > 0.0 { Ok(()) } else { Err(factor.describe().1) }
    }

    pub(crate) fn multiply_all(&mut self, factors: [(Factor, f32); 3]) -> Result<(), Blocker> {
        factors.into_iter().try_for_each(|(factor, value)| self.multiply(factor, value))
    }

    /// Adds the factor that brings the product to `value`.
    pub(crate) fn scale_to(&mut self, factor: Factor, value: f32) {
        let product = self.product().max(f32::MIN_POSITIVE);
        self.factors.push((factor, value / product));
    }

    pub(crate) fn product(&self) -> f32 {
        self.factors.iter().map(|entry| entry.1).product()
    }

    /// Records the outcome. The blocker of a faint reading comes from its smallest factor.
    pub(crate) fn conclude(&mut self, outcome: Result<f32, Blocker>) {
        self.reading = outcome.unwrap_or(0.0).min(1.0);
        let weakest = || self.factors.iter().min_by(|a, b| a.1.total_cmp(&b.1));
        self.blocker = match outcome {
            Ok(strength) if strength >= ACTIVE => None,
            Ok(_) => weakest().map(|entry| entry.0.describe().1),
            Err(blocker) => Some(blocker),
        };
    }
}

/// How an AI perceives a target, and why. Unlike a belief, this may tell what the AI does not know.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The target that is explained.
    pub target: ActorId,
    /// The belief's state.
    pub state: State,
    /// The belief's confidence.
    pub confidence: f32,
    /// The last sense that perceived the target and how many seconds ago, if no sense does now.
    pub last_sensed: Option<(Sense, f32)>,
    /// The angle between the AI's gaze and the target, if the AI has vision.
    pub degrees_off_gaze: Option<f32>,
    /// A sense perceives the target, but the AI already tracks as many targets as it may.
    pub is_crowded_out: bool,
    /// How the AI stands toward the target.
    pub relation: Relation,
    /// The team that a hostile target is disguised as, and what that does to the AI.
    pub disguise: Option<(Name, DisguiseEffect)>,
    /// Each sense by name, with its latest check.
    pub senses: Vec<(Name, Check)>,
}

impl Explanation {
    /// The check of the sense with this name.
    pub fn check(&self, sense: &str) -> Option<&Check> {
        self.senses.iter().find(|(name, _)| name == sense).map(|(_, check)| check)
    }

    /// Whether the target's disguise works on the AI.
    pub fn is_fooled(&self) -> bool {
        matches!(self.disguise, Some((_, DisguiseEffect::Fools)))
    }

    /// The checks worth showing. Leaves out senses that the AI lacks, and touch, damage and report
    /// when they read nothing.
    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.senses.iter().map(|(_, check)| check).filter(|check| {
            let is_rare = matches!(check.sense, Sense::Touch | Sense::Damage | Sense::Report);
            check.blocker != Some(Blocker::NoSense) && !(is_rare && check.reading == 0.0)
        })
    }

    /// Whether the AI knows of the target, or some sense has the target in range.
    pub(crate) fn is_telling(&self) -> bool {
        let has_tried = |check: &Check| {
            !check.factors.is_empty()
                && !matches!(check.blocker, Some(Blocker::OutOfRange | Blocker::NoStimulus))
        };
        self.state.is_known() || self.checks().any(has_tried)
    }
}
