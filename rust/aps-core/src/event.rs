//! What an AI tells the game.

use glam::Vec3;

use crate::{ActorId, Awareness, LossReason, ObjectId, Sense, State, Threat};

/// One signal of `APSPerception`, which documents each with its arguments.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Event {
    See { target: ActorId, confidence: f32, distance: f32 },
    SightLost { target: ActorId, last_seen: Vec3, reason: LossReason, cover: Option<ObjectId> },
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
