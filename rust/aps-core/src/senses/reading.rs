//! What a sense hands to a belief.

use glam::Vec3;

use super::{Sense, SenseSettings};
use crate::shift::shift_fields;
use crate::{ActorId, Name, Stance, Stature};

/// A reading counts from here up.
pub(crate) const ACTIVE: f32 = 0.02;

/// Places with one tag within this many metres are one place.
pub(crate) const SAME_PLACE: f32 = 2.0;

/// What a belief is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Someone.
    Actor(ActorId),
    /// Somewhere. The number only tells one AI's places apart.
    Place(u32),
}

impl Subject {
    /// The actor, unless it is a place.
    pub fn actor(self) -> Option<ActorId> {
        match self {
            Self::Actor(actor) => Some(actor),
            Self::Place(_) => None,
        }
    }
}

/// How fast a reading lifts confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rise {
    /// At this rate while the target is at most suspected, and at the sense's own rate after.
    Gradual(f32),
    AtOnce,
}

/// Where a stimulus places its source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fix {
    pub position: Vec3,
    pub velocity: Vec3,
    /// The speed against the floor, if that was measured.
    pub own_speed: Option<f32>,
    pub stance: Option<Stance>,
    pub stature: Option<Stature>,
    /// From 0 to 1. The most precise fix wins, and 0 is one that is only remembered.
    pub precision: f32,
}

impl Fix {
    /// A fix that says nothing of movement.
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

    /// The same fix as a build-up repeats it, which is no news.
    pub fn remembered(self) -> Self {
        Self { precision: 0.0, ..self }
    }
}

/// What one sense makes of one subject. It stands until that sense runs again.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub subject: Subject,
    /// What kind of place it is, for a place.
    pub tag: Name,
    /// The actor that was sensed. A body or a clue is sensed, but believed in as a place.
    pub source: Option<ActorId>,
    pub sense: Sense,
    /// Weighted, and not yet capped at 1.
    pub strength: f32,
    pub rise: Rise,
    pub fix: Fix,
    /// The sense's settings when it read, which outlive a change of profile.
    pub rules: SenseSettings,
    pub is_friendly: bool,
    /// The subject walks, and does not fly or swim.
    pub is_grounded: bool,
    /// It is a new stimulus that no belief update has used.
    pub is_fresh: bool,
    /// A single event, which is spent by the first belief update to use it.
    pub is_pulse: bool,
}

impl Reading {
    pub fn new(
        subject: Subject,
        sense: Sense,
        rules: &SenseSettings,
        strength: f32,
        fix: Fix,
    ) -> Self {
        Self {
            subject,
            tag: Name::default(),
            source: subject.actor(),
            sense,
            strength,
            rise: Rise::Gradual(rules.rise_rate),
            fix,
            rules: *rules,
            is_friendly: false,
            is_grounded: false,
            is_fresh: fix.precision > 0.0,
            is_pulse: false,
        }
    }

    /// The same reading as a single event that raises confidence at once.
    pub fn into_jolt(self) -> Self {
        Self { rise: Rise::AtOnce, is_pulse: true, ..self }
    }

    pub fn is_active(&self) -> bool {
        self.strength >= ACTIVE
    }
}

shift_fields!(Reading: fix.position);
