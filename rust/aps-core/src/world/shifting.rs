//! Follows a game's floating origin.

use glam::Vec3;

use super::World;
use crate::base::{AiKey, Shift, Worlds};
use crate::scene::SETTLING_TICKS;

impl World {
    /// Adds `offset` to every position in these worlds.
    pub fn shift(&mut self, worlds: Worlds, offset: Vec3) {
        for key in self.ais.keys() {
            if let Some(ai) = self.ais.get_mut_if(key, |ai| worlds.has(ai.space())) {
                ai.shift(offset);
            }
        }
        let is_there = |key: AiKey| self.ais.get(key).is_some_and(|ai| worlds.has(ai.space()));
        let searches = self.searches.values_mut().filter(|it| it.searchers().any(is_there));
        searches.for_each(|search| search.shift(offset));
        self.guards.all.values_mut().filter(|it| is_there(it.ai)).for_each(|it| it.shift(offset));
        let events = self.outbox.iter_mut().filter(|it| is_there(it.0));
        events.for_each(|(_, event)| event.shift(offset));
        let calls = self.squads.values_mut().flat_map(|squad| &mut squad.calls.open);
        calls.filter(|((caller, _), _)| is_there(*caller)).for_each(|it| it.1.position += offset);
        let targets = self.registry.targets_mut().filter(|it| worlds.has(it.space));
        targets.for_each(|target| target.shift(offset));
        let claims = self.claims.held.iter_mut().filter(|it| worlds.has(it.0));
        claims.for_each(|(_, claim)| claim.shift(offset));
        self.shift_noises(worlds, offset);
        self.travelling.shift(worlds, offset);
        self.registry.hiding.shift(worlds, offset);
        self.registry.trails.shift(worlds, offset);
        self.recent_sounds.iter_mut().for_each(|sounds| sounds.shift(worlds, offset));
        self.clear_level_caches();
    }

    /// While physics catches up with a shift, every AI keeps its last readings, and sounds wait.
    pub fn settle(&mut self) {
        self.registry.targets_mut().for_each(|target| target.settling = SETTLING_TICKS);
        self.settling = SETTLING_TICKS;
    }
}
