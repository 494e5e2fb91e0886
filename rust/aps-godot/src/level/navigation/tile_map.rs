//! Reads the tiles of a `TileMapLayer`: which are one-way, and their navigation polygons.

use aps_core::glam::Vec3;
use aps_core::physics::Hit;
use godot::classes::{Geometry2D, NavigationPolygon, TileData, TileMapLayer};
use godot::prelude::*;
use rustc_hash::FxHashSet;

use crate::glue::pixels;

/// Whether a ray on its way `toward` a point has hit a one-way polygon.
pub fn is_one_way_at(layer: &Gd<TileMapLayer>, hit: &Hit, toward: Vec3) -> bool {
    /// How many metres inside the polygon the tile is looked up.
    const DEPTH: f32 = 0.002;
    is_one_way_around(layer, hit.point.move_towards(toward, DEPTH / 2.0) - hit.normal * DEPTH)
}

/// Whether a point that is inside one of a layer's polygons is inside a one-way polygon.
pub fn is_one_way_around(layer: &Gd<TileMapLayer>, inside: Vec3) -> bool {
    let point = layer.to_local(pixels::from_metres(inside));
    let cell = layer.local_to_map(point);
    let (Some(tile), Some(set)) = (layer.get_cell_tile_data(cell), layer.get_tile_set()) else {
        return false;
    };
    let polygons_of = |physics| {
        (0..tile.get_collision_polygons_count(physics)).map(move |index| (physics, index))
    };
    let (one_way, solid): (Vec<_>, Vec<_>) = (0..set.get_physics_layers_count())
        .flat_map(polygons_of)
        .partition(|&(physics, index)| tile.is_collision_polygon_one_way(physics, index));
    let holds_point = |&(physics, index): &(i32, i32)| {
        let polygon = tile.get_collision_polygon_points(physics, index);
        Geometry2D::singleton().is_point_in_polygon(point - layer.map_to_local(cell), &polygon)
    };
    !one_way.is_empty() && !solid.iter().any(holds_point)
}

/// A `TileMapLayer` does not say which region belongs to which cell, so they are matched by position.
pub struct Tiles {
    layer: Gd<TileMapLayer>,
    /// The navigation layers of each of the tile set's own navigation layers.
    layers: Vec<u32>,
    matched: FxHashSet<(Vector2i, i32)>,
}

impl Tiles {
    pub fn of(layer: Gd<TileMapLayer>) -> Option<Self> {
        let set = layer.get_tile_set()?;
        let layers =
            (0..set.get_navigation_layers_count()).map(|it| set.get_navigation_layer_layers(it));
        Some(Self { layers: layers.collect(), layer, matched: FxHashSet::default() })
    }

    /// The polygon of a region with this origin and these navigation layers. Each is returned only once.
    pub fn take_mesh(&mut self, origin: Vec3, layers: u32) -> Option<Gd<NavigationPolygon>> {
        let cell = self.layer.local_to_map(self.layer.to_local(pixels::from_metres(origin)));
        let tile = self.layer.get_cell_tile_data(cell)?;
        let free = (0..)
            .zip(&self.layers)
            .filter(|&(index, &own)| own == layers && !self.matched.contains(&(cell, index)));
        let (index, mesh) = free
            .into_iter()
            .find_map(|(index, _)| Some((index, self.polygon(&tile, cell, index)?)))?;
        self.matched.insert((cell, index));
        Some(mesh)
    }

    fn polygon(
        &self,
        tile: &TileData,
        cell: Vector2i,
        index: i32,
    ) -> Option<Gd<NavigationPolygon>> {
        let polygon =
            tile.get_navigation_polygon_ex(index).flip_h(self.layer.is_cell_flipped_h(cell));
        let polygon = polygon.flip_v(self.layer.is_cell_flipped_v(cell));
        polygon
            .transpose(self.layer.is_cell_transposed(cell))
            .done()
            .filter(|it| it.get_polygon_count() > 0)
    }
}
