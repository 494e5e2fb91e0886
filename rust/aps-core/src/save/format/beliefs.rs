//! The saved form of beliefs.

use crate::belief::{Confidence, Fade, Hold, Holder, Miss, Sighting};
use crate::mind::Attention;
use crate::save::field::*;
use crate::*;

choices! {
    SavedSubject for Subject { Actor(actor: Object), Place(number: Count) }
    SavedState for State { Undetected, Suspected, Detected, Tracked, Lost, Remembered, Expired }
    SavedThreat for Threat { None, Low, Medium, High, Critical }
    SavedAwareness for Awareness { Unaware, Peripheral, Suspicious, Alerted, FullyAware }
    SavedLossReason for LossReason { Occluded, OutOfRange, SoundFaded, ScentLost, SensorDropout, TargetDestroyed }
}

records! {
    SavedMind for Mind {
        beliefs: List<SavedBelief, { limits::BELIEFS }>,
        latest_loss: Option<SavedBelief>,
        attention: SavedAttention,
        awareness: SavedAwareness,
        is_on_edge: Flag,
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
        is_gone: Flag,
        confidence: SavedConfidence,
        hold: SavedHold,
        time_in_state: Amount,
        reaction: Amount,
        decay_multiplier: Amount,
        active_senses: Count,
        is_friendly: Flag,
        #[serde(default)] is_grounded: Flag,
        has_telegraphed: Flag,
        has_jolted: Flag,
        may_refresh: Flag,
    }
    SavedStature for Stature { feet: Signed, head: Signed }
    SavedLoss for Loss { reason: SavedLossReason, cover: Option<Object>, direction: Vector, age: Amount }
    SavedConfidence for Confidence { value: Share, held: Amount, fade: SavedFade }
    SavedFade for Fade { seconds: Amount, share_left: Share }
    SavedHold for Hold {
        holder: Option<SavedHolder>,
        quiet_for: Option<Amount>,
        sighting: Option<SavedSighting>,
        miss: Option<SavedMiss>,
    }
    SavedHolder for Holder { sense: SenseName, grace_time: Amount, direct_cut: Flag, lag: Amount }
    SavedSighting for Sighting { last_seen: Vector, grace_time: Amount, unseen_for: Option<Amount> }
    SavedMiss for Miss { reason: SavedLossReason, cover: Option<Object> }
}
