//! Chooses a searcher's destination: the end of the path that passes the most probability for its length.

use std::sync::Arc;

use glam::Vec3;

use super::hiding::Hideout;
use crate::base::{Budget, ObjectId};
use crate::nav::{CellGraph, Walks};

/// A destination is at least this many metres from the searcher, if possible.
const LEAST_WALK: f32 = 2.5;
/// A destination is at least this many metres from other searchers' destinations, if possible.
const DESTINATION_SPACING: f32 = 4.0;
/// Cells within this many metres of another searcher's path are mostly left to that searcher.
const THEIR_VIEW: f32 = 8.0;
/// A cell on another searcher's path keeps this share of its value, since nothing else may be left.
const LEAST_MINE: f32 = 0.05;
/// Added to each path's length, in metres, so that a short path does not win with little gain.
const OVERHEAD: f32 = 4.0;
/// A new destination must be this many times better than the current one, to avoid dithering.
const KEEP_BONUS: f32 = 1.3;
/// How many metres probability is blurred over, to stand for what a searcher sees in passing.
const IN_PASSING: f32 = 3.0;

/// A path that comes within this many metres of a block is taken only if there is no other.
const BLOCK_RADIUS: f32 = 2.0;

/// All that the choice of a destination depends on, so that a worker thread can make it.
pub(super) struct Situation {
    pub graph: Arc<CellGraph>,
    /// How far origin shifts have moved the cells from the graph.
    pub shift: Vec3,
    pub cell_size: f32,
    /// Each cell's share of the probability on the ground, and the ground's share of all probability.
    pub chances: Vec<f32>,
    pub ground_share: f32,
    pub position: Vec3,
    /// The cells at the searcher's position and at its current destination.
    pub start: Option<usize>,
    pub present: Option<usize>,
    /// The other searchers' destinations, and the cells on the ways to them.
    pub other_points: Vec<Vec3>,
    pub other_routes: Vec<usize>,
    /// The hiding spots that are left for this searcher to inspect.
    pub spots: Vec<(ObjectId, Hideout)>,
    /// The places that the searcher has been stuck on the way to.
    pub blocks: Vec<Vec3>,
}

#[derive(Default)]
pub(super) enum Destination {
    #[default]
    Nowhere,
    /// The cells of a path from its far end back, and the hiding spot there, if it leads to one.
    Walk(Vec<usize>, Option<ObjectId>),
    /// The best cell for a searcher who cannot walk to any within the patch.
    Cell(usize),
}

impl Situation {
    /// The most that `choose` spends.
    pub fn work(&self) -> u32 {
        (self.chances.len() * (14 + self.blur_passes()) / 100) as u32
    }

    pub fn choose(&self, budget: &mut Budget) -> Destination {
        let worth = self.worth(budget);
        let rank = |&cell: &usize| (self.has_room_at(cell), worth[cell].to_bits());
        let best_cell = || (0..worth.len()).filter(|&cell| worth[cell] > 0.0).max_by_key(rank);
        let likeliest_spot =
            || self.spots.iter().map(|it| it.1).max_by_key(|it| it.share.to_bits());
        self.best_walk(&worth, budget)
            .or_else(|| best_cell().or_else(|| Some(likeliest_spot()?.cell)).map(Destination::Cell))
            .unwrap_or_default()
    }

    fn best_walk(&self, worth: &[f32], budget: &mut Budget) -> Option<Destination> {
        let walks = self.graph.walks(&[self.start?], f32::MAX, budget);
        let (gains, is_clear) = (gains_along(&walks, worth), self.clear_paths(&walks));
        let value = |gain: f32, cell: usize| gain / (walks.lengths[cell] + OVERHEAD);
        let is_anything_there = gains.iter().any(|&gain| gain > 0.0);
        let value_of = |cell: usize| {
            let bonus = if self.present == Some(cell) { KEEP_BONUS } else { 1.0 };
            value(bonus * gains[cell], cell).to_bits()
        };
        let rank = |cell: usize| {
            let is_a_walk = self.present == Some(cell)
                || self.center(cell).distance(self.position) > LEAST_WALK;
            (is_a_walk, is_clear[cell], self.has_room_at(cell), value_of(cell))
        };
        let mut best = None;
        for &cell in walks.order.iter().filter(|_| is_anything_there) {
            // Room takes longest to check, so a cell that could not win even with room is passed over.
            if best.is_none_or(|(to_beat, _)| (true, true, true, value_of(cell)) >= to_beat) {
                let rank = rank(cell);
                best = best.filter(|(to_beat, _)| *to_beat > rank).or(Some((rank, cell)));
            }
        }
        let ground = best.map(|(_, cell)| cell);
        let on_the_way = |cell: usize| gains[cell] * self.ground_share;
        let spot_value = |it: &Hideout| value(on_the_way(it.cell) + it.share, it.cell);
        let to_beat = ground.map_or(0.0, |cell| value(on_the_way(cell), cell));
        let spots =
            self.spots.iter().filter(|(_, it)| is_clear[it.cell] && spot_value(it) > to_beat);
        let spot = spots.max_by_key(|(_, it)| spot_value(it).to_bits());
        let route = walks.back_from(spot.map(|it| it.1.cell).or(ground)?).collect();
        Some(Destination::Walk(route, spot.map(|it| it.0)))
    }

    /// Whether the path to each cell keeps clear of the blocks.
    fn clear_paths(&self, walks: &Walks) -> Vec<bool> {
        let mut is_clear = vec![true; self.chances.len()];
        for &cell in walks.order[1..].iter().take_while(|_| !self.blocks.is_empty()) {
            is_clear[cell] = is_clear[walks.previous[cell]]
                && self.blocks.iter().all(|it| it.distance(self.center(cell)) > BLOCK_RADIUS);
        }
        is_clear
    }

    /// What walking through each cell is worth.
    fn worth(&self, budget: &mut Budget) -> Vec<f32> {
        let from_theirs = self.graph.walks(&self.other_routes, THEIR_VIEW, budget).lengths;
        let left_to_me =
            from_theirs.iter().map(|gap| (gap / THEIR_VIEW).powi(2).clamp(LEAST_MINE, 1.0));
        let own = self.chances.iter().zip(left_to_me).map(|(chance, share)| chance * share);
        let passes = self.blur_passes();
        budget.spend(1 + (self.chances.len() * (2 + passes) / 100) as u32);
        (0..passes).fold(own.collect(), |values, _| self.graph.blur(&values))
    }

    fn blur_passes(&self) -> usize {
        (IN_PASSING / self.cell_size).powi(2).min(16.0).round() as usize
    }

    fn center(&self, cell: usize) -> Vec3 {
        self.graph.center(cell) + self.shift
    }

    fn has_room_at(&self, cell: usize) -> bool {
        self.other_points.iter().all(|it| it.distance(self.center(cell)) > DESTINATION_SPACING)
    }
}

fn gains_along(walks: &Walks, worth: &[f32]) -> Vec<f32> {
    let mut gains = vec![0.0; worth.len()];
    for &cell in &walks.order[1..] {
        gains[cell] = gains[walks.previous[cell]] + worth[cell];
    }
    gains
}
