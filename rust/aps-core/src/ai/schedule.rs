//! When an AI has work to do.

use smallvec::SmallVec;

use crate::base::{Clock, Time, between};
use crate::model::Sense;
use crate::scene::SETTLING_TICKS;
use crate::senses::SenseProfile;

/// The beats on which an AI last did each kind of work.
#[derive(Clone, Default)]
pub(crate) struct LastBeats {
    pub last_update: Option<Time>,
    pub last_runs: SmallVec<[(Sense, Time); 3]>,
}

pub(super) struct Schedule {
    clock: Clock,
    /// Nothing falls due before this time.
    wake_at: Time,
    /// The clock ran on the last tick, so the AI hears sounds made since then, even if paused now.
    has_just_run: bool,
    /// Ticks left until the walls that entered the level with the AI are sure to have collision.
    settling: u8,
    /// For how many ticks the ray limit has delayed the AI's work.
    pub ticks_waited: u32,
    beats: LastBeats,
}

impl Schedule {
    pub fn new(serial: u64) -> Self {
        Self {
            clock: Clock::staggered(serial),
            wake_at: 0.0,
            has_just_run: false,
            settling: SETTLING_TICKS,
            ticks_waited: 0,
            beats: LastBeats::default(),
        }
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    pub fn has_just_run(&self) -> bool {
        self.has_just_run
    }

    /// The beat of the last belief update.
    pub fn last_update(&self) -> Time {
        self.beats.last_update.unwrap_or_default()
    }

    pub fn settle(&mut self) {
        self.settling = SETTLING_TICKS;
    }

    /// Gives the AI work on the next tick, without waiting for a beat.
    pub fn wake_now(&mut self) {
        self.wake_at = Time::NEG_INFINITY;
    }

    /// Advances the clock if `runs` is true, and returns whether any work is due.
    pub fn advance(&mut self, seconds: f64, runs: bool) -> bool {
        let was_settling = self.settling > 0;
        self.settling = self.settling.saturating_sub(1);
        self.has_just_run = runs;
        if runs {
            self.clock.advance(seconds);
        }
        runs && !was_settling && self.clock.now() >= self.wake_at
    }

    /// Starts the work that is due.
    pub fn begin_work(&mut self, update_interval: f32) {
        self.clock.wake(update_interval);
    }

    pub fn is_due(&self, interval: f32) -> bool {
        self.clock.due(interval).is_some()
    }

    /// The seconds since a sense last ran, if it is due to run now.
    pub fn start_run(&mut self, sense: Sense, interval: f32) -> Option<f32> {
        let beat = self.clock.due(interval)?;
        let Some((_, last)) = self.beats.last_runs.iter_mut().find(|run| run.0 == sense) else {
            self.beats.last_runs.push((sense, beat));
            return Some(interval);
        };
        Some(between(std::mem::replace(last, beat), beat))
    }

    /// The seconds since the last belief update, if an update is due now or `is_urgent`.
    pub fn start_update(&mut self, interval: f32, is_urgent: bool) -> Option<f32> {
        let beat = self.clock.due(interval).or(is_urgent.then(|| self.clock.horizon()))?;
        Some(self.beats.last_update.replace(beat).map_or(interval, |last| between(last, beat)))
    }

    /// Marks the work as done, and sleeps until the next beat of any of these intervals.
    pub fn end_work(&mut self, intervals: impl Iterator<Item = f32>) {
        self.clock.mark_served();
        self.wake_at = intervals.map(|it| self.clock.next(it)).fold(Time::INFINITY, Time::min);
    }

    pub fn remove_lacking(&mut self, profile: &SenseProfile) {
        self.beats.last_runs.retain(|run| profile.common(run.0).is_some());
    }

    pub fn snapshot(&self) -> (Clock, LastBeats) {
        (self.clock.clone(), self.beats.clone())
    }

    pub fn restore(&mut self, clock: Clock, beats: LastBeats) {
        (self.clock, self.beats) = (clock, beats);
    }
}
