//! Limits the sweeps that start on a tick, and counts when each is done, so that a run repeats.

use super::sweep::UNITS_PER_MICROSECOND;
use crate::base::{Budget, Workers};

/// The default of `APS.cone_budget`. About 4,000 units take a millisecond.
pub const DEFAULT_CONE_BUDGET: u32 = 10_000;

/// The work that the workers are counted on to do for cones in a tick.
const UNITS_PER_TICK: f64 = 25_000.0;

/// With no worker threads, cones get the budget divided by this, since the game waits for their work.
const MAIN_THREAD_DIVISOR: u32 = 5;

/// The work that all cones have asked for.
#[derive(Default)]
pub struct ConeQueue {
    tick: u64,
    /// The work that may still be started. A large sweep leaves a debt for later ticks.
    credit: i64,
    /// The tick by which the started work is taken to be done.
    busy_until: f64,
    is_unlimited: bool,
    /// What is left of the work that the main thread may do on sweeps that no worker has.
    pub(super) own_work: Budget,
}

impl ConeQueue {
    /// Begins a tick, on which this much work may be started. 0 is unlimited.
    pub fn begin(&mut self, tick: u64, budget: u32, workers: &Workers) {
        let budget =
            if workers.has_threads() { budget } else { budget.div_ceil(MAIN_THREAD_DIVISOR) };
        (self.tick, self.is_unlimited) = (tick, budget == 0);
        self.credit = if self.is_unlimited { 0 } else { self.credit.min(0) + i64::from(budget) };
        self.own_work = Budget::of_setting(budget.div_ceil(UNITS_PER_MICROSECOND));
    }

    /// Whether another sweep may start on this tick.
    pub fn has_room(&self) -> bool {
        self.is_unlimited || self.credit > 0
    }

    /// Puts off the sweeps that start from now on, since they have this much work to do first.
    pub fn delay(&mut self, units: u32) {
        self.busy_until = self.busy_until.max(self.tick as f64) + f64::from(units) / UNITS_PER_TICK;
    }

    /// Pays for a sweep, and returns the tick on which to collect it.
    pub(super) fn admit(&mut self, units: u32, workers: &Workers) -> u64 {
        self.credit -= i64::from(units);
        self.delay(units);
        // A sweep waits for other counted work, but is not counted with it: what is on screen must not
        // change when an AI gets an answer.
        (self.tick + workers.backlog()).max(self.busy_until.ceil() as u64)
    }
}
