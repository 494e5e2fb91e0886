//! What an AI tells the game.

use glam::Vec3;

use crate::{ActorId, Awareness, ContactType, LossReason, Name, ObjectId, Sense, State, Threat};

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
    PainReported { pain: Name, level: f32 },
    PlaceChanged { location: Vec3, tag: Name, state: State, confidence: f32 },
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
