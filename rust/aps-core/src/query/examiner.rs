//! Works out each built-in test's raw score.

use std::task::{Poll, ready};

use glam::{Vec3, Vec3Swizzles};

use super::*;
use crate::VisionSettings;
use crate::conditions::light_at;
use crate::nav::Paths;
use crate::sight_line::{End, Occlusion, SightLine};

/// Marks candidates. It keeps one path search for each position that paths start from.
#[derive(Default)]
pub(super) struct Examiner {
    searches: Vec<(Vec3, Box<dyn Paths>)>,
}

/// The parts of a query that marking needs.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub profile: &'a QueryProfile,
    pub inputs: &'a Inputs,
}

impl Examiner {
    /// A built-in test's mark. `Pending` means that the budget ran out.
    pub fn mark(
        &mut self,
        test: &Test,
        candidate: &Candidate,
        setting: Setting,
        means: &mut Means,
    ) -> Poll<Mark> {
        if !test.kind.has_context() {
            return self.mark_against(test.kind, candidate, candidate.position, setting, means);
        }
        let positions = setting.inputs.context(&test.context);
        let (mut chosen, mut sum) = (None::<Mark>, 0.0);
        for &position in positions {
            let mark = ready!(self.mark_against(test.kind, candidate, position, setting, means));
            sum += mark.raw;
            let beats = |other: Mark| {
                if test.combine == Combine::Max {
                    mark.raw > other.raw
                } else {
                    mark.raw < other.raw
                }
            };
            chosen = Some(chosen.filter(|&other| !beats(other)).unwrap_or(mark));
        }
        let chosen = chosen.unwrap_or_default();
        let average = sum / positions.len().max(1) as f32;
        Poll::Ready(if test.combine == Combine::Average {
            Mark { raw: average, ..chosen }
        } else {
            chosen
        })
    }

    fn mark_against(
        &mut self,
        kind: TestKind,
        candidate: &Candidate,
        context: Vec3,
        setting: Setting,
        means: &mut Means,
    ) -> Poll<Mark> {
        const INDIRECT: f32 = 0.25;
        const FACING: f32 = 0.2;
        const BODY_HEIGHT: f32 = 0.9;
        let Setting { profile, inputs } = setting;
        let (offset, layers) = ((candidate.position - context).xz(), profile.navigation_layers);
        let raw = match kind {
            TestKind::Distance(band) => return Poll::Ready(band.mark(offset.length())),
            TestKind::Direction { desired_angle_deg } => {
                let to_querier = (inputs.origin - context).xz();
                let degrees = to_querier
                    .perp_dot(offset)
                    .abs()
                    .atan2(to_querier.dot(offset) + 0.0)
                    .to_degrees();
                return Poll::Ready(Mark {
                    raw: 1.0 - (degrees - desired_angle_deg).abs() / 180.0,
                    measure: Some(degrees),
                });
            }
            TestKind::PathLength(band) => {
                return self.walk(context, candidate.position, band, setting, means);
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
                (!means.claims.is_held_against(inputs.querier, inputs.space, candidate)).into()
            }
            TestKind::LineOfSight(sight) => (sight.is_blocked(context, candidate, inputs, means)
                == sight.prefer_occluded)
                .into(),
            TestKind::ReachableApprox => match &inputs.ground {
                Some(ground)
                    if ground.is_straight_walk(
                        context,
                        candidate.position,
                        layers,
                        means.budget,
                    ) =>
                {
                    1.0
                }
                _ => INDIRECT,
            },
            TestKind::Light { prefer_dark } => {
                means.budget.spend(2 * RAY);
                let vision = VisionSettings::with_scene_lights();
                let light = light_at(
                    inputs.space,
                    candidate.floor + Vec3::Y * BODY_HEIGHT,
                    &vision,
                    &mut means.around,
                );
                if prefer_dark { 1.0 - light } else { light }
            }
            TestKind::Search => {
                means.budget.spend(1);
                means.search.map_or(0.0, |search| search.likelihood_at(candidate.position))
            }
            // The host's script marks these.
            TestKind::Custom => 0.0,
        };
        Poll::Ready(Mark { raw, measure: None })
    }

    fn walk(
        &mut self,
        from: Vec3,
        to: Vec3,
        band: Band,
        Setting { profile, inputs }: Setting,
        means: &mut Means,
    ) -> Poll<Mark> {
        const REACHABLE: f32 = 0.001;
        let Some(ground) = &inputs.ground else { return Poll::Ready(Mark::default()) };
        let index = self.searches.iter().position(|search| search.0 == from).unwrap_or_else(|| {
            self.searches.push((
                from,
                ground.paths_from(from, profile.navigation_layers, profile.max_path_length),
            ));
            self.searches.len() - 1
        });
        let mark = ready!(self.searches[index].1.length_to(to, means.budget))
            .map(|metres| band.mark(metres));
        Poll::Ready(
            mark.map(|mark| Mark { raw: mark.raw.max(REACHABLE), ..mark }).unwrap_or_default(),
        )
    }
}

impl Sight {
    fn is_blocked(
        &self,
        context: Vec3,
        candidate: &Candidate,
        inputs: &Inputs,
        means: &mut Means,
    ) -> bool {
        means.budget.spend(RAY);
        let height = if candidate.cover.is_some() {
            self.cover_eye_height
        } else {
            self.candidate_eye_height
        };
        let line = SightLine {
            space: inputs.space,
            from: End::at(context + Vec3::Y * self.context_eye_height),
            to: End::at(candidate.floor + Vec3::Y * height),
            occlusion: &Occlusion {
                mask: self.occlusion_mask,
                pawns_block: false,
                transmission: Default::default(),
            },
            confirm: 0.0,
        };
        line.trace(means.around.scene).share == 0.0
    }
}
