//! What a sense hands to a belief.

use glam::Vec3;

use super::enums::Stance;
use super::{Sense, SenseSettings};
use crate::base::{ActorId, Name, shift_fields};

/// The weakest reading that counts.
pub(crate) const ACTIVE: f32 = 0.02;

/// Places with one tag within this many metres are one place.
pub(crate) const SAME_PLACE: f32 = 2.0;

/// What a belief is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// An actor.
    Actor(ActorId),
    /// A place. The number only tells one AI's places apart.
    Place(u32),
}

impl Subject {
    /// The actor, or `None` for a place.
    pub fn actor(self) -> Option<ActorId> {
        match self {
            Self::Actor(actor) => Some(actor),
            Self::Place(_) => None,
        }
    }
}

/// How fast a reading raises confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rise {
    /// At this rate while the target is at most suspected, and at the sense's `rise_rate` after.
    Gradual(f32),
    AtOnce,
}

/// Where an actor's feet and head are, in metres above its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stature {
    /// The body's lowest point. This is negative for an origin in the middle of the body.
    pub feet: f32,
    /// The head, at eye level.
    pub head: f32,
}

/// What a stimulus tells of its source's position and movement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Observation {
    pub position: Vec3,
    pub velocity: Vec3,
    /// The speed relative to the floor, if that was measured.
    pub own_speed: Option<f32>,
    pub stance: Option<Stance>,
    pub stature: Option<Stature>,
    /// From 0 to 1. The most precise observation wins. A remembered observation has 0.
    pub precision: f32,
}

impl Observation {
    /// An observation that says nothing about movement.
    pub fn still(position: Vec3, precision: f32) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            own_speed: None,
            stance: None,
            stature: None,
            precision,
        }
    }

    /// This observation marked as old information, for a build-up that repeats it.
    pub fn remembered(self) -> Self {
        Self { precision: 0.0, ..self }
    }
}

/// What one sense reads of one subject. A reading is valid until that sense runs again.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub subject: Subject,
    /// The kind of place, if the subject is a place.
    pub tag: Name,
    /// The actor that was sensed. A dead body or a clue is an actor, but its subject is a place.
    pub source: Option<ActorId>,
    pub sense: Sense,
    /// The strength after weighting, not yet capped at 1.
    pub strength: f32,
    pub rise: Rise,
    pub observation: Observation,
    /// The sense's settings at the time of the reading. They outlive a change of profile.
    pub rules: SenseSettings,
    /// The subject is a friend, or the place of a friend's call.
    pub is_friendly: bool,
    /// The subject walks, and does not fly or swim.
    pub is_grounded: bool,
    /// The subject is in a 2D world that is seen from the side.
    pub is_side_on: bool,
    /// The reading is from a new stimulus, and no belief update has used it.
    pub is_fresh: bool,
    /// The reading is of a single event, and is removed after one belief update.
    pub is_one_off: bool,
    /// The source is neutral or its disguise works, so the reading does nothing to beliefs.
    pub is_harmless: bool,
    /// The disguise that the source was seen to wear.
    pub disguise: Name,
    /// For a squad's call, the seconds since the caller's sighting.
    pub call_age: Option<f32>,
}

impl Reading {
    pub fn new(
        subject: Subject,
        sense: Sense,
        rules: &SenseSettings,
        strength: f32,
        observation: Observation,
    ) -> Self {
        Self {
            subject,
            tag: Name::default(),
            source: subject.actor(),
            sense,
            strength,
            rise: Rise::Gradual(rules.rise_rate),
            observation,
            rules: *rules,
            is_friendly: false,
            is_grounded: false,
            is_side_on: false,
            is_fresh: observation.precision > 0.0,
            is_one_off: false,
            is_harmless: false,
            disguise: Name::default(),
            call_age: None,
        }
    }

    /// This reading as one that raises confidence at once, and is used once.
    pub fn one_off(self) -> Self {
        Self { rise: Rise::AtOnce, is_one_off: true, ..self }
    }

    pub fn is_active(&self) -> bool {
        self.strength >= ACTIVE
    }

    /// Whether the reading is evidence for a belief.
    pub fn counts(&self) -> bool {
        self.is_active() && !self.is_harmless
    }

    /// Seconds since what the reading tells of was perceived.
    pub fn age(&self) -> f32 {
        self.call_age.unwrap_or_default()
    }
}

/// Whether something that is at one point may be what was just perceived at the other.
pub(crate) fn is_beside(point: Vec3, other: Vec3) -> bool {
    const METRES: f32 = 3.0;
    point.distance(other) < METRES
}

/// The nearest of `subjects` that counts as the same place as `position` and `tag`, and its
/// distance in metres. Each subject comes with its tag and position.
pub(crate) fn nearest_place<'a>(
    subjects: impl Iterator<Item = (Subject, &'a Name, Vec3)>,
    position: Vec3,
    tag: &str,
) -> Option<(Subject, f32)> {
    subjects
        .filter(|(subject, other, _)| subject.actor().is_none() && *other == tag)
        .map(|(subject, _, at)| (subject, at.distance(position)))
        .filter(|&(_, distance)| distance <= SAME_PLACE)
        .min_by(|a, b| a.1.total_cmp(&b.1))
}

shift_fields!(Reading: observation.position);
