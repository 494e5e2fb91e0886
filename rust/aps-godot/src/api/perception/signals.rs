//! Turns the core's events into signals.

use aps_core::glam::Vec3;
use aps_core::{ActorId, Event, ObjectId, Sense};
use godot::prelude::*;

use crate::api::APSPainType;
use crate::api::enums::{Awareness, ContactType, LossReason, State, Threat};
use crate::glue::convert::{ToEngine, object};

/// Emits an event, unless it is about an actor that an earlier handler has freed. Only signals that
/// document a null are sent with one.
pub fn emit(node: &mut Gd<Node3D>, event: Event, pain: Option<Gd<APSPainType>>) -> Option<()> {
    let mut send = |signal: &str, arguments: &[Variant]| {
        node.emit_signal(signal, arguments);
    };
    match event {
        Event::See { target, confidence, distance } => {
            send("ai_see", vslice![live(target)?, confidence, distance])
        }
        Event::SightLost { target, last_seen, reason, cover } => send(
            "ai_sight_lost",
            vslice![live(target)?, at(last_seen), LossReason::from(Some(reason)), nullable(cover)],
        ),
        Event::Hear { source, location, loudness, sound_name } => send(
            "ai_hear",
            vslice![nullable(source), at(location), loudness, sound_name.to_engine()],
        ),
        Event::Smell { target, location, intensity, scent_tag } => {
            send("ai_smell", vslice![live(target)?, at(location), intensity, scent_tag.to_engine()])
        }
        Event::Vibration { source, location, strength, surface } => send(
            "ai_sense_vibration",
            vslice![nullable(source), at(location), strength, surface.to_engine()],
        ),
        Event::Feel { instigator, contact_type, strength } => send(
            "ai_feel",
            vslice![nullable(Some(instigator)), ContactType::from(contact_type), strength],
        ),
        Event::Damaged { instigator, amount, damage_type, hit_location } => send(
            "ai_damaged",
            vslice![nullable(instigator), amount, damage_type.to_engine(), at(hit_location)],
        ),
        Event::PainReported { level, .. } => send("ai_pain_reported", vslice![pain?, level]),
        Event::PlaceChanged { location, tag, state, confidence } => send(
            "ai_place_changed",
            vslice![at(location), tag.to_engine(), State::from(state), confidence],
        ),
        Event::Telegraph { target, confidence } => {
            send("ai_telegraph", vslice![live(target)?, confidence])
        }
        Event::StateChanged { target, previous, current } => send(
            "ai_state_changed",
            vslice![live(target)?, State::from(previous), State::from(current)],
        ),
        Event::Suspect { target, location, sense } => {
            send("ai_suspect", vslice![live(target)?, at(location), name(sense)])
        }
        Event::Detect { target, threat, sense } => {
            send("ai_detect", vslice![live(target)?, Threat::from(threat), name(sense)])
        }
        Event::Track { target, predicted, confidence } => {
            send("ai_track", vslice![live(target)?, at(predicted), confidence])
        }
        Event::Lost { target, last_known, predicted, cover } => send(
            "ai_lost",
            vslice![nullable(Some(target)), at(last_known), at(predicted), nullable(cover)],
        ),
        Event::Remember { target, location, age } => {
            send("ai_remember", vslice![live(target)?, at(location), age])
        }
        Event::Forget { target } => send("ai_forget", vslice![live(target)?]),
        Event::ThreatChanged { target, level } => {
            send("ai_threat_changed", vslice![live(target)?, Threat::from(level)])
        }
        Event::AwarenessChanged { previous, current } => send(
            "ai_awareness_changed",
            vslice![Awareness::from(previous), Awareness::from(current)],
        ),
        Event::AttentionChanged { previous, current } => {
            let current = if let Some(current) = current { Some(live(current)?) } else { None };
            send("ai_attention_changed", vslice![nullable(previous), current])
        }
        Event::AllClear => send("ai_all_clear", &[]),
    }
    Some(())
}

fn live(actor: ActorId) -> Option<Gd<Node>> {
    object(actor)
}

fn nullable(id: Option<ObjectId>) -> Option<Gd<Node>> {
    id.and_then(object)
}

fn at(position: Vec3) -> Vector3 {
    position.to_engine()
}

fn name(sense: Sense) -> StringName {
    sense.name().into()
}
