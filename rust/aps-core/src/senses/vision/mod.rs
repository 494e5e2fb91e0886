//! Vision: range, cones, how much shows, light and motion, multiplied together.

mod cones;
mod exposure;
mod settings;

use glam::{FloatExt, Vec3};

use exposure::Sightlines;
pub use settings::VisionSettings;

use super::{Fix, Reading, Rise, Sense, Surroundings};
use crate::light::light_on;
use crate::sight_line::{End, Occlusion, SightLine};
use crate::target::{Points, Target};
use crate::{ActorId, Blocker, Check, Factor, Pose, Quality, Scene, SpaceId};

/// A target this fast, in metres a second, gets the whole of `MOTION_BONUS`.
const FULL_SPEED: f32 = 6.0;
const MOTION_BONUS: f32 = 0.3;

/// One AI's look around.
pub(crate) struct Look<'a> {
    pub vision: &'a VisionSettings,
    pub quality: &'a Quality,
    pub actor: ActorId,
    pub space: SpaceId,
    pub eyes: Pose,
    /// Where the eyes lean out from, until that has been checked for walls.
    pub neck: Option<Vec3>,
    /// Seconds since the look before.
    pub elapsed: f32,
}

/// A target that a look found.
pub(crate) struct Sighting {
    pub reading: Reading,
    pub distance: f32,
}

impl Look<'_> {
    /// Looks at one target, and writes each step into `check`. `exposure` is what the look before
    /// saw of it.
    pub fn at(
        &mut self,
        target: &mut Target,
        exposure: f32,
        check: &mut Check,
        around: &mut Surroundings,
    ) -> Result<Sighting, Blocker> {
        let vision = self.vision;
        check.multiply(Factor::Visibility, target.settings.visibility_multiplier)?;

        let points = self.points_on(target, around);
        let offset = points[0].0 - self.eyes.position;
        let (distance, speed) = (offset.length(), target.motion.speed());
        if distance >= vision.sense.max_range {
            return Err(Blocker::OutOfRange);
        }
        let placement = cones::place(vision, self.eyes.rotation.inverse() * offset, speed)
            .ok_or(Blocker::OutsideCone)?;
        check.multiply(Factor::Distance, placement.distance)?;
        check.multiply(Factor::Angle, placement.angle)?;
        check.multiply(Factor::Cone, placement.cone)?;

        let exposure = self.expose(target, &points, exposure, check, around.scene)?;
        let light = light_on(target, vision, !self.quality.skip_per_target_light, around);
        check.multiply(Factor::Light, vision.darkness_min_detection.lerp(1.0, light))?;
        check.multiply(Factor::Motion, self.motion_factor(speed))?;
        check.multiply(Factor::Weather, around.conditions.weather_modifier)?;
        check.multiply(Factor::Weight, vision.sense.weight)?;

        let fix = Fix {
            position: target.position,
            velocity: target.motion.velocity(),
            precision: 0.5 + exposure / 2.0,
        };
        let reading = Reading {
            rise: Rise::Gradual { noticing: vision.notice_rate },
            ..Reading::new(target.actor, Sense::Vision, &vision.sense, check.product(), fix)
        };
        Ok(Sighting { reading, distance })
    }

    /// Never empty: every count is at least 1.
    fn points_on(&self, target: &mut Target, around: &mut Surroundings) -> Points {
        let (actor, is_bare) = (target.actor, target.settings.is_bare);
        let figure = target.figure(around.scene, around.tick);
        let defaults = &self.vision.default_visibility_samples;
        let (mut points, count) = match (is_bare, defaults.is_empty()) {
            (false, _) => (figure.points.clone(), u32::MAX),
            (true, false) => (figure.place(around.scene, actor, defaults), u32::MAX),
            (true, true) => (figure.points.clone(), self.vision.sample_count),
        };
        points.truncate(count.min(self.quality.max_vision_samples).max(1) as usize);
        points
    }

    fn expose(
        &mut self,
        target: &Target,
        points: &Points,
        previous: f32,
        check: &mut Check,
        scene: &mut dyn Scene,
    ) -> Result<f32, Blocker> {
        let occlusion = self.vision.occlusion();
        self.pull_head_out_of_walls(&occlusion, scene);
        let eyes = End::of(self.actor, self.eyes.position);
        let lines = Sightlines {
            space: self.space,
            eyes,
            occlusion: &occlusion,
            two_sided: self.vision.two_sided_walls,
        };
        let measured = lines.measure(scene, target.actor, points);
        let smoothed = exposure::smooth(previous, measured.share, self.elapsed);
        check.occluder = measured.occluder;
        check.multiply(Factor::Exposure, smoothed)?;

        // A rule for five points must not blind an AI that traces only two.
        let needed = self.vision.min_visible_points(target.stance()).min(points.len());
        if measured.share < self.vision.min_exposure_to_register || measured.visible_points < needed
        {
            return Err(Blocker::TooLittleShows);
        }
        Ok(smoothed)
    }

    fn pull_head_out_of_walls(&mut self, occlusion: &Occlusion, scene: &mut dyn Scene) {
        const CLEARANCE: f32 = 0.02;
        let Some(neck) = self.neck.take() else { return };
        let occlusion = &Occlusion { pawns_block: false, ..occlusion.clone() };
        let (from, to) = (End::of(self.actor, neck), End::of(self.actor, self.eyes.position));
        let passage =
            SightLine { space: self.space, from, to, occlusion, confirm: 0.0 }.trace(scene);
        if let Some(wall) = passage.obstacle.filter(|_| passage.share == 0.0) {
            self.eyes.position = wall.point.move_towards(neck, CLEARANCE);
        }
    }

    fn motion_factor(&self, speed: f32) -> f32 {
        let share = (speed / FULL_SPEED).min(1.0);
        self.vision
            .motion_curve
            .as_ref()
            .map_or(1.0 + MOTION_BONUS * share, |curve| curve.along(share))
    }
}
