//! One region, joined and indexed by itself.

use rustc_hash::FxHashMap;

use super::corners::{Corner, weld};
use super::edges::{Edge, EdgeKey, Edges};

use super::islands::Sets;
use super::polygon::{Id, Polygon};
use super::{Costs, MapSettings, Region};
use crate::base::{Bounds, BoxTree, Pace};

/// The work of one pass over one polygon or edge, in the units of a budget.
pub(super) const UNITS_PER_PASS: f32 = 0.05;

/// Depends on no other region, so any thread can build it, and it never changes.
pub(super) struct RegionMesh {
    pub polygons: Vec<Polygon>,
    pub corners: Vec<Corner>,
    pub index: BoxTree<usize>,
    pub bounds: Bounds,
    pub layers: u32,
    pub costs: Costs,
    pub use_edge_connections: bool,
    /// The edges that other regions may join, in order, and two indexes of those edges.
    pub free: Vec<Edge>,
    pub free_index: BoxTree<usize>,
    pub free_by_key: FxHashMap<EdgeKey, Edge>,
    /// The area of each island, in square metres.
    pub island_areas: FxHashMap<Id, f32>,
}

impl RegionMesh {
    /// `slot` is the region's number in its map. `None` if the region has no usable polygons.
    pub async fn build(
        slot: u32,
        region: &Region,
        costs: Costs,
        settings: &MapSettings,
    ) -> Option<Self> {
        let pace = &mut Pace::default();
        let mut polygons = Vec::with_capacity(region.polygons.len());
        for polygon in Polygon::all_of(region, costs) {
            polygons.push(polygon);
            pace.spend(2.0 * UNITS_PER_PASS).await;
        }
        let bounds = Bounds::around(polygons.iter().flat_map(|it| it.vertices.iter().copied()))?;
        let edges = Edges::of(&polygons, settings, pace).await;
        let corners = weld(slot, &mut polygons, &edges, pace).await;
        let mut islands = Sets::of(polygons.len());
        for &[a, b] in &edges.shared {
            for [from, to] in [[a, b], [b, a]] {
                islands.unite(from.polygon, to.polygon);
                let polygon = &mut polygons[from.polygon];
                let (ends, corners) = (polygon.edge(from.start), polygon.corners_of(from.start));
                polygon.add_portal(Id::new(slot, to.polygon), ends, corners);
            }
            pace.spend(UNITS_PER_PASS).await;
        }
        let mut island_areas = FxHashMap::default();
        for (number, polygon) in polygons.iter_mut().enumerate() {
            polygon.island = Id::new(slot, islands.first(number));
            *island_areas.entry(polygon.island).or_default() += polygon.area();
            pace.spend(UNITS_PER_PASS).await;
        }
        let (free, mut free_by_key) = (edges.free, FxHashMap::default());
        free_by_key.reserve(free.len());
        for &edge in &free {
            polygons[edge.polygon].add_borders(edge.start, Vec::new());
            free_by_key.insert(settings.key_of(edge.ends(&polygons)), edge);
            pace.spend(2.0 * UNITS_PER_PASS).await;
        }
        let of_polygon = |number: usize| {
            Some((Bounds::around(polygons[number].vertices.iter().copied())?, number))
        };
        let of_edge = |number: usize| Some((Bounds::around(free[number].ends(&polygons))?, number));
        let index = BoxTree::of((0..polygons.len()).filter_map(of_polygon), pace).await;
        let free_index = BoxTree::of((0..free.len()).filter_map(of_edge), pace).await;
        Some(Self {
            index,
            free_index,
            free_by_key,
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
