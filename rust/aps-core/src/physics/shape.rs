//! The triangles of a collision shape, which any thread can read.

use std::sync::LazyLock;

use glam::{Vec3, vec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Form;
use super::hull::hull;
use crate::base::Bounds;

/// Nothing is further than this many metres from its shape's origin.
const FURTHEST: f32 = 1e9;

/// A collision shape. Its triangles are made by the first thread that needs them.
pub struct Shape(LazyLock<Built, Box<dyn FnOnce() -> Built + Send>>);

struct Built {
    faces: Faces,
    bounds: Bounds,
    sides: Sides,
}

enum Faces {
    Few(Vec<[Vec3; 3]>),
    Many(RTree<GeomWithData<Rectangle<[f32; 3]>, [Vec3; 3]>>),
    Grid { width: usize, heights: Vec<f32> },
    Plane { normal: Vec3, distance: f32 },
}

/// How a shape's faces stop rays.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sides {
    /// From the front, and the shape stops a ray that starts inside it.
    Solid,
    Front,
    Both,
}

impl Shape {
    /// `read` may be called on any thread.
    pub fn new(read: impl FnOnce() -> Form + Send + 'static) -> Self {
        Self(LazyLock::new(Box::new(|| Built::new(read()))))
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    pub(super) fn sides(&self) -> Sides {
        self.0.sides
    }

    /// Visits at least the faces that touch a box, and every face of a solid.
    pub(super) fn for_each_face(&self, near: Bounds, mut visit: impl FnMut([Vec3; 3])) {
        match &self.0.faces {
            Faces::Few(faces) => faces.iter().copied().for_each(visit),
            Faces::Many(tree) => {
                let envelope = AABB::from_corners(near.min.to_array(), near.max.to_array());
                tree.locate_in_envelope_intersecting(envelope).for_each(|it| visit(it.data));
            }
            Faces::Grid { width, heights } => {
                let Bounds { min, max } = self.0.bounds;
                let first = (near.min - min).as_usizevec3();
                let end = (near.max.min(max) - min).ceil().as_usizevec3();
                let at = |x: usize, z: usize| {
                    vec3(min.x + x as f32, heights[z * width + x], min.z + z as f32)
                };
                for z in first.z..end.z {
                    for x in first.x..end.x {
                        let [a, b, c, d] = [at(x, z), at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)];
                        [[a, c, b], [b, c, d]].into_iter().filter(is_sound).for_each(&mut visit);
                    }
                }
            }
            &Faces::Plane { normal, distance } => {
                let middle = near.center() - normal * (normal.dot(near.center()) - distance);
                let across = normal.any_orthonormal_vector() * 2.0 * near.size().length();
                let along = normal.cross(across);
                visit([middle + across, middle - across + along, middle - across - along]);
            }
        }
    }
}

impl Built {
    fn new(form: Form) -> Self {
        let around = |faces: &[[Vec3; 3]]| {
            Bounds::around(faces.iter().flatten().copied()).unwrap_or(Bounds::centered(Vec3::ZERO))
        };
        match form {
            Form::Hull(points) => {
                let faces = hull(&points);
                Self { bounds: around(&faces), faces: Faces::Few(faces), sides: Sides::Solid }
            }
            Form::Mesh { mut faces, is_two_sided } => {
                faces.retain(is_sound);
                let entry = |face: &[Vec3; 3]| {
                    let Bounds { min, max } = around(&[*face]);
                    GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), *face)
                };
                Self {
                    bounds: around(&faces),
                    faces: Faces::Many(RTree::bulk_load(faces.iter().map(entry).collect())),
                    sides: if is_two_sided { Sides::Both } else { Sides::Front },
                }
            }
            Form::Heights { width, heights } => {
                let depth = heights.len().checked_div(width).unwrap_or(0);
                let sound = heights.iter().map(|it| it.abs()).filter(|&it| it < FURTHEST);
                let [x, z] = [width, depth].map(|count| count.saturating_sub(1) as f32);
                Self {
                    bounds: Bounds::centered(vec3(x, 2.0 * sound.fold(0.0, f32::max), z)),
                    faces: Faces::Grid { width, heights },
                    sides: Sides::Front,
                }
            }
            Form::HalfSpace { normal, distance } => Self {
                bounds: Bounds::centered(Vec3::splat(FURTHEST)),
                faces: Faces::Plane { normal: normal.normalize_or(Vec3::Y), distance },
                sides: Sides::Solid,
            },
        }
    }
}

fn is_sound(face: &[Vec3; 3]) -> bool {
    face.iter().all(|corner| corner.abs().cmplt(Vec3::splat(FURTHEST)).all())
}
