//! Squads: AIs that call in what they detect, and search together.
//!
//! `roster` knows who is a member, `calls` carries sightings from one member to the others, and `alert`
//! sums up what the members believe. A squad reads only its members' beliefs, so it cannot cheat.

mod alert;
mod calls;
mod delivery;
mod roster;

use std::collections::VecDeque;

pub(crate) use alert::Alarm;
pub use alert::Alert;
use calls::Due;
pub(crate) use calls::{Call, Calls};
use indexmap::IndexMap;
pub(crate) use roster::Roster;
use rustc_hash::FxBuildHasher;

use crate::ai::{Ai, Ais, Locate};
use crate::base::{ActorId, AiKey, Name, ObjectId, SpaceId, warnings_where};
use crate::model::Event;
use crate::scene::Registry;
use crate::search::Searches;

/// Each squad, by the id of the host's object for that squad.
pub type Squads = IndexMap<ObjectId, Squad, FxBuildHasher>;

/// `APSSquad` documents each field, with its unit and range.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct SquadSettings {
    pub team: Name,
    pub call_delay: f32,
    pub call_range: f32,
    pub call_confidence: f32,
    pub search: Option<ObjectId>,
    /// The 3D and the 2D world that the squad is in, once it is in the tree.
    pub worlds: Option<[SpaceId; 2]>,
}

impl Default for SquadSettings {
    fn default() -> Self {
        Self {
            team: Name::default(),
            call_delay: 1.0,
            call_range: 30.0,
            call_confidence: 0.5,
            search: None,
            worlds: None,
        }
    }
}

impl SquadSettings {
    /// What is wrong with the settings, and how to fix it.
    pub fn warnings(&self) -> Vec<String> {
        warnings_where([(
            self.call_confidence == 0.0,
            "Call Confidence is 0, so a call tells the other members nothing. Raise it.",
        )])
    }
}

/// One signal of `APSSquad`, which documents each with its arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum SquadEvent {
    CallStarted { member: AiKey, target: ActorId },
    CallEnded { member: AiKey, target: ActorId, got_through: bool },
    AlertChanged { previous: Alert, current: Alert },
}

/// Whether time passes for a squad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// The squad runs. A member that does not run is out of action.
    #[default]
    Running,
    /// The squad runs while the game is paused. A member that does not run is only waiting.
    RunningInPause,
    /// The squad's calls and alert stand still, because the game is paused.
    Paused,
    /// The squad is switched off in a running game. Its calls end, and its alert stands still.
    Off,
}

impl Pace {
    /// Whether a member's beliefs and calls count.
    fn counts(self, member: &Ai) -> bool {
        let is_waiting = self == Self::RunningInPause && !member.is_pooled;
        self.runs() && member.takes_stimuli() && (member.is_running || is_waiting)
    }

    fn runs(self) -> bool {
        matches!(self, Self::Running | Self::RunningInPause)
    }
}

/// AIs that share what they detect.
#[derive(Default)]
pub struct Squad {
    /// The settings, which may change at any time.
    pub settings: SquadSettings,
    /// Whether time passes for the squad.
    pub pace: Pace,
    pub(crate) roster: Roster,
    pub(crate) calls: Calls,
    pub(crate) alarm: Alarm,
    pub(crate) events: VecDeque<SquadEvent>,
}

impl Squad {
    /// Makes an AI a member, or keeps it out whatever its team.
    pub fn set_member(&mut self, key: AiKey, is_member: bool) {
        self.roster.choose(key, is_member);
    }

    /// The members as of the last tick or `World::list_members`, in their order of arrival in the world.
    pub fn members(&self) -> impl Iterator<Item = AiKey> {
        self.roster.members()
    }

    /// How alarmed the squad is.
    pub fn alert(&self) -> Alert {
        self.alarm.alert
    }

    /// Brings the members, and the searchers of the squad's search, up to date. Returns whether they
    /// may have changed.
    pub(crate) fn list_members(
        &mut self,
        roster: u64,
        ais: &Ais,
        registry: &mut Registry,
        searches: &mut Searches,
    ) -> bool {
        let has_changed = self.roster.update(roster, &self.settings, ais, registry, searches);
        if has_changed {
            self.roster.members().for_each(|key| self.alarm.watch(key));
        }
        has_changed
    }

    /// Lets `seconds` pass, and passes on the calls that are due.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        ais: &mut Ais,
        registry: &mut Registry,
        locate: Locate,
    ) {
        if self.pace == Pace::Paused {
            return;
        }
        let member =
            |key| ais.get(key).filter(|ai| self.roster.contains(key) && self.pace.counts(ai));
        let due = self.calls.advance(seconds, self.pace, member, &mut self.events);
        self.alarm.age(seconds);
        for Due { target, call, .. } in &due {
            if call.tag.is_empty() {
                self.alarm.pursue(*target)
            } else {
                self.alarm.unsettle(call.age)
            }
        }
        if self.alarm.unease > 0.0
            && !self.roster.members().any(|key| ais.get(key).is_some_and(Ai::is_in_play))
        {
            self.alarm.unease = 0.0;
        }
        if !due.is_empty() {
            let told = delivery::deliver(due, &self.roster, &self.settings, ais, registry, locate);
            let in_level = told.into_iter().filter(|&it| registry.target(it).is_some());
            in_level.for_each(|evidence| _ = self.calls.evidence.add(evidence));
        }
    }

    /// Hears from a member that has just updated its beliefs. `lag` is the seconds since its
    /// last belief update.
    pub(crate) fn listen(&mut self, key: AiKey, ai: &Ai, lag: f32) {
        self.alarm.watch(key);
        if self.pace.runs() {
            self.calls.listen(key, ai, lag, self.settings.call_delay, &mut self.events);
        }
    }

    /// Calls in evidence that a member has found.
    pub(crate) fn note_event(&mut self, key: AiKey, event: &Event) {
        if let Event::EvidenceFound { evidence, tag, location } = event
            && self.pace.runs()
            && !self.calls.evidence.contains(*evidence)
        {
            let call = Call::of_evidence(tag.clone(), *location, self.settings.call_delay);
            self.calls.start(key, *evidence, call, &mut self.events);
        }
    }

    /// Updates the alert, and begins the search if the squad has lost its target.
    pub(crate) fn review(&mut self, ais: &Ais, searches: &mut Searches) {
        if self.pace.runs() {
            let search = self.settings.search.and_then(|id| searches.get_mut(&id));
            let member = |key| ais.get(key).filter(|_| self.roster.contains(key));
            self.events.extend(self.alarm.review(member, &self.calls, self.pace, search));
        }
    }

    /// Drops the squad's calls and alert, without an event.
    pub(crate) fn reset(&mut self) {
        (self.calls, self.alarm, self.events) = Default::default();
        self.roster.expire();
    }
}
