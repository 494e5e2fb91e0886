//! Gives a steady velocity to a target whose position is set only now and then, as over a network.

use std::collections::VecDeque;

use glam::Vec3;

use crate::model::saved::*;

/// Moves further apart than this many seconds are not one steady movement.
const LONGEST_GAP: f32 = 0.3;
/// A stride faster than this, in metres a second, is a teleport.
const FASTEST: f32 = 20.0;
/// The velocity is the mean of this many moves, which evens out a network's jitter.
const KEPT: usize = 3;
/// The target has stopped once this many of its usual gaps pass with no move.
const PATIENCE: f32 = 1.6;

#[derive(Clone, Default)]
pub(crate) struct Strides {
    /// The latest moves, each with the seconds since the move before, newest first.
    moves: VecDeque<(f32, Vec3)>,
    since_move: f32,
    /// The usual seconds between moves, if the target skips ticks. It is kept while the target stands.
    gap: Option<f32>,
}

impl Strides {
    /// Takes a tick's movement, and returns the velocity if the target is moving in strides.
    pub fn record(&mut self, moved: Vec3, seconds: f32) -> Option<Vec3> {
        self.since_move += seconds;
        if moved != Vec3::ZERO && seconds > 0.0 {
            self.add(moved, seconds);
        }
        let is_moving = self.gap.is_some_and(|gap| self.since_move <= PATIENCE * gap);
        let (time, way) =
            self.moves.iter().fold((0.0, Vec3::ZERO), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        (is_moving && time > 0.0).then(|| way / time)
    }

    /// Whether the target has just made a stride.
    pub fn has_just_moved(&self) -> bool {
        self.gap.is_some() && self.since_move == 0.0 && !self.moves.is_empty()
    }

    fn add(&mut self, moved: Vec3, tick: f32) {
        let mut gap = std::mem::take(&mut self.since_move);
        if gap > LONGEST_GAP {
            self.moves.clear();
            // A target that has been standing sets off at its usual pace.
            let Some(usual) = self.gap else { return };
            gap = usual;
        }
        if moved.length() > FASTEST * gap.max(self.gap.unwrap_or_default()) {
            return self.moves.clear();
        }
        self.moves.truncate(KEPT - 1);
        self.moves.push_front((gap, moved));
        let long = self.moves.iter().filter(|it| it.0 > 1.5 * tick).count();
        if long >= 2 {
            self.gap =
                Some(self.moves.iter().map(|it| it.0).sum::<f32>() / self.moves.len() as f32);
        } else if self.moves.len() == KEPT {
            self.gap = None;
        }
    }
}

records! {
    SavedStrides for Strides { moves: SavedList<(Amount, Vector), KEPT>, since_move: Amount, gap: Option<Amount> }
}

impl Default for SavedStrides {
    fn default() -> Self {
        let (moves, since_move, gap) = Default::default();
        Self { moves, since_move, gap }
    }
}
