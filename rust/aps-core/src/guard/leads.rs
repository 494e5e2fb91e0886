//! What a guard's beliefs give it to act on.

use glam::Vec3;

use super::{Guard, GuardState, Situation, Task};
use crate::ai::Ai;
use crate::base::{ActorId, shift_fields};
use crate::belief::Belief;
use crate::model::{Event, Sense};
use crate::scene::Registry;
use crate::senses::vision::LIGHT_TAG;

/// A reading is news for this many seconds.
const NEWS: f32 = 3.0;
/// Leads within this many metres of each other are about the same thing.
pub(super) const SAME: f32 = 4.0;
/// A place that has been dealt with twice is ignored for this many seconds, and twice as long each time after.
const IGNORED: f32 = 4.0;
const KEPT: f32 = 120.0;
pub(crate) const MOST_DEALT: usize = 16;

/// Something to look at or to go to.
#[derive(Clone, Debug)]
pub(crate) struct Lead {
    pub kind: LeadKind,
    /// On the floor, as far as that is known.
    pub position: Vec3,
    /// Where a sound seemed to come from, if not from `position`.
    pub heard_from: Option<Vec3>,
    pub actor: Option<ActorId>,
    /// Seconds since it was perceived.
    pub age: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeadKind {
    Noise,
    Glimpse,
    Trail,
    Clue,
    Body,
    Foe,
    /// The game has sent the guard.
    Order,
}

/// A place that the guard has finished with.
#[derive(Clone)]
pub(crate) struct Dealt {
    pub position: Vec3,
    pub age: f32,
    pub ignored_for: f32,
}

shift_fields!(Lead: position, heard_from);
shift_fields!(Dealt: position);

impl Lead {
    pub fn at(position: Vec3, kind: LeadKind) -> Self {
        Self { kind, position, heard_from: None, actor: None, age: 0.0 }
    }

    pub(super) fn of(belief: &Belief, kind: LeadKind, ai: &Ai) -> Self {
        let sound = ai.last_sound().filter(|it| it.location == belief.position);
        Self {
            kind,
            position: belief.position + Vec3::Y * belief.stature.map_or(0.0, |it| it.feet),
            heard_from: sound.map(|it| it.heard_from),
            actor: belief.subject.actor(),
            age: belief.news.position_age,
        }
    }

    pub(super) fn is_evidence(&self) -> bool {
        matches!(self.kind, LeadKind::Clue | LeadKind::Body)
    }

    /// Two guards may place one noise differently, but they hear it at the same time.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        const AT_ONCE: f32 = 0.3;
        let are_noises = [self.kind, other.kind] == [LeadKind::Noise; 2];
        (self.actor.is_some() && self.actor == other.actor)
            || self.position.distance(other.position) < SAME
            || (are_noises && (self.age - other.age).abs() < AT_ONCE)
    }
}

impl Guard {
    /// Takes one of its AI's events.
    pub(crate) fn note_event(&mut self, event: &Event, ai: &Ai, registry: &Registry) {
        /// A trail that is older than this many seconds is not worth following.
        const COLD: f32 = 20.0;
        let (kind, actor, position) = match event {
            Event::EvidenceFound { evidence, tag, location } => {
                let has_lived = registry.target(*evidence).is_some_and(|it| it.has_lived);
                let is_body = has_lived || tag.eq_ignore_ascii_case("body");
                (if is_body { LeadKind::Body } else { LeadKind::Clue }, *evidence, *location)
            }
            &Event::TrailFound { target, location, age }
                if age < COLD && ai.profile().senses.smell.is_some() =>
            {
                (LeadKind::Trail, target, location)
            }
            _ => return,
        };
        if kind == LeadKind::Body || self.state.found.as_ref().is_none_or(|it| !it.is_evidence()) {
            self.state.found = Some(Lead { actor: Some(actor), ..Lead::at(position, kind) });
        }
    }

