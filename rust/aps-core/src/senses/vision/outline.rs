//! The shape of each cone, for drawing. It uses the same maths as vision itself.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3};

use super::VisionSettings;
use super::cones::{Cone, ConeKind, cones};

/// The number of segments in an arc from one edge of a cone to the other.
const ARC_STEPS: usize = 24;
/// The number of segments in a keyhole's curved side.
const SIDE_STEPS: usize = 12;

/// One cone, in the eyes' local space.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Which cone this is.
    pub kind: ConeKind,
    /// The lines around the cone's horizontal slice at eye level.
    pub level: Vec<[Vec3; 2]>,
    /// The triangles that fill the horizontal slice.
    pub fill: Vec<[Vec3; 3]>,
    /// The lines that show the cone's height: around its vertical slice, and around its far end.
    pub frame: Vec<[Vec3; 2]>,
}

/// The cone as it is at some distance from the eyes.
struct Shell {
    distance: f32,
    cone: Cone,
}

impl VisionSettings {
    /// The outline of each cone that is enabled and has an angle above 0.
    pub fn outlines(&self) -> Vec<Outline> {
        let at = |distance| {
            cones(self, self.sense.max_range, distance, f32::INFINITY).chain([Cone::near(self)])
        };
        let outline = |whole: Cone| {
            let shell = |distance| {
                let cone = at(distance).find(|cone| cone.kind == whole.kind)?;
                (!cone.is_closed()).then_some(Shell { distance, cone })
            };
            let shells: Vec<_> = self.bends(&whole).into_iter().filter_map(shell).collect();
            let mouth = shells.last().filter(|mouth| mouth.distance > 0.0)?;
            let rim = |step: f32| mouth.point(Vec2::from_angle(step * TAU), 1.0);
            let rim = joined(steps(2 * ARC_STEPS).map(rim));
            Some(Outline {
                kind: whole.kind,
                level: slice(&shells, mouth, Vec2::X),
                fill: shells.windows(2).flat_map(|pair| band(&pair[0], &pair[1])).collect(),
                frame: match whole.kind {
                    ConeKind::Near => Vec::new(),
                    _ => [slice(&shells, mouth, Vec2::Y), rim].concat(),
                },
            })
        };
        at(0.0).filter_map(outline).collect()
    }

    /// The distances between which a cone's side is straight, or nearly.
    fn bends(&self, cone: &Cone) -> Vec<f32> {
        let near = self.keyhole_near_distance;
        if self.keyhole_vision && cone.kind == ConeKind::Focal && near < cone.range {
            let narrowing = steps(SIDE_STEPS).map(|step| near.lerp(cone.range, step));
            std::iter::once(0.0).chain(narrowing).collect()
        } else {
            vec![0.0, cone.range]
        }
    }
}

impl Shell {
    fn point(&self, around: Vec2, share: f32) -> Vec3 {
        self.cone.direction(around, share) * self.distance
    }

    fn arc(&self, around: Vec2) -> impl Iterator<Item = Vec3> + Clone {
        steps(ARC_STEPS).map(move |step| self.point(around, 2.0 * step - 1.0))
    }
}

fn slice(shells: &[Shell], mouth: &Shell, around: Vec2) -> Vec<[Vec3; 2]> {
    let side = |share| joined(shells.iter().map(move |shell| shell.point(around, share)));
    [side(-1.0), side(1.0), joined(mouth.arc(around))].concat()
}

fn band(inner: &Shell, outer: &Shell) -> Vec<[Vec3; 3]> {
    let quads = joined(inner.arc(Vec2::X)).into_iter().zip(joined(outer.arc(Vec2::X)));
    quads.flat_map(|([a, b], [c, d])| [[a, c, d], [a, d, b]]).collect()
}

/// From 0 to 1, both included.
fn steps(count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..=count).map(move |step| step as f32 / count as f32)
}

fn joined(points: impl Iterator<Item = Vec3> + Clone) -> Vec<[Vec3; 2]> {
    points.clone().zip(points.skip(1)).map(Into::into).collect()
}
