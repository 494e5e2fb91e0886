//! `APSVibrationSense`.

use aps_core::senses::vibration::VibrationSettings;
use godot::prelude::*;

use super::{compile_as_is, sense};
use crate::glue::numbers::*;

sense! {
    /// Vibration: feels whatever moves nearby, through walls. Faster movement reads stronger.
    ///
    /// `ai_sense_vibration` passes the name of a group of the target, or of its floor, that starts
    /// with `Surface.`.
    pub struct APSVibrationSense {
        settings: VibrationSettings,
    }

    settings {
        /// How far away the AI feels vibration, in metres, 0 or more.
        max_range: Metres => settings.sense.max_range;
        /// A target must move faster than this to be felt, in metres a second, 0 or more.
        min_speed: Speed => settings.min_speed;
        /// Seconds between readings, 0 or more.
        interval: Seconds => settings.sense.interval;
        /// How fast confidence rises toward a reading, per second, 0 or more.
        rise_rate: Rate => settings.sense.rise_rate;
    }
}

compile_as_is!(APSVibrationSense => VibrationSettings);
