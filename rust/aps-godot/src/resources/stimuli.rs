//! `APSSoundType` and `APSPainType`.

use aps_core::base::Name;
use aps_core::senses::hearing::SoundType;
use aps_core::senses::pain::PainType;
use godot::classes::ResourceLoader;
use godot::prelude::*;

use crate::glue::class::resource;
use crate::glue::kinds::{ShareTable, Shares, read_shares};
use crate::glue::numbers::{Metres, Multiplier, Rate, Share};
use crate::resources::enums::{AlertLevel, SoundCategory};

resource! {
    /// A kind of sound that AIs can hear, for `APS.emit_sound`. It plays no audio.
    ///
    /// There are presets in `addons/aps/presets/sounds`.
    pub struct APSSoundType {
        pub kind: SoundType,
    }

    settings {
        /// The name that `ai_hear` passes, which also tags the place of the sound. A sound named
        /// `Explosion` also shakes the ground, at a third of its loudness.
        sound_name: StringName => kind.sound_name;
        /// How loud the sound is at its source, from 0 to 1000. A footstep is 1.
        base_loudness: Multiplier => kind.base_loudness;
        /// How far the sound carries, in metres, 0 or more.
        max_range: Metres => kind.max_range;
        /// The sound's category. By default, AIs hear every category but Friendly.
        category: SoundCategory => kind.category;
        /// How alarming the sound is. Whispers and normal sounds make an AI suspicious; louder
        /// sounds can get their source detected.
        alert_level: AlertLevel => kind.alert_level;
        /// How much the sound's position is trusted, relative to other senses, from 0 to 1. 0
        /// computes the accuracy from the distance.
        location_accuracy: Share => kind.location_accuracy;
        /// Turn this on for a shout or a scream. The source's friends and neutrals then hear it too,
        /// even in the Friendly category, and learn of a place tagged with `sound_name`.
        is_call: bool => kind.is_call;
    }
}

resource! {
    /// A kind of pain, for `APSPerception.report_pain`: which senses it dulls, and how fast it
    /// fades.
    ///
    /// There are presets in `addons/aps/presets/pains`. Give a pain that you create in code a
    /// unique `resource_name`, so that it is still the same pain after a save is loaded.
    pub struct APSPainType {
        kind: PainType,
        effects: ShareTable,
    }

    settings {
        /// Maps a sense's name to the share of that sense that is lost at pain level 1, from 0 to
        /// 1.
        sense_effects: Shares => effects;
        /// How much of the pain's level fades each second, 0 or more.
        decay_rate: Rate => kind.decay_rate;
        /// The highest level that the pain can reach, from 0 to 1000. Above 1, the full effect
        /// lasts for a while.
        max_level: Multiplier => kind.max_level;
        /// If above 0, each `report_pain` adds this instead of its own amount. From 0 to 1000.
        amount_override: Multiplier => kind.amount_override;
    }
}

impl APSPainType {
    pub fn compile(&self) -> PainType {
        PainType {
            sense_effects: read_shares("APSPainType.sense_effects", &self.effects),
            ..self.kind.clone()
        }
    }

    /// The pain with this key, if the game has already loaded it. A save never makes us load a
    /// file.
    pub fn already_loaded(key: &Name) -> Option<Gd<Self>> {
        ResourceLoader::singleton().get_cached_ref(key.as_str())?.try_cast().ok()
    }

    /// The resource's path, or else its name, so that a pain keeps its key when loaded or created
    /// again.
    pub fn key(this: &Gd<Self>) -> Name {
        let lasting = [this.get_path(), this.get_name()].into_iter().find(|name| !name.is_empty());
        lasting.map_or_else(|| this.instance_id().to_string(), |name| name.to_string()).into()
    }
}
