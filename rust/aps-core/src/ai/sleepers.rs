//! The host's objects that show an AI, and sleep while it has nothing in mind.

use slotmap::SecondaryMap;
use smallvec::SmallVec;

use super::Ai;
use crate::base::{ActorId, AiKey, ObjectId};

/// All that can be shown of an AI with nothing in mind.
#[derive(Clone, Copy, PartialEq)]
struct Blank {
    actor: ActorId,
    /// As in `Mirror`.
    sight: Option<f32>,
}

impl Blank {
    fn of(ai: &Ai) -> Option<Self> {
        let is_blank = ai.mind().only_ages(&ai.profile.belief);
        is_blank.then(|| Self { actor: ai.actor(), sight: ai.sight() })
    }
}

#[derive(Default)]
pub(crate) struct Sleepers {
    /// Each AI as its sleepers last saw it.
    asleep: SecondaryMap<AiKey, (Blank, SmallVec<[ObjectId; 2]>)>,
    pub woken: Vec<ObjectId>,
}

impl Sleepers {
    /// Returns false, and adds nothing, if the AI has something in mind.
    pub fn add(&mut self, sleeper: ObjectId, key: AiKey, ai: &Ai) -> bool {
        self.check(key, ai);
        let Some((blank, entry)) = Blank::of(ai).zip(self.asleep.entry(key)) else { return false };
        let (_, sleepers) = entry.or_insert((blank, SmallVec::new()));
        if !sleepers.contains(&sleeper) {
            sleepers.push(sleeper);
        }
        true
    }

    /// Wakes the sleepers of an AI, if it has changed.
    pub fn check(&mut self, key: AiKey, ai: &Ai) {
        if self.asleep.get(key).is_some_and(|(blank, _)| Blank::of(ai) != Some(*blank)) {
            self.wake(key);
        }
    }

    pub fn wake(&mut self, key: AiKey) {
        self.woken.extend(self.asleep.remove(key).into_iter().flat_map(|entry| entry.1));
    }
}
