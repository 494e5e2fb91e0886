//! Measures velocity from changes of position, so that anything with a position has a velocity.

use std::collections::VecDeque;

use glam::Vec3;

use super::strides::Strides;
use crate::base::shift_fields;

/// Velocity is the movement over this many seconds.
const WINDOW: f32 = 0.1;

/// A jump faster than this, in metres a second, is a teleport.
const TELEPORT_SPEED: f32 = 50.0;

/// A node that moves once per rendered frame may stand still for this many seconds between steps.
const LONGEST_FRAME: f32 = 0.05;

/// After a load, moving this many metres a second faster than before the save is a teleport.
const SUDDEN: f32 = 9.0;

#[derive(Clone, Default)]
pub(crate) struct Motion {
    pub last: Option<Vec3>,
    /// Each tick's duration and movement, newest first.
    pub steps: VecDeque<(f32, Vec3)>,
    pub velocity: Vec3,
    /// Seconds since the last movement, while that is at most `LONGEST_FRAME`.
    pub rest: Option<f32>,
    pub expects_jump: bool,
    pub strides: Strides,
}

impl Motion {
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// Call after a load, since the game may be about to move the target somewhere else.
    pub fn expect_jump(&mut self) {
        self.expects_jump = true;
    }

    pub fn record(&mut self, position: Vec3, seconds: f32) {
        let moved = position - self.last.replace(position).unwrap_or(position);
        let rest = self.rest.map(|rest| rest + seconds).filter(|&rest| rest <= LONGEST_FRAME);
        self.rest = if moved == Vec3::ZERO { rest } else { Some(0.0) };
        let fastest = if self.expects_jump { self.speed() + SUDDEN } else { TELEPORT_SPEED };
        let stride =
            self.strides.record(if self.expects_jump { Vec3::ZERO } else { moved }, seconds);
        self.expects_jump &= seconds == 0.0;
        if moved.length() > fastest * rest.unwrap_or(seconds) {
            self.steps.clear();
        } else if seconds > 0.0 {
            self.steps.push_front((seconds, moved));
        }
        self.measure();
        self.velocity = stride.unwrap_or(self.velocity);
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

shift_fields!(Motion: last);
