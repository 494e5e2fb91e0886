//! The saved form of beliefs and memories.

use crate::base::limits;
use crate::belief::{
    Attention, Belief, Confidence, Fade, HidIn, LastSense, Loss, LossCause, Mind, News, OwnFix,
    Sighting, Tracking,
};
use crate::memory::{
    ActorHistory, Encounter, Episode, Escape, Gaits, History, Memory, MemorySubject, Note,
    PlayerModel, Store, Topic,
};
use crate::model::saved::*;

records! {
    SavedMind for Mind {
        beliefs: SavedList<SavedBelief, { limits::BELIEFS }>,
        latest_loss: Option<Boxed<SavedBelief>>,
        attention: SavedAttention,
        awareness: SavedAwareness,
        #[serde(rename = "is_on_edge")] is_alert: Flag,
    }
    SavedAttention for Attention { target: Option<Object>, held_for: Amount }
    SavedBelief for Belief {
        subject: SavedSubject,
        tag: Text,
        state: SavedState,
        position: Vector,
        velocity: Vector,
        #[serde(default)] stature: Option<SavedStature>,
        last_sense: SenseName,
        time_since_sensed: Amount,
        threat: SavedThreat,
        loss: Option<SavedLoss>,
        fused: Share,
        #[serde(rename = "is_gone")] is_removed: Flag,
        confidence: SavedConfidence,
        #[serde(rename = "hold")] tracking: SavedTracking,
        #[serde(default)] news: SavedNews,
        time_in_state: Amount,
        reaction: Amount,
        decay_multiplier: Amount,
        active_senses: Count,
        is_friendly: Flag,
        #[serde(default)] is_grounded: Flag,
        #[serde(default)] is_side_on: Flag,
        has_telegraphed: Flag,
        #[serde(rename = "has_jolted")] had_instant_reading: Flag,
        may_refresh: Flag,
    }
    SavedNews for News {
        position_age: Amount,
        own_fix: Option<SavedOwnFix>,
        alarm_age: Option<Amount>,
        #[serde(default)] contact_age: Option<Amount>,
        #[serde(default)] hit_age: Option<Amount>,
        is_hearsay: Flag,
        is_only_called: Flag,
        is_witness: Flag,
    }
    SavedOwnFix for OwnFix { position: Vector, age: Amount }
    SavedLoss for Loss { reason: SavedLossReason, cover: Option<Object>, direction: Vector, age: Amount }
    SavedConfidence for Confidence { value: Share, held: Amount, fade: SavedFade }
    SavedFade for Fade { seconds: Amount, share_left: Share }
    SavedTracking for Tracking {
        holder: Option<SavedLastSense>,
        quiet_for: Option<Amount>,
        sighting: Option<SavedSighting>,
        miss: Option<SavedLossCause>,
        #[serde(default)] hid_in: Option<SavedHidIn>,
    }
    SavedHidIn for HidIn { spot: Object, position: Vector }
    SavedLastSense for LastSense { sense: SenseName, grace_time: Amount, direct_cut: Flag, lag: Amount }
    SavedSighting for Sighting { last_seen: Vector, grace_time: Amount, unseen_for: Option<Amount> }
    SavedLossCause for LossCause { reason: SavedLossReason, cover: Option<Object> }
}

/// A belief from an older save counts as perceived just now, so no older call replaces it.
impl Default for SavedNews {
    fn default() -> Self {
        let (position_age, own_fix, alarm_age, is_hearsay, is_only_called, is_witness) =
            Default::default();
        let (contact_age, hit_age) = (None, None);
        Self {
            position_age,
            own_fix,
            alarm_age,
            contact_age,
            hit_age,
            is_hearsay,
            is_only_called,
            is_witness,
        }
    }
}

choices! {
    SavedMemorySubject for MemorySubject { Object(object: Object), Place(location: Vector, tag: Text) }
}

records! {
    SavedHistory for History { #[serde(rename = "dossiers")] actors: SavedList<SavedActorHistory, { limits::BELIEFS }> }
    SavedActorHistory for ActorHistory {
        actor: Object,
        sensed_at: Instant,
        strength: Share,
        engagement_duration: Amount,
        episodes: SavedList<SavedEpisode, { limits::EPISODES }>,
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
        recent_hide_locations: SavedList<Vector, { limits::HIDING_PLACES }>,
        ended_behind: Count,
        gaits: SavedGaits,
    }
    SavedGaits for Gaits { crouching: Amount, walking: Amount, sprinting: Amount }

    SavedStore for Store { topics: SavedList<SavedTopic, { limits::MEMORIES }> }
    SavedTopic for Topic { subject: SavedMemorySubject, memories: SavedList<SavedMemory, { limits::MEMORIES }> }
    SavedMemory for Memory { note: SavedNote, count: Count, written_at: Instant }
    SavedNote for Note { tag: Text, number: Number, place: Vector, related_actor: Option<Object> }
}
