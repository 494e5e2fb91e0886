//! A solid box in the level, which can show that a line is blocked without a ray cast.

use glam::{Affine3A, Vec3};

/// A line must pass this many metres inside the box, and end this far outside, to be sure that a
/// physics engine would also find it blocked.
const MARGIN: f32 = 0.06;

/// A box at any angle.
#[derive(Clone, Copy, Debug)]
pub struct OrientedBox {
    into_box: Affine3A,
    half_size: Vec3,
}

impl OrientedBox {
    /// `None` for a scaled box, since engines treat those differently. Also `None` if `hit` is not
    /// on the box's surface, since physics can lag behind a node.
    pub fn new(transform: Affine3A, size: Vec3, hit: Vec3) -> Option<Self> {
        let axes = transform.matrix3;
        let is_rigid = (axes.transpose() * axes).abs_diff_eq(glam::Mat3A::IDENTITY, 1e-3);
        let hit_box =
            is_rigid.then(|| Self { into_box: transform.inverse(), half_size: size / 2.0 })?;
        hit_box.has_on_surface(hit).then_some(hit_box)
    }

    pub(crate) fn has_on_surface(&self, point: Vec3) -> bool {
        self.clearance(self.into_box.transform_point3(point)).abs() < MARGIN / 6.0
    }

    /// Roughly where the line enters the box, if the line clearly goes right through.
    pub(crate) fn stops(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let [start, end] = [from, to].map(|point| self.into_box.transform_point3(point));
        let core = self.half_size - MARGIN;
        if core.min_element() <= 0.0 || self.clearance(start).min(self.clearance(end)) < MARGIN {
            return None;
        }
        let [a, b] = [-core, core].map(|face| (face - start) / (end - start));
        let (enter, leave) = (a.min(b).max_element(), a.max(b).min_element());
        (0.0 < enter && enter < leave && leave < 1.0).then(|| from.lerp(to, enter))
    }

    /// Where the line through a point on the surface, along that surface, leaves the box.
    pub(crate) fn ends_along(&self, point: Vec3, direction: Vec3) -> [Vec3; 2] {
        let start = self.into_box.transform_point3(point);
        let (step, size) =
            (self.into_box.transform_vector3(direction), self.half_size + MARGIN / 3.0);
        let [a, b] = [-size, size].map(|face| (face - start) / step);
        [a.min(b).max_element(), a.max(b).min_element()].map(|metres| point + direction * metres)
    }

    /// Whether the box is as tall as a door, and a point is more than `metres` outside it.
    pub(crate) fn is_door_clear_of(&self, point: Vec3, metres: f32) -> bool {
        const HALF_HEIGHT: f32 = 0.8;
        self.into_box.transform_vector3(Vec3::Y).abs().dot(self.half_size) > HALF_HEIGHT
            && self.clearance(self.into_box.transform_point3(point)) > metres
    }

    /// How far a point in the box's local space is outside the box. Negative inside.
    fn clearance(&self, point: Vec3) -> f32 {
        (point.abs() - self.half_size).max_element()
    }
}
