//! Remembers which gaps in the navmesh have a wall in them, since most do.

use glam::Affine3A;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::medium::{Medium, Obstacle, Obstacles};
use crate::nav::{Gap, GapFinder, GapId};
use crate::physics::{Hit, Physics, listed_share};

/// The heights above the navmesh at which a gap is tried, in metres. A baked navmesh floats up to
/// 0.5 m over the floor, so one of the two clears a table or a sill and stays under a lintel.
pub(super) const HEIGHTS: [f32; 2] = [1.0, 1.5];

/// A wall can also lose its collision without moving, so walls are forgotten after this many seconds.
const MEMORY: f32 = 5.0;

/// Where a ray hit a wall, and where the wall's body was then.
type Wall = (Hit, Option<Affine3A>);

/// One world's gaps, and the walls that rays have found in them.
#[derive(Default)]
pub(crate) struct ClosedGaps {
    pub(super) finder: GapFinder,
    /// By the navmesh's revision, the collision mask and the gap.
    walls: FxHashMap<(u64, u32, GapId), SmallVec<[Wall; 1]>>,
    age: f32,
}

impl ClosedGaps {
    /// Lets time pass.
    pub fn age(&mut self, seconds: f32) {
        self.age += seconds;
        if self.age > MEMORY {
            (self.walls, self.age) = (FxHashMap::default(), 0.0);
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
        let placement = |physics: &mut dyn Physics, hit: &Hit| physics.placement(hit.object?);
        let stands = |(hit, was): &Wall| {
            placement(physics, hit) == *was
                && listed_share(&medium.settings.surface_transmission, physics, hit).is_none()
        };
        if self.walls.get(&key).is_some_and(|walls| walls.iter().all(stands)) {
            return None;
        }
        let has_wall = |found: &[Obstacle]| found.iter().any(|it| it.is_wall);
        let mut walls = SmallVec::<[Wall; 1]>::new();
        for height in HEIGHTS {
            let [from, over, to] = gap.points(height);
            let mut leg = |ends| medium.obstacles(ends, None, physics, has_wall);
            let found = match over {
                _ if gap.is_level() => leg([from, to]),
                over => leg([from, over])
                    .and_then(|first| Ok(first.into_iter().chain(leg([over, to])?).collect())),
            };
            let wall = match found {
                Ok(obstacles) => return Some((height, obstacles)),
                Err(found) => found.into_iter().find(|it| it.is_wall),
            };
            walls.extend(wall.map(|it| (it.hit, placement(physics, &it.hit))));
        }
        walls.dedup_by_key(|(hit, _)| hit.body);
        self.walls.insert(key, walls);
        None
    }
}
