//! Follows a floating origin.

use aps_core::Shift;
use aps_core::glam::Vec3;

use super::Runtime;
use crate::glue::convert::ToEngine;
use crate::glue::origin::Origin;

/// Shifts that are this few ticks apart are small, and pausing sight for each would blind every AI.
const CONSTANT_SHIFTING: u64 = 4;

impl Runtime {
    /// Queries that are running see that the origin has moved, and start again.
    pub fn shift_origin(&mut self, offset: Vec3) {
        if offset == Vec3::ZERO {
            return;
        }
        Origin::shift(offset);
        self.world.shift(offset);
        self.floors.shift(offset);
        self.bodies.shift(offset.to_engine());
        self.queries.shift_results(offset);
        self.surroundings.forget_probes();
        self.navigation.start_again();
        // Walls and doors reach their new places only as physics steps.
        let last = self.shifted_on.replace(self.tick);
        if last.is_none_or(|last| self.tick > last + CONSTANT_SHIFTING) {
            self.world.settle_targets();
        }
    }
}
