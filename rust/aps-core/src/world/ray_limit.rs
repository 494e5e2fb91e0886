//! Shares a limited number of rays per tick. An AI that gets none goes first on the next tick.

use crate::base::RAY;

/// Senses must keep running, even if queries always go over their share. So the debt is at most
/// this many ticks' worth of rays, and senses go at most this many ticks without rays.
const MOST_TICKS_OWED: u64 = 8;

/// The limit on rays, and the debt of rays cast beyond the limit.
#[derive(Default)]
pub struct RayLimit {
    /// Rays per tick, or 0 for no limit.
    pub limit: u32,
    /// The total number of rays cast when the last tick's senses began.
    cast_before: u64,
    debt: u64,
    /// For how many ticks in a row senses have had no rays.
    dry_ticks: u64,
}

impl RayLimit {
    /// Caps a budget, so that it casts at most a quarter of the ray limit. A budget
    /// of 0 is unlimited, as argument and as result.
    pub fn cap(&self, budget: u32) -> u32 {
        let share = self.limit.div_ceil(4).saturating_mul(RAY);
        [budget, share].into_iter().filter(|&units| units > 0).min().unwrap_or_default()
    }

    /// Takes the total number of rays cast, and returns the total at which senses must stop. A look
    /// is never interrupted, so the last tick's excess rays are taken from this tick.
    pub(super) fn stop_at(&mut self, cast: u64) -> u64 {
        let spent = cast.saturating_sub(std::mem::replace(&mut self.cast_before, cast));
        let limit = u64::from(self.limit);
        self.debt = (self.debt + spent).saturating_sub(limit).min(MOST_TICKS_OWED * limit);
        let is_dry = self.debt >= limit && self.dry_ticks < MOST_TICKS_OWED;
        self.dry_ticks = if is_dry { self.dry_ticks + 1 } else { 0 };
        match (limit, is_dry) {
            (0, _) => u64::MAX,
            (_, true) => cast,
            _ => cast + limit.saturating_sub(self.debt).max(1),
        }
    }
}
