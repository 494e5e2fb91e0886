//! `APSSmellSense`.

use aps_core::senses::smell::SmellSettings;
use godot::prelude::*;

use super::{compile_as_is, sense};
use crate::glue::numbers::*;

sense! {
    /// Smell: senses any target in range, in any light, and far more strongly when the AI is
    /// downwind.
    ///
    /// `ai_smell` passes the name of the target's first group that starts with `Scent.`.
    pub struct APSSmellSense {
        settings: SmellSettings,
    }

    settings {
        /// How far the AI smells, in metres, 0 or more.
        max_range: Metres => settings.sense.max_range;
        /// How strongly targets smell, from 0 to 1000.
        base_scent_intensity: Multiplier => settings.base_scent_intensity;
        /// Divides the scent's intensity, so a lower value is more sensitive. From 0.001 to 1000.
        scent_threshold: Divisor => settings.scent_threshold;
        /// Seconds between smell checks, 0 or more.
        interval: Seconds => settings.sense.interval;
        /// How fast confidence rises toward a reading, per second, 0 or more.
        rise_rate: Rate => settings.sense.rise_rate;

        /// The direction that the wind blows toward for this kind of AI, in world space. Zero uses
        /// the real wind. In 2D, `x` and `z` are the 2D x and y.
        #[export_group(name = "Wind")]
        wind_direction: Vector3 => settings.wind_direction;
        /// Multiplies a scent that blows straight at the AI, from 0 to 1000. A scent that blows
        /// straight away is multiplied by 0.1.
        downwind_bonus: Multiplier => settings.downwind_bonus;

        /// The physics layers that count as walls. The default, layer 1 alone, stands for the project's
        /// wall layers: `aps/3d/wall_layers` or `aps/2d/wall_layers`.
        #[export_group(name = "Walls")]
        occlusion_mask: Layers => settings.occlusion_mask;
        /// Each wall multiplies a scent by `exp(-wall_absorption_coeff)`. From 0 to 1000. A scent that
        /// comes through a wall can only raise suspicion, and none comes through a floor. At 0, neither stops it.
        wall_absorption_coeff: Multiplier => settings.wall_absorption_coeff;

        /// The share of the scent in the air that builds up each second, 0 or more.
        #[export_group(name = "Build-up")]
        accumulation_rate: Rate => settings.accumulation_rate;
        /// How much of the build-up fades each second once the target is out of range, 0 or more.
        decay_rate: Rate => settings.decay_rate;
    }
}

compile_as_is!(APSSmellSense => SmellSettings);
