//! Environment queries: make candidate positions, filter them, score them, and pick.

mod allies;
mod candidate_builder;
mod claims;
mod context;
mod cover;
mod exposure;
mod generator;
mod inputs;
mod outcome;
mod peek;
mod profile;
mod ranking;
mod room;
mod run;
mod scorer;
mod sight;
mod sketch;
mod spot_index;
mod test;
mod warnings;

pub use allies::Allies;
pub(crate) use allies::MOST_ALLIES;
pub(crate) use claims::Claim;
pub use claims::{ClaimKind, ClaimRequest, Claims};
pub use context::{ContextKind, ContextPoint, ContextSettings};
pub(crate) use cover::CoverCache;
pub use cover::{Cover, CoverQuality};
pub use exposure::PathExposure;
pub use generator::{Generator, GeneratorKind};
use glam::Vec3;
pub use inputs::{Answer, Inputs};
pub use outcome::{Considered, Outcome, RawScore, Scored, Status, Verdict};
pub use peek::Peek;
pub use profile::{QUERIER, QueryProfile, RunMode};
pub use run::{Progress, Run};
pub use sight::Sight;
pub use sketch::Captions;
pub use spot_index::SpotIndex;
pub use test::{Band, Combine, Preference, Purpose, Test, TestKind};
pub use warnings::Asker;

use crate::base::{Budget, ObjectId};
use crate::scene::Surroundings;
use crate::search::Search;
use crate::senses::vision::VisionSettings;

/// The default budget per tick for all queries together.
pub const DEFAULT_BUDGET: u32 = 1200;

/// The budget that one query may spend before the next query has its turn.
pub const TURN: u32 = 200;

/// A position that a query considers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// The candidate's position.
    pub position: Vec3,
    /// The floor under the position. A baked navmesh floats above the floor.
    pub floor: Vec3,
    /// The cover point, smart object or group member that the candidate comes from.
    pub object: Option<ObjectId>,
    /// The smart object's slot.
    pub slot: Option<ObjectId>,
    /// Set if the candidate is cover.
    pub cover: Option<Cover>,
    /// Where to step to fire, if that is not the position.
    pub peek: Option<Vec3>,
}

impl Candidate {
    /// A candidate that is only a position.
    pub fn at(position: Vec3) -> Self {
        Self { position, floor: position, object: None, slot: None, cover: None, peek: None }
    }

    /// Where to stand to fire.
    pub fn peek_position(&self) -> Vec3 {
        self.peek.unwrap_or(self.position)
    }
}

/// What a running query may use.
pub(crate) struct QueryWorld<'a> {
    pub around: Surroundings<'a>,
    pub claims: &'a mut Claims,
    pub cover: &'a mut CoverCache,
    /// The running search that the querier takes part in.
    pub search: Option<&'a Search>,
    /// The querier's vision.
    pub vision: Option<&'a VisionSettings>,
    pub budget: &'a mut Budget,
}
