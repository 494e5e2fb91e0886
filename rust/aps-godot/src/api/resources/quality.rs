//! `APSQualityProfile`.

use aps_core::Quality;
use godot::prelude::*;

use crate::glue::class::resource;
use crate::glue::numbers::{Multiplier, SampleCount};

resource! {
    /// Trades an AI's accuracy for speed, without changing what kind of AI it is.
    ///
    /// Give one to distant or unimportant AIs, or to all of them on a slow machine.
    pub struct APSQualityProfile {
        pub quality: Quality,
    }

    settings {
        /// Multiplies the time between belief updates. From 0 to 1000; 2 halves the work.
        update_interval_scale: Multiplier => quality.update_interval_scale;
        /// Multiplies the time between each sense's readings. From 0 to 1000; 2 halves the work.
        sense_interval_scale: Multiplier => quality.sense_interval_scale;
        /// The most points that vision looks for on one target, from 1 to 32.
        max_vision_samples: SampleCount => quality.max_vision_samples;
        /// Uses the world's light for every target, and casts no rays for it. A target's
        /// `light_level_override` still counts.
        skip_per_target_light: bool => quality.skip_per_target_light;
    }
}
