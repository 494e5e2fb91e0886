//! Bounds the work that queries and searches do on one tick.

/// What one ray costs.
pub(crate) const RAY: u32 = 4;

/// Work that may still be done this tick. A unit is roughly a microsecond, but work is counted and
/// never timed, so that a run repeats exactly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    left: i64,
}

impl Budget {
    /// A budget that never runs out.
    pub const UNLIMITED: Self = Self { left: i64::MAX };

    /// A budget of this many units.
    pub fn of(units: u32) -> Self {
        Self { left: units.into() }
    }

    /// The budget that a game has set, where 0 means no limit.
    pub fn of_setting(units: u32) -> Self {
        if units == 0 { Self::UNLIMITED } else { Self::of(units) }
    }

    /// This budget, or one of `units` if that is more.
    pub(crate) fn at_least(self, units: u32) -> Self {
        Self { left: self.left.max(units.into()) }
    }

    /// This budget, or one of `units` if that is less.
    pub fn at_most(self, units: u32) -> Self {
        Self { left: self.left.min(units.into()) }
    }

    /// Pays for work that has been done. The last piece of work may go over the budget.
    pub fn spend(&mut self, units: u32) {
        self.left -= i64::from(units);
    }

    /// Whether this much work would stay within the budget.
    pub(crate) fn covers(&self, units: u32) -> bool {
        self.left >= units.into()
    }

    /// Whether work must stop.
    pub fn is_spent(&self) -> bool {
        self.left <= 0
    }

    /// The units spent since the budget was `before`.
    pub fn spent_since(&self, before: Self) -> u32 {
        (before.left - self.left).try_into().unwrap_or(u32::MAX)
    }
}
