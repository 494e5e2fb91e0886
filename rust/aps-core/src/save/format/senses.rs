//! The saved form of what the senses hold.

use serde::{Deserialize, Serialize};

use super::beliefs::{SavedStature, SavedSubject};
use crate::ai::{Ears, Trace, Tremor};
use crate::loudest::Loudest;
use crate::save::field::*;
use crate::senses::damage::Wounds;
use crate::senses::hearing::{BuildUp, Sound};
use crate::senses::pain::{Ailments, Pain};
use crate::senses::smell::{Nose, Scent};
use crate::senses::touch::Touch;
use crate::senses::vision::Stare;
use crate::senses::{Fix, Found, Reading, Rise};
use crate::world::{Noise, Noises};
use crate::*;

choices! {
    SavedRise for Rise { Gradual(noticing: Amount), AtOnce }
    SavedStance for Stance { Standing, Crouched, Prone }
    SavedContactType for ContactType { Bump, Collision, Grab, Explosion }
    SavedAgency for Agency { InPerson, ByProxy, Nobody }
    SavedGrip for Grip { Brief, Held, Overlap }
    SavedCategory for SoundCategory { Enemy, Friendly, Animal, Environment, Custom }
    SavedAlertLevel for AlertLevel { Whisper, Normal, Loud, Explosive }
    SavedNoise for Noise { Sound(sound: Shared<SavedSound>), Tremor(tremor: SavedTremor, maker: Option<SavedMaker>) }
    SavedFactor for Factor {
        Visibility, Distance, Angle, Cone, Exposure, Light, Motion, Weather, Weight, Strength, Pain,
        Loudness, Walls, Wind, Environment, BuildUp, Stare,
    }
    SavedBlocker for Blocker {
        NoSense, NotATarget, Myself, OtherWorld, OwnTeam, Ignored, Disabled, NotYetSensed, NoStimulus,
        Camouflaged, OutOfRange, OutsideCone, Occluded, TooLittleShows, TooDark, TooSlow, Weather,
        Dulled, Upwind,
    }
}

records! {
    SavedReading for Reading {
        subject: SavedSubject,
        tag: Text,
        source: Option<Object>,
        sense: SenseName,
        strength: Amount,
        rise: SavedRise,
        fix: SavedFix,
        rules: SavedRules,
        is_friendly: Flag,
        #[serde(default)] is_grounded: Flag,
        is_fresh: Flag,
        is_pulse: Flag,
    }
    SavedFix for Fix {
        position: Vector,
        velocity: Vector,
        #[serde(default)] own_speed: Option<Amount>,
        stance: Option<SavedStance>,
        #[serde(default)] stature: Option<SavedStature>,
        precision: Share,
    }
    SavedStare for Stare { actor: Object, level: Share, is_held: Flag }
    SavedRules for SenseSettings {
        weight: Amount,
        interval: Amount,
        max_range: Amount,
        rise_rate: Amount,
        grace_time: Amount,
        direct_cut: Flag,
        decay_multiplier: Amount,
    }
    SavedCheck for Check {
        subject: Object,
        sense: SenseName,
        reading: Share,
        factors: List<(SavedFactor, Amount), 16>,
        blocker: Option<SavedBlocker>,
        occluder: Option<Object>,
    }

    SavedNoises for Noises { items: List<(Amount, SavedNoise), { 2 * limits::NOISES }> }
    SavedSounds for Loudest<std::sync::Arc<Sound>, { limits::NOISES_HEARD }> {
        items: List<(Amount, Shared<SavedSound>), { 2 * limits::NOISES_HEARD }>,
    }
    SavedTremors for Loudest<Tremor, { limits::NOISES_HEARD }> {
        items: List<(Amount, SavedTremor), { 2 * limits::NOISES_HEARD }>,
    }
    SavedEars for Ears { sounds: SavedSounds, tremors: SavedTremors, traces: List<SavedTrace, { limits::BELIEFS }> }
    SavedSound for Sound { kind: SavedSoundType, position: Vector, maker: Option<SavedMaker>, team: Option<Text> }
    SavedSoundType for SoundType {
        sound_name: Text,
        base_loudness: Amount,
        max_range: Amount,
        category: SavedCategory,
        alert_level: SavedAlertLevel,
        location_accuracy: Share,
    }
    SavedTremor for Tremor { position: Vector, strength: Amount, surface: Text }
    SavedTrace for Trace { build_up: SavedBuildUp, reading: SavedReading, check: Option<SavedCheck> }
    SavedBuildUp for BuildUp { level: Share, silence: Option<Amount>, since_loud: Option<Amount>, peak: Amount }

    SavedNose for Nose { scents: List<SavedScent, { limits::BELIEFS }> }
    SavedScent for Scent { actor: Object, level: Share, found: SavedFound, is_in_the_air: Flag }
    SavedFound for Found { fix: SavedFix, distance: Amount, tag: Text }

    SavedTouch for Touch { contact: SavedContact, began: Instant, is_felt: Flag }
    SavedContact for Contact {
        instigator: Object,
        location: Vector,
        kind: SavedContactType,
        strength: Share,
        grip: SavedGrip,
        agency: SavedAgency,
    }

    SavedWounds for Wounds { totals: List<(Object, Amount), { limits::BELIEFS }> }
    SavedAilments for Ailments { pains: List<SavedPain, { limits::PAINS }>, health: Share }
    SavedPain for Pain { key: Text, kind: SavedPainType, level: Amount }
    SavedPainType for PainType {
        sense_effects: List<(Text, Share)>,
        decay_rate: Amount,
        max_level: Amount,
        amount_override: Amount,
    }
}

/// A world has no lasting name, so a maker's is wherever its actor is now.
#[derive(Serialize, Deserialize)]
pub(in crate::save) struct SavedMaker {
    actor: Object,
    origin: Vector,
}

impl Field<Maker> for SavedMaker {
    fn capture(maker: &Maker, saving: &mut Saving) -> Self {
        Self {
            actor: Field::capture(&maker.actor, saving),
            origin: Field::capture(&maker.origin, saving),
        }
    }

    fn restore(self, loading: &mut Loading) -> Result<Maker, Fault> {
        Ok(Maker {
            actor: self.actor.restore(loading)?,
            origin: self.origin.restore(loading)?,
            space: self.actor.space(loading)?,
        })
    }
}
