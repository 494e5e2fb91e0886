//! The path exposure test: how much of a walk a threat could see.

use std::collections::hash_map::Entry;
use std::task::Poll;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::inputs::QueryParams;
use super::{Candidate, ContextPoint, QueryWorld, RawScore, Sight};
use crate::nav::Reach;

/// A walk is looked at about once in this many metres.
const SPACING: f32 = 1.0;

/// A long leg is measured in stretches of up to this many metres, to keep within the budget.
const STRETCH: f32 = 8.0;

/// `APSEqsPathExposureTest` documents each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct PathExposure {
    /// How the context looks for the walker.
    pub sight: Sight,
    pub max_exposure: f32,
}

impl Default for PathExposure {
    fn default() -> Self {
        Self { sight: Sight::of_eyes(1.8), max_exposure: 20.0 }
    }
}

/// The metres that are seen of each stretch, by its ends and the threat's position. Paths from one
/// start share most of their legs.
pub(super) type SeenStretches = FxHashMap<[[u32; 3]; 3], f32>;

impl PathExposure {
    /// Scores the walk through these points. `Pending` means that the budget ran out.
    pub(super) fn score(
        &self,
        route: &[Vec3],
        threat: &ContextPoint,
        candidate: &Candidate,
        known: &mut SeenStretches,
        params: QueryParams,
        world: &mut QueryWorld,
    ) -> Poll<RawScore> {
        let (mut metres, mut has_worked) = (0.0, false);
        for [from, to] in route.windows(2).flat_map(|leg| divide([leg[0], leg[1]], STRETCH)) {
            let key = [from, to, threat.position].map(|it| it.to_array().map(f32::to_bits));
            if let Entry::Vacant(unknown) = known.entry(key) {
                if std::mem::replace(&mut has_worked, true) && world.budget.is_spent() {
                    return Poll::Pending;
                }
                let float = candidate.position - candidate.floor;
                unknown.insert(self.measure([from, to], float, threat, params, world));
            }
            metres += known[&key];
        }
        let raw = if metres > 0.0 { (1.0 - metres / self.max_exposure).max(0.0) } else { 1.0 };
        Poll::Ready(RawScore { raw, measure: Some(metres) })
    }

    /// `float` is from the floor up to the navmesh.
    fn measure(
        &self,
        stretch: [Vec3; 2],
        float: Vec3,
        threat: &ContextPoint,
        QueryParams { profile, inputs }: QueryParams,
        world: &mut QueryWorld,
    ) -> f32 {
        /// A straight leg runs through hills and over dips.
        const UP_OR_DOWN: Reach = Reach { across: 0.05, vertical: 2.0 };
        let mesh =
            inputs.ground.as_deref().filter(|it| it.mesh().is_some() && !inputs.space.is_flat());
        let floors: Vec<_> = divide(stretch, SPACING)
            .map(|[from, to]| {
                let (middle, layers) = (from.midpoint(to), profile.navigation_layers);
                let on_mesh =
                    mesh.and_then(|it| it.project(middle, UP_OR_DOWN, layers, world.budget));
                on_mesh.unwrap_or(middle) - float
            })
            .collect();
        let seen = self.sight.count_seen(threat, &floors, inputs, world);
        stretch[0].distance(stretch[1]) * seen as f32 / floors.len().max(1) as f32
    }
}

/// A line's equal parts, each at most `longest`.
fn divide([from, to]: [Vec3; 2], longest: f32) -> impl Iterator<Item = [Vec3; 2]> {
    let count = (from.distance(to) / longest).ceil() as u32;
    (0..count)
        .map(move |index| [index, index + 1].map(|it| from.lerp(to, it as f32 / count as f32)))
}
