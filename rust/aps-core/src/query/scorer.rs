//! Computes each built-in test's raw score.

use std::task::{Poll, ready};

use glam::{Vec3, Vec3Swizzles};

use super::exposure::SeenStretches;
use super::inputs::QueryParams;
use super::*;
use crate::base::{RAY, degrees_between};
use crate::nav::Paths;
use crate::senses::vision::VisionSettings;

/// Scores candidates. Keeps one path search for each position that paths start from.
#[derive(Default)]
pub(super) struct Scorer {
    searches: Vec<(Vec3, Box<dyn Paths>)>,
    exposures: Vec<(Sight, SeenStretches)>,
}

impl Scorer {
    /// A built-in test's raw score. `Pending` means that the budget ran out. The peek test also gives the
    /// candidate its peek position.
    pub fn score(
        &mut self,
        test: &Test,
        candidate: &mut Candidate,
        params: QueryParams,
        world: &mut QueryWorld,
    ) -> Poll<RawScore> {
        if !test.kind.has_context() {
            let itself = ContextPoint::at(candidate.position);
            return self.score_against(test, candidate, &itself, params, world);
        }
        let is_kept = params.is_kept(candidate.position);
        let positions =
            params.inputs.context(&test.context).iter().filter(|it| it.matters(is_kept));
        let (mut chosen, mut sum) = (None::<RawScore>, 0.0);
        for position in positions.clone() {
            let score = ready!(self.score_against(test, candidate, position, params, world));
            sum += score.raw;
            let beats = |other: RawScore| {
                if test.combine == Combine::Max {
                    score.raw > other.raw
                } else {
                    score.raw < other.raw
                }
            };
            chosen = Some(chosen.filter(|&other| !beats(other)).unwrap_or(score));
        }
        let Some(chosen) = chosen else { return Poll::Ready(RawScore::NOTHING_TO_TEST) };
        let average = sum / positions.count() as f32;
        Poll::Ready(if test.combine == Combine::Average {
            RawScore { raw: average, ..chosen }
        } else {
            chosen
        })
    }

    fn score_against(
        &mut self,
        test: &Test,
        candidate: &mut Candidate,
        context: &ContextPoint,
        params: QueryParams,
        world: &mut QueryWorld,
    ) -> Poll<RawScore> {
        const INDIRECT: f32 = 0.25;

        const FACING: f32 = 0.2;
        const BODY_HEIGHT: f32 = 0.9;
        let QueryParams { profile, inputs } = params;
        let (offset, layers) =
            ((candidate.position - context.position).xz(), profile.navigation_layers);
        let raw = match test.kind {
            TestKind::Distance(band) => {
                return Poll::Ready(band.score(offset.length(), test.is_filter()));
            }
            TestKind::Direction { desired_angle_deg } => {
                let degrees =
                    degrees_between((params.asked_from() - context.position).xz(), offset);
                return Poll::Ready(RawScore {
                    raw: 1.0 - (degrees - desired_angle_deg).abs() / 180.0,
                    measure: Some(degrees),
                });
            }
            TestKind::PathLength(band) => {
                let length =
                    ready!(self.walk(context.walk_start(), candidate.position, params, world));
                return Poll::Ready(length.map(|it| band.score_of_path(it)).unwrap_or_default());
            }
            TestKind::SafePath { clearance } => {
                return self.score_safe_path(clearance, context, candidate.position, params, world);
            }
            TestKind::PathExposure(exposure) => {
                return self.score_exposure(exposure, context, candidate, params, world);
            }
            TestKind::Peek(peek) => peek
                .find(context, candidate, params, world)
                .map(|it| *candidate = it)
                .is_some()
                .into(),
            TestKind::LineOfFire { clearance } => {
                let is_kept = params.is_kept(candidate.position);
                inputs.allies.are_lines_clear(candidate, context.feet(), clearance, is_kept).into()
            }
            TestKind::CoverQuality { min_quality } => match candidate
                .cover
                .map(|cover| cover.quality)
                .filter(|&quality| quality >= min_quality)
            {
                Some(CoverQuality::High) => 1.0,
                Some(CoverQuality::Low) => 0.5,
                None => 0.0,
            },
            TestKind::CoverFacing => candidate
                .cover
                .is_some_and(|cover| {
                    cover.toward_wall.xz().dot(-offset.normalize_or_zero()) >= FACING
                })
                .into(),
            TestKind::Unclaimed => {
                (!world.claims.is_held_against(inputs.querier, inputs.space, candidate)).into()
            }
            TestKind::LineOfSight(sight) => {
                (sight.is_seen(context, candidate, inputs, world) != sight.prefer_occluded).into()
            }
            TestKind::ReachableApprox => match &inputs.ground {
                Some(ground)
                    if ground.is_straight_walk(
                        context.walk_start(),
                        candidate.position,
                        layers,
                        world.budget,
                    ) =>
                {
                    1.0
                }
                _ => INDIRECT,
            },
            TestKind::Light { prefer_dark } => {
                world.budget.spend(2 * RAY);
                let meter = match world.vision {
                    Some(vision) => vision.light_meter(true),
                    None => VisionSettings::default().light_meter(true),
                };
                let height = if inputs.space.is_flat() { 0.0 } else { BODY_HEIGHT };
                let middle = candidate.floor + Vec3::Y * height;
                let light = meter.with_lamps().at(inputs.space, middle, &mut world.around);
                if prefer_dark { 1.0 - light } else { light }
            }
            TestKind::Search => {
                world.budget.spend(1);
                world.search.map_or(0.0, |search| search.likelihood_at(candidate.position))
            }
            // The host's script scores a custom test.
            TestKind::Custom => 0.0,
        };
        Poll::Ready(RawScore { raw, measure: None })
    }

