//! The near range: close up, angle and darkness stop protecting a target.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::VisionSettings;
use crate::Pose;
use crate::geometry::degrees_between;

/// The near range reaches this many metres above the eyes. People do not look up.
const OVERHEAD: f32 = 0.5;
/// A gaze with less than this along the ground points up or down, so nothing is behind it.
const STEEP: f32 = 0.05;

impl VisionSettings {
    /// How close the nearest of a body's `parts` is: 1 within half of `near_range`, and 0 at its end.
    pub(super) fn closeness(&self, eyes: Pose, parts: impl IntoIterator<Item = Vec3>) -> f32 {
        let gaze = Some(eyes.forward().xz()).filter(|gaze| gaze.length() > STEEP);
        let counts = |offset: &Vec3| {
            (-self.near_range..=OVERHEAD).contains(&offset.y)
                && offset.xz().length() < self.near_range
                && degrees_between(gaze.unwrap_or(Vec2::ZERO), offset.xz())
                    < self.near_half_angle_deg
        };
        let offsets = parts.into_iter().map(|part| part - eyes.position).filter(counts);
        let nearest = offsets.map(|offset| offset.xz().length()).reduce(f32::min);
        nearest.map_or(0.0, |metres| (2.0 - 2.0 * metres / self.near_range).min(1.0))
    }
}
