//! The saved forms of the model's own types.

use super::*;
use crate::model::{
    Awareness, Blocker, Check, ContactType, Factor, LossReason, Observation, Reading, Relation,
    Rise, SenseSettings, Stance, State, Stature, Subject, Threat,
};

choices! {
    SavedSubject for Subject { Actor(actor: Object), Place(number: Count) }
    SavedState for State { Undetected, Suspected, Detected, Tracked, Lost, Remembered, Expired }
    SavedThreat for Threat { None, Low, Medium, High, Critical }
    SavedAwareness for Awareness { Unaware, Peripheral, Suspicious, Alerted, FullyAware }
    SavedLossReason for LossReason { Occluded, OutOfRange, SoundFaded, ScentLost, SensorDropout, TargetDestroyed }
    SavedRelation for Relation { Hostile, Neutral, Friendly }
    SavedRise for Rise { Gradual(noticing: Amount), AtOnce }
    SavedStance for Stance { Standing, Crouched, Prone }
    SavedContactType for ContactType { Bump, Collision, Grab, Explosion }
    SavedFactor for Factor {
        Visibility, Distance, Angle, Cone, Exposure, Light, Motion, Weather, Weight, Strength, Pain,
        Loudness, Walls, Wind, Environment, BuildUp, Stare, Corners,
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
        #[serde(rename = "fix")] observation: SavedObservation,
        rules: SavedRules,
        is_friendly: Flag,
        #[serde(default)] is_grounded: Flag,
        #[serde(default)] is_side_on: Flag,
        is_fresh: Flag,
        #[serde(rename = "is_pulse")] is_one_off: Flag,
        #[serde(default)] is_harmless: Flag,
        #[serde(default)] disguise: Text,
        #[serde(default)] call_age: Option<Amount>,
    }
    SavedObservation for Observation {
        position: Vector,
        velocity: Vector,
        #[serde(default)] own_speed: Option<Amount>,
        stance: Option<SavedStance>,
        #[serde(default)] stature: Option<SavedStature>,
        precision: Share,
    }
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
        factors: SavedList<(SavedFactor, Amount), 16>,
        blocker: Option<SavedBlocker>,
        occluder: Option<Object>,
    }
    SavedStature for Stature { feet: Signed, head: Signed }
}
