//! A designer's curve, sampled so that the core can read it on any thread.

use std::sync::Arc;

use glam::FloatExt;

const SEGMENTS: usize = 128;

/// A function from `0..=end`, flat beyond both ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    values: Arc<[f32]>,
    end: f32,
}

impl Curve {
    /// Samples `function` from 0 to `end`. Negative and non-finite values count as 0.
    pub fn sampled(end: f32, function: impl Fn(f32) -> f32) -> Self {
        let end = end.max(f32::EPSILON);
        let values = (0..=SEGMENTS)
            .map(|step| function(end * step as f32 / SEGMENTS as f32))
            .map(|value| if value.is_finite() { value.max(0.0) } else { 0.0 })
            .collect();
        Self { values, end }
    }

    /// The largest `x` that the curve covers.
    pub fn end(&self) -> f32 {
        self.end
    }

    /// The curve's value at `x`.
    pub fn at(&self, x: f32) -> f32 {
        let place = (x / self.end).clamp(0.0, 1.0) * SEGMENTS as f32;
        let index = (place as usize).min(SEGMENTS - 1);
        self.values[index].lerp(self.values[index + 1], place - index as f32)
    }

    /// The curve's value at `share` (0 to 1) of its length.
    pub fn along(&self, share: f32) -> f32 {
        self.at(share * self.end)
    }
}
