//! The plain data that a navigation map is copied from.

use glam::Vec3;
use smallvec::SmallVec;

/// Everything that is enabled in one navigation map.
#[derive(Clone, Debug, Default)]
pub struct MapSource {
    /// How the map's regions and links are joined.
    pub settings: MapSettings,
    /// The map's regions.
    pub regions: Vec<Region>,
    /// The map's links.
    pub links: Vec<Link>,
}

/// How near things must be to be joined, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapSettings {
    /// Two edges are merged if their ends fall in the same cells of a grid with cells this wide.
    pub cell_size: f32,
    /// The height of the grid's cells.
    pub cell_height: f32,
    /// The widest gap that is bridged between the free edges of two regions.
    pub edge_connection_margin: f32,
    /// How far a link's end may be from the ground.
    pub link_connection_radius: f32,
    /// Each polygon is a cell of a grid, and actors stand only in the middles of cells.
    pub is_grid: bool,
}

impl Default for MapSettings {
    fn default() -> Self {
        Self {
            cell_size: 0.025,
            cell_height: 0.025,
            edge_connection_margin: 0.25,
            link_connection_radius: 1.0,
            is_grid: false,
        }
    }
}

/// One mesh of convex polygons.
#[derive(Clone, Debug, Default)]
pub struct Region {
    /// The vertices, in world space.
    pub vertices: Vec<Vec3>,
    /// Indices into `vertices`. A polygon with a missing or invalid vertex is left out.
    pub polygons: Vec<SmallVec<[u32; 4]>>,
    /// The region's navigation layers.
    pub layers: u32,
    /// Whether gaps to other regions are bridged. Shared edges are joined either way.
    pub use_edge_connections: bool,
}

/// A connection between two places that are not joined by ground, such as a ladder or a jump.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The link's start and end, in world space.
    pub ends: [Vec3; 2],
    /// Whether the link also leads from the end to the start.
    pub is_two_way: bool,
    /// The link's navigation layers.
    pub layers: u32,
}

/// The path costs of a region or a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs {
    /// The cost of each metre travelled.
    pub travel: f32,
    /// The cost of entering, in metres.
    pub enter: f32,
}

impl Default for Costs {
    fn default() -> Self {
        Self { travel: 1.0, enter: 0.0 }
    }
}

impl Costs {
    /// Keeps sums of costs finite, and never negative.
    pub(super) fn within_limits(self) -> Self {
        let limit = |cost: f32| if cost > 0.0 { cost.min(1e9) } else { 0.0 };
        Self { travel: limit(self.travel), enter: limit(self.enter) }
    }
}
