//! `APSEcholocationSense`.

use aps_core::senses::echolocation::EcholocationSettings;
use godot::prelude::*;

use super::{compile_as_is, sense};
use crate::glue::numbers::*;

sense! {
    /// Echolocation: pulses that need no light and pass through walls. This sense emits `ai_see`.
    pub struct APSEcholocationSense {
        settings: EcholocationSettings,
    }

    settings {
        /// How far a pulse reaches, in metres, 0 or more. At half of this a target reads 0.25.
        max_range: Metres => settings.sense.max_range;
        /// Limits pulses to within about 101 degrees of the direction that the eyes face.
        directional: bool => settings.directional;
        /// Seconds between pulses, 0 or more.
        interval: Seconds => settings.sense.interval;
        /// How fast confidence rises toward a reading, per second, 0 or more.
        rise_rate: Rate => settings.sense.rise_rate;
    }

    impl {
        // For the gizmo.
        #[func]
        fn _get_half_angle_deg(&self) -> f32 {
            self.settings.half_angle_deg()
        }
    }
}

compile_as_is!(APSEcholocationSense => EcholocationSettings);
