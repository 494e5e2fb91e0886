//! Remembers which gaps in the navmesh have a wall in them, since most do.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::medium::{Medium, Obstacle, Obstacles};
use crate::base::BodyId;
use crate::nav::{Gap, GapFinder, GapId};
use crate::physics::{Hit, OrientedBox, Physics};

/// The heights above the navmesh at which a gap is tried, in metres. A baked navmesh floats up to
/// 0.5 m over the floor, so one of the two clears a table or a sill and stays under a lintel.
pub(super) const HEIGHTS: [f32; 2] = [1.0, 1.5];

/// A ray starts this many metres before a gap. A navmesh may touch its walls, and on Jolt a ray that
/// starts on a face passes through it.
const RUN_UP: f32 = 0.05;

/// The walls are forgotten once this many gaps have one.
const MOST_REMEMBERED: usize = 100_000;

/// One world's gaps, and the walls that rays have found in them.
#[derive(Default)]
pub(crate) struct ClosedGaps {
    pub(super) finder: GapFinder,
    /// Where rays hit a wall, by the navmesh's revision, the collision mask and the gap.
    walls: FxHashMap<(u64, u32, GapId), SmallVec<[Hit; 1]>>,
    /// The shapes that a ray has found standing on this tick, by collision mask, body and index.
    /// `None` is a shape that is not a box.
    standing: FxHashMap<(u32, BodyId, u32), Option<OrientedBox>>,
}

impl ClosedGaps {
    /// Call this on each tick, since any wall may have moved or lost its collision.
    pub fn begin_tick(&mut self) {
        self.standing.clear();
        if self.walls.len() > MOST_REMEMBERED {
            self.walls.clear();
        }
    }

    /// The lowest height at which no wall is in a gap, and the doors and panes that are in it there.
    pub(super) fn try_crossing(
        &mut self,
        (revision, gap): (u64, &Gap),
        medium: &Medium,
        physics: &mut dyn Physics,
    ) -> Option<(f32, Obstacles)> {
        let key = (revision, medium.mask, gap.id);
        let still_stands = |wall: &Hit| stands(wall, &mut self.standing, medium, physics);
        if self.walls.get(&key).is_some_and(|walls| walls.iter().all(still_stands)) {
            return None;
        }

        let mut walls = SmallVec::<[Hit; 1]>::new();
        for height in HEIGHTS {
            let [from, over, to] = gap.points(height);
            let from = from + (from - to).with_y(0.0).normalize_or_zero() * RUN_UP;
            let mut leg = |ends| medium.obstacles_or_hairline(ends, None, physics, has_wall);
            let found = match over {
                _ if gap.is_level() => leg([from, to]),
                over => leg([from, over])
                    .and_then(|first| Ok(first.into_iter().chain(leg([over, to])?).collect())),
            };
            let wall = match found {
                Ok(obstacles) => return Some((height, obstacles)),
                Err(found) => found.into_iter().find(|it| it.is_wall),
            };
            walls.extend(wall.map(|it| it.hit));
        }
        walls.dedup_by_key(|hit| (hit.body, hit.shape));
        self.walls.insert(key, walls);
        None
    }
}

fn has_wall(found: &[Obstacle]) -> bool {
    found.iter().any(|it| it.is_wall)
}

/// Whether a wall is still where a ray hit it. One short ray answers for the whole of a box.
fn stands(
    wall: &Hit,
    standing: &mut FxHashMap<(u32, BodyId, u32), Option<OrientedBox>>,
    medium: &Medium,
    physics: &mut dyn Physics,
) -> bool {
    const REACH: f32 = 0.03;
    let key = |hit: &Hit| (medium.mask, hit.body, hit.shape);
    if standing.get(&key(wall)).copied().flatten().is_some_and(|it| it.has_on_surface(wall.point)) {
        return true;
    }
    let ends = [REACH, -REACH].map(|metres| wall.point + wall.normal * metres);
    let found = medium.obstacles(ends, None, physics, has_wall).err().unwrap_or_default();
    let Some(Obstacle { hit, .. }) = found.iter().find(|it| it.is_wall) else { return false };
    standing.entry(key(hit)).or_insert_with(|| physics.hit_box(hit));
    true
}
