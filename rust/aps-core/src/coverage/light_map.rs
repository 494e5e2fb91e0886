//! The light in each cell, which is measured again only in its turn, or where the light nearby has changed.

use super::FloorPlan;
use crate::scene::LightMeter;

/// The light on the middle and the head of each posture, as far as it has been measured.
pub(super) type Parts = [[Option<f32>; 2]; 2];

/// Every cell is a sample once in this many frames.
const TURN: i32 = 4;

pub(super) struct LightMap {
    pub meter: LightMeter,
    /// The last frame on which an AI had this meter.
    pub used_on: i32,
    cells: Vec<Lit>,
}

#[derive(Clone, Copy, Default)]
struct Lit {
    parts: Parts,
    measured_on: i32,
    has_changed: bool,
}

impl LightMap {
    pub fn new(meter: LightMeter, cells: usize) -> Self {
        let never = Lit { measured_on: -TURN, ..Lit::default() };
        Self { meter, used_on: 0, cells: vec![never; cells] }
    }

    /// Lets `measure` fill in the parts that it needs of a cell. Ask about a frame's samples first.
    pub fn read<T>(
        &mut self,
        (floor, cell): (&FloorPlan, usize),
        measure: impl FnOnce(&LightMeter, &mut Parts) -> T,
    ) -> T {
        let (frame, before) = (self.used_on, self.cells[cell]);
        let is_borne_out = || {
            let near = floor.steps(cell).iter().map(|&it| &self.cells[it as usize]);
            let mut fresh = near.filter(|it| it.measured_on == frame).peekable();
            fresh.peek().is_some() && fresh.all(|it| !it.has_changed)
        };
        let age = frame - before.measured_on;
        if age == 0 || (age < TURN && !floor.is_sample(cell, frame) && is_borne_out()) {
            return measure(&self.meter, &mut self.cells[cell].parts);
        }
        let mut parts = Parts::default();
        let result = measure(&self.meter, &mut parts);
        let pairs = parts.as_flattened().iter().zip(before.parts.as_flattened());
        let mut known = pairs.filter_map(|(now, then)| now.zip(*then)).peekable();
        let has_changed = known.peek().is_none() || known.any(|(now, then)| now != then);
        self.cells[cell] = Lit { parts, measured_on: frame, has_changed };
        result
    }
}
