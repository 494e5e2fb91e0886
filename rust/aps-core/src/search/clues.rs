//! What searchers' beliefs tell a search. This is all that a search ever learns of its target.

use glam::Vec3;

use crate::ai::Ai;
use crate::base::{ActorId, Shift};
use crate::belief::Belief;
use crate::model::{Sense, Subject};

/// The share of probability that moves to a sound with no known maker, which may be a trick.
const STRAY_SOUND: f32 = 0.5;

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
pub(crate) struct LastClues(Vec<(Subject, Vec3)>);

impl Shift for LastClues {
    fn shift(&mut self, offset: Vec3) {
        self.0.iter_mut().for_each(|(_, position)| *position += offset);
    }
}

impl LastClues {
    pub fn news(&mut self, ai: &Ai, target: ActorId) -> Vec<Clue> {
        let matters = |belief: &&Belief| match belief.subject {
            Subject::Actor(actor) => actor == target,
            Subject::Place(_) => matches!(belief.last_sense, Sense::Hearing | Sense::Vibration),
        };
        let sensed =
            ai.mind().beliefs().iter().filter(|belief| belief.is_noticed()).filter(matters);
        let entry = |belief: &Belief| (belief.subject, belief.position);
        let before = std::mem::replace(&mut self.0, sensed.clone().map(entry).collect());
        // A target that is still in sight has not gone anywhere, so it is a new clue every time.
        let is_in_sight = |belief: &Belief| !belief.is_place() && ai.can_see(target);
        let is_news = |belief: &&Belief| is_in_sight(belief) || !before.contains(&entry(belief));
        sensed.filter(is_news).map(Clue::of).collect()
    }
}

impl Belief {
    /// Whether a sense perceives the subject now, and strongly enough for the AI to know of it.
    fn is_noticed(&self) -> bool {
        self.fused > 0.0 && self.state.is_engaged()
    }
}

/// Whether the AI has found the target for certain. A noise or a report only says where to look.
pub(super) fn has_found(ai: &Ai, target: ActorId) -> bool {
    ai.mind().belief(target).is_some_and(|belief| {
        let is_direct = ai.can_see(target) || belief.last_sense == Sense::Touch;
        belief.state.is_confirmed() && belief.is_noticed() && is_direct
    })
}
