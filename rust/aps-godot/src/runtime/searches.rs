//! Runs the searches that are on a hunt, within one budget.

use aps_core::glam::Vec3;
use aps_core::search::{DEFAULT_BUDGET, SearchSettings};
use aps_core::{AiKey, Budget, ObjectId};
use godot::prelude::*;
use indexmap::IndexSet;

use super::{Runtime, with};
use crate::glue::convert::{exists, object};
use crate::glue::input::{self, Checked, complain};
use crate::level::is_present;

/// A level that has just been loaded has no regions for a moment. This is in seconds.
const PATIENCE: f32 = 1.0;

pub struct Searching {
    pub budget: u32,
    /// The searches whose own `debug_draw` is on.
    pub(super) drawn: IndexSet<ObjectId>,
}

impl Default for Searching {
    fn default() -> Self {
        Self { budget: DEFAULT_BUDGET, drawn: IndexSet::new() }
    }
}

pub(super) fn run(seconds: f32) -> Checked<()> {
    for (id, found) in with(|runtime| runtime.advance_searches(seconds))? {
        if let Some(mut node) = object::<Node>(id) {
            node.emit_signal("search_ended", vslice![found]);
        }
    }
    Ok(())
}

impl Runtime {
    pub fn configure_search(&mut self, id: ObjectId, settings: SearchSettings, is_drawn: bool) {
        self.join_main_loop();
        self.world.searches.entry(id).or_default().settings = settings;
        match is_drawn {
            true => self.searching.drawn.insert(id),
            false => self.searching.drawn.shift_remove(&id),
        };
    }

    pub fn remove_search(&mut self, id: ObjectId) {
        self.world.searches.shift_remove(&id);
        self.searching.drawn.shift_remove(&id);
    }

    /// Where an AI's actor is.
    pub fn standing(&self, key: AiKey) -> Option<Vec3> {
        input::position_of("", &self.perceivers.get(key)?.actor).ok()
    }

    /// The node of a search's first searcher that is in the tree, which says what world it is in.
    pub(super) fn leader_of(&self, search: ObjectId) -> Option<&Gd<Node3D>> {
        let team = self.world.searches.get(&search)?.searchers();
        team.filter_map(|key| Some(&self.perceivers.get(key)?.node)).find(|node| is_present(node))
    }

    /// Returns the searches that ended, each with whether it found its target.
    fn advance_searches(&mut self, seconds: f32) -> Vec<(ObjectId, bool)> {
        let hunting = self.world.searches.iter().filter(|(_, search)| search.target().is_some());
        let mut hunting: Vec<_> = hunting.map(|(&id, _)| id).collect();
        // Each gets the first go at the budget in turn.
        let first = self.tick as usize % hunting.len().max(1);
        hunting.rotate_left(first);
        let mut budget = Budget::of_setting(self.world.rays.cap(self.searching.budget));
        let advance = |id| Some((id, self.advance_search(id, seconds, &mut budget)?));
        hunting.into_iter().filter_map(advance).collect()
    }

    fn advance_search(&mut self, id: ObjectId, seconds: f32, budget: &mut Budget) -> Option<bool> {
        let Some(node) = object::<Node>(id) else {
            self.remove_search(id);
            return None;
        };
        if !(node.is_inside_tree() && node.can_process()) {
            return None;
        }
        let search = self.world.searches.get(&id)?;
        let (target, wait) = (search.target()?, search.wait());
        let map = self.leader_of(id).and_then(|node| node.get_world_3d());
        let map = map.map(|world| world.get_navigation_map());
        let ground = map.and_then(|map| self.navigation.ground(map));
        let problem = match (&ground, map) {
            (Some(ground), _) if ground.mesh().is_none() => Some(
                "it cannot search regions that were made on the server; use NavigationRegion3D or GridMap",
            ),
            (None, Some(map)) if wait > PATIENCE && !self.navigation.has_regions(map) => {
                Some("there is no navmesh here; add a NavigationRegion3D and bake it")
            }
            _ => None,
        };
        problem.into_iter().for_each(|problem| complain("APSSearch", problem));
        if problem.is_some() || !exists(target) {
            self.world.searches.get_mut(&id)?.stop();
            return Some(false);
        }
        let (world, mut stage) = self.stage(true);
        // Marked or not, the target must not block a ray, or it would give itself away.
        stage.querier = Some(target);
        let mesh = ground.as_ref().and_then(|ground| ground.mesh());
        world.advance_search(id, seconds, mesh, &mut stage, budget)
    }
}
