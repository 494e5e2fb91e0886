//! The saved form of what outlives beliefs.

use super::beliefs::{SavedLossReason, SavedState, SavedThreat};
use crate::memory::{Dossier, Encounter, Escape, Gaits, History, Topic};
use crate::save::field::*;
use crate::*;

choices! {
    SavedMemorySubject for MemorySubject { Object(object: Object), Place(location: Vector, tag: Text) }
}

records! {
    SavedHistory for History { dossiers: List<SavedDossier, { limits::BELIEFS }> }
    SavedDossier for Dossier {
        actor: Object,
        sensed_at: Instant,
        strength: Share,
        engagement_duration: Amount,
        episodes: List<SavedEpisode, { limits::EPISODES }>,
        encounter: SavedEncounter,
        model: SavedModel,
        gaits: SavedGaits,
    }
    SavedEpisode for Episode {
        how_lost: SavedLossReason,
        state_when_lost: SavedState,
        location_when_lost: Vector,
        look_direction: Vector,
        flee_direction: Vector,
        engagement_duration: Amount,
        duration: Amount,
        threat_when_lost: SavedThreat,
        peak_threat_level: SavedThreat,
        time_stamp: Instant,
    }
    SavedEncounter for Encounter {
        duration: Amount,
        threat: SavedThreat,
        peak_threat: SavedThreat,
        lost_at: Option<Instant>,
        has_episode: Flag,
        escape: Option<SavedEscape>,
    }
    SavedEscape for Escape { model_before: SavedModel, gaits: SavedGaits }
    SavedModel for PlayerModel {
        engagement_count: Count,
        recent_hide_locations: List<Vector, { limits::HIDING_PLACES }>,
        ended_behind: Count,
        gaits: SavedGaits,
    }
    SavedGaits for Gaits { crouching: Amount, walking: Amount, sprinting: Amount }

    SavedStore for Store { topics: List<SavedTopic, { limits::MEMORIES }> }
    SavedTopic for Topic { subject: SavedMemorySubject, memories: List<SavedMemory, { limits::MEMORIES }> }
    SavedMemory for Memory { note: SavedNote, count: Count, written_at: Instant }
    SavedNote for Note { tag: Text, number: Number, place: Vector, related_actor: Option<Object> }
}