    /// The hostile to chase: one that the AI detects, or has just been hit by.
    pub(super) fn foe<'a>(&self, ai: &'a Ai) -> Option<&'a Belief> {
        let is_foe = |it: &&Belief| {
            let is_attacker =
                it.state.is_engaged() && it.news.hit_age.is_some_and(|age| age < NEWS);
            !(it.is_place() || it.is_friendly || it.is_removed)
                && (is_attacker || (it.state.is_confirmed() && it.news.position_age < NEWS))
                && self.is_in_bounds(it.position)
        };
        let foes = ai.mind().beliefs().iter().filter(is_foe);
        foes.max_by_key(|it| {
            (it.subject.actor() == ai.mind().attention(), it.confidence().to_bits())
        })
    }

    /// The most pressing thing, short of a foe, that the guard has not dealt with.
    pub(super) fn new_lead(&mut self, situation: &Situation) -> Option<Lead> {
        let (ai, state) = (situation.ai, &mut self.state);
        state.evidence.retain(|&it| ai.knows_is_down(it));
        if let Some(found) = state.found.take() {
            let has_seen_to =
                |guard: &Guard| found.actor.is_some_and(|it| guard.state.evidence.contains(&it));
            if !(found.is_evidence() && situation.mates().any(|it| has_seen_to(it.guard))) {
                return Some(found).filter(|it| self.is_in_bounds(it.position));
            }
        }
        let lead_of = |belief: &Belief| {
            let is_looked_at = belief.last_sense.is_sight() || belief.last_sense == Sense::Smell;
            // Evidence comes as an event, to the guard who found it.
            let is_evidence = belief.is_place()
                && belief.tag != LIGHT_TAG
                && (is_looked_at || belief.news.is_only_called);
            let is_glimpse = belief.last_sense.is_sight() && !belief.is_place();
            let lead =
                Lead::of(belief, if is_glimpse { LeadKind::Glimpse } else { LeadKind::Noise }, ai);
            let is_old = |it: &Dealt| {
                it.position.distance(lead.position) < SAME / 2.0
                    && it.age - lead.age < it.ignored_for
            };
            let is_news = lead.age < NEWS && (is_glimpse || !self.state.dealt.iter().any(is_old));
            let is_odd = belief.is_place() || !(belief.is_friendly || belief.is_removed);
            let rank = (!belief.is_place(), (NEWS - lead.age).max(0.0).to_bits());
            (is_news && is_odd && !is_evidence && self.is_in_bounds(lead.position))
                .then_some((rank, lead))
        };
        let engaged = ai.mind().beliefs().iter().filter(|it| it.state.is_engaged());
        engaged.filter_map(lead_of).max_by_key(|it| it.0).map(|it| it.1)
    }

    /// Whether a mate is going to a lead, or has been there.
    pub(super) fn is_taken(&self, lead: &Lead, situation: &Situation) -> bool {
        let has_been = |it: &Dealt| it.position.distance(lead.position) < SAME && it.age < lead.age;
        let has_taken = |state: &GuardState| match state.task {
            Task::Investigate => state.lead.as_ref().is_some_and(|it| it.is_like(lead)),
            _ => state.dealt.iter().any(has_been),
        };
        !lead.is_evidence() && situation.mates().any(|mate| has_taken(&mate.guard.state))
    }

    /// Whether a mate has the same lead, and is nearer to where that mate places it.
    pub(super) fn is_nearer_a_mate(lead: &Lead, situation: &Situation) -> bool {
        let own = (situation.body.feet.distance(lead.position), situation.index);
        !lead.is_evidence()
            && situation.mates().any(|mate| {
                let state = &mate.guard.state;
                let same = state.lead.as_ref().filter(|it| {
                    it.is_like(lead) && matches!(state.task, Task::Patrol | Task::Notice)
                });
                same.is_some_and(|it| (mate.feet.distance(it.position), mate.index) < own)
            })
    }

    /// Evidence is found only once, so a clue that the guard has not got to waits for whatever is more pressing.
    pub(super) fn put_off_clue(&mut self) {
        let clue = self
            .state
            .lead
            .take_if(|it| it.kind == LeadKind::Clue)
            .filter(|_| self.state.stood.is_none());
        self.state.found = self.state.found.take().or(clue);
    }

    /// Drops the lead, and ignores its place for a while, so that a radio does not keep a guard for ever.
    pub(super) fn finish_lead(&mut self) {
        let Some(Lead { position, .. }) = self.state.lead.take() else { return };
        let dealt = &mut self.state.dealt;
        let before = dealt.extract_if(.., |it| it.position.distance(position) < SAME / 2.0);
        let ignored_for =
            before.map(|it| (2.0 * it.ignored_for).clamp(IGNORED, KEPT / 2.0)).fold(0.0, f32::max);
        dealt.insert(0, Dealt { position, age: 0.0, ignored_for });
        dealt.truncate(MOST_DEALT);
    }

    pub(super) fn age_leads(&mut self, seconds: f32) {
        let state = &mut self.state;
        state.lead.iter_mut().chain(&mut state.found).for_each(|it| it.age += seconds);
        state.dealt.iter_mut().for_each(|it| it.age += seconds);
        state.dealt.retain(|it| it.age < KEPT);
    }
}
