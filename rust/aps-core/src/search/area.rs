//! The ground that is searched, and what is known of each cell.

use glam::Vec3;

use super::field::{Field, Mass};
use super::flight::Flight;
use crate::Budget;
use crate::nav::Cells;

pub(super) struct Area {
    pub cells: Cells,
    pub field: Field,
    /// The way out from the last known position, once that has been worked out for these cells.
    pub flight: Option<Flight>,
    /// From each cell down to the floor that it floats over, once that has been measured.
    pub drops: Vec<Option<Vec3>>,
    /// The greatest density, as of the last round.
    peak: f32,
}

impl Area {
    pub fn new(cells: Cells, spots: &[(Vec3, Mass)], budget: &mut Budget) -> Self {
        let (field, drops) = (Field::from_spots(&cells, spots, budget), vec![None; cells.len()]);
        let mut area = Self { cells, field, flight: None, drops, peak: 0.0 };
        area.find_peak();
        area
    }

    /// A cell's probability for each square metre, as a share of the greatest.
    pub fn likelihood(&self, cell: usize) -> f32 {
        (self.density(cell) / self.peak.max(f32::MIN_POSITIVE)).min(1.0)
    }

    pub fn find_peak(&mut self) {
        self.peak = (0..self.cells.len()).map(|cell| self.density(cell)).fold(0.0, f32::max);
    }

    /// A sliver along a wall counts as half a square, or it would outshine the rest.
    fn density(&self, cell: usize) -> f32 {
        let least_area = self.cells.patch().cell_size.powi(2) / 2.0;
        self.field.chance(cell) / self.cells[cell].area.max(least_area)
    }
}
