//! How a sound travels through rooms: along the straight line, or round corners and through
//! doorways, whichever is louder.
//!
//! A sound starts with its range. Each metre uses one, and each obstacle and corner multiplies what
//! is left (`way`). `medium` finds the obstacles with rays. `spread` looks for ways round on the
//! navmesh, `tightening` pulls each against the real walls, and `propagation` runs these steps for
//! all of one sound's listeners.

mod closed_gaps;
mod doors;
mod goals;
mod medium;
mod propagation;
mod screen;
mod spread;
mod tightening;
mod way;

use std::sync::Arc;

pub(crate) use closed_gaps::ClosedGaps;
pub(crate) use medium::Medium;
pub(crate) use propagation::Propagation;
pub(crate) use way::{SavedWay, Way};

use crate::base::{Name, warnings_where};

/// The default budget per tick for all sounds together.
pub const DEFAULT_BUDGET: u32 = 400;

/// `APSAcoustics` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct AcousticSettings {
    pub wall_transmission: f32,
    pub door_transmission: f32,
    pub corner_transmission: f32,
    pub surface_transmission: Arc<[(Name, f32)]>,
    pub reveals_location: bool,
}

impl Default for AcousticSettings {
    fn default() -> Self {
        Self {
            wall_transmission: 0.3,
            door_transmission: 0.55,
            corner_transmission: 0.85,
            surface_transmission: Arc::default(),
            reveals_location: true,
        }
    }
}

impl AcousticSettings {
    /// What is wrong with the settings, and how to fix it.
    pub fn warnings(&self) -> Vec<String> {
        warnings_where([(
            self.corner_transmission == 0.0,
            "Corner Transmission is 0, so even a pole or a table stops a sound from going round. Raise it.",
        )])
    }

    /// The share that is left after turning from one direction to another, if the angle is multiplied
    /// by `weight`. Either direction may be zero.
    fn turn_share(&self, before: glam::Vec3, after: glam::Vec3, weight: f32) -> f32 {
        let radians = before.cross(after).length().atan2(before.dot(after) + 0.0);
        self.corner_transmission.powf(weight * radians / std::f32::consts::FRAC_PI_2)
    }
}
