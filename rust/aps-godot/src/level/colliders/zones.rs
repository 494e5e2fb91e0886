//! The tall boxes of space by which colliders are found.

use aps_core::base::{BodyId, Bounds, SpaceId};
use aps_core::glam::{IVec3, Vec3};

/// The smallest zone's width, in metres.
const SMALLEST: u32 = 16;

/// A box in one world. Zones of each size form a grid, in which those above each other overlap.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ZoneKey {
    pub space: SpaceId,
    size: u32,
    cell: IVec3,
    /// Areas have zones of their own, since few cones need them.
    pub has_areas: bool,
}

#[derive(Default)]
pub struct Zone {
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

impl ZoneKey {
    /// The zones within `range` of a point, which is relative to the grid's origin. There are 9 at most.
    pub fn around(
        space: SpaceId,
        point: Vec3,
        range: f32,
        has_areas: bool,
    ) -> impl Iterator<Item = Self> {
        let size = (range.ceil() as u32).next_power_of_two().max(SMALLEST);
        let reach = Vec3::splat(range).with_y(0.0);
        let [min, max] =
            [point - reach, point + reach].map(|it| (it / size as f32).round().as_ivec3());
        let cells = (min.z..=max.z)
            .flat_map(move |z| (min.x..=max.x).map(move |x| IVec3::new(x, min.y, z)));
        cells.map(move |cell| Self { space, size, cell, has_areas })
    }

    /// A query finds a one-sided face only if the box's centre is in front of it. So the centre is above
    /// the eyes, where the ground faces.
    pub fn bounds(self, origin: Vec3) -> Bounds {
        let at = |corner: Vec3| origin + (self.cell.as_vec3() + corner) * self.size as f32;
        Bounds { min: at(Vec3::new(-0.5, -1.5, -0.5)), max: at(Vec3::new(0.5, 3.0, 0.5)) }
    }
}
