//! Vibration: footsteps and blasts, felt through the floor and through walls.

use glam::Vec3;
use smallvec::SmallVec;

use super::{FULL_SPEED, Found, Observer, SenseSettings, Surroundings};
use crate::geometry::share_of;
use crate::sight_line::MAX_LEGS;
use crate::target::Target;
use crate::{Blocker, BodyId, Check, Factor, Name, Ray};

pub(crate) const PRECISION: f32 = 0.5;

/// The tag of the place where a tremor was felt.
pub(crate) const PLACE_TAG: &str = "Vibration";

const SURFACE_PREFIX: &str = "Surface.";

/// How far below a target's feet its floor may be, in metres.
const STEP_HEIGHT: f32 = 0.3;

/// `APSVibrationSense` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct VibrationSettings {
    pub sense: SenseSettings,
    pub min_speed: f32,
}

impl Default for VibrationSettings {
    fn default() -> Self {
        let sense = SenseSettings {
            max_range: 8.0,
            grace_time: 0.0,
            decay_multiplier: 5.0,
            ..SenseSettings::USUAL
        };
        Self { sense, min_speed: 0.1 }
    }
}

impl VibrationSettings {
    pub(crate) fn feel(
        &self,
        observer: &Observer,
        target: &mut Target,
        check: &mut Check,
        around: &mut Surroundings,
    ) -> Result<Found, Blocker> {
        let distance = observer.offset_to(target, around).length();
        check.multiply(Factor::Distance, self.falloff(distance))?;
        let speed = target.motion.speed();
        check.multiply(
            Factor::Motion,
            if speed > self.min_speed { (speed / FULL_SPEED).min(1.0) } else { 0.0 },
        )?;
        Ok(Found {
            tag: surface_under(target, around).unwrap_or_default(),
            ..Found::at(target, distance, PRECISION)
        })
    }

    pub(crate) fn falloff(&self, distance: f32) -> f32 {
        share_of(distance, self.sense.max_range).map_or(0.0, |far| 1.0 - far)
    }
}

/// The target's own surface tag, or else its floor's.
fn surface_under(target: &mut Target, around: &mut Surroundings) -> Option<Name> {
    if let Some(tag) = around.scene.tag_starting_with(target.actor, SURFACE_PREFIX) {
        return Some(tag);
    }
    let (space, ends) = (target.space, [Some(target.actor), None]);
    let figure = target.figure(around.scene, around.tick);
    let to = figure.middle.with_y(figure.lowest) - Vec3::Y * STEP_HEIGHT;
    let ray = Ray {
        space,
        from: figure.middle,
        to,
        mask: u32::MAX,
        areas: false,
        from_inside: false,
        skip: &[],
        ends,
    };
    let mut own = SmallVec::<[BodyId; 4]>::new();
    while own.len() < MAX_LEGS {
        let hit = around.scene.cast(&Ray { skip: &own, ..ray })?;
        if hit.pawn != ends[0] {
            return around.scene.tag_starting_with(hit.object?, SURFACE_PREFIX);
        }
        own.push(hit.body);
    }
    None
}
