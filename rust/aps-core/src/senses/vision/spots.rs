//! What vision would read of an imagined target at a point, for searches, and of marks and beams.

use glam::Vec3;

use super::Look;
use super::exposure::Body;
use super::formula::{Prospect, Subject};
use crate::base::{ActorId, Budget, RAY};
use crate::model::{ACTIVE, Observation, Reading, Rise, Sense};
use crate::physics::LineEnd;
use crate::scene::{LitPatch, Surroundings, Target};
use crate::senses::{SenseRun, Sink, Source, trail};

/// The tag of a place that a hostile's torch lights.
pub(crate) const LIGHT_TAG: &str = "Light";

impl Look<'_> {
    /// Nothing that is further than this many metres away can be seen.
    pub fn reach(&self, around: &Surroundings) -> f32 {
        self.vision.sense.max_range * around.atmosphere.greatest_range_scale()
    }

    /// The reading of `actor` if it stood still at the better hidden of two `sides` of a place, or 0 if
    /// that reading is at most `least`. Pawns do not block, since their positions are not known.
    pub fn would_read(
        &mut self,
        actor: ActorId,
        (middle, height, sides): (Vec3, f32, impl FnOnce() -> [Vec3; 2]),
        least: f32,
        around: &mut Surroundings,
        budget: &mut Budget,
    ) -> f32 {
        let prospect = self.prospect_at(middle, around).filter(|it| it.reading(1.0, 1.0) > least);
        let (vision, Some(prospect)) = (self.vision, prospect) else { return 0.0 };

        let occlusion = vision.occlusion().without_pawns().for_height(height);
        let mut exposure = 1.0;
        for point in sides() {
            if prospect.reading(exposure, 1.0) <= least {
                return 0.0;
            }
            let body = Body {
                actor,
                points: &[(point, 1.0)],
                capsule: None,
                is_close: prospect.is_close(),
            };
            let shows =
                self.sightlines(&occlusion, around.scene).measure(around.scene, &body, &mut None);
            budget.spend(RAY * (1 + shows.visible_points as u32));
            let counts = shows.visible_points >= vision.min_visible_points_crouched.min(1) as usize;
            exposure = if counts { shows.share.min(exposure) } else { 0.0 };
        }
        if prospect.reading(exposure, 1.0) <= least {
            return 0.0;
        }
        let light = vision.light_meter(true).at(self.observer.space, middle, around);
        budget.spend(if light < 1.0 { RAY } else { 0 });
        prospect.reading(exposure, light)
    }

    /// A mark is seen where a still target would be suspected.
    pub(super) fn follow_trails(&mut self, run: &mut SenseRun, sink: &mut Sink) {
        let least = run.thresholds.0.max(ACTIVE) / sink.gain(Sense::Vision);
        let (occlusion, mut lines) = (self.vision.occlusion().without_pawns(), None);
        let meter = self.vision.light_meter(!self.quality.skip_per_target_light);
        trail::follow(Sense::Vision, run, sink, |_, mark, around| {
            let prospect = self.prospect_at(mark.point(), around);
            let Some(prospect) = prospect.filter(|it| it.reading(1.0, 1.0) >= least) else {
                return false;
            };
            let lines = lines.get_or_insert_with(|| self.sightlines(&occlusion, around.scene));
            let exposure = lines.trace_apart(around.scene, LineEnd::at(mark.point())).share;
            prospect.reading(exposure, 1.0) >= least
                && prospect.reading(exposure, meter.at(mark.space, mark.point(), around)) >= least
        });
    }

    /// Adds a reading of a place for each hostile whose torch lights something in view, while the
    /// hostile is not in view itself.
    pub(super) fn see_beams(&mut self, run: &mut SenseRun, sink: &mut Sink) {
        for &index in run.nearby {
            let Target { actor, position, settling, ref beams, .. } =
                *sink.registry().target_at(index);
            let is_seen = |it: &Reading| {
                it.source == Some(actor)
                    && it.sense == Sense::Vision
                    && it.strength >= run.thresholds.0
            };
            if beams.range == 0.0
                || settling > 0
                || sink.readings().list.iter().any(is_seen)
                || sink.hiding_spot_of(actor).is_some()
                || !sink.is_suspect(actor, position)
            {
                continue;
            }
            let patches = sink.target_mut(index).beams.patches(actor, run.around).iter();
            let readings = patches.map(|it| (self.reading_of_patch(it, run.around), it.position));
            if let Some((reading, at)) =
                readings.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 > 0.0)
            {
                let (strength, observation) =
                    (reading * sink.gain(Sense::Vision), Observation::still(at, 0.5));
                let reading =
                    sink.reading(Source::Place(LIGHT_TAG), Sense::Vision, strength, observation);
                sink.keep_stronger(Reading {
                    rise: Rise::Gradual(self.vision.notice_rate),
                    ..reading
                });
            }
        }
    }

    fn reading_of_patch(&mut self, patch: &LitPatch, around: &mut Surroundings) -> f32 {
        let meter = self.vision.light_meter(!self.quality.skip_per_target_light);
        let is_noticed = |reading: f32| meter.reads_lamps() && reading >= ACTIVE;
        let prospect = self.prospect_at(patch.position, around);
        let Some(prospect) = prospect.filter(|it| is_noticed(it.reading(1.0, 1.0))) else {
            return 0.0;
        };
        let occlusion = self.vision.occlusion().without_pawns();
        let mut lines = self.sightlines(&occlusion, around.scene);
        let reading =
            prospect.reading(lines.trace(around.scene, LineEnd::at(patch.position)).share, 1.0);
        if is_noticed(reading) {
            reading * meter.contrast(self.observer.space, patch, around)
        } else {
            0.0
        }
    }

    /// What vision could make of something small and still at a point.
    fn prospect_at(&self, point: Vec3, around: &Surroundings) -> Option<Prospect> {
        let subject = Subject { points: &[(point, 1.0)], middle: point, nearest: None, speed: 0.0 };
        self.vision.prospect(&self.observer, around.atmosphere, &subject).ok()
    }
}
