//! Vibration: footsteps and blasts, felt through the floor and through walls.

use super::{FULL_SPEED, Found, Observer, SenseSettings, Surroundings};
use crate::geometry::share_of;
use crate::target::{Target, find_floor};
use crate::{Blocker, Check, Factor, Name};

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
        let speed = target.own_speed();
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
    let (actor, space) = (target.actor, target.space);
    let figure = target.figure(around.scene, around.tick);
    let depth = figure.middle.y - (figure.origin.y + figure.stature.feet) + STEP_HEIGHT;
    let floor = find_floor(around.scene, space, actor, figure.middle, depth)?;
    around.scene.tag_starting_with(floor.object?, SURFACE_PREFIX)
}
