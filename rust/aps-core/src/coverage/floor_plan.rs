//! The cells of a recording, which outlive the navmesh that they were cut from.

use std::sync::OnceLock;

use glam::{IVec2, U8Vec2, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::standing_room::standing_points;
use crate::base::{Bounds, SpaceId, limits, shift_fields};
use crate::nav::{Cell, CellGraph, Cells};
use crate::physics::Physics;

/// A position is in no cell if the nearest is this many metres further away than a cell is wide.
const OFF_FLOOR: f32 = 1.0;
/// A position this many metres above a floor, such as a body's middle, still counts as on that floor.
const BODY_HEIGHT: f32 = 2.0;

/// Cells are numbered row by row.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FloorPlan {
    pub cell_size: f32,
    /// The lowest corner of square (0, 0).
    corner: Vec3,
    pub squares: Vec<IVec2>,
    /// Where an intruder stands in each cell: on the floor, which may be lower than the navmesh.
    pub points: Vec<Vec3>,
    /// The rectangle that each cell fills, as two corners in 255ths of its square.
    parts: Vec<[U8Vec2; 2]>,
    /// The cells that each cell touches, or has a link to.
    exits: Vec<Vec<u32>>,
    /// The exits, and the diagonal steps.
    #[serde(skip)]
    steps: OnceLock<Vec<SmallVec<[u32; 8]>>>,
}

impl FloorPlan {
    pub fn of(cells: &Cells, space: SpaceId, physics: &mut dyn Physics) -> Self {
        let (patch, mut kept) = (cells.patch(), standing_points(cells, space, physics));
        kept.sort_by_key(|it| row_first(cells[it.0].square));
        let mut numbers = vec![None; cells.len()];
        kept.iter().zip(0..).for_each(|(it, number)| numbers[it.0] = Some(number));
        let in_order = || kept.iter().map(|it| &cells[it.0]);
        let part_of = |cell: &Cell| {
            let Bounds { min, max } = cell.bounds();
            let in_square =
                |it: Vec3| (it - patch.corner()).xz() / patch.cell_size - cell.square.as_vec2();
            [min, max].map(|it| (in_square(it) * 255.0).round().as_u8vec2())
        };
        Self {
            cell_size: patch.cell_size,
            corner: patch.corner(),
            squares: in_order().map(|cell| cell.square).collect(),
            points: kept.iter().map(|it| it.1).collect(),
            parts: in_order().map(part_of).collect(),
            exits: in_order()
                .map(|it| it.exits.iter().filter_map(|it| numbers[it.to]).collect())
                .collect(),
            steps: OnceLock::new(),
        }
    }

