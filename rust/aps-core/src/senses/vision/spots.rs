//! What vision would read of an imagined target at a point, for searches, and of a trail's marks.

use glam::Vec3;

use super::exposure::Body;
use super::{Look, cones};
use crate::base::{ActorId, Budget, RAY};
use crate::model::{ACTIVE, Sense};
use crate::physics::LineEnd;
use crate::scene::{Observer, Surroundings};
use crate::senses::{SenseRun, Sink, trail};

impl Look<'_> {
    /// A quick test that rules out most of what is out of range.
    pub fn may_reach(&self, point: Vec3, around: &Surroundings) -> bool {
        let range = self.vision.sense.max_range * around.atmosphere.greatest_range_scale();
        point.distance_squared(self.observer.eyes.position) < range * range
    }

    /// The reading of `actor` if it stood still at the better hidden of two nearby points, or 0 if
    /// that reading is at most `least`. Pawns do not block, since their positions are not known.
    pub fn would_read(
        &mut self,
        actor: ActorId,
        points: [Vec3; 2],
        least: f32,
        around: &mut Surroundings,
        budget: &mut Budget,
    ) -> f32 {
        let (vision, middle) = (self.vision, points[0].midpoint(points[1]));
        let (in_the_open, closeness) = self.in_the_open(middle, around);

        let occlusion = vision.occlusion().without_pawns();
        let mut reading = in_the_open;
        for point in points {
            if reading <= least {
                return 0.0;
            }
            let body =
                Body { actor, points: &[(point, 1.0)], capsule: None, is_close: closeness > 0.0 };
            let shows =
                self.sightlines(&occlusion, around.scene).measure(around.scene, &body, &mut None);
            budget.spend(RAY * (1 + shows.visible_points as u32));
            let counts = shows.visible_points >= vision.min_visible_points_crouched.min(1) as usize;
            reading = reading.min(if counts { in_the_open * shows.share } else { 0.0 });
        }
        if reading <= least {
            return 0.0;
        }
        let light = vision.light_meter(true).at(self.observer.space, middle, around);
        budget.spend(if light < 1.0 { RAY } else { 0 });
        reading * self.light_factor(light, closeness)
    }

    /// A mark is seen where a still target would be suspected.
    pub(super) fn follow_trails(&mut self, run: &mut SenseRun, sink: &mut Sink) {
        let least = run.thresholds.0.max(ACTIVE) / sink.gain(Sense::Vision);
        let (occlusion, mut lines) = (self.vision.occlusion().without_pawns(), None);
        let meter = self.vision.light_meter(!self.quality.skip_per_target_light);
        trail::follow(Sense::Vision, run, sink, |_, mark, around| {
            let (in_the_open, closeness) = self.in_the_open(mark.point(), around);
            if in_the_open < least {
                return false;
            }
            let lines = lines.get_or_insert_with(|| self.sightlines(&occlusion, around.scene));
            let shown =
                in_the_open * lines.trace_apart(around.scene, LineEnd::at(mark.point())).share;
            shown >= least
                && shown * self.light_factor(meter.at(mark.space, mark.point(), around), closeness)
                    >= least
        });
    }

    /// The reading of something still, lit and in full view at a point, and the point's closeness.
    fn in_the_open(&self, point: Vec3, around: &Surroundings) -> (f32, f32) {
        let (vision, Observer { space, eyes, conditions, .. }) = (self.vision, self.observer);
        let range = vision.sense.max_range * around.atmosphere.at(space, point).vision_range_scale;
        let closeness = vision.closeness(eyes, [point]);
        let in_view = [eyes.to_local(point)].into_iter();
        let placed = cones::place_body(vision, range, in_view, 0.0, closeness);
        let strength = placed.map_or(0.0, |it| it.strength());
        (strength * vision.motion_factor(0.0) * conditions.weather, closeness)
    }
}
