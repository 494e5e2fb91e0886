//! Follows a floating origin.

use aps_core::Shift;
use aps_core::glam::Vec3;

use super::Runtime;
use crate::glue::convert::ToEngine;
use crate::glue::origin::Origin;

/// Shifts that are this few ticks apart are small, and pausing sight for each would blind every AI.
const CONSTANT_SHIFTING: u64 = 4;
/// Bodies reach their new places only as physics steps.
const SETTLING_TICKS: u64 = 2;

#[derive(Default)]
pub(super) struct Shifts {
    /// The tick of the last shift.
    last: Option<u64>,
    settled_on: u64,
}

impl Runtime {
    /// Queries that are running see that the origin has moved, and start again.
    pub fn shift_origin(&mut self, offset: Vec3) {
        // No ticks pass in the editor, so nothing would settle.
        if offset == Vec3::ZERO || super::is_editor() {
            return;
        }
        Origin::shift(offset);
        self.world.shift(offset);
        self.floors.shift(offset);
        self.bodies.shift(offset.to_engine());
        self.queries.shift_results(offset);
        self.surroundings.forget_probes();
        self.navigation.start_again();
        let last = self.shifts.last.replace(self.tick);
        if last.is_none_or(|last| self.tick > last + CONSTANT_SHIFTING) {
            self.shifts.settled_on = self.tick + SETTLING_TICKS;
            self.world.settle_targets();
        }
    }

    /// Whether rays may still meet walls and doors where they were before a shift.
    pub(super) fn is_settling(&self) -> bool {
        self.tick < self.shifts.settled_on
    }
}
