//! What kind of AI something is, as plain data.

use crate::*;

/// An AI's senses, and how it forms beliefs from them. `None` is a sense that it lacks.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "`APSProfile` documents each field")]
pub struct Profile {
    pub vision: Option<VisionSettings>,
    pub hearing: Option<HearingSettings>,
    pub smell: Option<SmellSettings>,
    pub vibration: Option<VibrationSettings>,
    pub echolocation: Option<EcholocationSettings>,
    pub touch: Option<TouchSettings>,
    pub damage: Option<DamageSettings>,
    pub pain: Option<PainSettings>,
    pub custom_senses: Vec<(Sense, SenseSettings)>,
    pub belief: BeliefSettings,
    pub memory: MemorySettings,
}

impl Profile {
    /// What an AI with no profile of its own uses.
    pub fn stealth_guard() -> Self {
        Self {
            vision: Some(VisionSettings::stealth_guard()),
            hearing: Some(HearingSettings::default()),
            touch: Some(TouchSettings::default()),
            belief: BeliefSettings {
                min_time_in_lost: 8.0,
                min_time_remembered: 20.0,
                ..Default::default()
            },
            memory: MemorySettings { encounter_merge_time: 3.0, ..Default::default() },
            ..Self::default()
        }
    }

    /// Adds a custom sense, if its name is free and there is room.
    pub fn add_custom_sense(&mut self, custom: &CustomSettings) -> Result<(), Refusal> {
        let sense = Sense::named(&custom.sense_name);
        if custom.sense_name.is_empty()
            || Sense::BUILT_IN.contains(&sense)
            || self.sense(sense).is_some()
        {
            return Err(Refusal::SenseNameTaken);
        }
        self.custom_senses.push((sense, custom.sense));
        Ok(())
    }

    /// The settings that every sense has, if it has this sense.
    pub(crate) fn sense(&self, sense: Sense) -> Option<&SenseSettings> {
        Some(match sense {
            Sense::Vision => &self.vision.as_ref()?.sense,
            Sense::Hearing => &self.hearing.as_ref()?.sense,
            Sense::Smell => &self.smell.as_ref()?.sense,
            Sense::Vibration => &self.vibration.as_ref()?.sense,
            Sense::Echolocation => &self.echolocation.as_ref()?.sense,
            Sense::Touch => &self.touch.as_ref()?.sense,
            Sense::Damage => &self.damage.as_ref()?.sense,
            Sense::Report => &SenseSettings::REPORT,
            Sense::Custom(_) => &self.custom_senses.iter().find(|custom| custom.0 == sense)?.1,
        })
    }

    /// The built-in senses, whether it has them or not, and then its custom ones.
    pub(crate) fn all_senses(&self) -> impl Iterator<Item = Sense> {
        Sense::BUILT_IN.into_iter().chain(self.custom_senses.iter().map(|custom| custom.0))
    }

    /// The senses that it has and that run on an interval.
    pub(crate) fn timed_senses(&self) -> impl Iterator<Item = (Sense, &SenseSettings)> {
        let built_in = [
            self.vision.as_ref().map(|it| (Sense::Vision, &it.sense)),
            self.hearing.as_ref().map(|it| (Sense::Hearing, &it.sense)),
            self.smell.as_ref().map(|it| (Sense::Smell, &it.sense)),
            self.vibration.as_ref().map(|it| (Sense::Vibration, &it.sense)),
            self.echolocation.as_ref().map(|it| (Sense::Echolocation, &it.sense)),
            self.touch.as_ref().map(|it| (Sense::Touch, &it.sense)),
        ];
        let custom = self.custom_senses.iter().map(|(sense, settings)| (*sense, settings));
        built_in.into_iter().flatten().chain(custom)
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