    /// Whether a plan that was read from a file can be used.
    pub fn is_sound(&self) -> bool {
        let is_near = |point: &Vec3| point.abs().cmple(Vec3::splat(limits::COORDINATE)).all();
        self.cell_size.is_normal()
            && self.cell_size > 0.0
            && [self.squares.len(), self.parts.len(), self.exits.len()] == [self.len(); 3]
            && self.points.iter().chain([&self.corner]).all(is_near)
            && self.squares.is_sorted_by_key(|&square| row_first(square))
            && self.exits.iter().flatten().all(|&cell| (cell as usize) < self.len())
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// Two opposite corners of a cell, as seen from above.
    pub fn rectangle(&self, cell: usize) -> [Vec2; 2] {
        let in_squares =
            self.parts[cell].map(|it| self.squares[cell].as_vec2() + it.as_vec2() / 255.0);
        in_squares.map(|it| it * self.cell_size + self.corner.xz())
    }

    /// The heights of the floors in a cell's square.
    pub fn heights_at(&self, cell: usize) -> impl Iterator<Item = f32> {
        let square = self.squares[cell];
        let first = self.squares.partition_point(|&it| row_first(it) < row_first(square));
        (first..self.len())
            .take_while(move |&it| self.squares[it] == square)
            .map(|it| self.points[it].y)
    }

    pub fn square_of(&self, point: Vec3) -> IVec2 {
        ((point - self.corner).xz() / self.cell_size).floor().as_ivec2()
    }

    /// The cells in the square around a point that reaches `radius` each way, on every floor, in order.
    pub fn around(&self, point: Vec3, radius: f32) -> impl Iterator<Item = usize> {
        let [low, high] = [-radius, radius].map(|it| self.square_of(point + it));
        let first_from = |key| self.squares.partition_point(|&it| row_first(it) < key);
        let mut next = first_from(row_first(low));
        std::iter::from_fn(move || {
            loop {
                match *self.squares.get(next).filter(|it| it.y <= high.y)? {
                    it if it.x < low.x => next = first_from((it.y, low.x)),
                    it if it.x > high.x => next = first_from((it.y.checked_add(1)?, low.x)),
                    _ => break,
                }
            }
            next += 1;
            Some(next - 1)
        })
    }

    /// The cell that someone at a position is in, or is just beside.
    pub fn cell_at(&self, position: Vec3) -> Option<usize> {
        let reach = OFF_FLOOR + self.cell_size;
        let gap = |cell: usize| {
            let offset = position - self.points[cell];
            let is_body = (0.0..BODY_HEIGHT).contains(&offset.y);
            offset.with_y(if is_body { offset.y / 3.0 } else { offset.y }).length()
        };
        let near = self.around(position, reach).map(|cell| (cell, gap(cell)));
        near.filter(|it| it.1 < reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    pub fn exits(&self, cell: usize) -> &[u32] {
        &self.exits[cell]
    }

    /// The exits, and each diagonal step that has floor on both sides of it.
    pub fn steps(&self, cell: usize) -> &[u32] {
        &self.steps.get_or_init(|| (0..self.len()).map(|it| self.find_steps(it)).collect())[cell]
    }

    /// Whether a cell is in the quarter that is measured on this frame, whatever is known of it.
    pub fn is_sample(&self, cell: usize, frame: i32) -> bool {
        let square = self.squares[cell];
        (square.x ^ frame) & 1 == 0 && (square.y ^ (frame >> 1)) & 1 == 0
    }

    /// Whether a cell has floor for two cells around it, and so is at least a cell from any wall.
    pub fn is_inland(&self, cell: usize) -> bool {
        let is_open = |cell: usize| {
            self.steps(cell).iter().filter(|&&to| self.is_beside(cell, to as usize)).count() >= 8
        };
        is_open(cell) && self.steps(cell).iter().all(|&it| is_open(it as usize))
    }

    /// Whether a step is to the next square, and so is not a link.
    pub fn is_beside(&self, cell: usize, other: usize) -> bool {
        self.squares[cell].chebyshev_distance(self.squares[other]) <= 1
    }

    /// The exits turned round, for the length of the walk from every cell to one.
    pub fn reversed(&self) -> CellGraph {
        let mut entrances = vec![SmallVec::<[_; 4]>::new(); self.len()];
        for (from, exits) in self.exits.iter().enumerate() {
            for &to in exits {
                let length = self.points[from].distance(self.points[to as usize]);
                entrances[to as usize].push((from as u32, length));
            }
        }
        CellGraph::new(self.points.clone(), entrances)
    }

    fn find_steps(&self, cell: usize) -> SmallVec<[u32; 8]> {
        let (exits, mut steps) = (self.exits(cell), SmallVec::from_slice(self.exits(cell)));
        let sides = || exits.iter().map(|&it| it as usize).filter(|&it| self.is_beside(cell, it));
        for (first, second) in sides().flat_map(|a| sides().map(move |b| (a, b))) {
            let is_corner = |&&to: &&u32| {
                first < second
                    && self.squares[to as usize].manhattan_distance(self.squares[cell]) == 2
                    && self.is_beside(cell, to as usize)
                    && self.exits(second).contains(&to)
            };
            steps.extend(self.exits(first).iter().find(is_corner).copied());
        }
        steps
    }
}

fn row_first(square: IVec2) -> (i32, i32) {
    (square.y, square.x)
}

shift_fields!(FloorPlan: corner, points);
