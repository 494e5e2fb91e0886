//! What all senses share. Each sense has its own file, and turns the world into [`Reading`]s.

pub(crate) mod custom;
pub(crate) mod damage;
pub(crate) mod echolocation;
pub(crate) mod hearing;
pub(crate) mod pain;
mod reading;
pub(crate) mod smell;
pub(crate) mod touch;
pub(crate) mod vibration;
pub(crate) mod vision;

use glam::Vec3;

use custom::CustomName;
pub use reading::Subject;
pub(crate) use reading::{ACTIVE, Fix, Reading, Rise, SAME_PLACE};

use crate::conditions::{Atmosphere, Climate, Lamps};
use crate::sight_line::End;
use crate::target::Target;
use crate::{ActorId, LossReason, Name, Pose, Scene, SpaceId};

/// A target this fast, in metres a second, is as easy to see and feel as it can be.
const FULL_SPEED: f32 = 6.0;

/// A way of perceiving. Pain perceives nothing: it dulls these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Sense {
    Vision,
    Hearing,
    Smell,
    Vibration,
    Echolocation,
    Touch,
    Damage,
    /// A tip-off from the game.
    Report,
    /// A game's own sense. Make one with [`Sense::named`].
    Custom(CustomName),
}

impl Sense {
    /// The senses that APS brings.
    pub const BUILT_IN: [Self; 8] = [
        Self::Vision,
        Self::Hearing,
        Self::Smell,
        Self::Vibration,
        Self::Echolocation,
        Self::Touch,
        Self::Damage,
        Self::Report,
    ];

    /// The built-in sense of this name, or else a custom one.
    pub fn named(name: &str) -> Self {
        Self::BUILT_IN
            .into_iter()
            .find(|sense| sense.name() == name)
            .unwrap_or_else(|| Self::Custom(CustomName::new(name)))
    }

    /// The name that games know it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vision => "vision",
            Self::Hearing => "hearing",
            Self::Smell => "smell",
            Self::Vibration => "vibration",
            Self::Echolocation => "echolocation",
            Self::Touch => "touch",
            Self::Damage => "damage",
            Self::Report => "report",
            Self::Custom(name) => name.as_str(),
        }
    }

    /// Whether it goes looking for targets, as opposed to waiting for events.
    pub(crate) fn sweeps(self) -> bool {
        !matches!(self, Self::Hearing | Self::Touch | Self::Damage | Self::Report)
    }

    /// To an AI, echolocation is sight.
    pub(crate) fn is_sight(self) -> bool {
        matches!(self, Self::Vision | Self::Echolocation)
    }

    /// Why a target is lost when this sense falls silent and has no better account.
    pub(crate) fn loss_reason(self) -> LossReason {
        match self {
            Self::Hearing => LossReason::SoundFaded,
            Self::Smell => LossReason::ScentLost,
            Self::Echolocation => LossReason::OutOfRange,
            _ => LossReason::SensorDropout,
        }
    }
}

/// The settings that every sense has. Each sense's resource documents those that apply to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct SenseSettings {
    pub weight: f32,
    pub interval: f32,
    pub max_range: f32,
    pub rise_rate: f32,
    pub grace_time: f32,
    pub direct_cut: bool,
    pub decay_multiplier: f32,
}

impl SenseSettings {
    /// What a sense has unless it says otherwise.
    pub(crate) const USUAL: Self = Self {
        weight: 1.0,
        interval: 0.1,
        max_range: 0.0,
        rise_rate: 7.0,
        grace_time: 0.5,
        direct_cut: false,
        decay_multiplier: 1.0,
    };

    pub(crate) const REPORT: Self = Self { grace_time: 3.0, ..Self::USUAL };
}

/// What a sense may consult while it runs.
pub(crate) struct Surroundings<'a> {
    pub scene: &'a mut dyn Scene,
    pub atmosphere: &'a Atmosphere,
    pub lamps: &'a mut Lamps,
    pub tick: u64,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        scene: &'a mut dyn Scene,
        atmosphere: &'a Atmosphere,
        lamps: &'a mut Lamps,
        tick: u64,
    ) -> Self {
        Self { scene, atmosphere, lamps, tick }
    }
}

/// An AI as its senses need it.
#[derive(Clone, Copy)]
pub(crate) struct Observer {
    pub actor: ActorId,
    pub space: SpaceId,
    /// Its ears and nose are here too.
    pub eyes: Pose,
    pub climate: Climate,
}

impl Observer {
    pub fn end(&self) -> End {
        End::of(self.actor, self.eyes.position)
    }

    /// From the AI to the middle of a target.
    pub fn offset_to(&self, target: &mut Target, around: &mut Surroundings) -> Vec3 {
        target.figure(around.scene, around.tick).middle - self.eyes.position
    }
}

/// A target that a sweep found. How strongly is in its [`Check`](crate::Check).
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub fix: Fix,
    pub distance: f32,
    /// Its scent, or the surface that it walks on.
    pub tag: Name,
}

impl Found {
    pub fn at(target: &Target, distance: f32, precision: f32) -> Self {
        let fix = Fix {
            position: target.position,
            velocity: target.motion.velocity(),
            own_speed: Some(target.own_speed()),
            stance: target.settings.stance,
            stature: Some(target.stature()),
            precision,
        };
        Self { fix, distance, tag: Name::default() }
    }
}
