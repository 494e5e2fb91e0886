//! The seven states of a belief, and the table of moves between them.

use super::BeliefSettings;
use crate::clock::has_run;

/// Confidence must fall this far below a threshold to step down from it.
const HYSTERESIS: f32 = 0.04;

/// How sure an AI is of a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// Not noticed.
    #[default]
    Undetected,
    /// Something is there.
    Suspected,
    /// It knows who.
    Detected,
    /// It has a firm hold.
    Tracked,
    /// It had the target, and is still keen.
    Lost,
    /// It has given up, but not forgotten.
    Remembered,
    /// Forgotten.
    Expired,
}

/// Whether the senses have the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contact {
    Active,
    /// None is active, but it is too soon to say so.
    Grace,
    Silent {
        direct_cut: bool,
    },
}

impl State {
    /// Suspected, Detected or Tracked.
    pub fn is_engaged(self) -> bool {
        matches!(self, Self::Suspected | Self::Detected | Self::Tracked)
    }

    /// Detected or Tracked.
    pub fn is_confirmed(self) -> bool {
        matches!(self, Self::Detected | Self::Tracked)
    }

    /// Lost or Remembered.
    pub fn is_missing(self) -> bool {
        matches!(self, Self::Lost | Self::Remembered)
    }

    /// Anything from Suspected to Remembered.
    pub fn is_known(self) -> bool {
        self.is_engaged() || self.is_missing()
    }

    /// The next step, if one is due after `age` seconds in this state. Each move up needs the
    /// opposite of what the moves down need, so repeating this always comes to rest.
    pub(super) fn next(
        self,
        contact: Contact,
        confidence: f32,
        age: f32,
        settings: &BeliefSettings,
    ) -> Option<Self> {
        use State::*;
        let active = contact == Contact::Active;
        let silent = matches!(contact, Contact::Silent { .. });
        let cut = contact == Contact::Silent { direct_cut: true };
        let reaches = |threshold: f32| active && confidence >= threshold;
        // Halving keeps a threshold below the hysteresis from holding for ever.
        let drops = |threshold: f32| confidence < (threshold - HYSTERESIS).max(threshold / 2.0);
        let suspect = settings.suspect_threshold;

        Some(match self {
            _ if contact == Contact::Grace => return None,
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
