//! The directions in which the ground continues in a straight line from a point, seen from above.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// How far outside a wedge a point may be and still count, in metres.
const SLACK: f32 = 5e-3;

/// An angle under 180 degrees between two unit vectors, or every direction if both are zero.
#[derive(Clone, Copy)]
pub(super) struct Wedge {
    eye: Vec2,
    right: Vec2,
    left: Vec2,
}

impl Wedge {
    pub fn all_round(eye: Vec2) -> Self {
        Self { eye, right: Vec2::ZERO, left: Vec2::ZERO }
    }

    pub fn between(eye: Vec2, a: Vec2, b: Vec2) -> Self {
        let (right, left) = if a.perp_dot(b) > 0.0 { (a, b) } else { (b, a) };
        Self { eye, right, left }
    }

    pub fn holds(&self, point: Vec3) -> bool {
        let offset = point.xz() - self.eye;
        self.right.perp_dot(offset) >= -SLACK && offset.perp_dot(self.left) >= -SLACK
    }

    /// What is left of the wedge beyond a portal, and the segment of the portal that it crosses.
    pub fn through(&self, ends: [Vec3; 2]) -> Option<(Self, [Vec3; 2])> {
        let [a, b] = ends.map(|end| end.xz() - self.eye);
        if a.perp_dot(b) <= 0.0 {
            return None;
        }
        let (mut start, mut end) = (0.0_f32, 1.0_f32);
        for inward in [self.right.perp(), -self.left.perp()] {
            let (at_a, at_b) = (inward.dot(a), inward.dot(b));
            match (at_a < 0.0, at_b < 0.0) {
                (true, true) => return None,
                (true, false) => start = start.max(at_a / (at_a - at_b)),
                (false, true) => end = end.min(at_a / (at_a - at_b)),
                (false, false) => {}
            }
        }
        let [right, left] = [start, end].map(|share| a.lerp(b, share).normalize_or_zero());
        let has_width = right.perp_dot(left) > 1e-5 || right.dot(left) < 0.0;
        (start < end && has_width).then(|| {
            let stretch = [start, end].map(|share| ends[0].lerp(ends[1], share));
            (Self { eye: self.eye, right, left }, stretch)
        })
    }
}
