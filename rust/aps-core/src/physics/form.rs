//! The kinds of collision shape, as a host describes them.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, vec3};

use super::section::HIGHEST_LEDGE;

/// A 2D wall reaches this many metres above and below its plane. Its top is too high to be a ledge,
/// and too low to leave room for anyone beneath it.
const FLAT_WALL: f32 = HIGHEST_LEDGE + 0.1;

/// A collision shape, in its own space.
pub enum Form {
    /// The convex solid around these points.
    Hull(Vec<Vec3>),
    /// Hollow triangles.
    Mesh {
        /// Each is anticlockwise from its front.
        faces: Vec<[Vec3; 3]>,
        /// Whether the faces stop rays from behind too.
        is_two_sided: bool,
    },
    /// Ground with a height at each metre, centred on the origin.
    Heights {
        /// How many heights each row has, along x.
        width: usize,
        /// One that is not finite is a hole.
        heights: Vec<f32>,
    },
    /// All that is behind a plane.
    HalfSpace {
        /// Points out of the solid.
        normal: Vec3,
        /// From the origin to the plane, along the normal.
        distance: f32,
    },
}

impl Form {
    /// A box that reaches this far from the origin along each axis.
    pub fn cuboid(half: Vec3) -> Self {
        let sign = |corner: u8, bit: u8| if corner & bit == 0 { -1.0 } else { 1.0 };
        Self::Hull((0..8).map(|it| half * vec3(sign(it, 1), sign(it, 2), sign(it, 4))).collect())
    }

    /// An upright cylinder.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::Hull(extruded(circle(radius), height / 2.0))
    }

    /// An upright capsule, whose height includes its caps. One with no height is a sphere.
    pub fn capsule(radius: f32, height: f32) -> Self {
        let (rings, half) = (sides(radius) / 4, (height / 2.0 - radius).max(0.0));
        let ring = |ring| {
            let (sin, cos) = (FRAC_PI_2 * ring as f32 / rings as f32).sin_cos();
            let points = circle(radius).take(if ring < rings { usize::MAX } else { 1 });
            extruded(points.map(|it| it * cos), half + radius * sin)
        };
        Self::Hull((0..=rings).flat_map(ring).collect())
    }

    /// A convex 2D shape.
    pub fn flat_hull(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::Hull(extruded(points, FLAT_WALL))
    }

    /// A 2D capsule along z, whose length includes its caps, stretched along z. One with no length is a circle.
    pub fn flat_capsule(radius: f32, length: f32, stretch: f32) -> Self {
        let half = Vec3::Z * (length / 2.0 - radius).max(0.0);
        let points = circle(radius).flat_map(|it| [it + half, it - half]);
        Self::flat_hull(points.map(|it| it.with_z(it.z * stretch)))
    }

    /// 2D walls with no thickness, one for each pair of points. Nobody can stand under the `tops`.
    pub fn flat_segments(ends: &[Vec3], tops: &[[Vec3; 4]]) -> Self {
        let up = Vec3::Y * FLAT_WALL;
        let wall = |&[a, b]: &[Vec3; 2]| [[a - up, b - up, b + up], [a - up, b + up, a + up]];
        let top = |&[a, b, c, d]: &[Vec3; 4]| [[a + up, b + up, c + up], [a + up, c + up, d + up]];
        Self::Mesh {
            faces: ends
                .as_chunks()
                .0
                .iter()
                .flat_map(wall)
                .chain(tops.iter().flat_map(top))
                .collect(),
            is_two_sided: true,
        }
    }
}

/// Enough sides to stay within about 2 cm of a circle, up to a radius of 10 m.
fn sides(radius: f32) -> u32 {
    4 * ((4.0 * radius.sqrt()).ceil() as u32).clamp(3, 12)
}

fn circle(radius: f32) -> impl Iterator<Item = Vec3> {
    let count = sides(radius);
    // The corners lie as far outside the circle as the sides lie inside it.
    let radius = radius * 2.0 / (1.0 + (TAU / 2.0 / count as f32).cos());
    let around = (0..count).map(move |side| Vec2::from_angle(TAU * side as f32 / count as f32));
    around.map(move |it| vec3(it.x, 0.0, it.y) * radius)
}

fn extruded(points: impl IntoIterator<Item = Vec3>, half_height: f32) -> Vec<Vec3> {
    points.into_iter().flat_map(|it| [it.with_y(half_height), it.with_y(-half_height)]).collect()
}
