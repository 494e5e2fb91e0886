//! Finds cover along the navmesh's border, a tile at a time, when a query first looks there.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Candidate;
use crate::base::{Budget, RAY, SpaceId};
use crate::nav::Ground;
use crate::physics::{Surface, first_cover, floor_under, layers_of};
use crate::scene::Scene;

const TILE_SIZE: f32 = 8.0;
const MOST_TILES: usize = 8192;

/// Metres between cover points, and how many metres from each point to look for a wall.
const SPACING: f32 = 1.0;
const PROBE: f32 = 1.2;

/// The heights that low and high cover block.
const LOW: f32 = 0.6;
const HIGH: f32 = 1.5;

/// How much of a person the cover hides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CoverQuality {
    /// Hides a crouching person.
    #[default]
    Low,
    /// Hides a standing person.
    High,
}

/// What makes a position cover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cover {
    /// How much of a person the cover hides.
    pub quality: CoverQuality,
    /// The horizontal unit vector toward the wall.
    pub toward_wall: Vec3,
}

/// The revision of the ground at the tile, the walls' layers, and the tile.
type Key = (u64, u32, IVec2);

#[derive(Default)]
pub(crate) struct CoverCache {
    tiles: FxHashMap<Key, Vec<Candidate>>,
}

/// The tiles that a circle on the ground may touch.
pub(super) fn tiles_near(center: Vec3, radius: f32) -> impl Iterator<Item = IVec2> + use<> {
    let (low, high) = (tile_of(center.xz() - radius), tile_of(center.xz() + radius));
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

fn tile_of(point: Vec2) -> IVec2 {
    (point / TILE_SIZE).floor().as_ivec2()
}

impl CoverCache {
    pub(super) fn tile(
        &mut self,
        tile: IVec2,
        ground: &dyn Ground,
        space: SpaceId,
        mask: u32,
        scene: &mut dyn Scene,
        budget: &mut Budget,
    ) -> &[Candidate] {
        // Tiles of old navmeshes are never used again, and are dropped when the cache is full.
        if self.tiles.len() >= MOST_TILES {
            self.tiles.clear();
        }
        budget.spend(1);
        let middle = (tile.as_vec2() + 0.5) * TILE_SIZE;
        let (center, radius) = (Vec3::new(middle.x, 0.0, middle.y), TILE_SIZE * 0.71);
        let layers = layers_of(mask, space, scene);
        self.tiles.entry((ground.revision_near(center, radius), layers, tile)).or_insert_with(
            || {
                let mut found = Vec::new();
                for border in ground.borders_near(center, radius, budget) {
                    let [from, to] = border.ends;
                    let count = (from.distance(to) / SPACING).round() as u32;
                    let points =
                        (0..count).map(|index| from.lerp(to, (index as f32 + 0.5) / count as f32));
                    for point in points.filter(|point| tile_of(point.xz()) == tile) {
                        budget.spend(3 * RAY);
                        found.extend(probe(point, border.outward, space, mask, scene));
                    }
                }
                found
            },
        )
    }
}

fn probe(
    position: Vec3,
    toward_wall: Vec3,
    space: SpaceId,
    mask: u32,
    scene: &mut dyn Scene,
) -> Option<Candidate> {
    /// The navigation of a tile map runs right up to its walls.
    const OFF_THE_WALL: f32 = 0.02;
    let back = toward_wall * if space.is_flat() { OFF_THE_WALL } else { 0.0 };
    let floor = floor_under(position, space, mask, scene);
    let mut wall_at = |height: f32| {
        let from = floor + Vec3::Y * height;
        let hit =
            first_cover([from - back, from + toward_wall * PROBE], (space, mask), false, scene);
        hit.map(|it| it.surface).filter(|it| !matches!(it, Surface::SeeThrough(_)))
    };
    wall_at(LOW)?;
    let is_high = wall_at(HIGH) == Some(Surface::Solid);
    let quality = if is_high { CoverQuality::High } else { CoverQuality::Low };
    Some(Candidate {
        floor,
        cover: Some(Cover { quality, toward_wall }),
        ..Candidate::at(position)
    })
}
