//! What searchers' beliefs tell a search. This is all that a search ever learns of its target.

use glam::Vec3;

use crate::ai::Ai;
use crate::base::{ActorId, Shift};
use crate::belief::Belief;
use crate::model::{Sense, Subject};
use crate::senses::vision::LIGHT_TAG;

/// The share of probability that moves to a sound with no known maker, which may be a trick.
const STRAY_SOUND: f32 = 0.5;

/// Who a search is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quarry {
    Actor(ActorId),
    /// Anyone hostile.
    Intruder,
}

impl Quarry {
    pub fn actor(self) -> Option<ActorId> {
        match self {
            Self::Actor(actor) => Some(actor),
            Self::Intruder => None,
        }
    }

    /// An AI's beliefs about whoever may be the quarry.
    pub(super) fn beliefs(self, ai: &Ai) -> impl Iterator<Item = &Belief> {
        ai.mind().beliefs().iter().filter(move |belief| self.matches(belief))
    }

    fn matches(self, belief: &Belief) -> bool {
        let is_wanted = |actor| self.actor().map_or(!belief.is_friendly, |wanted| wanted == actor);
        belief.subject.actor().is_some_and(is_wanted)
    }
}

/// New information about where the target is, or may be.
#[derive(Clone, Debug)]
pub(crate) struct Clue {
    pub position: Vec3,
    /// The target's velocity, or zero.
    pub direction: Vec3,
    /// The share of all probability that moves to the clue.
    pub share: f32,
    /// Seconds since the clue was perceived.
    pub age: f32,
}

impl Clue {
    pub fn of(belief: &Belief) -> Self {
        Self {
            position: belief.position,
            direction: belief.velocity,
            share: if belief.is_place() { STRAY_SOUND } else { 1.0 },
            age: belief.time_since_sensed,
        }
    }

    pub fn is_certain(&self) -> bool {
        self.share == 1.0
    }
}

/// What a searcher was sensing at the last update, so that a lasting reading is a clue only once.
#[derive(Clone, Default)]
pub(crate) struct LastClues(pub Vec<(Subject, Vec3)>);

impl Shift for LastClues {
    fn shift(&mut self, offset: Vec3) {
        self.0.iter_mut().for_each(|(_, position)| *position += offset);
    }
}

impl LastClues {
    /// `is_searcher` says whether an actor is on the search.
    pub fn news(
        &mut self,
        ai: &Ai,
        quarry: Quarry,
        is_searcher: impl Fn(ActorId) -> bool,
    ) -> Vec<Clue> {
        let matters = |belief: &&Belief| match belief.subject {
            Subject::Actor(actor) => quarry.matches(belief) && !is_searcher(actor),
            Subject::Place(_) => {
                let is_noise = matches!(belief.last_sense, Sense::Hearing | Sense::Vibration);
                (is_noise && !belief.is_friendly) || belief.tag == LIGHT_TAG
            }
        };
        let sensed =
            ai.mind().beliefs().iter().filter(|belief| belief.is_noticed()).filter(matters);
        let entry = |belief: &Belief| (belief.subject, belief.position);
        let before = std::mem::replace(&mut self.0, sensed.clone().map(entry).collect());
        // A target that is still in sight has not gone anywhere, so it is a new clue every time.
        let is_news =
            |belief: &&Belief| is_in_sight(belief, ai) || !before.contains(&entry(belief));
        sensed.filter(is_news).map(Clue::of).collect()
    }
}

impl Belief {
    /// Whether a sense perceives the subject now, and strongly enough for the AI to know of it.
    fn is_noticed(&self) -> bool {
        self.fused > 0.0 && self.state.is_engaged()
    }
}

fn is_in_sight(belief: &Belief, ai: &Ai) -> bool {
    belief.subject.actor().is_some_and(|actor| ai.recognises(actor))
}

/// Whether the AI has found the target for certain. A noise or a report only says where to look.
pub(super) fn has_found(ai: &Ai, quarry: Quarry) -> bool {
    quarry.beliefs(ai).any(|belief| {
        let is_direct = is_in_sight(belief, ai) || belief.last_sense == Sense::Touch;
        belief.state.is_confirmed() && belief.is_noticed() && is_direct
    })
}
