//! Finds what is near a point without looking at everything.

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::SpaceId;

const CELL_SIZE: f32 = 16.0;

/// With this many points or fewer in the searched rows, testing every point is quicker than looking
/// up cells.
const FEW: usize = 16;

/// Points sorted by their cell on the ground, so that a row of cells is one slice. Everything
/// moves, so the grid is rebuilt each tick.
#[derive(Default)]
pub struct Grid {
    entries: Vec<GridPoint>,
}

struct GridPoint {
    cell: CellKey,
    position: Vec3,
    index: usize,
}

/// Space, row and column, packed in one number that sorts in that order without branching.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CellKey(u128);

impl CellKey {
    fn new(space: SpaceId, row: i32, column: i32) -> Self {
        let [row, column] = [row, column].map(|index| index.abs_diff(i32::MIN));
        Self(u128::from(space.0) << 64 | u128::from(row) << 32 | u128::from(column))
    }

    fn space(self) -> SpaceId {
        SpaceId((self.0 >> 64) as u64)
    }

    fn row_and_column(self) -> [i32; 2] {
        [self.0 >> 32, self.0].map(|index| i32::MIN.wrapping_add_unsigned(index as u32))
    }
}

/// Rounding down would be a library call. Rounding toward zero only widens the cells on the axes.
fn cell_at(position: Vec3) -> IVec2 {
    (position.xz() / CELL_SIZE).as_ivec2()
}

impl Grid {
    /// Replaces the points. Each has an index of the caller's, a world and a position.
    pub fn rebuild(&mut self, points: impl Iterator<Item = (usize, SpaceId, Vec3)>) {
        self.entries.clear();
        self.entries.extend(points.map(|(index, space, position)| {
            let cell = cell_at(position);
            GridPoint { cell: CellKey::new(space, cell.y, cell.x), position, index }
        }));
        self.entries.sort_unstable_by_key(|entry| entry.cell);
    }

    /// Calls `visit` with the index of each point within `radius`.
    pub fn for_each_near(
        &self,
        space: SpaceId,
        center: Vec3,
        radius: f32,
        mut visit: impl FnMut(usize),
    ) {
        self.for_each_in_square(space, center, radius, |point| {
            if point.position.distance_squared(center) <= radius * radius {
                visit(point.index);
            }
        });
    }

    /// Whether `is_wanted` holds for the index of any point within `radius`, as seen from above.
    pub fn any_in_column(
        &self,
        space: SpaceId,
        center: Vec3,
        radius: f32,
        mut is_wanted: impl FnMut(usize) -> bool,
    ) -> bool {
        let mut is_found = false;
        self.for_each_in_square(space, center, radius, |point| {
            let is_near = point.position.xz().distance_squared(center.xz()) <= radius * radius;
            is_found = is_found || (is_near && is_wanted(point.index));
        });
        is_found
    }

    /// Visits at least the points within `radius` along both X and Z.
    fn for_each_in_square(
        &self,
        space: SpaceId,
        center: Vec3,
        radius: f32,
        mut visit: impl FnMut(&GridPoint),
    ) {
        if self.entries.len() <= FEW {
            return self.entries.iter().filter(|it| it.cell.space() == space).for_each(visit);
        }
        let (low, high) = (cell_at(center - radius), cell_at(center + radius));
        let mut rest = starting_at(&self.entries, CellKey::new(space, low.y, low.x));
        let in_the_rows =
            rest.partition_point(|entry| entry.cell <= CellKey::new(space, high.y, high.x));
        rest = &rest[..in_the_rows];
        if rest.len() <= FEW {
            return rest.iter().for_each(visit);
        }
        while let Some((entry, others)) = rest.split_first() {
            let [row, column] = entry.cell.row_and_column();
            rest = if column < low.x {
                starting_at(rest, CellKey::new(space, row, low.x))
            } else if column > high.x {
                starting_at(rest, CellKey::new(space, row + 1, low.x))
            } else {
                visit(entry);
                others
            };
        }
    }
}

fn starting_at(entries: &[GridPoint], cell: CellKey) -> &[GridPoint] {
    &entries[entries.partition_point(|entry| entry.cell < cell)..]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn point() -> impl Strategy<Value = Vec3> {
        prop::array::uniform3(-100.0f32..100.0).prop_map(Vec3::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn finds_what_a_full_scan_finds(
            points in prop::collection::vec((0..2u64, point()), 0..200),
            center in point(),
            radius in prop_oneof![0.0f32..150.0, Just(1e30)],
        ) {
            let mut grid = Grid::default();
            grid.rebuild(points.iter().enumerate().map(|(i, &(space, at))| (i, SpaceId(space), at)));
            let mut found = Vec::new();
            grid.for_each_near(SpaceId(0), center, radius, |index| found.push(index));
            found.sort_unstable();

            let is_near = |&i: &usize| points[i].0 == 0 && points[i].1.distance(center) <= radius;
            prop_assert_eq!(found, (0..points.len()).filter(is_near).collect::<Vec<_>>());
        }
    }
}
