//! When an AI has work to do.

use smallvec::SmallVec;

use crate::base::{Clock, Time, between, last_beat};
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

    pub fn set_time(&mut self, now: Time) {
        self.clock.now = now;
    }

    /// Counts a tick on which the clock ran if `runs` is true, and returns whether any work is due.
    pub fn count_tick(&mut self, runs: bool) -> bool {
        let was_settling = self.settling > 0;
        self.settling = self.settling.saturating_sub(1);
        self.has_just_run = runs;
        runs && !was_settling && self.clock.now() >= self.wake_at
    }

    /// Whether `count_tick` has anything to count, even on a tick with no work due.
    pub fn counts_ticks(&self, runs: bool) -> bool {
        self.settling > 0 || self.has_just_run != runs
    }

    /// No work is due before this time.
    pub fn wake_at(&self) -> Time {
        self.wake_at
    }

    pub fn phase(&self) -> Time {
        self.clock.phase
    }

    pub fn next_beat(&self, interval: f32) -> Time {
        self.clock.next(interval)
    }

    /// Whether the AI's last work was that of its beats, with none waiting or left out.
    pub fn is_regular(&self, timed_senses: usize, update_interval: f32) -> bool {
        self.wake_at > Time::NEG_INFINITY
            && self.ticks_waited == 0
            && self.beats.last_runs.len() == timed_senses
            && self.beats.last_update
                == Some(last_beat(self.clock.phase, self.clock.served, update_interval))
    }

    /// Marks every beat up to `horizon` as done. `senses` has each timed sense with its interval.
    /// Returns the seconds by which that moved the last belief update, if any beat was skipped.
    pub fn skip_to(
        &mut self,
        horizon: Time,
        update_interval: f32,
        senses: impl Iterator<Item = (Sense, f32)>,
    ) -> Option<Time> {
        if horizon < self.wake_at {
            return None;
        }
        let (phase, last_update) = (self.clock.phase, self.last_update());
        let update = last_beat(phase, horizon, update_interval);
        let (mut served, mut next) = (update, update + Time::from(update_interval));
        for (sense, interval) in senses {
            let beat = last_beat(phase, horizon, interval);
            (served, next) = (served.max(beat), next.min(beat + Time::from(interval)));
            if let Some(run) = self.beats.last_runs.iter_mut().find(|run| run.0 == sense) {
                run.1 = beat;
            }
        }
        // Just past the last beat, so that rounding cannot make that beat due again.
        const ROUNDING: Time = 1e-7;
        (self.clock.horizon, self.clock.served) = (horizon, horizon.min(served + ROUNDING));
        (self.beats.last_update, self.wake_at) = (Some(update), next);
        Some(update - last_update)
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
