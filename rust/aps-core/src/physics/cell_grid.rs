//! The walls and floor of a game that has only cells, with no colliders or navmesh.

use glam::{IVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use crate::base::limits::{self, Refusal};

/// What one cell blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CellKind {
    /// Nobody can stand in the cell.
    pub blocks_walking: bool,
    /// The cell is a wall to sight, sound and scent.
    pub blocks_sight: bool,
}

/// A square of cells, with one bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
struct Chunk {
    blocks_walking: u64,
    blocks_sight: u64,
}

/// Cells that are one unit wide. Within the rectangle around those that are set, the others are open floor.
#[derive(Clone, Default)]
pub struct CellGrid {
    chunks: FxHashMap<IVec2, Chunk>,
    /// The first and the last cell of the rectangle.
    corners: Option<[IVec2; 2]>,
}

impl CellGrid {
    /// Cells are copied for cones and paths in squares of this many.
    pub const CHUNK: i32 = 8;

    /// Refuses a cell that would make the grid too large. Returns whether anything has changed.
    pub fn set(&mut self, cell: IVec2, kind: CellKind) -> Result<bool, Refusal> {
        let corners = self.corners.map_or([cell; 2], |[low, high]| [low.min(cell), high.max(cell)]);
        let size = corners[1].as_i64vec2() - corners[0].as_i64vec2() + 1;
        let is_far = cell.as_i64vec2().abs().max_element() > limits::GRID_COORDINATE;
        if is_far || size.x * size.y > limits::GRID_CELLS {
            return Err(Refusal::TooManyCells);
        }
        let has_grown = self.corners.replace(corners) != Some(corners);
        let (chunk, bit) = (self.chunks.entry(Self::chunk_of(cell)).or_default(), bit_of(cell));
        let with = |bits: u64, is_set| if is_set { bits | bit } else { bits & !bit };
        let new = Chunk {
            blocks_walking: with(chunk.blocks_walking, kind.blocks_walking),
            blocks_sight: with(chunk.blocks_sight, kind.blocks_sight),
        };
        Ok(std::mem::replace(chunk, new) != new || has_grown)
    }

    /// What a cell blocks. Outside the rectangle there is no floor, and no wall.
    pub fn get(&self, cell: IVec2) -> CellKind {
        let chunk = self.chunks.get(&Self::chunk_of(cell)).copied().unwrap_or_default();
        let is_inside = self.corners.is_some_and(|[low, high]| cell.clamp(low, high) == cell);
        CellKind {
            blocks_walking: !is_inside || chunk.blocks_walking & bit_of(cell) != 0,
            blocks_sight: chunk.blocks_sight & bit_of(cell) != 0,
        }
    }

    /// The first and the last cell of the rectangle, unless no cell is set.
    pub fn corners(&self) -> Option<[IVec2; 2]> {
        self.corners
    }

    /// The chunk that holds a cell.
    pub fn chunk_of(cell: IVec2) -> IVec2 {
        cell.div_euclid(IVec2::splat(Self::CHUNK))
    }

    /// The chunks of the rectangle that a box touches.
    pub fn chunks_between(&self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = IVec2> + use<> {
        let [low, high] = self.corners.unwrap_or([IVec2::ONE * Self::CHUNK, IVec2::ZERO]);
        let [low, high] =
            [min.floor().as_ivec2().max(low), max.floor().as_ivec2().min(high)].map(Self::chunk_of);
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }

    /// The share of the way along a line at which it first enters a wall, and that wall's normal. A line
    /// that starts inside a wall enters it at once if `from_inside`, and otherwise must leave it first.
    pub fn first_wall(&self, [from, to]: [Vec2; 2], from_inside: bool) -> Option<(f32, Vec2)> {
        let [low, high] = self.corners?.map(|it| it.as_vec2());
        let [near, far] = [low - 1.0, high + 2.0].map(|it| (it - from) / (to - from));
        let [first, last] =
            [near.min(far).max_element().max(0.0), near.max(far).min_element().min(1.0)];
        let mut cells =
            cells_on_line([first, last].map(|it| from.lerp(to, it))).take_while(|_| first <= last);
        let (mut before, _) = cells.next()?;
        let mut is_inside = self.get(before).blocks_sight;
        if is_inside && from_inside {
            return Some((0.0, Vec2::ZERO));
        }
        for (cell, along) in cells {
            let was_inside = std::mem::replace(&mut is_inside, self.get(cell).blocks_sight);
            if is_inside && !was_inside {
                return Some((first + along * (last - first), (before - cell).as_vec2()));
            }
            before = cell;
        }
        None
    }

    /// The edges between a chunk's walls and the cells that are no walls, as pairs of points on the ground.
    pub fn outline(&self, chunk: IVec2) -> Vec<Vec3> {
        let mut ends = Vec::new();
        for cell in cells_of(chunk).filter(|&it| self.get(it).blocks_sight) {
            let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter();
            for side in sides.filter(|&it| !self.get(cell + it).blocks_sight) {
                let corners = [side - side.perp(), side + side.perp()];
                ends.extend(
                    corners.map(|it| on_ground(cell.as_vec2() + (it.as_vec2() + 1.0) / 2.0)),
                );
            }
        }
        ends
    }

    /// The four corners of each wall of a chunk that has a cell beside it that is no wall.
    pub fn wall_tops(&self, chunk: IVec2) -> Vec<[Vec3; 4]> {
        let is_wall = |cell| self.get(cell).blocks_sight;
        let is_inner = |cell| {
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                .into_iter()
                .all(|it| is_wall(cell + it))
        };
        cells_of(chunk).filter(|&it| is_wall(it) && !is_inner(it)).map(corners_of).collect()
    }

    /// The four corners of each cell of a chunk that has floor.
    pub fn floor(&self, chunk: IVec2) -> impl Iterator<Item = [Vec3; 4]> {
        cells_of(chunk).filter(|&it| !self.get(it).blocks_walking).map(corners_of)
    }
}

fn corners_of(cell: IVec2) -> [Vec3; 4] {
    [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|it| on_ground((cell + it).as_vec2()))
}

fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

fn bit_of(cell: IVec2) -> u64 {
    let inner = cell.rem_euclid(IVec2::splat(CellGrid::CHUNK));
    1 << (inner.y * CellGrid::CHUNK + inner.x)
}

fn cells_of(chunk: IVec2) -> impl Iterator<Item = IVec2> {
    const SIDE: i32 = CellGrid::CHUNK;
    (0..SIDE * SIDE).map(move |index| chunk * SIDE + IVec2::new(index % SIDE, index / SIDE))
}

/// Each square of a unit grid that a line passes through, with the share of the way at which it enters.
pub fn cells_on_line([from, to]: [Vec2; 2]) -> impl Iterator<Item = (IVec2, f32)> {
    let (first, last, way) = (from.floor().as_ivec2(), to.floor().as_ivec2(), to - from);
    std::iter::successors(Some((first, 0.0)), move |&(cell, _)| {
        let step = last.saturating_sub(cell).signum();
        let exits = ((cell + step.max(IVec2::ZERO)).as_vec2() - from) / way;
        match (step.x != 0, step.y != 0) {
            (false, false) => None,
            (true, may_turn) if !may_turn || exits.x <= exits.y => {
                Some((cell + step.with_y(0), exits.x))
            }
            _ => Some((cell + step.with_x(0), exits.y)),
        }
    })
}
