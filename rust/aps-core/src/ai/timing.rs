//! When an AI has work to do.

use super::{Ai, Experience};
use crate::clock::{Time, between};
use crate::world::SETTLING_TICKS;
use crate::{Sense, SenseSettings};

impl Ai {
    /// Whether its clock runs.
    pub fn is_awake(&self) -> bool {
        self.is_running && self.is_enabled
    }

    /// Holds its senses back until the walls that entered the level with it have collision.
    pub fn settle(&mut self) {
        self.settling = SETTLING_TICKS;
    }

    /// Gives it work on the next tick, without waiting for a beat.
    pub(super) fn rouse(&mut self) {
        self.wake_at = Time::NEG_INFINITY;
    }

    /// Moves its clock on, and says whether anything has fallen due.
    pub(crate) fn advance(&mut self, seconds: f64) -> bool {
        let was_settling = self.settling > 0;
        self.settling = self.settling.saturating_sub(1);
        self.has_just_run = self.is_awake();
        if !self.is_awake() {
            return false;
        }
        self.clock.advance(seconds);
        if self.may_hurt {
            self.experience.ailments.fade(seconds as f32);
            self.may_hurt = !self.experience.ailments.pains.is_empty();
        }
        !was_settling && self.clock.now() >= self.wake_at
    }

    /// Starts on what has fallen due, and says whether that is any work. Most AIs have nothing in mind
    /// most of the time. For them, a beat with no sense due needs nothing from the host.
    pub(crate) fn begin_beat(&mut self) -> bool {
        self.clock.wake(self.update_interval());
        let Experience { mind, readings, departed, is_startled, .. } = &self.experience;
        let is_empty = !self.profile.timed_senses().any(|(_, sense)| self.is_due(sense))
            && readings.is_empty()
            && departed.is_empty()
            && !is_startled
            && self.events.is_empty()
            && mind.is_calm()
            // The host looks for edits to the profile of an AI that has work, so each must have some.
            && self.profile.timed_senses().next().is_some();
        if is_empty {
            self.resolve();
        }
        // A threshold that was just lowered can stir even a calm mind.
        !is_empty || !self.events.is_empty()
    }

    /// Ticks off what was due, and sleeps until the next beat.
    pub(super) fn end_beat(&mut self) {
        self.clock.mark_served();
        let beats =
            self.profile.timed_senses().map(|(_, sense)| self.clock.next(self.interval_of(sense)));
        self.wake_at = beats.fold(self.clock.next(self.update_interval()), Time::min);
        if self.experience.mind.holds_the_gone() {
            self.rouse();
        }
    }

    pub(super) fn is_due(&self, sense: &SenseSettings) -> bool {
        self.clock.due(self.interval_of(sense)).is_some()
    }

    /// The seconds since a sense last ran, if it is due to run now.
    pub(super) fn start_run(&mut self, sense: Sense, settings: &SenseSettings) -> Option<f32> {
        let interval = self.interval_of(settings);
        let beat = self.clock.due(interval)?;
        Some(match self.experience.last_runs.iter_mut().find(|run| run.0 == sense) {
            Some(run) => between(std::mem::replace(&mut run.1, beat), beat),
            None => {
                self.experience.last_runs.push((sense, beat));
                interval
            }
        })
    }

    fn interval_of(&self, sense: &SenseSettings) -> f32 {
        sense.interval * self.quality.sense_interval_scale
    }

    pub(super) fn update_interval(&self) -> f32 {
        self.profile.belief.update_interval * self.quality.update_interval_scale
    }
}
