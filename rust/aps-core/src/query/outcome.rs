//! How a query ends.

use glam::Vec3;

use super::{Answer, Candidate};
use crate::base::shift_fields;

/// A query's status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// The query is waiting or running.
    Pending,
    /// At least one candidate passed.
    Ready,
    /// The query ran, and no candidate passed.
    NoResult,
    /// The navmesh that the query needs is not there.
    AreaNotReady,
    /// The query could not be run, or is not known.
    #[default]
    Invalid,
}

/// One test's result for one candidate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RawScore {
    /// From 0 to 1, before the curve.
    pub raw: f32,
    /// The metres or degrees that the raw score came from, for a test that measures any.
    pub measure: Option<f32>,
}

impl RawScore {
    /// The score against a context that has no position, such as the allies of a lone soldier.
    pub const NOTHING_TO_TEST: Self = Self { raw: 1.0, measure: None };
}

/// A survivor: a candidate that passed every test.
#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    /// The candidate.
    pub candidate: Candidate,
    /// The total score, from 0 to 1.
    pub score: f32,
    /// The raw score of each test, in the order that the tests are listed.
    pub marks: Vec<RawScore>,
}

/// What happened to a candidate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The candidate passed, with this score.
    Scored(f32),
    /// The test with this index discarded the candidate.
    Discarded(usize),
    /// The candidate passed, but the query would claim it and another actor holds the claim.
    Held,
}

/// Any candidate, whether or not it passed.
#[derive(Clone, Debug, PartialEq)]
pub struct Considered {
    /// The candidate's position.
    pub position: Vec3,
    /// What happened to the candidate.
    pub verdict: Verdict,
    /// Each test's raw score, in the order that the tests are listed. `None` if a test never ran.
    pub marks: Vec<Option<RawScore>>,
}

/// What a query found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// How the query ended.
    pub status: Status,
    /// Why the query found nothing.
    pub message: String,
    /// The results, with the winner first.
    pub results: Vec<Scored>,
    /// What the next run needs in order to keep the winner.
    pub answer: Option<Answer>,
    /// For drawing, and only from a thorough run: every candidate, in order of creation.
    pub considered: Vec<Considered>,
}

impl Outcome {
    /// An outcome with no results.
    pub fn without_results(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), ..Self::default() }
    }
}

shift_fields!(Scored: candidate.position, candidate.floor, candidate.peek);
shift_fields!(Considered: position);
shift_fields!(Outcome: results, considered, answer);
