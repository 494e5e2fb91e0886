//! What an AI can tell a game about the last sound that it heard.

use glam::Vec3;

use crate::acoustics::{SavedWay, Way};
use crate::base::{ActorId, Name, Time, between, limits, shift_fields};
use crate::model::Event;
use crate::model::saved::*;

/// `APSHeardSound` documents each field.
#[derive(Clone, Debug)]
#[expect(missing_docs)]
pub struct HeardSound {
    pub source: Option<ActorId>,
    pub sound_name: Name,
    pub location: Vec3,
    pub heard_from: Vec3,
    pub distance: f32,
    pub loudness: f32,
    pub(super) heard_at: Time,
    /// Set in a world with acoustics, for drawing.
    pub(crate) way: Option<Way>,
}

impl HeardSound {
    /// Seconds since the sound was heard, at this time on the AI's clock.
    pub fn age(&self, now: Time) -> f32 {
        between(self.heard_at, now)
    }

    pub(super) fn to_event(&self) -> Event {
        let Self { source, location, loudness, .. } = *self;
        Event::Hear { source, location, loudness, sound_name: self.sound_name.clone() }
    }
}

/// The sounds that an AI heard together, when it last heard any. The one that was signalled last is
/// at the end.
#[derive(Clone, Default)]
pub(crate) struct LastSounds {
    sounds: Vec<HeardSound>,
}

impl LastSounds {
    pub fn last(&self) -> Option<&HeardSound> {
        self.sounds.last()
    }

    pub fn has_several(&self) -> bool {
        self.sounds.len() > 1
    }

    /// Makes the sound of an event that is being signalled the last one.
    pub fn note_signalled(&mut self, event: &Event) {
        if let Some(index) = self.sounds.iter().position(|sound| sound.to_event() == *event) {
            self.sounds[index..].rotate_left(1);
        }
    }

    pub(super) fn add(&mut self, sound: HeardSound) {
        let is_full = self.sounds.len() == limits::NOISES_HEARD;
        if is_full || self.last().is_some_and(|last| last.heard_at != sound.heard_at) {
            self.sounds.clear();
        }
        self.sounds.push(sound);
    }
}

records! {
    SavedLastSounds for LastSounds { sounds: SavedList<SavedHeardSound, { limits::NOISES_HEARD }> }
    SavedHeardSound for HeardSound {
        source: Option<Object>,
        sound_name: Text,
        location: Vector,
        heard_from: Vector,
        distance: Amount,
        loudness: Amount,
        heard_at: Instant,
        way: Option<SavedWay>,
    }
}

shift_fields!(HeardSound: location, heard_from, way);
shift_fields!(LastSounds: sounds);
