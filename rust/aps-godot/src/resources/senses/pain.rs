//! `APSPainSense`.

use aps_core::senses::pain::PainSettings;
use godot::prelude::*;

use super::compile_as_is;
use crate::glue::class::resource;
use crate::glue::numbers::Share;

resource! {
    /// Pain: lets `APSPerception.report_pain` and poor health dull the AI's other senses.
    pub struct APSPainSense, on_edit = count_profile_edit {
        settings: PainSettings,
    }

    settings {
        /// Multiplies each sense except touch and damage by the actor's health: its
        /// `get_aps_health()`, from 0 to 1, or else its `health` divided by its `max_health`.
        use_health: bool => settings.use_health;
        /// The least share of each sense that low health leaves, from 0 to 1.
        min_health_factor: Share => settings.min_health_factor, if |it| it.settings.use_health;
    }
}

compile_as_is!(APSPainSense => PainSettings);
