//! A copy of the collision polygons and light occluders of a `TileSet`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use aps_core::base::ObjectId;
use aps_core::glam::Vec2;
use aps_core::physics::{Surface, TilePolygon};
use godot::classes::tile_set::TileShape;
use godot::classes::{TileData, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::glue::convert::ToCore;
use crate::glue::engine::flag_changes;
use crate::glue::input;
use crate::level::lights::Occluder;
use crate::level::rays::LOW_COVER;

const TRANSMISSION: &str = "aps_transmission";

/// One tile, around its middle.
#[derive(Default)]
pub struct Tile {
    pub polygons: Vec<TilePolygon>,
    pub occluders: Vec<Occluder>,
}

#[derive(Default)]
pub struct TileSetCopy {
    /// Each `TileData` that has a polygon or an occluder.
    pub tiles: FxHashMap<ObjectId, Tile>,
    pub tile_size: Vec2,
    /// How many pixels a polygon may reach beyond the cell that `local_to_map` gives.
    pub overhang: f32,
    pub has_one_way: bool,
    /// Whether some tile is see-through or low cover.
    pub has_custom_data: bool,
    pub has_occluders: bool,
    is_stale: Arc<AtomicBool>,
}

impl TileSetCopy {
    /// `old` is the last copy of the same tile set.
    pub fn read(set: &Gd<TileSet>, old: Option<&Self>) -> Self {
        let is_stale = old.map(|old| old.is_stale.clone()).unwrap_or_default();
        if old.is_none() {
            flag_changes(set, &is_stale);
        }
        is_stale.store(false, Ordering::Relaxed);
        let size = set.get_tile_size().to_vector2();
        let mut copy = Self { tile_size: Vec2::new(size.x, size.y), is_stale, ..Self::default() };
        let mut reach = Vec2::ZERO;
        for data in tiles_of(set) {
            let tile =
                Tile { polygons: polygons_of(&data, set), occluders: occluders_of(&data, set) };
            let polygons = tile.polygons.iter().flat_map(|it| &it.points);
            let points = polygons.chain(tile.occluders.iter().flat_map(|it| &it.points));
            reach = points.fold(reach, |reach, point| reach.max(point.abs()));
            for polygon in &tile.polygons {
                copy.has_one_way |= polygon.surface == Surface::OneWay;
                copy.has_custom_data |=
                    !matches!(polygon.surface, Surface::OneWay | Surface::Solid);
            }
            copy.has_occluders |= !tile.occluders.is_empty();
            if !tile.polygons.is_empty() || !tile.occluders.is_empty() {
                copy.tiles.insert(data.to_core(), tile);
            }
        }
        // A transposed tile reaches as far across as it did down.
        let is_square = set.get_tile_shape() == TileShape::SQUARE;
        let inside = if is_square { copy.tile_size.min_element() / 2.0 } else { 0.0 };
        const MOST_TILES: f32 = 8.0;
        let most = MOST_TILES * copy.tile_size.max_element();
        copy.overhang = (reach.max_element() - inside).max(0.0).min(most);
        copy
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale.load(Ordering::Relaxed)
    }
}

fn tiles_of(set: &TileSet) -> Vec<Gd<TileData>> {
    let sources =
        (0..set.get_source_count()).filter_map(|it| set.get_source(set.get_source_id(it)));
    let mut tiles = Vec::new();
    for atlas in sources.filter_map(|it| it.try_cast::<TileSetAtlasSource>().ok()) {
        for at in (0..atlas.get_tiles_count()).map(|it| atlas.get_tile_id(it)) {
            let alternatives = 0..atlas.get_alternative_tiles_count(at);
            tiles.extend(
                alternatives.filter_map(|it| {
                    atlas.get_tile_data(at, atlas.get_alternative_tile_id(at, it))
                }),
            );
        }
    }
    tiles
}

/// A tile that has custom data and no collision polygon, as tall grass may, fills its cell.
fn polygons_of(tile: &TileData, set: &TileSet) -> Vec<TilePolygon> {
    let custom = |name| set.has_custom_data_layer_by_name(name).then(|| tile.get_custom_data(name));
    let share =
        custom(TRANSMISSION).and_then(|it| input::number("", &it).ok()).filter(|&it| it > 0.0);
    let low = custom(LOW_COVER).is_some_and(|it| it.booleanize()).then_some(Surface::Low);
    let special = low.or(share.map(|it| Surface::SeeThrough(it.min(1.0) as f32)));
    let mut polygons = Vec::new();
    for physics in 0..set.get_physics_layers_count() {
        for index in 0..tile.get_collision_polygons_count(physics) {
            let points = tile.get_collision_polygon_points(physics, index);
            let is_one_way = tile.is_collision_polygon_one_way(physics, index);
            polygons.push(TilePolygon {
                points: points.as_slice().iter().map(|it| Vec2::new(it.x, it.y)).collect(),
                surface: special.unwrap_or(if is_one_way {
                    Surface::OneWay
                } else {
                    Surface::Solid
                }),
                layers: set.get_physics_layer_collision_layer(physics),
            });
        }
    }
    if let Some(surface) = special.filter(|_| polygons.is_empty()) {
        let half = Vec2::new(set.get_tile_size().x as f32, set.get_tile_size().y as f32) / 2.0;
        let skew = if set.get_tile_shape() == TileShape::ISOMETRIC { 0.0 } else { 1.0 };
        let corners =
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|it| (it + it.perp() * skew) * half);
        polygons.push(TilePolygon { points: corners.into(), surface, layers: 0 });
    }
    polygons
}

fn occluders_of(tile: &TileData, set: &TileSet) -> Vec<Occluder> {
    let of_layer = |layer| {
        let polygons = (0..tile.get_occluder_polygons_count(layer))
            .filter_map(move |it| tile.get_occluder_polygon(layer, it));
        polygons.map(move |it| Occluder::read(&it, set.get_occlusion_layer_light_mask(layer)))
    };
    (0..set.get_occlusion_layers_count()).flat_map(of_layer).collect()
}
