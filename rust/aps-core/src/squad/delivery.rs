//! Passes calls on to the members who are in range and have no newer knowledge.

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::calls::{Due, REPEAT, SAME_SIGHTING};
use super::{Roster, SquadSettings};
use crate::ai::{Ai, Ais, Locate};
use crate::base::{ActorId, AiKey, Name, SpaceId};
use crate::belief::Belief;
use crate::scene::Registry;
use crate::senses::{Called, Source};

/// A call, with what its caller adds to it.
struct Broadcast {
    due: Due,
    from: (SpaceId, Vec3),
    disguises: SmallVec<[Name; 1]>,
}

impl Broadcast {
    fn reaches(&self, (space, position): (SpaceId, Vec3), range: f32) -> bool {
        self.from.0 == space
            && (range == 0.0 || self.from.1.distance_squared(position) <= range * range)
    }
}

/// Returns the evidence whose call was in range of every member.
pub(super) fn deliver(
    mut due: Vec<Due>,
    roster: &Roster,
    settings: &SquadSettings,
    ais: &mut Ais,
    registry: &mut Registry,
    locate: Locate,
) -> Vec<ActorId> {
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

    for (&key, &place) in &places {
        let Some((ai, lag)) = ais.get_with_lag(key).filter(|it| it.0.is_awake()) else { continue };
        let is_in_range =
            |it: &&Broadcast| it.due.caller != key && it.reaches(place, settings.call_range);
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
                evidence: (!call.tag.is_empty()).then_some(*target),
                confidence: settings.call_confidence,
                position: call.position,
                velocity: call.velocity,
                age: call.age.max(0.0),
                disguises,
            };
            ais.get_mut(key).into_iter().for_each(|ai| ai.take_call(&called, registry));
        }
    }
    let of_evidence = broadcasts.iter().filter(|it| !it.due.call.tag.is_empty());
    let told =
        of_evidence.filter(|it| places.values().all(|&at| it.reaches(at, settings.call_range)));
    told.map(|it| it.due.target).collect()
}

/// Whether a call tells an AI of a newer detection than it knows of, of evidence, or of a new disguise. `lag` is the
/// seconds since the AI's last belief update.
fn is_news(broadcast: &Broadcast, ai: &Ai, belief: Option<&Belief>, lag: f32) -> bool {
    let Broadcast { due: Due { target, call, .. }, disguises, .. } = broadcast;
    let knows_as_much = |belief: &Belief| {
        // A member in contact renews its own knowledge sooner than the next call could.
        let margin = if belief.news.is_witness { REPEAT } else { SAME_SIGHTING };
        belief.news.alarm_age.is_some_and(|age| age + lag <= call.age + margin)
    };
    !call.tag.is_empty()
        || !belief.is_some_and(knows_as_much)
        || disguises.iter().any(|it| !ai.findings().disguises.contains(*target, it))
}
