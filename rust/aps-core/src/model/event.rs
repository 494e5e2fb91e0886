//! What an AI tells the game.

use glam::Vec3;

use super::enums::{Awareness, ContactType, LossReason, State, Threat};
use super::sense::Sense;
use crate::base::{ActorId, Name, ObjectId, Shift};

/// One signal of `APSPerception`, which documents each with its arguments.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Event {
    See { target: ActorId, confidence: f32, distance: f32 },
    SightLost { target: ActorId, last_seen: Vec3, reason: LossReason, cover: Option<ObjectId> },
    Hear { source: Option<ActorId>, location: Vec3, loudness: f32, sound_name: Name },
    Smell { target: ActorId, location: Vec3, intensity: f32, scent_tag: Name },
    Vibration { source: Option<ActorId>, location: Vec3, strength: f32, surface: Name },
    Feel { instigator: ActorId, contact_type: ContactType, strength: f32 },
    Damaged { instigator: Option<ActorId>, amount: f32, damage_type: Name, hit_location: Vec3 },
    NearMiss { shooter: Option<ActorId>, location: Vec3 },
    PainReported { pain: Name, level: f32 },
    PlaceChanged { location: Vec3, tag: Name, state: State, confidence: f32 },
    EvidenceFound { evidence: ActorId, tag: Name, location: Vec3 },
    TrailFound { target: ActorId, location: Vec3, age: f32 },
    Telegraph { target: ActorId, confidence: f32 },
    StateChanged { target: ActorId, previous: State, current: State },
    Suspect { target: ActorId, location: Vec3, sense: Sense },
    Detect { target: ActorId, threat: Threat, sense: Sense },
    Track { target: ActorId, predicted: Vec3, confidence: f32 },
    Lost { target: ActorId, last_known: Vec3, predicted: Vec3, cover: Option<ObjectId> },
    Remember { target: ActorId, location: Vec3, age: f32 },
    Forget { target: ActorId },
    ThreatChanged { target: ActorId, level: Threat },
    AwarenessChanged { previous: Awareness, current: Awareness },
    AttentionChanged { previous: Option<ActorId>, current: Option<ActorId> },
    AllClear,
}

impl Event {
    /// The signal's name.
    pub fn name(&self) -> &'static str {
        match self {
            Self::See { .. } => "ai_see",
            Self::SightLost { .. } => "ai_sight_lost",
            Self::Hear { .. } => "ai_hear",
            Self::Smell { .. } => "ai_smell",
            Self::Vibration { .. } => "ai_sense_vibration",
            Self::Feel { .. } => "ai_feel",
            Self::Damaged { .. } => "ai_damaged",
            Self::NearMiss { .. } => "ai_near_miss",
            Self::PainReported { .. } => "ai_pain_reported",
            Self::PlaceChanged { .. } => "ai_place_changed",
            Self::EvidenceFound { .. } => "ai_evidence_found",
            Self::TrailFound { .. } => "ai_trail_found",
            Self::Telegraph { .. } => "ai_telegraph",
            Self::StateChanged { .. } => "ai_state_changed",
            Self::Suspect { .. } => "ai_suspect",
            Self::Detect { .. } => "ai_detect",
            Self::Track { .. } => "ai_track",
            Self::Lost { .. } => "ai_lost",
            Self::Remember { .. } => "ai_remember",
            Self::Forget { .. } => "ai_forget",
            Self::ThreatChanged { .. } => "ai_threat_changed",
            Self::AwarenessChanged { .. } => "ai_awareness_changed",
            Self::AttentionChanged { .. } => "ai_attention_changed",
            Self::AllClear => "ai_all_clear",
        }
    }

    /// The actor that the event is about, if any.
    pub fn actor(&self) -> Option<ActorId> {
        match *self {
            Self::See { target, .. }
            | Self::SightLost { target, .. }
            | Self::Smell { target, .. }
            | Self::Telegraph { target, .. }
            | Self::StateChanged { target, .. }
            | Self::Suspect { target, .. }
            | Self::Detect { target, .. }
            | Self::Track { target, .. }
            | Self::Lost { target, .. }
            | Self::Remember { target, .. }
            | Self::ThreatChanged { target, .. }
            | Self::Forget { target }
            | Self::TrailFound { target, .. }
            | Self::EvidenceFound { evidence: target, .. }
            | Self::Feel { instigator: target, .. } => Some(target),
            Self::Hear { source, .. }
            | Self::Vibration { source, .. }
            | Self::Damaged { instigator: source, .. }
            | Self::NearMiss { shooter: source, .. }
            | Self::AttentionChanged { current: source, .. } => source,
            Self::PainReported { .. }
            | Self::PlaceChanged { .. }
            | Self::AwarenessChanged { .. }
            | Self::AllClear => None,
        }
    }
}

impl Shift for Event {
    fn shift(&mut self, offset: Vec3) {
        match self {
            Self::Lost { last_known, predicted, .. } => {
                *last_known += offset;
                *predicted += offset;
            }
            Self::SightLost { last_seen: at, .. }
            | Self::Hear { location: at, .. }
            | Self::Smell { location: at, .. }
            | Self::Vibration { location: at, .. }
            | Self::Damaged { hit_location: at, .. }
            | Self::NearMiss { location: at, .. }
            | Self::PlaceChanged { location: at, .. }
            | Self::EvidenceFound { location: at, .. }
            | Self::TrailFound { location: at, .. }
            | Self::Suspect { location: at, .. }
            | Self::Track { predicted: at, .. }
            | Self::Remember { location: at, .. } => *at += offset,
            Self::See { .. }
            | Self::Feel { .. }
            | Self::PainReported { .. }
            | Self::Telegraph { .. }
            | Self::StateChanged { .. }
            | Self::Detect { .. }
            | Self::Forget { .. }
            | Self::ThreatChanged { .. }
            | Self::AwarenessChanged { .. }
            | Self::AttentionChanged { .. }
            | Self::AllClear => {}
        }
    }
}
