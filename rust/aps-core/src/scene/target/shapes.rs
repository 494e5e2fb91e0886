//! The size and extent of an actor's body.

use glam::{Affine3A, FloatExt, Vec3, Vec3Swizzles};

use crate::base::Bounds;
use crate::model::Stature;
use crate::scene::EYE_LEVEL;

/// Half the width of a person, in metres.
pub(crate) const BODY_RADIUS: f32 = 0.3;

/// The box around an actor's own collision shapes.
#[derive(Clone, Copy, Debug)]
pub struct Shapes {
    /// The actor's transform.
    pub frame: Affine3A,
    /// The box, in the actor's space. A 2D body's box has no height.
    pub bounds: Bounds,
    /// The body is 2D and seen from the side, so its top is toward -Z.
    pub is_side_on: bool,
}

/// The largest upright capsule inside a body. Physics keeps this capsule out of walls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InnerCapsule {
    middle: Vec3,
    up: Vec3,
    /// The distance from the middle to the center of either cap.
    half_length: f32,
    pub radius: f32,
}

impl Shapes {
    /// A 3D body, or a 2D one that is seen from above.
    pub fn new(frame: Affine3A, bounds: Bounds) -> Self {
        Self { frame, bounds, is_side_on: false }
    }

    /// The box that a 2D body needs around its origin. One that is turned may turn again.
    pub fn footprint(&self) -> Bounds {
        let turned = self.bounds.transformed(Affine3A::from_mat3(self.frame.matrix3.into()));
        if self.frame.x_axis.z == 0.0 {
            return turned;
        }
        let side = (self.bounds.size() * self.scale()).xz().max_element();
        Bounds::near(turned.center(), Vec3::new(side, 0.0, side) / 2.0)
    }

    /// Half the body's width along the ground.
    pub fn radius(&self) -> f32 {
        let size = self.bounds.size() * self.scale();
        (if self.is_side_on { size.x } else { size.x.max(size.z) }) / 2.0
    }

    /// The stand-in for a 2D actor with no shapes: a person, seen from above.
    pub fn flat_person(frame: Affine3A) -> Self {
        let frame = Affine3A::from_translation(frame.translation.into());
        Self::new(frame, Bounds::centered(Vec3::new(2.0, 0.0, 2.0) * BODY_RADIUS))
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.bounds.size().y == 0.0
    }

    /// The left and right edges of a flat body as seen from `eyes`, just inside the ellipse that fills its box.
    pub(crate) fn edges_facing(&self, eyes: Vec3) -> Option<[Vec3; 2]> {
        const INSET: f32 = 0.9;
        let middle = self.point(0.0, 0.5);
        let side = (middle - eyes).cross(Vec3::Y).normalize_or(Vec3::X);
        let across = (self.frame.inverse().transform_vector3(side) / self.bounds.size()).xz();
        let reach = side * INSET / 2.0 / across.length();
        reach.is_finite().then_some([middle + reach, middle - reach])
    }

    /// The stature of a body that has nothing but these shapes.
    pub fn stature(&self) -> Stature {
        let height = |level| self.point(0.0, level).y - self.frame.translation.y;
        Stature { feet: height(0.0), head: height(EYE_LEVEL) }
    }

    /// The point that is `side` times half the width to the right, and `level` times the height up.
    pub(crate) fn point(&self, side: f32, level: f32) -> Vec3 {
        let center = self.bounds.center();
        let x = center.x + side * self.bounds.size().x / 2.0;
        let z = if self.is_side_on {
            self.bounds.max.z.lerp(self.bounds.min.z, level)
        } else {
            center.z
        };
        self.frame.transform_point3(Vec3::new(x, self.height_at(level), z))
    }

    /// Where eyes go that the game has not placed: above the origin, or in the middle of a body that is seen from above.
    pub(crate) fn usual_eyes(&self) -> Vec3 {
        match self.is_flat() {
            true => self.point(0.0, if self.is_side_on { EYE_LEVEL } else { 0.5 }),
            false => self.frame.transform_point3(Vec3::Y * self.height_at(EYE_LEVEL)),
        }
    }

    pub(super) fn no_taller_than(mut self, metres: f32) -> Self {
        self.bounds.max.y = self.bounds.max.y.min(self.bounds.min.y + metres / self.scale().y);
        self
    }

    pub(super) fn capsule(&self) -> InnerCapsule {
        let half_size = self.bounds.size() * self.scale() / 2.0;
        let radius =
            if self.is_flat() { half_size.xz().min_element() } else { half_size.min_element() };
        InnerCapsule {
            middle: self.point(0.0, 0.5),
            up: self.frame.matrix3.y_axis.normalize_or_zero().into(),
            half_length: (half_size.y - radius).max(0.0),
            radius,
        }
    }

    /// The nearest point of the box after shrinking it by a person's radius on each side, since a
    /// collider is wider than the visible body. For a person, what remains is the spine.
    pub(super) fn nearest_part(&self, point: Vec3) -> Vec3 {
        let margin = Vec3::new(1.0, 0.0, f32::from(!self.is_side_on)) * BODY_RADIUS / self.scale();
        let (center, half_size) = (self.bounds.center(), self.bounds.size() / 2.0);
        let reach = (half_size - margin).max(Vec3::ZERO);
        let offset = self.frame.inverse().transform_point3(point) - center;
        self.frame.transform_point3(center + offset.max(-reach).min(reach))
    }

    fn scale(&self) -> Vec3 {
        let axes = self.frame.matrix3;
        Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length())
    }

    fn height_at(&self, level: f32) -> f32 {
        self.bounds.min.y.lerp(self.bounds.max.y, level)
    }
}

impl InnerCapsule {
    /// The nearest point on the capsule's axis, if `point` is outside the capsule.
    pub fn root_of(&self, point: Vec3) -> Option<Vec3> {
        let along = (point - self.middle).dot(self.up).max(-self.half_length).min(self.half_length);
        Some(self.middle + self.up * along).filter(|root| root.distance(point) > self.radius)
    }
}
