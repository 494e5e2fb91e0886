//! Finds cover along the navmesh's border, a tile at a time, when a query first looks there.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Candidate;
use super::peek::ONTO_THE_GROUND;
use crate::base::{Budget, RAY, SpaceId};
use crate::nav::Ground;
use crate::physics::{Hit, Surface, first_cover, floor_under, layers_of};
use crate::scene::Scene;

const TILE_SIZE: f32 = 8.0;
const MOST_TILES: usize = 8192;

/// Metres between cover points, and how many metres from each point to look for a wall.
const SPACING: f32 = 1.0;
const PROBE: f32 = 1.2;

/// A soldier at a corner stands this many metres behind it, and peeks from as far beyond it.
const TUCK: f32 = 0.5;
/// A corner gets no point of its own if another lies within this many metres.
const SAME_CORNER: f32 = 0.15;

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
                let (mut found, casts_before) = (Vec::<Candidate>::new(), scene.casts());
                let mut probe = Probe { space, mask, scene };
                for border in ground.borders_near(center, radius, budget) {
                    let [from, to] = border.ends;
                    let count = (from.distance(to) / SPACING).round() as u32;
                    let points =
                        (0..count).map(|index| from.lerp(to, (index as f32 + 0.5) / count as f32));
                    for point in points.filter(|point| tile_of(point.xz()) == tile) {
                        let Some(cover) = probe.cover_at(point, border.outward) else { continue };
                        let [cover, corner] = probe.with_corner(cover, ground, budget);
                        found.extend(cover);
                        let is_new = |new: &Candidate| {
                            found.iter().all(|it| {
                                it.position.distance(new.position) > SAME_CORNER
                                    || it.cover != new.cover
                            })
                        };
                        found.extend(corner.filter(is_new));
                    }
                }
                budget.spend(RAY * (probe.scene.casts() - casts_before) as u32);
                found
            },
        )
    }
}

/// Feels for walls with rays.
struct Probe<'a> {
    space: SpaceId,
    mask: u32,
    scene: &'a mut dyn Scene,
}

impl Probe<'_> {
    fn wall(&mut self, from: Vec3, toward_wall: Vec3) -> Option<Hit> {
        /// The navigation of a tile map runs right up to its walls.
        const OFF_THE_WALL: f32 = 0.02;
        let back = toward_wall * if self.space.is_flat() { OFF_THE_WALL } else { 0.0 };
        let line = [from - back, from + toward_wall * PROBE];
        let hit = first_cover(line, self.space, self.mask, false, self.scene);
        hit.filter(|it| !matches!(it.surface, Surface::SeeThrough(_)))
    }

    fn is_high(&mut self, floor: Vec3, toward_wall: Vec3) -> bool {
        self.wall(floor + Vec3::Y * HIGH, toward_wall)
            .is_some_and(|it| it.surface == Surface::Solid)
    }

    fn cover_at(&mut self, position: Vec3, outward: Vec3) -> Option<Candidate> {
        let floor = floor_under(position, self.space, self.mask, self.scene);
        let face = self.wall(floor + Vec3::Y * LOW, outward)?.normal.with_y(0.0);
        // A border cuts corners, so the wall's own face says which way it lies.
        let toward_wall =
            (-face).try_normalize().filter(|it| it.dot(outward) > 0.5).unwrap_or(outward);
        let quality =
            if self.is_high(floor, outward) { CoverQuality::High } else { CoverQuality::Low };
        Some(Candidate {
            floor,
            cover: Some(Cover { quality, toward_wall }),
            ..Candidate::at(position)
        })
    }

    /// How many metres along `side` the wall ends, if it ends within the spacing of cover points.
    fn end_of_wall(&mut self, floor: Vec3, cover: Cover, side: Vec3) -> Option<f32> {
        let mut has_wall = |metres: f32| match (floor + side * metres, cover.quality) {
            (at, CoverQuality::High) => self.is_high(at, cover.toward_wall),
            (at, CoverQuality::Low) => self.wall(at + Vec3::Y * LOW, cover.toward_wall).is_some(),
        };
        let halve = |(near, far): (f32, f32), has_wall: bool| {
            if has_wall { (near.midpoint(far), far) } else { (near, near.midpoint(far)) }
        };
        let mut span = Some((0.0, SPACING)).filter(|it| !has_wall(it.1))?;
        for _ in 0..3 {
            span = halve(span, has_wall(span.0.midpoint(span.1)));
        }
        Some(span.0.midpoint(span.1))
    }

    /// If the wall ends near a cover point: that point, with a peek position if the wall is high, and a
    /// second point that is just tucked behind the corner.
    fn with_corner(
        &mut self,
        point: Candidate,
        ground: &dyn Ground,
        budget: &mut Budget,
    ) -> [Option<Candidate>; 2] {
        let Some(cover) = point.cover else { return [Some(point), None] };
        let right = cover.toward_wall.cross(Vec3::Y);
        let ends = [1.0, -1.0]
            .map(|sign| Some(sign * self.end_of_wall(point.floor, cover, right * sign)?));
        let mut along = |metres: f32| {
            ground.project(point.position + right * metres, ONTO_THE_GROUND, u32::MAX, budget)
        };
        // At an inner corner, there is no ground beyond the wall's end.
        let open = ends
            .into_iter()
            .flatten()
            .filter_map(|end| Some((end, along(end + TUCK.copysign(end))?)));
        let Some((end, peek)) = open.min_by(|a, b| a.0.abs().total_cmp(&b.0.abs())) else {
            return [Some(point), None];
        };
        let point =
            Candidate { peek: Some(peek).filter(|_| cover.quality == CoverQuality::High), ..point };
        let tucked = match ends {
            [Some(right), Some(left)] if right - left < 2.0 * TUCK => right.midpoint(left),
            _ => end - TUCK.copysign(end),
        };
        let corner = along(tucked).map(|position| Candidate {
            position,
            floor: point.floor + (position - point.position),
            ..point
        });
        [Some(point), corner]
    }
}
