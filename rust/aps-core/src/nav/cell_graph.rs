//! Which cells are joined, packed small: a walk over a few thousand cells is bound by memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::Cell;
use crate::base::Budget;

pub(crate) struct CellGraph {
    /// Each cell's middle, as it was when the cells were cut.
    centers: Vec<Vec3>,
    /// Where each cell's steps start in `steps`, and then where the last cell's end.
    firsts: Vec<u32>,
    /// The cell that a step leads to, and its length.
    steps: Vec<(u32, f32)>,
}

/// The shortest paths from the start cells.
pub(crate) struct Walks {
    /// The cells that can be reached, nearest first.
    pub order: Vec<usize>,
    /// The length of the path to each cell. Infinite for a cell that cannot be reached.
    pub lengths: Vec<f32>,
    /// The previous cell on the path to each cell. A start cell is its own previous cell.
    pub previous: Vec<usize>,
}

impl Walks {
    /// The cells of the path to a reachable cell, from the end back to the start.
    pub fn back_from(&self, end: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(end), |&cell| Some(self.previous[cell]).filter(|&it| it != cell))
    }
}

impl CellGraph {
    pub(super) fn of(cells: &[Cell]) -> Self {
        let exits =
            cells.iter().map(|it| it.exits.iter().map(|exit| (exit.to as u32, exit.length)));
        Self::new(cells.iter().map(|cell| cell.center).collect(), exits)
    }

    /// `exits` has each cell's steps: the cell that one leads to, and its length.
    pub fn new(
        centers: Vec<Vec3>,
        exits: impl IntoIterator<Item: IntoIterator<Item = (u32, f32)>>,
    ) -> Self {
        let (mut firsts, mut steps) = (vec![0], Vec::new());
        for of_cell in exits {
            steps.extend(of_cell);
            firsts.push(steps.len() as u32);
        }
        Self { centers, firsts, steps }
    }

    /// A cell's middle, as it was when the cells were cut.
    pub fn center(&self, cell: usize) -> Vec3 {
        self.centers[cell]
    }

    /// Each cell's value becomes the mean of its own and its neighbours' values.
    pub fn blur(&self, values: &[f32]) -> Vec<f32> {
        let mean = |(cell, own): (usize, &f32)| {
            let steps = self.steps_from(cell);
            let around: f32 = steps.iter().map(|&(to, _)| values[to as usize]).sum();
            (own + around) / (1 + steps.len()) as f32
        };
        values.iter().enumerate().map(mean).collect()
    }

    /// The paths of up to `limit` metres from the nearest of several cells.
    pub fn walks(&self, starts: &[usize], limit: f32, budget: &mut Budget) -> Walks {
        const CELLS_PER_UNIT: usize = 16;
        let count = self.centers.len();
        let (mut lengths, mut previous) = (vec![f32::INFINITY; count], Vec::from_iter(0..count));
        // Lengths are never negative, so their bits sort in the same order.
        let entry =
            |length: f32, cell: usize| Reverse(u64::from(length.to_bits()) << 32 | cell as u64);
        starts.iter().for_each(|&start| lengths[start] = 0.0);
        let mut open: BinaryHeap<_> = starts.iter().map(|&start| entry(0.0, start)).collect();
        let mut order = Vec::new();
        while let Some(Reverse(packed)) = open.pop() {
            let (here, cell) = (f32::from_bits((packed >> 32) as u32), packed as u32 as usize);
            if here != lengths[cell] {
                continue;
            }
            order.push(cell);
            // Cutting the corner keeps a diagonal path from being measured as a staircase.
            let (before, to_before) = (self.centers[previous[cell]], lengths[previous[cell]]);
            for &(to, step) in self.steps_from(cell) {
                let to = to as usize;
                if lengths[to] > here {
                    let cut = to_before + before.distance(self.centers[to]);
                    let length = cut.max(here).min(here + step);
                    if length < lengths[to] && length <= limit {
                        (lengths[to], previous[to]) = (length, cell);
                        open.push(entry(length, to));
                    }
                }
            }
        }
        budget.spend(1 + (order.len() / CELLS_PER_UNIT) as u32);
        Walks { order, lengths, previous }
    }

    fn steps_from(&self, cell: usize) -> &[(u32, f32)] {
        &self.steps[self.firsts[cell] as usize..self.firsts[cell + 1] as usize]
    }
}
