//! One convex polygon of the navmesh, and its portals.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::{Border, Costs, Region};
use crate::base::share_along;

/// No coordinate is larger than this, so that products of them stay finite.
pub(super) const WORLD_LIMIT: f32 = 1e7;

/// Identifies a polygon, a corner or an island, for as long as its region is unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id {
    pub(super) region: u32,
    index: u32,
}

impl Id {
    pub(super) fn new(region: u32, index: usize) -> Self {
        Self { region, index: index as u32 }
    }

    pub(super) fn index(self) -> usize {
        self.index as usize
    }
}

#[derive(Clone)]
pub(super) struct Polygon {
    pub vertices: SmallVec<[Vec3; 4]>,
    /// Zero if the polygon has no area.
    normal: Vec3,
    /// Whether the inside is on the positive side of each edge, by `perp_dot` seen from above.
    pub winds_left: bool,
    pub layers: u32,
    pub costs: Costs,
    /// The polygons that can be walked to without leaving the region share an island.
    pub island: Id,
    /// The corner at each vertex, and then the corners where bridges and links end.
    pub corners: SmallVec<[Id; 4]>,
    pub portals: SmallVec<[Portal; 3]>,
    pub borders: Vec<Border>,
}

/// A segment of an edge that can be walked straight across.
#[derive(Clone, Copy)]
pub(super) struct Portal {
    /// The polygon on the other side.
    pub to: Id,
    /// The right and left ends, as seen on the way out.
    pub ends: [Vec3; 2],
    /// The corners at the right and left ends.
    pub corners: [Id; 2],
}

pub(super) fn is_in_world(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(WORLD_LIMIT)).all()
}

pub(super) fn nearest_on_segment(ends: [Vec3; 2], point: Vec3) -> Vec3 {
    ends[0] + (ends[1] - ends[0]) * share_along(ends, point)
}

/// The distance from a point to a segment, as seen from above.
pub(super) fn distance_across(ends: [Vec3; 2], point: Vec3) -> f32 {
    let point = point.with_y(0.0);
    nearest_on_segment(ends.map(|end| end.with_y(0.0)), point).distance(point)
}

/// The mean of a polygon's vertices.
pub(super) fn center_of(vertices: &[Vec3]) -> Vec3 {
    vertices.iter().sum::<Vec3>() / vertices.len() as f32
}

/// The normal of a convex shape, with a length equal to the shape's area.
pub(super) fn vector_area(vertices: &[Vec3]) -> Vec3 {
    let fan = |pair: &[Vec3]| (pair[0] - vertices[0]).cross(pair[1] - vertices[0]);
    vertices[1..].windows(2).map(fan).sum::<Vec3>() / 2.0
}

impl Polygon {
    /// The region's usable polygons, not yet joined.
    pub fn all_of(region: &Region, costs: Costs) -> impl Iterator<Item = Self> {
        region.polygons.iter().filter(|indices| indices.len() >= 3).filter_map(move |indices| {
            let vertex = |index: &u32| {
                region.vertices.get(*index as usize).copied().filter(|at| is_in_world(*at))
            };
            let vertices: SmallVec<[Vec3; 4]> =
                indices.iter().map(vertex).collect::<Option<_>>()?;
            let area = vector_area(&vertices);
            Some(Self {
                vertices,
                normal: area.normalize_or_zero(),
                // A sliver is assumed to have the winding order of baked polygons.
                winds_left: area.y < 1e-6,
                costs,
                layers: region.layers,
                island: Id::default(),
                corners: SmallVec::new(),
                portals: SmallVec::new(),
                borders: Vec::new(),
            })
        })
    }

    pub fn area(&self) -> f32 {
        vector_area(&self.vertices).length()
    }

    /// The vertex after this one.
    pub fn next(&self, vertex: usize) -> usize {
        if vertex + 1 == self.vertices.len() { 0 } else { vertex + 1 }
    }

    pub fn edge(&self, edge: usize) -> [Vec3; 2] {
        [self.vertices[edge], self.vertices[self.next(edge)]]
    }

    fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> {
        (0..self.vertices.len()).map(|edge| self.edge(edge))
    }

    /// The horizontal unit vector that points out through this edge.
    pub fn outward(&self, edge: usize) -> Vec2 {
        let [a, b] = self.edge(edge);
        let left = (b - a).xz().perp().normalize_or_zero();
        if self.winds_left { -left } else { left }
    }

    /// The corners at the ends of an edge.
    pub fn corners_of(&self, edge: usize) -> [Id; 2] {
        [self.corners[edge], self.corners[self.next(edge)]]
    }

    /// `ends` and `corners` are in the order of the polygon's vertices.
    pub fn add_portal(&mut self, to: Id, mut ends: [Vec3; 2], mut corners: [Id; 2]) {
        if !self.winds_left {
            ends.reverse();
            corners.reverse();
        }
        self.portals.push(Portal { to, ends, corners });
    }

    /// Makes borders of an edge, apart from the `joined` spans, which are shares of its length.
    pub fn add_borders(&mut self, edge: usize, mut joined: Vec<[f32; 2]>) {
        /// A border shorter than this many metres is a rounding error.
        const SHORTEST: f32 = 0.01;
        joined.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let ([a, b], outward) = (self.edge(edge), self.outward(edge));
        let mut covered = 0.0;
        for [start, end] in joined.into_iter().chain([[1.0, 1.0]]) {
            if (start - covered) * (b - a).with_y(0.0).length() > SHORTEST {
                self.borders.push(Border {
                    ends: [a.lerp(b, covered), a.lerp(b, start)],
                    outward: Vec3::new(outward.x, 0.0, outward.y),
                });
            }
            covered = end.max(covered);
        }
    }

    /// A point moved slightly inside the polygon, so that it is not in line with any edge.
    pub fn just_inside(&self, point: Vec3) -> Vec2 {
        point.xz().move_towards(center_of(&self.vertices).xz(), 2e-3)
    }

    pub fn nearest(&self, point: Vec3) -> Vec3 {
        let mut best = None;
        for [a, b] in self.edges() {
            if (b - a).cross(point - a).dot(self.normal) <= 0.0 {
                let on_edge = nearest_on_segment([a, b], point);
                let distance = on_edge.distance_squared(point);
                if best.is_none_or(|(_, least)| distance < least) {
                    best = Some((on_edge, distance));
                }
            }
        }
        best.map_or_else(|| point - self.normal * self.height_of(point), |(on_edge, _)| on_edge)
    }

    /// The polygon's point nearest to where a vertical line through `point` meets its plane.
    pub fn plumb(&self, point: Vec3) -> Option<Vec3> {
        let drop = self.height_of(point) / self.normal.y;
        (drop.abs() < WORLD_LIMIT).then(|| self.nearest(point - Vec3::Y * drop))
    }

    fn height_of(&self, point: Vec3) -> f32 {
        (point - self.vertices[0]).dot(self.normal)
    }
}
