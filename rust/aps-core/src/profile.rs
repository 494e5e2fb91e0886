//! What kind of AI something is, as plain data.

use crate::{BeliefSettings, Sense, SenseSettings, VisionSettings, limits};

/// An AI's senses, and how it forms beliefs from them. `None` is a sense that it lacks.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "`APSProfile` documents each field")]
pub struct Profile {
    pub vision: Option<VisionSettings>,
    pub belief: BeliefSettings,
}

impl Default for Profile {
    fn default() -> Self {
        Self { vision: Some(VisionSettings::default()), belief: BeliefSettings::default() }
    }
}

impl Profile {
    /// What an AI with no profile of its own uses.
    pub fn stealth_guard() -> Self {
        let belief = BeliefSettings {
            min_time_in_lost: 8.0,
            min_time_remembered: 20.0,
            ..Default::default()
        };
        Self { belief, ..Self::default() }
    }

    /// The settings that every sense has, if it has this sense.
    pub(crate) fn sense(&self, sense: Sense) -> Option<&SenseSettings> {
        match sense {
            Sense::Vision => self.vision.as_ref().map(|vision| &vision.sense),
            Sense::Report => Some(&SenseSettings::REPORT),
        }
    }

    /// The senses that run on an interval.
    pub(crate) fn timed_senses(&self) -> impl Iterator<Item = (Sense, &SenseSettings)> {
        [Sense::Vision].into_iter().filter_map(|sense| Some((sense, self.sense(sense)?)))
    }
}

/// Trades accuracy for time. `APSQualityProfile` documents each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Quality {
    pub update_interval_scale: f32,
    pub sense_interval_scale: f32,
    pub max_vision_samples: u32,
    pub skip_per_target_light: bool,
}

impl Default for Quality {
    fn default() -> Self {
        Self {
            update_interval_scale: 1.0,
            sense_interval_scale: 1.0,
            max_vision_samples: limits::SAMPLES as u32,
            skip_per_target_light: false,
        }
    }
}
