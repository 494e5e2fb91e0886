//! `APSHearingSense`.

use aps_core::senses::hearing::HearingSettings;
use godot::prelude::*;

use super::{compile_as_is, sense};
use crate::glue::numbers::*;
use crate::resources::enums::AlertLevel;

sense! {
    /// Hearing: the sounds that your game makes with `APS.emit_sound`.
    ///
    /// Distance, walls and weather muffle a sound, and sounds from one source add up.
    pub struct APSHearingSense {
        pub(crate) settings: HearingSettings,
    }

    settings {
        /// The AI hears nothing from beyond this many metres, 0 or more. Each `APSSoundType` has
        /// its own range too, which is usually shorter.
        max_range: Metres => settings.sense.max_range;
        /// Multiplies every sound's loudness, from 0 to 1000.
        loudness_multiplier: Multiplier => settings.loudness_multiplier;
        /// The most that whispers and normal sounds can read, however many there are. From 0 to 1.
        quiet_max_confidence: Share => settings.quiet_max_confidence;
        /// Seconds between hearing checks, 0 or more. No sound is missed in between.
        interval: Seconds => settings.sense.interval;
        /// How fast confidence rises toward a reading, per second, 0 or more.
        rise_rate: Rate => settings.sense.rise_rate;

        /// The sound categories that the AI hears, with the bit `1 << APS.SOUND_*` for each.
        #[export_group(name = "Filter")]
        accepted_categories: Categories => settings.accepted_categories;
        /// The AI ignores sounds below this level.
        min_alert_level: AlertLevel => settings.min_alert_level;

        /// The physics layers that count as walls. The default, layer 1 alone, stands for the project's
        /// wall layers: `aps/3d/wall_layers` or `aps/2d/wall_layers`.
        #[export_group(name = "Walls")]
        occlusion_mask: Layers => settings.occlusion_mask;
        /// Each wall multiplies a sound by `exp(-wall_absorption)`. From 0 to 1000. In a world with
        /// an `APSAcoustics`, that node's settings apply in its place.
        wall_absorption: Multiplier => settings.wall_absorption;

        /// The share of each sound that is added to its source's build-up, from 0 to 1000.
        #[export_group(name = "Build-up")]
        accumulation_rate: Multiplier => settings.accumulation_rate;
        /// Seconds for which the build-up still reads after the last sound, 0 or more. It then
        /// fades by 0.2 a second.
        accumulation_hold_time: Seconds => settings.accumulation_hold_time;
    }
}

compile_as_is!(APSHearingSense => HearingSettings);
