//! The ground that a hunt covers, and the probability on it and in its hiding spots.

use glam::Vec3;

use super::field::{Mass, Probabilities};
use super::flight::Flight;
use super::hiding::Hideouts;
use crate::base::Budget;
use crate::nav::Cells;

pub(super) struct Area {
    pub cells: Cells,
    /// Where the target is, if it is in no hiding spot.
    pub field: Probabilities,
    pub hideouts: Hideouts,
    /// The escape routes from the last known position, once they are computed for these cells.
    pub flight: Option<Flight>,
    /// The offset from each cell down to the floor below it, once that has been measured.
    pub drops: Vec<Option<Vec3>>,
    /// The greatest density, as of the last round.
    peak: f32,
}

impl Area {
    pub fn new(cells: Cells, spots: &[(Vec3, Mass)], budget: &mut Budget) -> Self {
        let (field, drops) =
            (Probabilities::from_spots(&cells, spots, budget), vec![None; cells.len()]);
        let mut area =
            Self { cells, field, hideouts: Hideouts::default(), flight: None, drops, peak: 0.0 };
        area.find_peak();
        area
    }

    /// A cell's probability, with that of the hiding spots that open onto it.
    pub fn chance(&self, cell: usize) -> f32 {
        self.field.chance(cell) * self.hideouts.ground_share() + self.hideouts.share_at(cell)
    }

    /// A cell's probability per square metre, as a share of the greatest.
    pub fn likelihood(&self, cell: usize) -> f32 {
        (self.density(cell) / self.peak.max(f32::MIN_POSITIVE)).min(1.0)
    }

    pub fn find_peak(&mut self) {
        self.peak = (0..self.cells.len()).map(|cell| self.density(cell)).fold(0.0, f32::max);
    }

    /// A sliver along a wall counts as half a square, or its density would be far above the rest.
    fn density(&self, cell: usize) -> f32 {
        let least_area = self.cells.patch().cell_size.powi(2) / 2.0;
        self.chance(cell) / self.cells[cell].area.max(least_area)
    }
}
