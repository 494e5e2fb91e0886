//! Works out which edges are joined, by the rules of Godot's navigation server.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::index::Index;
use super::polygon::{Polygon, share_along};
use super::{MapSettings, MapSource};

/// One edge of one polygon.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub polygon: usize,
    /// The vertex that it starts at.
    pub start: usize,
}

/// A one-way join across the gap between the free edges of two regions.
pub(super) struct Bridge {
    pub from: Edge,
    pub to: Edge,
    /// The stretch of `from` that it leaves by, as rising shares of the edge's length.
    pub span: [f32; 2],
    /// Whether the edges face each other, so that a straight walk can carry on across it.
    pub is_head_on: bool,
}

pub(super) struct Joins {
    pub shared: Vec<[Edge; 2]>,
    /// The edges that are not shared, in order.
    pub free: Vec<Edge>,
    /// In the order of the edges that they leave by.
    pub bridges: Vec<Bridge>,
}

impl Edge {
    pub fn ends(self, polygons: &[Polygon]) -> [Vec3; 2] {
        polygons[self.polygon].edge(self.start)
    }
}

impl Joins {
    pub fn find(polygons: &[Polygon], source: &MapSource) -> Self {
        let edges = polygons.iter().enumerate().flat_map(|(polygon, shape)| {
            (0..shape.vertices.len()).map(move |start| Edge { polygon, start })
        });
        let mut shared = Vec::new();
        // An edge prefers a partner in its own region.
        let region = |edge: Edge| polygons[edge.polygon].region;
        let outer = pair_up(edges, region, polygons, &source.settings, &mut shared);
        let free = pair_up(outer.into_iter(), |_| 0, polygons, &source.settings, &mut shared);
        let bridges = bridge_gaps(&free, polygons, source);
        Self { shared, free, bridges }
    }
}

/// Pairs the edges of each group whose ends fall in the same cells, and returns the lone ones. A
/// third edge in the same place is joined to nothing.
fn pair_up(
    edges: impl Iterator<Item = Edge>,
    group: impl Fn(Edge) -> usize,
    polygons: &[Polygon],
    settings: &MapSettings,
    shared: &mut Vec<[Edge; 2]>,
) -> Vec<Edge> {
    let cell = Vec3::new(settings.cell_size, settings.cell_height, settings.cell_size);
    let cell_of = |point: Vec3| (point / cell).floor().as_ivec3().to_array();
    let mut slots = FxHashMap::default();
    let mut lone: Vec<Option<Edge>> = Vec::new();
    for edge in edges {
        let [a, b] = edge.ends(polygons).map(cell_of);
        let slot = *slots.entry((group(edge), a.min(b), a.max(b))).or_insert(lone.len());
        match lone.get_mut(slot) {
            Some(first) => shared.extend(first.take().map(|first| [first, edge])),
            None => lone.push(Some(edge)),
        }
    }
    lone.into_iter().flatten().collect()
}

fn bridge_gaps(free: &[Edge], polygons: &[Polygon], source: &MapSource) -> Vec<Bridge> {
    let margin = source.settings.edge_connection_margin.abs();
    if source.regions.len() < 2 || margin.is_nan() {
        return Vec::new();
    }
    let region = |edge: Edge| polygons[edge.polygon].region;
    let outward = |edge: Edge| polygons[edge.polygon].outward(edge.start);
    let is_willing = |edge: &Edge| source.regions[region(*edge)].use_edge_connections;
    let edges: Vec<Edge> = free.iter().copied().filter(is_willing).collect();
    let ends: Vec<[Vec3; 2]> = edges.iter().map(|edge| edge.ends(polygons)).collect();
    let index = Index::of(ends.iter().map(|ends| ends.as_slice()));
    let mut bridges = Vec::new();
    for (&from, &[a, b]) in edges.iter().zip(&ends) {
        index.visit(a.midpoint(b), (b - a).abs() / 2.0 + margin + 1e-3, |other| {
            let to = edges[other];
            if region(from) != region(to)
                && let Some(span) = span_beside([a, b], ends[other], margin)
            {
                let is_head_on = outward(from).dot(outward(to)) < -0.5 && span[1] > span[0];
                bridges.push(Bridge { from, to, span, is_head_on });
            }
        });
    }
    bridges
}

/// The stretch of an edge that the other runs beside, if it is within the margin at both ends.
fn span_beside([a, b]: [Vec3; 2], other: [Vec3; 2], margin: f32) -> Option<[f32; 2]> {
    let shares = other.map(|end| (end - a).dot(b - a) / a.distance_squared(b));
    if shares.iter().all(|share| *share < 0.0) || shares.iter().all(|share| *share > 1.0) {
        return None;
    }
    // The server expects the other edge to run the opposite way, and trims it accordingly.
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
