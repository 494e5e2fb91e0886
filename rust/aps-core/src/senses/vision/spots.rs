//! What a look would read of someone who is only imagined, as a search needs to know.

use glam::{FloatExt, Vec3};

use super::exposure::Sightlines;
use super::{Look, cones};
use crate::conditions::light_at;
use crate::query::RAY;
use crate::senses::Surroundings;
use crate::sight_line::Occlusion;
use crate::{ActorId, Budget};

impl Look<'_> {
    /// A quick test that rules out most of what is out of range.
    pub fn may_reach(&self, point: Vec3, around: &Surroundings) -> bool {
        let range = self.vision.sense.max_range * around.atmosphere.greatest_range_scale();
        point.distance_squared(self.observer.eyes.position) < range * range
    }

    /// The reading of `actor` if it kept still at the better hidden of two nearby points, or 0 if
    /// that is no more than `least`. No pawn is in the way, since where they are is not known.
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
        let offset = self.observer.eyes.rotation.inverse() * (middle - self.observer.eyes.position);
        let placed = cones::place(vision, range, offset, 0.0).map_or(0.0, |it| it.strength());
        let in_the_open = placed * self.motion_factor(0.0) * self.observer.climate.weather;

        let occlusion = &Occlusion { pawns_block: false, ..vision.occlusion() };
        self.pull_head_out_of_walls(occlusion, around.scene);
        let (eyes, two_sided) = (self.observer.end(), vision.two_sided_walls);
        let lines = Sightlines { space, eyes, occlusion, two_sided };
        let mut reading = in_the_open;
        for point in points {
            if reading <= least {
                return 0.0;
            }
            let shows = lines.measure(around.scene, actor, &[(point, 1.0)], &mut None);
            budget.spend(RAY * (1 + shows.visible_points as u32));
            let counts = shows.visible_points >= vision.min_visible_points_crouched.min(1) as usize;
            reading = reading.min(if counts { in_the_open * shows.share } else { 0.0 });
        }
        if reading <= least {
            return 0.0;
        }
        let light = light_at(space, middle, vision, around);
        budget.spend(if light < 1.0 { RAY } else { 0 });
        reading * vision.darkness_min_detection.lerp(1.0, light)
    }
}
