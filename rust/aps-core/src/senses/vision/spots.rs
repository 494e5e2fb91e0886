//! What vision would read of an imagined target at a point. Searches use this.

use glam::Vec3;

use super::exposure::Body;
use super::{Look, cones};
use crate::base::{ActorId, Budget, RAY};
use crate::scene::Surroundings;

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
        let (vision, space) = (self.vision, self.observer.space);
        let middle = points[0].midpoint(points[1]);
        let range = vision.sense.max_range * around.atmosphere.at(space, middle).vision_range_scale;
        let eyes = self.observer.eyes;
        let closeness = vision.closeness(eyes, [middle]);
        let in_view = [eyes.to_local(middle)].into_iter();
        let placed = cones::place_body(vision, range, in_view, 0.0, closeness);
        let in_the_open = placed.map_or(0.0, |it| it.strength())
            * self.motion_factor(0.0)
            * self.observer.conditions.weather;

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
        let light = vision.light_meter(true).at(space, middle, around);
        budget.spend(if light < 1.0 { RAY } else { 0 });
        reading * self.light_factor(light, closeness)
    }
}
