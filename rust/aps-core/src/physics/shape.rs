//! The triangles of a collision shape, which any thread can read.

use glam::{Vec3, vec3};

use super::Form;
use super::hull::hull;
use crate::base::{Bounds, BoxTree, Pace, Resumable};

/// Nothing is further than this many metres from its shape's origin.
const FURTHEST: f32 = 1e9;
/// The work of checking one face of a mesh, and of making one of a hull, in the units of a budget.
const UNITS_TO_CHECK: f32 = 0.01;
const UNITS_PER_HULL_FACE: f32 = 0.5;

/// A collision shape. Its triangles are made by the first thread that needs them.
pub struct Shape(Resumable<Built>);

struct Built {
    faces: Faces,
    bounds: Bounds,
    sides: Sides,
}

enum Faces {
    Few(Vec<[Vec3; 3]>),
    Many(BoxTree<[Vec3; 3]>),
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
        Self(Resumable::new(async { Built::new(read()).await }))
    }

    /// Makes the triangles, with pauses. Any other method makes them in one go.
    pub(super) async fn prepare(&self) {
        self.0.join().await;
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.0.finish().bounds
    }

    pub(super) fn sides(&self) -> Sides {
        self.0.finish().sides
    }

    /// Visits at least the faces that touch a box, and every face of a solid.
    pub(super) fn for_each_face(&self, near: Bounds, mut visit: impl FnMut([Vec3; 3])) {
        let built = self.0.finish();
        match &built.faces {
            Faces::Few(faces) => faces.iter().copied().for_each(visit),
            Faces::Many(tree) => tree.visit(near, visit),
            Faces::Grid { width, heights } => {
                let Bounds { min, max } = built.bounds;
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
    async fn new(form: Form) -> Self {
        let pace = &mut Pace::default();
        let around = |faces: &[[Vec3; 3]]| {
            Bounds::around(faces.iter().flatten().copied()).unwrap_or(Bounds::centered(Vec3::ZERO))
        };
        match form {
            Form::Hull(points) => {
                let faces = hull(&points);
                pace.spend(faces.len() as f32 * UNITS_PER_HULL_FACE).await;
                Self { bounds: around(&faces), faces: Faces::Few(faces), sides: Sides::Solid }
            }
            Form::Mesh { mut faces, is_two_sided } => {
                faces.retain(is_sound);
                let bounds = around(&faces);
                pace.spend(faces.len() as f32 * UNITS_TO_CHECK).await;
                let entries = faces.into_iter().map(|face| (around(&[face]), face));
                Self {
                    bounds,
                    faces: Faces::Many(BoxTree::of(entries, pace).await),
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
