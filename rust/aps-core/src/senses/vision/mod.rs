//! Vision: range, cones, how much shows, light and motion, multiplied together.

mod cones;
mod exposure;
mod outline;
mod settings;
mod spots;

use glam::{FloatExt, Vec3};

pub use cones::ConeKind;
use exposure::Sightlines;
pub use outline::Outline;
pub use settings::VisionSettings;

use super::{FULL_SPEED, Found, Observer, Surroundings};
use crate::conditions::light_on;
use crate::debug::Glance;
use crate::sight_line::{End, Occlusion, SightLine};
use crate::target::{Points, Target};
use crate::{Blocker, Check, Factor, Quality, Scene};

/// What full speed adds to a reading.
const MOTION_BONUS: f32 = 0.3;

/// One AI's look around.
pub(crate) struct Look<'a> {
    pub vision: &'a VisionSettings,
    pub quality: Quality,
    pub observer: Observer,
    /// Where the eyes lean out from, until that has been checked for walls.
    pub neck: Option<Vec3>,
    /// Seconds since the look before.
    pub seconds: f32,
    /// Collects each line, for an AI that is watched.
    pub glances: Option<Vec<Glance>>,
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
    ) -> Result<Found, Blocker> {
        let vision = self.vision;
        check.multiply(Factor::Visibility, target.settings.visibility_multiplier)?;

        let points = self.points_on(target, around);
        let offset = points[0].0 - self.observer.eyes.position;
        let (distance, speed) = (offset.length(), target.motion.speed());
        let climate =
            around.atmosphere.at(target.space, target.figure(around.scene, around.tick).middle);
        let range = vision.sense.max_range * climate.vision_range_scale;
        if distance >= range {
            return Err(Blocker::OutOfRange);
        }
        let placement =
            cones::place(vision, range, self.observer.eyes.rotation.inverse() * offset, speed)
                .ok_or(Blocker::OutsideCone)?;
        check.multiply(Factor::Distance, placement.distance)?;
        check.multiply(Factor::Angle, placement.angle)?;
        check.multiply(Factor::Cone, placement.cone)?;

        let exposure = self.expose(target, &points, exposure, check, around.scene)?;
        let light = light_on(target, vision, !self.quality.skip_per_target_light, around);
        check.multiply(Factor::Light, vision.darkness_min_detection.lerp(1.0, light))?;
        check.multiply(Factor::Motion, self.motion_factor(speed))?;
        check.multiply(Factor::Weather, self.observer.climate.weather)?;
        Ok(Found::at(target, distance, 0.5 + exposure / 2.0))
    }

    /// Never empty: every count is at least 1.
    fn points_on(&self, target: &mut Target, around: &mut Surroundings) -> Points {
        let (actor, is_bare) = (target.actor, target.settings.is_bare);
        let figure = target.figure(around.scene, around.tick);
        let defaults = &self.vision.default_visibility_samples;
        let (mut points, count) = match (is_bare, defaults.is_empty()) {
            (false, _) => (Points::from_slice(&figure.points), u32::MAX),
            (true, false) => (figure.place(around.scene, actor, defaults), u32::MAX),
            (true, true) => (Points::from_slice(&figure.points), self.vision.sample_count),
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
        let eyes = self.observer.end();
        let lines = Sightlines {
            space: self.observer.space,
            eyes,
            occlusion: &occlusion,
            two_sided: self.vision.two_sided_walls,
        };
        let measured = lines.measure(scene, target.actor, points, &mut self.glances);
        let smoothed = exposure::smooth(previous, measured.share, self.seconds);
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
        const CLEARANCE: f32 = 0.05;
        let Some(neck) = self.neck.take() else { return };
        let occlusion = &Occlusion { pawns_block: false, ..occlusion.clone() };
        let (from, to) = (End::of(self.observer.actor, neck), self.observer.end());
        let passage = SightLine { space: self.observer.space, from, to, occlusion, confirm: 0.0 }
            .trace(scene);
        if let Some(wall) = passage.obstacle.filter(|_| passage.share == 0.0) {
            self.observer.eyes.position = wall.point.move_towards(neck, CLEARANCE);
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
