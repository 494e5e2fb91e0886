//! The rules that turn confidence into a state, a threat level and an awareness.

use super::BeliefSettings;
use crate::base::has_run;
use crate::model::{Awareness, State, Threat};
use crate::senses::damage::FULL_DAMAGE;

/// Confidence must fall this far below a threshold to step down from it.
const HYSTERESIS: f32 = 0.04;

/// Whether any sense perceives the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sensing {
    Active,
    /// No sense is active, but the grace time has not run out.
    Grace,
    Silent {
        direct_cut: bool,
    },
}

impl State {
    /// The next state, if a change is due after `age` seconds in this state. Each move up needs the
    /// opposite of what the moves down need, so calling this in a loop always ends.
    pub(super) fn next(
        self,
        sensing: Sensing,
        confidence: f32,
        age: f32,
        settings: &BeliefSettings,
    ) -> Option<Self> {
        use State::*;
        let active = sensing == Sensing::Active;
        let silent = matches!(sensing, Sensing::Silent { .. });
        let cut = sensing == Sensing::Silent { direct_cut: true };
        let reaches = |threshold: f32| active && confidence >= threshold;
        // Without the halving, a threshold below `HYSTERESIS` could never be stepped down from.
        let drops = |threshold: f32| confidence < (threshold - HYSTERESIS).max(threshold / 2.0);
        let suspect = settings.suspect_threshold;

        Some(match self {
            _ if sensing == Sensing::Grace => return None,
            Undetected | Expired if reaches(suspect) => Suspected,
            Suspected if reaches(settings.detect_threshold) => Detected,
            Suspected if silent => Lost,
            Suspected if confidence < suspect / 2.0 => Undetected,
            Detected | Tracked if cut => Lost,
            Detected
                if reaches(settings.track_threshold)
                    && has_run(age, settings.min_track_duration) =>
            {
                Tracked
            }
            Detected if drops(settings.detect_threshold) => Suspected,
            Tracked if silent || drops(settings.track_threshold) => Detected,
            Lost | Remembered if reaches(settings.detect_threshold) => Detected,
            Lost | Remembered if reaches(suspect) => Suspected,
            Lost if confidence < suspect && has_run(age, settings.min_time_in_lost) => Remembered,
            Remembered
                if silent
                    && confidence < settings.memory_expire_threshold
                    && has_run(age, settings.min_time_remembered) =>
            {
                Expired
            }
            _ => return None,
        })
    }
}

impl Awareness {
    pub(super) fn of(confidence: f32, settings: &BeliefSettings) -> Self {
        match confidence {
            0.85.. => Self::FullyAware,
            _ if confidence >= settings.track_threshold => Self::Alerted,
            _ if confidence >= settings.detect_threshold => Self::Suspicious,
            _ if confidence >= settings.suspect_threshold => Self::Peripheral,
            _ => Self::Unaware,
        }
    }
}

impl Threat {
    pub(super) fn assess(
        confidence: f32,
        damage: f32,
        active_senses: u32,
        is_confirmed: bool,
    ) -> Self {
        let score = 0.35 * confidence
            + 0.3 * (damage / FULL_DAMAGE).min(1.0)
            + 0.15 * active_senses as f32 / 8.0
            + if is_confirmed { 0.2 } else { 0.1 };
        match score {
            0.85.. => Self::Critical,
            0.6.. => Self::High,
            0.35.. => Self::Medium,
            0.15.. => Self::Low,
            _ => Self::None,
        }
    }
}
