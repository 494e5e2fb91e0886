//! What kind of AI something is, as plain data.

use crate::belief::BeliefSettings;
use crate::memory::MemorySettings;
use crate::senses::SenseProfile;
use crate::senses::damage::DamageSettings;
use crate::senses::hearing::HearingSettings;
use crate::senses::touch::TouchSettings;
use crate::senses::vision::VisionSettings;

/// An AI's senses, how it forms beliefs from them, and what it remembers.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "`APSProfile` documents each field")]
pub struct Profile {
    pub senses: SenseProfile,
    pub belief: BeliefSettings,
    pub memory: MemorySettings,
}

impl Profile {
    /// What an AI with no profile of its own uses.
    pub fn stealth_guard() -> Self {
        Self {
            senses: SenseProfile {
                vision: Some(VisionSettings::default()),
                hearing: Some(HearingSettings::default()),
                touch: Some(TouchSettings::default()),
                damage: Some(DamageSettings::default()),
                ..Default::default()
            },
            belief: BeliefSettings {
                min_time_in_lost: 8.0,
                min_time_remembered: 20.0,
                ..Default::default()
            },
            memory: MemorySettings { encounter_merge_time: 3.0, ..Default::default() },
        }
    }

    /// What is wrong with the profile, and how to fix it. `custom_senses` also counts the custom
    /// senses that could not be added.
    pub fn warnings(&self, custom_senses: usize) -> Vec<String> {
        [self.senses.warnings(custom_senses), self.belief.warnings(), self.memory.warnings()]
            .concat()
    }
}
