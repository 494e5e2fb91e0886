//! Environment queries: make candidate positions, filter them, score them, and pick.

mod advice;
mod claims;
mod context;
mod cover;
mod examiner;
mod generating;
mod generator;
mod outcome;
mod profile;
mod ranking;
mod run;
mod sight;
mod sketch;
mod spot_index;
mod test;

use glam::Vec3;

pub use advice::Asker;
pub(crate) use claims::Claim;
pub use claims::{ClaimKind, ClaimRequest, Claims};
pub use context::{ContextKind, ContextPoint, ContextSettings};
pub use cover::{Cover, CoverQuality};
pub(crate) use cover::{CoverCache, floor_under};
pub use generator::{Generator, GeneratorKind};
pub use outcome::{Considered, Mark, Outcome, Scored, Status, Verdict};
pub use profile::{QUERIER, QueryProfile, RunMode};
pub use run::{Inputs, Progress, Run};
pub use sight::Sight;
pub use sketch::Captions;
pub use spot_index::SpotIndex;
pub use test::{Band, Combine, Preference, Purpose, Test, TestKind};

use crate::search::Search;
use crate::senses::Surroundings;
use crate::{Budget, ObjectId, Scene, VisionSettings, World};

/// What all queries may spend on one tick, unless the game says otherwise.
pub const DEFAULT_BUDGET: u32 = 2500;

/// What one query may spend before the next has its turn.
pub const TURN: u32 = 200;

/// What one ray costs.
pub(crate) const RAY: u32 = 4;

/// A position that a query considers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// Where it is.
    pub position: Vec3,
    /// The floor under it. A baked navmesh floats above that.
    pub floor: Vec3,
    /// The cover point, smart object or group member that it comes from.
    pub object: Option<ObjectId>,
    /// The slot of that smart object.
    pub slot: Option<ObjectId>,
    /// Set if it is cover.
    pub cover: Option<Cover>,
}

impl Candidate {
    /// A bare position.
    pub fn at(position: Vec3) -> Self {
        Self { position, floor: position, object: None, slot: None, cover: None }
    }
}

/// What a running query may consult.
struct Means<'a> {
    around: Surroundings<'a>,
    claims: &'a mut Claims,
    cover: &'a mut CoverCache,
    /// The hunt that the querier is on.
    search: Option<&'a Search>,
    /// The querier's vision.
    vision: Option<&'a VisionSettings>,
    budget: &'a mut Budget,
}

impl World {
    /// Forgets the lamps and cover that it has found, for a level that is being edited.
    pub fn forget_the_level(&mut self) {
        self.lamps.expire();
        self.cover = CoverCache::default();
    }

    /// Works on a query until it ends, needs a script, or has spent the budget.
    pub fn advance_query(
        &mut self,
        run: &mut Run,
        scene: &mut dyn Scene,
        budget: &mut Budget,
    ) -> Progress {
        let around = Surroundings::new(scene, &self.atmosphere, &mut self.lamps, self.tick);
        let is_querier =
            |key| self.ais.get(key).is_some_and(|ai| ai.actor() == run.inputs().querier);
        let mut hunts = self.searches.values().filter(|search| search.target().is_some());
        let search = hunts.find(|search| search.searchers().any(is_querier));
        let mut ais = self.roster.ais_of(run.inputs().querier).filter_map(|key| self.ais.get(key));
        let vision = ais.find_map(|ai| ai.profile().vision.as_ref());
        let (claims, cover) = (&mut self.claims, &mut self.cover);
        run.advance(&mut Means { around, claims, cover, search, vision, budget })
    }
}
