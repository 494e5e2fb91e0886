//! Passes calls on to the members who are in range and have no newer knowledge.

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::calls::{Due, SAME_SIGHTING};
use super::{Roster, SquadSettings};
use crate::ai::{Ai, Ais, Locate};
use crate::base::{AiKey, Name, SpaceId};
use crate::belief::Belief;
use crate::scene::Registry;
use crate::senses::{Called, Source};

/// A call, with what its caller adds to it.
struct Broadcast {
    due: Due,
    from: (SpaceId, Vec3),
    disguises: SmallVec<[Name; 1]>,
}

pub(super) fn deliver(
    mut due: Vec<Due>,
    roster: &Roster,
    settings: &SquadSettings,
    (ais, registry): (&mut Ais, &mut Registry),
    locate: Locate,
) {
    let members: Vec<_> = roster.members().collect();
    let place = |(&key, at): (&AiKey, Option<Vec3>)| {
        let ai = ais.get(key)?;
        Some((key, (ai.space(), at.unwrap_or(ai.position()))))
    };
    let places: IndexMap<_, _, FxBuildHasher> =
        members.iter().zip(locate(&members)).filter_map(place).collect();
    // By target, and the newest sighting first.
    due.sort_by(|a, b| a.target.cmp(&b.target).then(a.call.age.total_cmp(&b.call.age)));
    let broadcast = |due: Due| {
        let disguises = ais.get(due.caller)?.findings().disguises.of(due.target).cloned().collect();
        Some(Broadcast { from: *places.get(&due.caller)?, disguises, due })
    };
    let broadcasts: Vec<_> = due.into_iter().filter_map(broadcast).collect();
    let by_target: Vec<_> = broadcasts.chunk_by(|a, b| a.due.target == b.due.target).collect();

    for (&key, &(space, position)) in &places {
        let Some((ai, lag)) = ais.get_with_lag(key).filter(|it| it.0.is_awake()) else { continue };
        let is_in_range = |it: &&Broadcast| {
            let range = settings.call_range;
            it.due.caller != key
                && it.from.0 == space
                && (range == 0.0 || it.from.1.distance_squared(position) <= range * range)
        };
        let has_room = ai.mind().has_room_for_a_call(&ai.profile().belief);
        let believed: SmallVec<[_; 16]> =
            ai.mind().beliefs().iter().map(|it| it.subject.actor()).collect();
        let newest = |calls: &&'_ [Broadcast]| {
            let Due { target, call, .. } = &calls[0].due;
            let index = believed.iter().position(|it| *it == Some(*target));
            let belief = index.map(|index| &ai.mind().beliefs()[index]);
            if belief.is_none() && !has_room && call.tag.is_empty() {
                return None;
            }
            calls
                .iter()
                .position(|it| is_in_range(&it))
                .filter(|&it| is_news(&calls[it], ai, belief, lag))
        };
        let news: SmallVec<[_; 4]> =
            by_target.iter().filter_map(|calls| Some(&calls[newest(calls)?])).collect();
        for Broadcast { due: Due { target, call, .. }, disguises, .. } in news {
            let called = Called {
                source: if call.tag.is_empty() {
                    Source::Actor(*target)
                } else {
                    Source::Place(&call.tag)
                },
                confidence: settings.call_confidence,
                position: call.position,
                velocity: call.velocity,
                age: call.age.max(0.0),
                disguises,
            };
            ais.get_mut(key).into_iter().for_each(|ai| ai.take_call(&called, registry));
        }
    }
}

/// Whether a call tells an AI of a newer detection than it knows of, or of a new disguise. `lag` is the
/// seconds since the AI's last belief update.
fn is_news(broadcast: &Broadcast, ai: &Ai, belief: Option<&Belief>, lag: f32) -> bool {
    let Broadcast { due: Due { target, call, .. }, disguises, .. } = broadcast;
    let knows_as_much = |belief: &Belief| {
        belief.news.is_witness
            || belief.news.alarm_age.is_some_and(|age| age + lag <= call.age + SAME_SIGHTING)
    };
    !belief.is_some_and(knows_as_much)
        || disguises.iter().any(|it| !ai.findings().disguises.contains(*target, it))
}
