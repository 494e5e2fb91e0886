//! Runs the guards, after the searches.

use super::World;
use crate::base::{AiKey, Budget, ObjectId};
use crate::guard::{Body, Situation, Step};
use crate::model::Event;
use crate::nav::NavMesh;
use crate::scene::{Scene, Surroundings};

impl World {
    /// Lets `seconds` pass for the guards, and lists those that have something to do. For each, the host calls
    /// [`run_guard`](Self::run_guard) or [`Guards::skip`](crate::guard::Guards::skip).
    pub fn begin_guards(&mut self, seconds: f32) -> Vec<ObjectId> {
        self.searches.retain(|_, it| it.is_searching() || !it.is_guards_own);
        self.guards.searching.clear();
        if !self.guards.all.is_empty() {
            for (&id, search) in self.searches.iter().filter(|it| it.1.is_searching()) {
                self.guards.searching.extend(search.searchers().map(|key| (key, id)));
            }
        }
        self.guards.count(seconds)
    }

    /// Returns how a guard's body should move on this tick, unless it stays as it is. `mesh` is the ground that
    /// it walks on, and `budget` is for its paths.
    pub fn run_guard(
        &mut self,
        id: ObjectId,
        body: Body,
        mesh: Option<&NavMesh>,
        seconds: f32,
        scene: &mut dyn Scene,
        budget: &mut Budget,
    ) -> Option<Step> {
        let (index, _, guard) = self.guards.all.get_full_mut(&id)?;
        let key = guard.ai;
        // Only an AI that is kept aimed can tell what ground it sees.
        if guard.settings.roam_radius > 0.0 {
            self.ais.get_mut(key)?.keep_aimed();
        }
        let Some(ai) = self.ais.get(key).filter(|_| self.can_act(key)) else {
            self.guards.skip(id, false);
            return None;
        };
        let guard = &mut self.guards.all[index];
        let mut guard = std::mem::replace(guard, self.guards.spare.take().unwrap_or_default());
        let situation = &mut Situation {
            key,
            ai,
            body,
            guards: &mut self.guards,
            index,
            ais: &self.ais,
            registry: &self.registry,
            squads: &self.squads,
            searches: &mut self.searches,
            mesh,
            around: Surroundings::new(scene, &self.atmosphere, &mut self.lamps, self.tick),
            budget,
        };
        let step = guard.run(seconds, situation);
        self.guards.spare = Some(std::mem::replace(&mut self.guards.all[index], guard));
        self.guards.edit(id, |_| ());
        step
    }

    /// Whether an AI is in a state to run a guard: awake, alive, and no mirror of another machine's.
    pub fn can_act(&self, key: AiKey) -> bool {
        let is_dead = |actor| self.registry.target(actor).is_some_and(|it| it.settings.is_place());
        self.ais.get(key).is_some_and(|it| it.is_awake() && !it.is_mirror() && !is_dead(it.actor()))
    }

    /// Tells the guards of the evidence and trails that this tick has found. Its events are in the queue from `first` on.
    pub(super) fn inform_guards(&mut self, first: usize) {
        let is_find = |it: &&(_, Event)| {
            matches!(it.1, Event::EvidenceFound { .. } | Event::TrailFound { .. })
        };
        for (key, event) in self.outbox.range(first..).filter(is_find) {
            let own = self.guards.all.values_mut().filter(|it| it.ai == *key);
            own.zip(self.ais.get(*key))
                .for_each(|(guard, ai)| guard.note_event(event, ai, &self.registry));
        }
    }
}
