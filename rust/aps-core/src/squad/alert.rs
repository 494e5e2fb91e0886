//! How alarmed a squad is, from what its members believe.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{Calls, Pace, SquadEvent};
use crate::ai::Ai;
use crate::base::{ActorId, AiKey};
use crate::belief::Belief;
use crate::model::{Sense, State};
use crate::search::{Clue, Quarry, Search};
use crate::senses::vision::LIGHT_TAG;

/// Seconds for which new evidence keeps a squad suspicious. A body that stays in view does not.
const UNEASE: f32 = 20.0;
/// An alert stands for this many seconds, unless it rises to Alarmed or Searching, so that the game's
/// music does not flicker.
const STEADY: f32 = 5.0;
/// Each this many watched members add a tick between reviews, up to `MOST_TICKS`, so that
/// a battle does not read every belief on every tick.
const MEMBERS_PER_TICK: usize = 16;
const MOST_TICKS: usize = 6;

/// How alarmed a squad is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alert {
    /// No member has anything on its mind.
    #[default]
    Calm,
    /// A member has noticed something, and no call about a hostile has got through.
    Suspicious,
    /// The squad has been told of a hostile, and has not lost it.
    Alarmed,
    /// The squad has lost a hostile, and is looking for it.
    Searching,
}

#[derive(Default)]
pub(crate) struct Alarm {
    pub alert: Alert,
    /// Seconds for which evidence will keep the squad suspicious.
    pub unease: f32,
    /// Seconds for which the alert must still stand.
    pub steady_for: f32,
    ticks_skipped: usize,
    /// The targets that the squad has been told of, each with whether any member is still on it.
    pursued: IndexMap<ActorId, bool, FxBuildHasher>,
    /// The members that may know of something. The others are never read.
    watched: IndexSet<AiKey, FxBuildHasher>,
}

impl Alarm {
    pub fn pursued(&self) -> impl Iterator<Item = ActorId> {
        self.pursued.keys().copied()
    }

    pub fn pursue(&mut self, target: ActorId) {
        self.pursued.insert(target, false);
    }

    /// Takes a call about evidence that was found `age` seconds ago.
    pub(super) fn unsettle(&mut self, age: f32) {
        self.unease = self.unease.max(UNEASE - age);
    }

    pub(super) fn age(&mut self, seconds: f32) {
        self.unease = (self.unease - seconds).max(0.0);
        self.steady_for = (self.steady_for - seconds).max(0.0);
    }

    pub(super) fn watch(&mut self, member: AiKey) {
        self.watched.insert(member);
    }

    /// `member` gives an AI that is still in the squad.
    pub(super) fn review<'a>(
        &mut self,
        member: impl Fn(AiKey) -> Option<&'a Ai>,
        calls: &Calls,
        pace: Pace,
        mut search: Option<&mut Search>,
    ) -> Option<SquadEvent> {
        self.ticks_skipped += 1;
        if self.ticks_skipped < (self.watched.len() / MEMBERS_PER_TICK).min(MOST_TICKS) {
            return None;
        }
        self.ticks_skipped = 0;
        let is_watched = |ai: &Ai| {
            ai.mind().beliefs().iter().any(|it| it.state.is_known() || self.steady_for > 0.0)
        };
        self.watched.retain(|&key| member(key).is_some_and(is_watched));
        let members =
            self.watched.iter().filter_map(|&key| member(key)).filter(|ai| pace.counts(ai));
        let beliefs = members.clone().flat_map(|ai| ai.mind().beliefs());
        let beliefs = beliefs.filter(|it| (it.is_place() || !it.is_friendly) && !it.is_removed);

        let is_roused = matches!(self.alert, Alert::Alarmed | Alert::Searching);
        let has_evidence = self.unease > 0.0 || calls.open.values().any(|it| !it.tag.is_empty());
        let (mut has_noticed, mut has_lost) = (has_evidence, false);
        for belief in beliefs.clone() {
            has_noticed |= is_unsettling(belief);
            let Some(target) = belief.subject.actor() else { continue };
            has_lost |= belief.state == State::Lost;
            if !belief.is_in_contact() {
                continue;
            } else if belief.state.is_confirmed() && (is_roused || belief.news.is_hearsay) {
                self.pursued.insert(target, true);
            } else {
                self.pursued.entry(target).and_modify(|is_held| *is_held = true);
            }
        }
        let lost = self.pursued.extract_if(.., |_, is_held| !std::mem::take(is_held));
        let is_alive = |it: &ActorId| !members.clone().any(|ai| ai.knows_is_down(*it));
        let (mut lost, fallen): (Vec<_>, Vec<_>) = lost.map(|it| it.0).partition(is_alive);
        if let Some(search) = search.as_ref().filter(|_| self.pursued.is_empty())
            && search
                .target()
                .map_or(!fallen.is_empty() && !search.is_searching(), |it| !is_alive(&it))
        {
            // With one intruder down, the squad goes back to any other that it had to let go.
            let is_recent = |age| age < search.settings.give_up_time;
            let others = beliefs.clone().filter(|it| it.news.alarm_age.is_some_and(is_recent));
            lost.extend(others.filter_map(|it| it.subject.actor()).filter(is_alive));
        }

        // While other targets are still pursued, a running search keeps to its own.
        let is_free = |search: &&mut &mut Search| !search.is_searching() || self.pursued.is_empty();
        if let Some(search) = search.as_mut().filter(|_| !lost.is_empty()).filter(is_free) {
            let known = beliefs.clone().filter(|belief| belief.state.is_known());
            let leads = known
                .filter_map(|it| Some((it.subject.actor().filter(|it| lost.contains(it))?, it)));
            if let Some((target, belief)) = leads.min_by_key(|it| it.1.news.position_age.to_bits())
            {
                search.restart(Quarry::Actor(target), Clue::of(belief));
            }
        }

        let is_searching = search.map_or(has_lost && is_roused, |it| it.is_searching());
        let wanted = match () {
            _ if !self.pursued.is_empty() || !(lost.is_empty() || is_roused) => Alert::Alarmed,
            _ if is_searching => Alert::Searching,
            _ if has_noticed => Alert::Suspicious,
            _ => Alert::Calm,
        };
        let has_beliefs = beliefs.clone().next().is_some();
        self.change_to(wanted, has_beliefs)
    }

    fn change_to(&mut self, current: Alert, has_beliefs: bool) -> Option<SquadEvent> {
        let (previous, is_early) = (self.alert, self.steady_for > 0.0);
        let is_urgent = match current {
            Alert::Alarmed => true,
            Alert::Searching => previous != Alert::Alarmed,
            Alert::Suspicious => false,
            // Beliefs fade slowly, so the game has removed these, or their members.
            Alert::Calm => !has_beliefs,
        };
        if previous == current || (is_early && !is_urgent) {
            return None;
        }
        self.alert = current;
        self.steady_for = if is_early && current == Alert::Calm { 0.0 } else { STEADY };
        Some(SquadEvent::AlertChanged { previous, current })
    }
}

/// Whether a belief keeps its squad suspicious. Evidence does so through `Alarm::unease` instead.
fn is_unsettling(belief: &Belief) -> bool {
    let is_evidence = belief.is_place()
        && belief.tag != LIGHT_TAG
        && (belief.last_sense.is_sight() || belief.last_sense == Sense::Smell);
    (belief.state.is_engaged() || belief.state == State::Lost) && !is_evidence
}
