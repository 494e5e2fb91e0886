//! The two scales on which an AI sums things up: its awareness, and a target's threat.

use crate::BeliefSettings;
use crate::senses::damage::FULL_DAMAGE;

/// How stirred an AI is by the actor that it is surest of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "`of` gives each its range")]
pub enum Awareness {
    #[default]
    Unaware,
    Peripheral,
    Suspicious,
    Alerted,
    FullyAware,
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

/// How dangerous a target seems.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "`assess` gives each its range")]
pub enum Threat {
    #[default]
    None,
    Low,
    Medium,
    High,
    Critical,
}

impl Threat {
    pub(crate) fn assess(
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
