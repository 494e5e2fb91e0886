//! `APSTouchSense`.

use aps_core::senses::touch::TouchSettings;
use godot::prelude::*;

use super::{compile_as_is, sense};
use crate::glue::numbers::*;

sense! {
    /// Touch: feels whatever bumps into the AI, or that the AI bumps into. Scenery is ignored.
    ///
    /// Give a thrown object the metadata `aps_instigator`, and the AI learns who threw it.
    pub struct APSTouchSense {
        pub(crate) settings: TouchSettings,
    }

    settings {
        /// Whether the AI automatically feels `move_and_slide` collisions and rigid bodies.
        auto_wire_touch_events: bool => settings.auto_wire_touch_events;
        /// With `auto_wire_touch_events` on, the AI also feels an overlap of its own area, or
        /// another actor's, as a grab.
        auto_wire_overlap_as_grab: bool => settings.auto_wire_overlap_as_grab, if |it| it.settings.auto_wire_touch_events;
        /// The strength that a persistent contact gains each second, 0 or more.
        persistent_accumulation_rate: Rate => settings.persistent_accumulation_rate;
        /// The most strength that a persistent contact gains, from 0 to 1.
        max_persistent_bonus: Share => settings.max_persistent_bonus;
        /// Seconds between readings of a persistent contact, 0 or more. A new contact is felt at
        /// once.
        interval: Seconds => settings.sense.interval;
    }
}

compile_as_is!(APSTouchSense => TouchSettings);
