//! Measures velocity from movement, so that anything with a position has one.

use std::collections::VecDeque;

use glam::Vec3;

/// Velocity is the movement over this many seconds.
const WINDOW: f32 = 0.1;

/// A jump faster than this, in metres a second, is a teleport.
const TELEPORT_SPEED: f32 = 50.0;

/// Something that moves once a drawn frame may rest this many seconds between steps.
const LONGEST_FRAME: f32 = 0.05;

#[derive(Default)]
pub(crate) struct Motion {
    last: Option<Vec3>,
    /// Each tick's length and movement, newest first.
    steps: VecDeque<(f32, Vec3)>,
    velocity: Vec3,
    /// Seconds since it last moved, while that is within a frame.
    rest: Option<f32>,
}

impl Motion {
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    pub fn record(&mut self, position: Vec3, seconds: f32) {
        let moved = position - self.last.replace(position).unwrap_or(position);
        let rest = self.rest.map(|rest| rest + seconds).filter(|&rest| rest <= LONGEST_FRAME);
        self.rest = if moved == Vec3::ZERO { rest } else { Some(0.0) };
        if moved.length() > TELEPORT_SPEED * rest.unwrap_or(seconds) {
            self.steps.clear();
        } else if seconds > 0.0 {
            self.steps.push_front((seconds, moved));
        }
        self.measure();
    }

    fn measure(&mut self) {
        // Bounds the work in extreme slow motion, where a window spans thousands of ticks.
        const MAX_STEPS: usize = 256;
        let (mut covered, mut moved, mut used) = (0.0, Vec3::ZERO, 0);
        for &(seconds, step) in self.steps.iter().take(MAX_STEPS) {
            let inside = seconds.min(WINDOW - covered);
            if inside <= 0.0 {
                break;
            }
            covered += inside;
            moved += step * (inside / seconds);
            used += 1;
        }
        self.steps.truncate(used);
        self.velocity = moved / if used == MAX_STEPS { covered } else { WINDOW };
    }
}
