//! Keeps what was made in one level from reaching the next.

use super::World;
use crate::ai::Ai;
use crate::base::{AiKey, Era, SpaceId};

impl World {
    /// Begins an era that is later than all that has happened so far.
    pub fn next_era(&mut self) -> Era {
        self.era.0 += 1;
        self.era
    }

    /// The era of what is made now.
    pub fn era(&self) -> Era {
        self.era
    }

    /// Says that an AI's node has entered the level. Its senses wait until the walls that entered
    /// with it have collision, and it hears nothing from before it came.
    pub fn enter_ai(&mut self, key: AiKey) {
        if self.ais.get(key).is_some_and(|ai| ai.is_pooled) {
            self.begin_level_for(key);
        }
        self.ais.get_mut(key).into_iter().for_each(|ai| ai.settle());
    }

    /// Says that a world holds nothing from before `era` but actors that were carried over.
    pub fn end_level(&mut self, space: SpaceId, era: Era) {
        self.registry.trails.remove(|mark| mark.space == space && mark.era < era);
        for key in self.ais.keys() {
            let is_carried_over = |ai: &Ai| ai.space() == space && ai.level_began < era;
            let Some(ai) = self.ais.get_mut_if(key, is_carried_over) else { continue };
            ai.level_began = era;
            if ai.last_noise < era {
                ai.drop_noises();
                self.travelling.forget(key);
            }
        }
    }

    pub(super) fn begin_level_for(&mut self, key: AiKey) {
        let era = self.next_era();
        self.ais.get_mut(key).into_iter().for_each(|ai| ai.level_began = era);
    }
}
