//! How the sounds from one subject add up.

use glam::Vec3;

use super::{AlertLevel, HearingSettings};
use crate::base::has_run;
use crate::model::saved::*;

/// How much of the build-up fades each second, after the hold.
const FADE_RATE: f32 = 0.2;
/// Two sounds give a velocity if they are at most `LONGEST_STRIDE` seconds apart, and the speed is
/// at most `FASTEST_RUNNER` metres a second.
const LONGEST_STRIDE: f32 = 1.0;
const FASTEST_RUNNER: f32 = 15.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BuildUp {
    level: f32,
    /// Seconds since the last sound, and since the last loud sound.
    silence: Option<f32>,
    since_loud: Option<f32>,
    /// The strongest sound that has just arrived.
    peak: f32,
}

impl BuildUp {
    pub fn age(&mut self, hearing: &HearingSettings, seconds: f32) {
        self.peak = 0.0;
        for silence in [&mut self.silence, &mut self.since_loud].into_iter().flatten() {
            *silence += seconds;
        }
        let past_hold = self.silence.unwrap_or_default() - hearing.accumulation_hold_time;
        self.level = (self.level - FADE_RATE * past_hold.clamp(0.0, seconds)).max(0.0);
    }

    /// The velocity of a source that has moved this far since its last sound.
    pub fn velocity(&self, moved: Vec3) -> Vec3 {
        let stride =
            self.silence.filter(|&silence| silence > 0.0 && has_run(LONGEST_STRIDE, silence));
        stride
            .map(|seconds| moved / seconds)
            .filter(|velocity| velocity.length() <= FASTEST_RUNNER)
            .unwrap_or_default()
    }

    pub fn add(
        &mut self,
        hearing: &HearingSettings,
        heard: f32,
        alert_level: AlertLevel,
        sharpness: f32,
    ) {
        let is_loud = alert_level >= AlertLevel::Loud;
        // At half sharpness, one loud sound tells no more than a quiet one.
        let told = (2.0 * sharpness - 1.0).clamp(0.0, 1.0);
        let dulled = |most: f32| heard - (heard - most).max(0.0) * (1.0 - told);
        let quiet = hearing.quiet_max_confidence;
        self.level = (self.level + hearing.accumulation_rate * dulled(1.0) * sharpness).min(1.0);
        self.peak = self.peak.max(if is_loud { dulled(quiet) } else { heard.min(quiet) });
        self.silence = Some(0.0);
        self.since_loud = if is_loud { Some(0.0) } else { self.since_loud };
    }

    /// However many quiet sounds add up, only a loud sound gets past `quiet_max_confidence`.
    pub fn reading(&self, hearing: &HearingSettings) -> f32 {
        let held = match (self.holds_a_loud_sound(hearing), is_held(self.silence, hearing)) {
            (true, _) => self.level,
            (false, true) => self.level.min(hearing.quiet_max_confidence),
            (false, false) => 0.0,
        };
        self.peak.max(held)
    }

    pub fn holds_a_loud_sound(&self, hearing: &HearingSettings) -> bool {
        is_held(self.since_loud, hearing)
    }

    pub fn is_spent(&self) -> bool {
        self.level == 0.0 && self.peak == 0.0
    }
}

fn is_held(silence: Option<f32>, hearing: &HearingSettings) -> bool {
    silence.is_some_and(|silence| has_run(hearing.accumulation_hold_time, silence))
}

records! {
    SavedBuildUp for BuildUp { level: Share, silence: Option<Amount>, since_loud: Option<Amount>, peak: Amount }
}
