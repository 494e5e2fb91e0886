//! What a game says about a sound.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::acoustics::{AcousticSettings, Medium, SavedWay, Way};
use crate::base::{ActorId, Name, SpaceId, Worlds, shift_fields};
use crate::model::saved::*;
use crate::model::{Blocker, Relation};
use crate::physics::{LineEnd, SourceEnd};
use crate::scene::{Registry, Viewer};

/// The kind of source that a sound has.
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
    /// The category's bit in a mask of categories.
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
    pub is_call: bool,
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
            is_call: false,
        }
    }
}

impl SoundType {
    /// How hard the sound shakes the ground, if at all.
    pub(crate) fn tremor(&self) -> Option<f32> {
        (self.sound_name == "Explosion").then_some(self.base_loudness / 3.0)
    }
}

/// The actor that made a sound, as it was at that moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundMaker {
    /// The actor.
    pub actor: ActorId,
    /// The actor's origin.
    pub origin: Vec3,
    /// The actor's world.
    pub space: SpaceId,
}

/// One sound on its way to an AI.
#[derive(Clone, Debug)]
pub(crate) struct Sound {
    pub kind: SoundType,
    pub position: Vec3,
    pub maker: Option<SoundMaker>,
    /// The one world that the sound is in, if it is not in every world of its dimension.
    pub space: Option<SpaceId>,
    /// Whether the sound is for 2D worlds.
    pub is_flat: bool,
    /// The maker's team, which must be known even if the maker is freed first.
    pub team: Option<Name>,
    /// Set on one AI's own copy, once acoustics has found the way to that AI.
    pub way: Option<Way>,
}

/// What an AI makes of a sound that it hears.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// It tells of its maker, or of a place if it has no maker.
    Clue,
    /// It is a friend's or a neutral's call, which tells of a place.
    Call,
    /// It is a neutral's, and tells of nothing.
    Harmless,
}

impl Sound {
    /// `None` if the AI does not listen to the sound's maker.
    pub(super) fn meaning(&self, viewer: Viewer, registry: &Registry) -> Option<Meaning> {
        let Some(maker) = self.maker else { return Some(Meaning::Clue) };
        let regard = viewer.regard_former(maker.actor, self.team.as_ref(), registry);
        let is_call = self.kind.is_call && regard.relation != Relation::Hostile;
        match regard.blocker {
            None | Some(Blocker::OwnTeam) if is_call => Some(Meaning::Call),
            None if regard.relation == Relation::Neutral => Some(Meaning::Harmless),
            None => Some(Meaning::Clue),
            Some(_) => None,
        }
    }

    pub fn worlds(&self) -> Worlds {
        Worlds::of(self.maker.map(|it| it.space).or(self.space), self.is_flat)
    }

    pub fn source(&self) -> LineEnd {
        LineEnd { point: self.position, actor: self.maker.map(|maker| maker.actor) }
    }

    /// What the sound travels through in a world with acoustics. `mask` has the layers of its walls.
    pub fn medium(
        &self,
        space: SpaceId,
        settings: &AcousticSettings,
        mask: u32,
        registry: &Registry,
    ) -> Medium {
        let is_pawn = self.maker.is_some_and(|it| registry.is_pawn(it.actor));
        let source_end = if is_pawn { SourceEnd::Pawn } else { SourceEnd::Unknown };
        let (settings, source, (mesh, is_enclosed)) =
            (settings.clone(), self.source(), Default::default());
        Medium { settings, space, mask, source, source_end, mesh, is_enclosed }
    }
}

choices! {
    SavedCategory for SoundCategory { Enemy, Friendly, Animal, Environment, Custom }
    SavedAlertLevel for AlertLevel { Whisper, Normal, Loud, Explosive }
}

records! {
    SavedSound for Sound {
        kind: SavedSoundType,
        position: Vector,
        maker: Option<SavedMaker>,
        team: Option<Text>,
        #[serde(default)] way: Option<SavedWay>,
        #[serde(default)] space: Space,
        #[serde(default)] is_flat: Flag,
    }
    SavedSoundType for SoundType {
        sound_name: Text,
        base_loudness: Amount,
        max_range: Amount,
        category: SavedCategory,
        alert_level: SavedAlertLevel,
        location_accuracy: Share,
        #[serde(default)] is_call: Flag,
    }
}

/// A world has no persistent name, so a loaded maker gets its actor's current world.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedMaker {
    actor: Object,
    origin: Vector,
}

impl Field<SoundMaker> for SavedMaker {
    fn capture(maker: &SoundMaker, saving: &mut Saving) -> Self {
        Self {
            actor: Field::capture(&maker.actor, saving),
            origin: Field::capture(&maker.origin, saving),
        }
    }

    fn restore(self, loading: &mut Loading) -> Result<SoundMaker, Fault> {
        Ok(SoundMaker {
            actor: self.actor.restore(loading)?,
            origin: self.origin.restore(loading)?,
            space: self.actor.space(loading)?,
        })
    }
}

shift_fields!(SoundMaker: origin);
shift_fields!(Sound: position, maker, way);
