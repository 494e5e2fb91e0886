//! The cubes of space by which colliders are found.

use aps_core::base::{BodyId, Bounds, SpaceId};
use aps_core::glam::{IVec3, Vec3};

/// The smallest tile's width, in metres.
const SMALLEST: u32 = 16;

/// A cube in one world. Tiles of each size form a grid, with one centred on the grid's origin.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileKey {
    pub space: SpaceId,
    size: u32,
    cell: IVec3,
    /// Areas have tiles of their own, since few cones need them.
    pub has_areas: bool,
}

#[derive(Default)]
pub struct Tile {
    /// The colliders that the last whole search found, or `None` before that.
    pub bodies: Option<Vec<BodyId>>,
    /// What the search that is under way has found, and those of them that have a copy.
    pub found: Vec<BodyId>,
    pub copied: Vec<BodyId>,
    pub searched_on: u64,
    pub wanted_on: u64,
    /// Whether the last search, and this one, saw a change that no node would have shown.
    pub was_restless: bool,
    pub is_restless: bool,
}

impl TileKey {
    /// The tiles within `range` of a point, which is relative to the grid's origin. There are 27 at most.
    pub fn around(space: SpaceId, point: Vec3, range: f32, has_areas: bool) -> impl Iterator<Item = Self> {
        let size = (range.ceil() as u32).next_power_of_two().max(SMALLEST);
        let reach = Vec3::splat(range).with_y(if space.is_flat() { 0.0 } else { range });
        let [min, max] = [point - reach, point + reach].map(|it| (it / size as f32).round().as_ivec3());
        let rows = (min.y..=max.y).flat_map(move |y| (min.z..=max.z).map(move |z| (y, z)));
        let cells = rows.flat_map(move |(y, z)| (min.x..=max.x).map(move |x| IVec3::new(x, y, z)));
        cells.map(move |cell| Self { space, size, cell, has_areas })
    }

    /// Relative to the grid's origin.
    pub fn bounds(self) -> Bounds {
        Bounds::near(self.cell.as_vec3() * self.size as f32, Vec3::splat(self.size as f32 / 2.0))
    }
}
