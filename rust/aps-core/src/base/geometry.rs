//! Small shapes and sums that several senses share.

use glam::{Affine3A, Quat, Vec2, Vec3};

/// A position and a facing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where it is.
    pub position: Vec3,
    /// Turns -Z to the way it faces.
    pub rotation: Quat,
}

impl Pose {
    /// The way it faces.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// A point of the world in this pose's own space.
    pub(crate) fn to_local(self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position)
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least corner.
    pub min: Vec3,
    /// The greatest corner.
    pub max: Vec3,
}

impl Bounds {
    /// All of space.
    pub const EVERYWHERE: Self = Self { min: Vec3::MIN, max: Vec3::MAX };

    /// The box that reaches `reach` from a point along each axis.
    pub fn near(center: Vec3, reach: Vec3) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    /// The box that holds all within `radius` of a point, as seen from above.
    pub fn column(center: Vec3, radius: f32) -> Self {
        Self::near(center.with_y(0.0), Vec3::new(radius, f32::MAX, radius))
    }

    /// The same box, `margin` larger on every side.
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

    /// The least box that holds the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The least box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The least box that holds this one after `transform`.
    pub fn transformed(self, transform: Affine3A) -> Self {
        let center = transform.transform_point3(self.center());
        let half = transform.matrix3.abs() * (self.size() / 2.0);
        Self { min: center - half, max: center + half }
    }

    /// Its middle.
    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// Its extent along each axis.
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

/// How far `value` is toward `limit`, if it falls short. A limit of zero admits nothing.
pub(crate) fn share_of(value: f32, limit: f32) -> Option<f32> {
    (value < limit).then(|| value / limit)
}

/// The share of a gap that closes in `seconds` at `rate`. Two half steps equal one whole step.
pub(crate) fn closed_share(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}
