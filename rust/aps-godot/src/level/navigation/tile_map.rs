//! Reads the navigation polygons of a `TileMapLayer`.

use aps_core::glam::Vec3;
use godot::classes::{NavigationPolygon, TileData, TileMapLayer};
use godot::prelude::*;
use rustc_hash::FxHashSet;

use crate::glue::pixels;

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
