//! What a query asks for, as plain data.

use glam::Vec3;

use super::{Generator, GeneratorKind, Test, TestKind};
use crate::base::{Bounds, Name};

/// The context that every query has.
pub const QUERIER: &str = "Querier";

/// Which of the passing candidates a query returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RunMode {
    /// The best candidate.
    #[default]
    SingleBest,
    /// One candidate at random from the best few.
    RandomOfTopPercent,
    /// The best candidates, in order.
    AllMatching,
}

/// `APSEqsProfile` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct QueryProfile {
    pub generator: Generator,
    pub tests: Vec<Test>,
    pub run_mode: RunMode,
    pub top_percent: f32,
    pub candidates: u32,
    pub max_results: u32,
    pub navigation_layers: u32,
    pub max_path_length: f32,
    pub keep_current_bonus: f32,
    pub ally_spacing: f32,
}

impl Default for QueryProfile {
    fn default() -> Self {
        Self {
            generator: Generator::default(),
            tests: Vec::new(),
            run_mode: RunMode::SingleBest,
            top_percent: 25.0,
            candidates: 64,
            max_results: 8,
            navigation_layers: 1,
            max_path_length: 100.0,
            keep_current_bonus: 0.0,
            ally_spacing: 0.0,
        }
    }
}

impl QueryProfile {
    /// The contexts that the profile names, some perhaps more than once.
    pub fn contexts(&self) -> impl Iterator<Item = &Name> {
        let of_tests =
            self.tests.iter().filter(|test| test.kind.has_context()).map(|test| &test.context);
        std::iter::once(&self.generator.center_context).chain(of_tests)
    }

    /// The part of the level whose navmesh the query may read, given the positions of its contexts.
    pub fn ground_bounds(&self, origin: Vec3, contexts: impl Iterator<Item = Vec3>) -> Bounds {
        let has_walks = self.tests.iter().any(|test| test.kind.needs_ground());
        let radius = match self.generator.kind {
            GeneratorKind::Custom { .. } => return Bounds::EVERYWHERE,
            _ if has_walks => self.generator.radius_max.max(self.max_path_length),
            _ => self.generator.radius_max,
        };
        let around = |point| Bounds::column(point, radius + crate::nav::MAX_OFF_GROUND);
        contexts.map(around).fold(around(origin), Bounds::union)
    }

    /// Whether the query needs the querier's allies, even with no context of them.
    pub fn needs_allies(&self) -> bool {
        self.ally_spacing > 0.0
            || self.tests.iter().any(|it| matches!(it.kind, TestKind::LineOfFire { .. }))
    }

    /// How many candidates must pass before the query can stop.
    pub(super) fn results_wanted(&self) -> usize {
        match self.run_mode {
            RunMode::SingleBest => 1,
            RunMode::AllMatching => self.max_results as usize,
            RunMode::RandomOfTopPercent => usize::MAX,
        }
    }

    /// Whether the query cannot run without a navmesh.
    pub fn needs_ground(&self) -> bool {
        self.generator.kind.is_projected() || self.tests.iter().any(|test| test.kind.needs_ground())
    }
}
