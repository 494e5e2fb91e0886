//! One region, joined and indexed by itself.

use rustc_hash::FxHashMap;

use super::corners::{Corner, weld};
use super::edges::{Edge, EdgeKey, Edges};
use super::index::Index;
use super::islands::Sets;
use super::polygon::{Id, Polygon};
use super::{Costs, MapSettings, Region};
use crate::base::Bounds;

/// Depends on no other region, so any thread can build it, and it never changes.
pub(super) struct RegionMesh {
    pub polygons: Vec<Polygon>,
    pub corners: Vec<Corner>,
    pub index: Index,
    pub bounds: Bounds,
    pub layers: u32,
    pub costs: Costs,
    pub use_edge_connections: bool,
    /// The edges that other regions may join, in order, and two indexes of those edges.
    pub free: Vec<Edge>,
    pub free_index: Index,
    pub free_by_key: FxHashMap<EdgeKey, Edge>,
    /// The area of each island, in square metres.
    pub island_areas: FxHashMap<Id, f32>,
}

impl RegionMesh {
    /// `slot` is the region's number in its map. `None` if the region has no usable polygons.
    pub fn build(slot: u32, region: &Region, costs: Costs, settings: &MapSettings) -> Option<Self> {
        let mut polygons: Vec<_> = Polygon::all_of(region, costs).collect();
        let bounds = Bounds::around(polygons.iter().flat_map(|it| it.vertices.iter().copied()))?;
        let edges = Edges::of(&polygons, settings);
        let corners = weld(slot, &mut polygons, &edges);
        let mut islands = Sets::of(polygons.len());
        for [from, to] in edges.shared.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            islands.unite(from.polygon, to.polygon);
            let polygon = &mut polygons[from.polygon];
            let (ends, corners) = (polygon.edge(from.start), polygon.corners_of(from.start));
            polygon.add_portal(Id::new(slot, to.polygon), ends, corners);
        }
        let mut island_areas = FxHashMap::default();
        for (number, polygon) in polygons.iter_mut().enumerate() {
            polygon.island = Id::new(slot, islands.first(number));
            *island_areas.entry(polygon.island).or_default() += polygon.area();
        }
        let free = edges.free;
        free.iter().for_each(|edge| polygons[edge.polygon].add_borders(edge.start, Vec::new()));
        let ends: Vec<_> = free.iter().map(|edge| edge.ends(&polygons)).collect();
        let keys = ends.iter().map(|&ends| settings.key_of(ends));
        Some(Self {
            index: Index::of(polygons.iter().map(|polygon| polygon.vertices.as_slice())),
            free_index: Index::of(ends.iter().map(|ends| ends.as_slice())),
            free_by_key: keys.zip(free.iter().copied()).collect(),
            layers: region.layers,
            use_edge_connections: region.use_edge_connections,
            polygons,
            corners,
            bounds,
            costs,
            free,
            island_areas,
        })
    }

    pub fn free_edges_of(&self, polygon: usize) -> impl Iterator<Item = Edge> {
        let first = self.free.partition_point(|edge| edge.polygon < polygon);
        self.free[first..].iter().copied().take_while(move |edge| edge.polygon == polygon)
    }
}
