//! `APSEqsResult`.

use aps_core::query::{CoverQuality, Outcome, Test, TestKind};
use godot::prelude::*;

use super::dim::{DIMENSION, Spatial, Vector, Vectors, twin_snapshot, vector};
use super::or_report_error;
use crate::glue::kinds::NodeSlot;
use crate::resources::enums::QueryStatus;
use crate::runtime::QueryResult;

twin_snapshot! {
    /// What an environment query found. Check `success` before you use the other properties.
    pub struct APSEqsResult {
        /// How the query ended, or `APS.QUERY_PENDING`.
        #[var(no_set)]
        status: QueryStatus,
        /// Whether the query found anything.
        #[var(no_set)]
        success: bool,
        /// Where the winner is, in the world.
        #[var(no_set)]
        best_position: Vector,
        /// The way that the winner's wall faces, as a unit vector along the ground from the wall toward
        /// the winner. Zero if the winner is not cover.
        #[var(no_set)]
        cover_normal: Vector,
        /// Whether the winner's cover hides someone standing. If not, the querier must crouch.
        #[var(no_set)]
        is_high_cover: bool,
        /// Where to stand to fire, in the world: a step to the side of the winner at a corner, and
        /// otherwise `best_position`.
        #[var(no_set)]
        peek_position: Vector,
        /// The winner's score, from 0 to 1.
        #[var(no_set)]
        best_score: f32,
        /// The `APSCoverPoint`, `APSSmartObject` or group member that won, or null.
        #[var(no_set)]
        best_object: NodeSlot<Spatial>,
        /// The winning slot, if `best_object` is an `APSSmartObject`, or else null.
        #[var(no_set)]
        best_slot: NodeSlot<Spatial>,
        /// Each result's position, the winner first.
        #[var(no_set)]
        positions: Vectors,
        /// Each result's score, from 0 to 1.
        #[var(no_set)]
        scores: PackedFloat32Array,
        /// Why the query found nothing, or empty.
        #[var(no_set)]
        message: GString,

        pub outcome: Outcome,
        pub tests: Vec<Test>,
    }
}

#[godot_api]
impl APSEqsResult {
    /// How each test scored the result with this index, in the order of the profile's tests. Each
    /// entry has `test` (the test's name), `raw`, `score` (after the curve) and `weight`. A test of
    /// distance, direction, or a path's length, safety or exposure adds its `measure`, in degrees, or in metres (pixels in 2D).
    #[func]
    fn get_breakdown(&self, index: i64) -> Array<VarDictionary> {
        or_report_error("APSEqsResult.get_breakdown", || {
            let results = &self.outcome.results;
            let result = usize::try_from(index).ok().and_then(|index| results.get(index));
            let result = result.ok_or_else(|| {
                format!("there is no result {index}, as there are {}", results.len())
            })?;
            let entries = self.tests.iter().zip(&result.marks).map(|(test, mark)| {
                let mut entry = VarDictionary::new();
                entry.set("test", test.kind.name());
                let unit = if matches!(test.kind, TestKind::Direction { .. }) {
                    1.0
                } else {
                    DIMENSION.length(1.0)
                };
                let figures = [
                    ("raw", mark.raw),
                    ("score", test.curved(mark.raw)),
                    ("weight", test.scoring_weight()),
                ];
                for (key, figure) in figures
                    .into_iter()
                    .chain(mark.measure.map(|measure| ("measure", measure * unit)))
                {
                    entry.set(key, figure);
                }
                entry
            });
            Ok(entries.collect())
        })
    }
}

impl APSEqsResult {
    pub fn of(QueryResult { outcome, tests }: QueryResult) -> Gd<Self> {
        let best = outcome.results.first();
        let cover = best.and_then(|best| best.candidate.cover);
        Gd::from_object(Self {
            status: outcome.status.into(),
            success: best.is_some(),
            best_position: best.map(|best| vector(best.candidate.position)).unwrap_or_default(),
            cover_normal: cover
                .map(|it| vector(-it.toward_wall).normalized_or_zero())
                .unwrap_or_default(),
            is_high_cover: cover.is_some_and(|it| it.quality == CoverQuality::High),
            peek_position: best
                .map(|best| vector(best.candidate.peek_position()))
                .unwrap_or_default(),
            best_score: best.map_or(0.0, |best| best.score),
            best_object: NodeSlot::of(best.and_then(|best| best.candidate.object)),
            best_slot: NodeSlot::of(best.and_then(|best| best.candidate.slot)),
            positions: outcome
                .results
                .iter()
                .map(|result| vector(result.candidate.position))
                .collect(),
            scores: outcome.results.iter().map(|result| result.score).collect(),
            message: outcome.message.as_str().into(),
            outcome,
            tests,
        })
    }
}
