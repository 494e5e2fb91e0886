//! Vision's product. The sense, searches, trails and cones all take their readings from here.

use glam::{FloatExt, Vec3, Vec3Swizzles};

use super::VisionSettings;
use super::cones::{Placement, place_body};
use crate::model::{Blocker, Factor};
use crate::scene::{Atmosphere, Observer};

/// What vision looks at, in world space.
pub(super) struct Subject<'a> {
    /// Never empty. Range and angle are measured to the first.
    pub points: &'a [(Vec3, f32)],
    /// Where the volumes are read.
    pub middle: Vec3,
    /// The part of its body that is nearest to the eyes.
    pub nearest: Option<Vec3>,
    pub speed: f32,
}

/// All of a reading but the exposure and the light, which take rays to measure.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    placement: Placement,
    /// How much the near range counts, from 0 to 1.
    closeness: f32,
    in_darkness: f32,
    motion: f32,
    weather: f32,
}

impl VisionSettings {
    /// What an observer could make of a subject, or why it could make nothing of it.
    pub(super) fn prospect(
        &self,
        observer: &Observer,
        atmosphere: &Atmosphere,
        subject: &Subject,
    ) -> Result<Prospect, Blocker> {
        let (eyes, speed) = (observer.eyes, subject.speed);
        let scale = atmosphere.at(observer.space, subject.middle).vision_range_scale;
        let range = self.sense.max_range * scale;
        if subject.points[0].0.distance(eyes.position) >= range {
            return Err(Blocker::OutOfRange);
        }
        let positions = || subject.points.iter().map(|&(point, _)| point);
        let closeness = self.closeness(observer, positions().chain(subject.nearest));
        // Seen from the side, what is beside the gaze is over or under it.
        let in_view = positions().map(|point| eyes.to_local(point));
        let in_view = in_view.map(|it| if observer.is_side_on { it.yxz() } else { it });
        Ok(Prospect {
            placement: place_body(self, range, in_view, speed, closeness)
                .ok_or(Blocker::OutsideCone)?,
            closeness,
            in_darkness: self.darkness_min_detection,
            motion: self.motion_factor(speed),
            weather: observer.conditions.weather,
        })
    }
}

impl Prospect {
    /// The reading, before the target's own visibility and the AI's weight and pain.
    pub fn reading(&self, exposure: f32, light: f32) -> f32 {
        let product = |factors: [(Factor, f32); 3]| factors.map(|it| it.1).iter().product::<f32>();
        product(self.factors_of_place()) * exposure * product(self.factors_in(light))
    }

    /// This, as if motion made no difference.
    pub fn without_motion(self) -> Self {
        Self { motion: 1.0, ..self }
    }

    /// The factors that come before exposure.
    pub fn factors_of_place(&self) -> [(Factor, f32); 3] {
        let Placement { distance, angle, cone } = self.placement;
        [(Factor::Distance, distance), (Factor::Angle, angle), (Factor::Cone, cone)]
    }

    /// The factors that come after exposure, in this light.
    pub fn factors_in(&self, light: f32) -> [(Factor, f32); 3] {
        let light = self.in_darkness.lerp(1.0, light).lerp(1.0, self.closeness);
        [(Factor::Light, light), (Factor::Motion, self.motion), (Factor::Weather, self.weather)]
    }

    /// Whether the subject is in the near range.
    pub fn is_close(&self) -> bool {
        self.closeness > 0.0
    }
}