    /// Scores how near the querier's path to a point comes to a threat. That distance is the height
    /// of the triangle whose sides are the path lengths between the querier, the point and the
    /// threat, so a threat behind a wall is far away.
    fn score_safe_path(
        &mut self,
        clearance: f32,
        threat: &ContextPoint,
        to: Vec3,
        params: QueryParams,
        world: &mut QueryWorld,
    ) -> Poll<RawScore> {
        let (from, at) = (params.inputs.walk_start(), threat.walk_start());
        let Some(walk) = ready!(self.walk(from, to, params, world)) else {
            return Poll::Ready(RawScore::default());
        };
        let straight = |a: Vec3, b: Vec3| a.xz().distance(b.xz());
        // No walk is shorter than a straight line, so this often saves a search from the threat.
        let at_least = nearest_approach([walk, straight(at, from), straight(at, to)]);
        if at_least >= clearance {
            return Poll::Ready(RawScore { raw: 1.0, measure: Some(at_least) });
        }
        let to_start = ready!(self.walk(at, from, params, world));
        let to_end = ready!(self.walk(at, to, params, world));
        let sides @ [_, to_start, _] = match to_start.zip(to_end) {
            Some((to_start, to_end)) => [walk, to_start, to_end],
            // No path leads from a threat on a crate, so straight distances are used.
            None => [straight(from, to), from.distance(at), to.distance(at)],
        };
        let nearest = nearest_approach(sides);
        // A threat that is already near must not rule out the paths that lead away from it.
        let wanted = clearance.min(to_start);
        let raw = if nearest >= wanted { 1.0 } else { (2.0 * nearest / wanted - 1.0).max(0.0) };
        Poll::Ready(RawScore { raw, measure: Some(nearest) })
    }

    fn score_exposure(
        &mut self,
        exposure: PathExposure,
        threat: &ContextPoint,
        candidate: &Candidate,
        params: QueryParams,
        world: &mut QueryWorld,
    ) -> Poll<RawScore> {
        let paths = self.paths_from(params.inputs.walk_start(), params);
        let route =
            paths.map_or(Poll::Ready(None), |it| it.route_to(candidate.position, world.budget));
        let Some(route) = ready!(route) else { return Poll::Ready(RawScore::default()) };
        let known = entry(&mut self.exposures, exposure.sight, SeenStretches::default);
        exposure.score(&route, threat, candidate, known, params, world)
    }

    /// The length of the path between two points, or `None` if there is no path.
    fn walk(
        &mut self,
        from: Vec3,
        to: Vec3,
        params: QueryParams,
        world: &mut QueryWorld,
    ) -> Poll<Option<f32>> {
        self.paths_from(from, params).map_or(Poll::Ready(None), |it| it.length_to(to, world.budget))
    }

    fn paths_from(
        &mut self,
        from: Vec3,
        QueryParams { profile, inputs }: QueryParams,
    ) -> Option<&mut Box<dyn Paths>> {
        let ground = inputs.ground.as_ref()?;
        let start = || ground.paths_from(from, profile.navigation_layers, profile.max_path_length);
        Some(entry(&mut self.searches, from, start))
    }
}

/// The value for a key that cannot be hashed, which is made if the list lacks it.
fn entry<K: PartialEq, V>(list: &mut Vec<(K, V)>, key: K, make: impl FnOnce() -> V) -> &mut V {
    let index = list.iter().position(|it| it.0 == key).unwrap_or_else(|| {
        list.push((key, make()));
        list.len() - 1
    });
    &mut list[index].1
}

/// How near a walk comes to a threat, from the walk's length and the threat's distances to its two ends.
fn nearest_approach([walk, to_start, to_end]: [f32; 3]) -> f32 {
    let along = (walk.powi(2) + to_start.powi(2) - to_end.powi(2)) / (2.0 * walk);
    match along {
        _ if along >= walk => to_end,
        _ if along > 0.0 => (to_start.powi(2) - along.powi(2)).max(0.0).sqrt(),
        _ => to_start,
    }
}
