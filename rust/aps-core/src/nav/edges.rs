//! Which edges are joined, by the rules of Godot's navigation server.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::MapSettings;
use super::polygon::Polygon;
use super::region::UNITS_PER_PASS;
use crate::base::{Pace, share_along};

/// One edge of one polygon of a region.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub polygon: usize,
    /// The vertex that the edge starts at.
    pub start: usize,
}

/// The grid cells that an edge's ends fall in. Edges with equal keys are one edge.
pub(super) type EdgeKey = [[i32; 3]; 2];

/// The edges of one region.
pub(super) struct Edges {
    pub shared: Vec<[Edge; 2]>,
    /// The edges that are not shared, in order.
    pub free: Vec<Edge>,
}

impl Edge {
    pub fn ends(self, polygons: &[Polygon]) -> [Vec3; 2] {
        polygons[self.polygon].edge(self.start)
    }
}

impl MapSettings {
    pub(super) fn key_of(&self, ends: [Vec3; 2]) -> EdgeKey {
        let cell = Vec3::new(self.cell_size, self.cell_height, self.cell_size);
        let [a, b] = ends.map(|point| (point / cell).floor().as_ivec3().to_array());
        [a.min(b), a.max(b)]
    }

    /// The widest gap that is bridged between two regions.
    pub(super) fn margin(&self) -> f32 {
        self.edge_connection_margin.abs().max(0.0)
    }

    /// Regions that are further apart than this are not joined by any edge.
    pub(super) fn reach(&self) -> f32 {
        self.margin().max(self.cell_size).max(self.cell_height) + 1e-3
    }
}

impl Edges {
    /// Pairs the edges that have equal keys. A third edge in the same place is joined to nothing.
    pub async fn of(polygons: &[Polygon], settings: &MapSettings, pace: &mut Pace) -> Self {
        let (mut slots, mut shared) = (FxHashMap::default(), Vec::new());
        slots.reserve(2 * polygons.len());
        let mut lone: Vec<Option<Edge>> = Vec::new();
        for (polygon, shape) in polygons.iter().enumerate() {
            for start in 0..shape.vertices.len() {
                let edge = Edge { polygon, start };
                let slot = *slots.entry(settings.key_of(edge.ends(polygons))).or_insert(lone.len());
                match lone.get_mut(slot) {
                    Some(first) => shared.extend(first.take().map(|first| [first, edge])),
                    None => lone.push(Some(edge)),
                }
            }
            pace.spend(3.0 * UNITS_PER_PASS).await;
        }
        Self { shared, free: lone.into_iter().flatten().collect() }
    }
}

/// Reorders `their_ends` to match `ours`, since each side of a shared edge has its own order.
pub(super) fn meeting<T>(ours: [Vec3; 2], theirs: [Vec3; 2], mut their_ends: [T; 2]) -> [T; 2] {
    if (ours[1] - ours[0]).dot(theirs[1] - theirs[0]) <= 0.0 {
        their_ends.reverse();
    }
    their_ends
}

/// The part of an edge that `other` runs beside, as ascending shares of the edge's length, if
/// `other` is within the margin at both ends.
pub(super) fn span_beside([a, b]: [Vec3; 2], other: [Vec3; 2], margin: f32) -> Option<[f32; 2]> {
    let shares = other.map(|end| (end - a).dot(b - a) / a.distance_squared(b));
    if shares.iter().all(|share| *share < 0.0) || shares.iter().all(|share| *share > 1.0) {
        return None;
    }
    // Godot's server expects the other edge to run the opposite way, and trims it accordingly.
    let is_near = |end: usize, trimmed_at: f32| {
        let theirs = if (0.0..=1.0).contains(&shares[end]) {
            other[end]
        } else {
            other[0].lerp(other[1], (trimmed_at - shares[0]) / (shares[1] - shares[0]))
        };
        a.lerp(b, shares[end].clamp(0.0, 1.0)).distance_squared(theirs) <= margin * margin
    };
    let [first, second] = other.map(|end| share_along([a, b], end));
    (is_near(0, 1.0) && is_near(1, 0.0)).then_some([first.min(second), first.max(second)])
}
