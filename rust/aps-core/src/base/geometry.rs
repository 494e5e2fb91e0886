//! Small shapes and maths helpers that several senses share.

use glam::{Affine3A, Quat, Vec2, Vec3};

/// A position and a facing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// The position in world space.
    pub position: Vec3,
    /// Rotates -Z to the forward direction.
    pub rotation: Quat,
}

impl Pose {
    /// The forward direction.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// Converts a point from world space to this pose's local space.
    pub(crate) fn to_local(self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position)
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the smallest coordinates.
    pub min: Vec3,
    /// The corner with the largest coordinates.
    pub max: Vec3,
}

impl Bounds {
    /// All of space.
    pub const EVERYWHERE: Self = Self { min: Vec3::MIN, max: Vec3::MAX };

    /// The box that extends `reach` from a point along each axis.
    pub fn near(center: Vec3, reach: Vec3) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    /// A box of unlimited height that holds everything within `radius` of a point, seen from above.
    pub fn column(center: Vec3, radius: f32) -> Self {
        Self::near(center.with_y(0.0), Vec3::new(radius, f32::MAX, radius))
    }

    /// This box, `margin` larger on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether two boxes overlap or touch.
    pub fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// A box around the origin.
    pub fn centered(size: Vec3) -> Self {
        Self { min: size / -2.0, max: size / 2.0 }
    }

    /// The smallest box that holds the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box that holds both boxes.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The smallest box that holds this box after `transform`.
    pub fn transformed(self, transform: Affine3A) -> Self {
        let center = transform.transform_point3(self.center());
        let half = transform.matrix3.abs() * (self.size() / 2.0);
        Self { min: center - half, max: center + half }
    }

    /// The box's center.
    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// The box's size along each axis.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Whether the point is inside, or within `margin` of a face.
    pub fn holds(self, point: Vec3, margin: f32) -> bool {
        point.cmpge(self.min - margin).all() && point.cmple(self.max + margin).all()
    }
}

/// The rotation that faces along `forward` with its top toward `up`, or `None` for no direction.
pub(crate) fn facing(forward: Vec3, up: Vec3) -> Option<Quat> {
    let back = -forward.try_normalize()?;
    let right = up.cross(back).try_normalize().unwrap_or_else(|| back.any_orthonormal_vector());
    Some(Quat::from_mat3(&glam::Mat3::from_cols(right, back.cross(right), back)).normalize())
}

/// The angle between two directions, from 0 to 180. It is 0 if either is zero.
pub(crate) fn degrees_between(a: Vec2, b: Vec2) -> f32 {
    // Adding zero turns -0 into 0, which `atan2` would take for half a turn.
    a.perp_dot(b).abs().atan2(a.dot(b) + 0.0).to_degrees()
}

/// `value / limit`, or `None` unless `value` is below `limit`. A limit of zero admits nothing.
pub(crate) fn share_of(value: f32, limit: f32) -> Option<f32> {
    (value < limit).then(|| value / limit)
}

/// The share of a gap that closes in `seconds` at `rate`. Two half steps equal one whole step.
pub fn closed_share(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}

/// How far along the segment its nearest point to `point` is, from 0 to 1.
pub(crate) fn share_along([a, b]: [Vec3; 2], point: Vec3) -> f32 {
    let length_squared = a.distance_squared(b);
    if length_squared > 0.0 {
        ((point - a).dot(b - a) / length_squared).clamp(0.0, 1.0)
    } else {
        0.0
    }
}

/// The segment's nearest point to `point`.
pub(crate) fn nearest_on_line(ends: [Vec3; 2], point: Vec3) -> Vec3 {
    ends[0].lerp(ends[1], share_along(ends, point))
}
