//! Turns the core's events into signals.

use aps_core::base::{ActorId, ObjectId};
use aps_core::model::{Event, Sense};
use godot::prelude::*;

use super::{Runtime, with};
use crate::glue::convert::{ToEngine, object};
use crate::glue::engine::interned;
use crate::glue::input::Checked;
use crate::level::nodes::SceneNode;
use crate::resources::APSPainType;
use crate::resources::enums::{Awareness, ContactType, LossReason, State, Threat};

/// Emits every waiting event, including the events that handlers cause.
pub(super) fn emit_all() -> Checked<()> {
    while let Some((node, event, pain)) = with(next_signal)? {
        emit(&node, event, pain);
    }
    Ok(())
}

/// The next event that has a listener and can be emitted now, with its node and its pain.
fn next_signal(runtime: &mut Runtime) -> Option<(SceneNode, Event, Option<Gd<APSPainType>>)> {
    loop {
        let (key, event) = runtime.world.next_event()?;
        let Some(perceiver) = runtime.perceivers.get(key) else { continue };
        if !(perceiver.settings().is_enabled && perceiver.node().is_present()) {
            runtime.world.postpone(key, event);
            continue;
        }
        runtime.world.record_event(key, &event);
        if perceiver.node().has_connections(&interned(event.name())) {
            let pain = match &event {
                Event::PainReported { pain, .. } => perceiver.pain(pain),
                _ => None,
            };
            return Some((perceiver.node().clone(), event, pain));
        }
    }
}

/// Emits an event, unless an earlier handler has freed its actor. Only signals whose help allows a
/// null actor are still emitted.
fn emit(node: &SceneNode, event: Event, pain: Option<Gd<APSPainType>>) -> Option<()> {
    let (signal, dimension, mut node) = (interned(event.name()), node.dimension(), node.to_node());
    let at = |position| dimension.position(position);
    let mut send = |arguments: &[Variant]| {
        node.emit_signal(&signal, arguments);
    };
    match event {
        Event::See { target, confidence, distance } => {
            send(vslice![live(target)?, confidence, dimension.length(distance)])
        }
        Event::SightLost { target, last_seen, reason, cover } => send(vslice![
            live(target)?,
            at(last_seen),
            LossReason::from(Some(reason)),
            nullable(cover)
        ]),
        Event::Hear { source, location, loudness, sound_name } => {
            send(vslice![nullable(source), at(location), loudness, sound_name.to_engine()])
        }
        Event::Smell { target, location, intensity, scent_tag } => {
            send(vslice![live(target)?, at(location), intensity, scent_tag.to_engine()])
        }
        Event::Vibration { source, location, strength, surface } => {
            send(vslice![nullable(source), at(location), strength, surface.to_engine()])
        }
        Event::Feel { instigator, contact_type, strength } => {
            send(vslice![nullable(Some(instigator)), ContactType::from(contact_type), strength])
        }
        Event::Damaged { instigator, amount, damage_type, hit_location } => {
            send(vslice![nullable(instigator), amount, damage_type.to_engine(), at(hit_location)])
        }
        Event::NearMiss { shooter, location } => send(vslice![nullable(shooter), at(location)]),
        Event::PainReported { level, .. } => send(vslice![pain?, level]),
        Event::PlaceChanged { location, tag, state, confidence } => {
            send(vslice![at(location), tag.to_engine(), State::from(state), confidence])
        }
        Event::EvidenceFound { evidence, tag, location } => {
            send(vslice![live(evidence)?, tag.to_engine(), at(location)])
        }
        Event::TrailFound { target, location, age } => {
            send(vslice![live(target)?, at(location), age])
        }
        Event::Telegraph { target, confidence } => send(vslice![live(target)?, confidence]),
        Event::StateChanged { target, previous, current } => {
            send(vslice![live(target)?, State::from(previous), State::from(current)])
        }
        Event::Suspect { target, location, sense } => {
            send(vslice![live(target)?, at(location), name(sense)])
        }
        Event::Detect { target, threat, sense } => {
            send(vslice![live(target)?, Threat::from(threat), name(sense)])
        }
        Event::Track { target, predicted, confidence } => {
            send(vslice![live(target)?, at(predicted), confidence])
        }
        Event::Lost { target, last_known, predicted, cover } => {
            send(vslice![nullable(Some(target)), at(last_known), at(predicted), nullable(cover)])
        }
        Event::Remember { target, location, age } => {
            send(vslice![live(target)?, at(location), age])
        }
        Event::Forget { target } => send(vslice![live(target)?]),
        Event::ThreatChanged { target, level } => send(vslice![live(target)?, Threat::from(level)]),
        Event::AwarenessChanged { previous, current } => {
            send(vslice![Awareness::from(previous), Awareness::from(current)])
        }
        Event::AttentionChanged { previous, current } => {
            let current = if let Some(current) = current { Some(live(current)?) } else { None };
            send(vslice![nullable(previous), current])
        }
        Event::AllClear => send(&[]),
    }
    Some(())
}

fn live(actor: ActorId) -> Option<Gd<Node>> {
    object(actor)
}

fn nullable(id: Option<ObjectId>) -> Option<Gd<Node>> {
    id.and_then(object)
}

fn name(sense: Sense) -> StringName {
    interned(sense.name())
}
