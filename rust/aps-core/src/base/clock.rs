//! Game time, and beats: the fixed times at which an AI's repeating work is due.

/// Seconds on an AI's own clock.
pub(crate) type Time = f64;

/// Absorbs rounding, so that three steps of 0.1 s always make 0.3 s.
const SLACK: f32 = 1e-4;

/// Whether `elapsed` seconds have reached `duration`.
pub(crate) fn has_run(elapsed: f32, duration: f32) -> bool {
    elapsed + SLACK >= duration
}

/// The seconds from one time to another. Never negative, since an edited save may swap the times.
pub(crate) fn between(earlier: Time, later: Time) -> f32 {
    (later - earlier).max(0.0) as f32
}

/// An AI's clock. It stands still while the AI is paused.
///
/// Work with an interval falls due on the beats `phase + n * interval`. Beats are fixed in game
/// time, not counted in ticks, so the tick rate decides only how soon after a beat its work is
/// done.
#[derive(Clone, Debug)]
pub(crate) struct Clock {
    pub now: Time,
    pub phase: Time,
    /// This tick does the work of the beats up to this time.
    pub horizon: Time,
    /// The work of the beats up to this time is done.
    pub served: Time,
}

impl Clock {
    /// Steps of the golden ratio spread any number of AIs evenly over any interval.
    pub fn staggered(serial: u64) -> Self {
        const SPREAD: Time = 6.0;
        let phase = ((serial + 1) as Time * std::f64::consts::GOLDEN_RATIO).fract() * SPREAD;
        Self { now: 0.0, phase, horizon: 0.0, served: 0.0 }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn horizon(&self) -> Time {
        self.horizon
    }

    /// Starts a tick's work.
    pub fn wake(&mut self, update_interval: f32) {
        self.horizon = work_horizon(self.phase, self.served, self.now, update_interval);
    }

    /// The latest beat of `interval`, if its work is not done. An interval of 0 is due every tick.
    pub fn due(&self, interval: f32) -> Option<Time> {
        let beat = last_beat(self.phase, self.horizon, interval);
        (beat > self.served).then_some(beat)
    }

    /// The time of the next beat of `interval`.
    pub fn next(&self, interval: f32) -> Time {
        next_beat(self.phase, self.served, interval)
    }

    pub fn mark_served(&mut self) {
        self.served = self.horizon;
    }
}

/// The latest beat of `interval` at or before `time`. With an interval of 0, that is `time` itself.
pub(crate) fn last_beat(phase: Time, time: Time, interval: f32) -> Time {
    if interval < SLACK {
        return time;
    }
    let interval = Time::from(interval);
    // This is `floor`, which without SSE4.1 would be a library call.
    let beats = (time - phase) / interval;
    let whole = beats as i64 as Time;
    phase + (whole - Time::from(whole > beats)) * interval
}

/// The first beat of `interval` after `time`.
pub(crate) fn next_beat(phase: Time, time: Time, interval: f32) -> Time {
    last_beat(phase, time, interval) + Time::from(interval)
}

/// The time up to which a tick from `before` to `now` does the work of beats. The work stops at a
/// beat of `update_interval`, so that however long the ticks are, a belief update never uses a
/// reading from after its own beat.
pub(crate) fn work_horizon(phase: Time, before: Time, now: Time, update_interval: f32) -> Time {
    let update = last_beat(phase, now, update_interval);
    if update > before { now.min(update + Time::from(SLACK)) } else { now }
}
