//! Where a target that has just been lost is fleeing to.
//!
//! A fleeing target has a destination in mind and takes the shortest path there. So each cell gets
//! an appeal as a destination, and probability runs down the tree of shortest paths, split at each
//! fork by the appeal that lies beyond the fork.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::Budget;
use crate::nav::{Cells, Walks};

/// Each this many metres of path makes a destination `e` times less likely.
const FAR: f32 = 16.0;
/// How much likelier the target's last direction is than the opposite direction.
const LEAN: f32 = 10.0;
/// A path's direction is measured over this many metres from its start.
const SETTING_OFF: f32 = 4.0;
/// How much likelier a fully enclosed cell is than a cell in the open.
const SHELTER: f32 = 60.0;
/// The share of probability that goes to known hiding places, if there are any.
const HABIT: f32 = 0.35;
/// A hiding place nearer than this many metres is where the target was just lost, and is ignored.
const HERE: f32 = 3.0;

pub(super) struct Flight {
    pub walks: Walks,
    appeal: Vec<f32>,
    /// The appeal of each cell plus that of all the cells reached through it.
    onward: Vec<f32>,
}

impl Flight {
    /// `direction` is the target's last direction, or zero. `hideouts` are its past hiding places.
    pub fn new(
        cells: &Cells,
        starts: &[usize],
        direction: Vec3,
        hideouts: &[Vec3],
        budget: &mut Budget,
    ) -> Self {
        let (walks, direction) =
            (cells.walks_from(starts, budget), direction.xz().normalize_or_zero());
        let origin =
            starts.iter().map(|&start| cells[start].center).sum::<Vec3>() / starts.len() as f32;
        let (mut appeal, mut ways) = (vec![0.0; cells.len()], vec![Vec2::ZERO; cells.len()]);
        for &cell in &walks.order {
            ways[cell] = match walks.lengths[walks.previous[cell]] < SETTING_OFF {
                true => (cells[cell].center - origin).xz().normalize_or_zero(),
                false => ways[walks.previous[cell]],
            };
            let liking =
                LEAN.powf(ways[cell].dot(direction) / 2.0) * SHELTER.powf(cells.shelter(cell));
            appeal[cell] = cells[cell].area * liking * (-walks.lengths[cell] / FAR).exp();
        }
        budget.spend(walks.order.len() as u32 / 16);

        let mut hideouts: Vec<_> =
            hideouts.iter().filter_map(|&hideout| cells.at(hideout)).collect();
        hideouts.retain(|&hideout| (HERE..f32::INFINITY).contains(&walks.lengths[hideout]));
        let habit = appeal.iter().sum::<f32>() * HABIT / (1.0 - HABIT);
        hideouts.iter().for_each(|&hideout| appeal[hideout] += habit / hideouts.len() as f32);

        let mut onward = appeal.clone();
        for &cell in walks.order.iter().rev().filter(|&&cell| walks.previous[cell] != cell) {
            onward[walks.previous[cell]] += onward[cell];
        }
        Self { walks, appeal, onward }
    }

    /// Of the probability that enters a cell, the share that stops there.
    pub fn stopping(&self, cell: usize) -> f32 {
        if self.onward[cell] > 0.0 { self.appeal[cell] / self.onward[cell] } else { 1.0 }
    }

    /// Of the probability that enters a cell, the share that goes on to this neighbour.
    pub fn passing(&self, cell: usize, to: usize) -> f32 {
        let is_next = self.walks.previous[to] == cell && self.onward[cell] > 0.0;
        if is_next { self.onward[to] / self.onward[cell] } else { 0.0 }
    }
}
