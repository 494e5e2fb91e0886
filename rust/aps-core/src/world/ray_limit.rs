//! Shares a limited number of rays a tick. Whoever misses out goes first on the next.

use crate::base::RAY;

/// Senses must go on, even beside queries that always overdraw their share. So no more than this many
/// ticks of rays are owed, and senses go no longer than this without any.
const MOST_TICKS_OWED: u64 = 8;

/// The limit on rays, and what has been cast beyond it.
#[derive(Default)]
pub struct RayLimit {
    /// Rays a tick, or 0 for no limit.
    pub limit: u32,
    /// How many had been cast in all when the last tick's senses began.
    cast_before: u64,
    debt: u64,
    /// For how many ticks in a row senses have had no rays.
    dry_ticks: u64,
}

impl RayLimit {
    /// A budget of work for queries or searches, cut so that it casts no more than a quarter of the
    /// limit. In both, 0 is unlimited.
    pub fn cap(&self, budget: u32) -> u32 {
        let share = self.limit.div_ceil(4).saturating_mul(RAY);
        [budget, share].into_iter().filter(|&units| units > 0).min().unwrap_or_default()
    }

    /// Takes how many rays have ever been cast, and returns the count at which senses must stop. A
    /// look is never cut short, so what the last tick cast too many comes off this one.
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
