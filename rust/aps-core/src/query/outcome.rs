//! How a query ends.

use glam::Vec3;

use super::Candidate;
use crate::base::shift_fields;

/// Where a query stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It is waiting or running.
    Pending,
    /// Something survived.
    Ready,
    /// It ran, and nothing did.
    NoResult,
    /// The navmesh that it needs is not there.
    AreaNotReady,
    /// It could not be run, or is not known.
    #[default]
    Invalid,
}

/// What one test made of one candidate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RawScore {
    /// From 0 to 1, before the curve.
    pub raw: f32,
    /// The metres or degrees that the raw score came from, for a test that measures any.
    pub measure: Option<f32>,
}

/// A survivor.
#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    /// Which it is.
    pub candidate: Candidate,
    /// From 0 to 1.
    pub score: f32,
    /// One for each test, in the order that they are listed.
    pub marks: Vec<RawScore>,
}

/// What became of a candidate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It survived, with this score.
    Scored(f32),
    /// The test with this index discarded it.
    Discarded(usize),
    /// It passed, but the query would claim it and someone else has.
    Held,
}

/// Any candidate, whether or not it survived.
#[derive(Clone, Debug, PartialEq)]
pub struct Considered {
    /// Where it is.
    pub position: Vec3,
    /// What became of it.
    pub verdict: Verdict,
    /// One for each test, in the order that they are listed. `None` is a test that it never took.
    pub marks: Vec<Option<RawScore>>,
}

/// What a query found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// Why it found nothing.
    pub message: String,
    /// The winner first.
    pub results: Vec<Scored>,
    /// For drawing, and only from a thorough run: every candidate, in the order that they were made.
    pub considered: Vec<Considered>,
}

impl Outcome {
    /// An outcome with no results.
    pub fn without_results(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), ..Self::default() }
    }
}

shift_fields!(Scored: candidate.position, candidate.floor);
shift_fields!(Considered: position);
shift_fields!(Outcome: results, considered);
