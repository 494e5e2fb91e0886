//! `APSSoundType`.

use aps_core::SoundType;
use godot::prelude::*;

use crate::api::enums::{AlertLevel, SoundCategory};
use crate::glue::class::resource;
use crate::glue::numbers::{Metres, Multiplier, Share};

resource! {
    /// A kind of sound that AIs can hear, for `APS.emit_sound`. It plays no audio.
    ///
    /// There are presets in `addons/aps/presets/sounds`.
    pub struct APSSoundType {
        pub kind: SoundType,
    }

    settings {
        /// Comes with `ai_hear`, and tags the place where it was made. `Explosion` also shakes the
        /// ground, at a third of its loudness.
        sound_name: StringName => kind.sound_name;
        /// How loud the sound is at its source, from 0 to 1000. A footstep is 1.
        base_loudness: Multiplier => kind.base_loudness;
        /// How far the sound carries, in metres, 0 or more.
        max_range: Metres => kind.max_range;
        /// The sound's category. By default, AIs hear every category but Friendly.
        category: SoundCategory => kind.category;
        /// Whispers and normal sounds make an AI suspect; louder ones can give the maker away.
        alert_level: AlertLevel => kind.alert_level;
        /// How much the sound's position is trusted against other senses, from 0 to 1. 0 works that
        /// out from the distance.
        location_accuracy: Share => kind.location_accuracy;
    }
}
