//! What a game says about a sound.

use glam::Vec3;

use crate::shift::shift_fields;
use crate::{ActorId, Name, SpaceId};

/// Whose kind of sound it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum SoundCategory {
    #[default]
    Enemy,
    Friendly,
    Animal,
    Environment,
    Custom,
}

impl SoundCategory {
    /// Its bit in a set of categories.
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// How alarming a sound is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum AlertLevel {
    Whisper,
    #[default]
    Normal,
    Loud,
    Explosive,
}

/// `APSSoundType` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct SoundType {
    pub sound_name: Name,
    pub base_loudness: f32,
    pub max_range: f32,
    pub category: SoundCategory,
    pub alert_level: AlertLevel,
    pub location_accuracy: f32,
}

impl Default for SoundType {
    fn default() -> Self {
        Self {
            sound_name: Name::default(),
            base_loudness: 1.0,
            max_range: 15.0,
            category: SoundCategory::Enemy,
            alert_level: AlertLevel::Normal,
            location_accuracy: 0.0,
        }
    }
}

impl SoundType {
    /// How hard it shakes the ground, if at all.
    pub(crate) fn tremor(&self) -> Option<f32> {
        (self.sound_name == "Explosion").then_some(self.base_loudness / 3.0)
    }
}

/// Who made a sound, as they stood at that moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Maker {
    /// The actor.
    pub actor: ActorId,
    /// Its origin.
    pub origin: Vec3,
    /// Its world.
    pub space: SpaceId,
}

/// One sound on its way to an AI.
#[derive(Clone, Debug)]
pub(crate) struct Sound {
    pub kind: SoundType,
    pub position: Vec3,
    pub maker: Option<Maker>,
    /// The maker's team, which must be known even if the maker is freed first.
    pub team: Option<Name>,
}

shift_fields!(Maker: origin);
shift_fields!(Sound: position, maker);
