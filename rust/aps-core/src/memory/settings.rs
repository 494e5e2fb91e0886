//! Everything that tunes what an AI keeps.

use crate::Curve;

/// `APSProfile` documents each field, with its unit and range.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct MemorySettings {
    pub long_term_decay_curve: Option<Curve>,
    pub encounter_merge_time: f32,

    pub memory_max_subjects: u32,
    pub memory_max_tags_per_subject: u32,
    pub memory_retention_seconds: f32,

    pub enable_player_behavior_model: bool,
    pub player_crouch_speed_threshold: f32,
    pub player_sprint_speed_threshold: f32,
    pub min_engagements_required: u32,
}

impl Default for MemorySettings {
    fn default() -> Self {
        Self {
            long_term_decay_curve: None,
            encounter_merge_time: 0.0,

            memory_max_subjects: 32,
            memory_max_tags_per_subject: 16,
            memory_retention_seconds: 300.0,

            enable_player_behavior_model: true,
            player_crouch_speed_threshold: 1.2,
            player_sprint_speed_threshold: 5.0,
            min_engagements_required: 3,
        }
    }
}
