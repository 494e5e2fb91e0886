//! Runs the searches that are on a hunt, within one budget.

use aps_core::glam::Vec3;
use aps_core::search::{DEFAULT_BUDGET, SearchSettings};
use aps_core::{AiKey, Budget, ObjectId};
use godot::prelude::*;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{Runtime, with};
use crate::glue::convert::{exists, object};
use crate::glue::input::{self, Checked, complain};
use crate::level::navigation::{Need, agent_of, map_for};
use crate::level::{is_present, present};

/// A level that has just been loaded has no regions for a moment. This is in seconds.
const PATIENCE: f32 = 1.0;

pub struct Searching {
    pub budget: u32,
    /// The searches whose own `debug_draw` is on.
    pub(super) drawn: IndexSet<ObjectId>,
    grounds: FxHashMap<ObjectId, Grounds>,
}

/// Where one search gets its navmesh.
struct Grounds {
    chosen_map: Rid,
    /// The tick since which it has had none.
    waiting_since: Option<u64>,
}

impl Default for Searching {
    fn default() -> Self {
        Self { budget: DEFAULT_BUDGET, drawn: IndexSet::new(), grounds: FxHashMap::default() }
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
    pub fn configure_search(
        &mut self,
        id: ObjectId,
        settings: SearchSettings,
        map: Rid,
        is_drawn: bool,
    ) {
        self.join_main_loop();
        let unset = Grounds { chosen_map: map, waiting_since: None };
        self.searching.grounds.entry(id).or_insert(unset).chosen_map = map;
        self.world.searches.entry(id).or_default().settings = settings;
        match is_drawn {
            true => self.searching.drawn.insert(id),
            false => self.searching.drawn.shift_remove(&id),
        };
    }

    pub fn remove_search(&mut self, id: ObjectId) {
        self.world.searches.shift_remove(&id);
        self.searching.grounds.remove(&id);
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

    /// The map of the first searcher that has an agent, as a camera does not, or else the first's.
    fn map_of_team(&self, search: ObjectId, chosen: Rid) -> Option<Rid> {
        let team = self.world.searches.get(&search)?.searchers();
        let actors = team.filter_map(|key| Some(&self.perceivers.get(key)?.actor));
        let walker =
            actors.filter(|actor| is_present(actor)).min_by_key(|it| agent_of(it).is_none());
        walker.map(|actor| map_for(actor, chosen))
    }

    /// Returns the searches that ended, each with whether it found its target.
    fn advance_searches(&mut self, seconds: f32) -> Vec<(ObjectId, bool)> {
        let hunting = self.world.searches.iter().filter(|(_, search)| search.target().is_some());
        let mut hunting: Vec<_> = hunting.map(|(&id, _)| id).collect();
        // Each gets the first go at the budget in turn.
        let first = self.tick as usize % hunting.len().max(1);
        hunting.rotate_left(first);
        let units = self.world.rays.cap(self.searching.budget);
        let mut budget = if self.is_settling() { Budget::of(0) } else { Budget::of_setting(units) };
        let advance = |id| Some((id, self.advance_search(id, seconds, &mut budget)?));
        hunting.into_iter().filter_map(advance).collect()
    }

    fn advance_search(&mut self, id: ObjectId, seconds: f32, budget: &mut Budget) -> Option<bool> {
        if !exists(id) {
            self.remove_search(id);
        }
        present::<Node>(id).filter(|node| node.can_process())?;
        let search = self.world.searches.get(&id)?;
        let (target, wait, bounds) = (search.target()?, search.wait(), search.bounds()?);
        let grounds = self.searching.grounds.get(&id)?;
        let since = grounds.waiting_since.unwrap_or(self.navigation.now());
        let map = self.map_of_team(id, grounds.chosen_map);
        let ground =
            map.and_then(|map| self.ground(&Need { map, bounds, since, prefers_copy: true }));
        self.searching.grounds.get_mut(&id)?.waiting_since = ground.is_none().then_some(since);
        let problem = match (&ground, map) {
            (Some(ground), _) if ground.mesh().is_none() => Some(
                "it cannot search regions that were made on the server; use NavigationRegion3D or GridMap",
            ),
            (None, Some(map)) if wait > PATIENCE && !self.has_regions(map) => {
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
