//! Runs the active searches, within one shared budget.

use aps_core::base::{Budget, ObjectId};
use aps_core::search::{DEFAULT_BUDGET, SearchSettings};
use aps_core::world::World;
use godot::prelude::*;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{Runtime, with};
use crate::glue::convert::{exists, object};
use crate::glue::input::{Checked, print_error};
use crate::glue::presence::present;
use crate::level::navigation::{Map, NO_NAVMESH, Need, SERVER_ONLY_REGIONS, agent_of, map_for};
use crate::level::nodes::SceneNode;

/// Seconds to wait for a navmesh, since a level that has just loaded has no regions for a moment.
const PATIENCE: f32 = 1.0;
/// A team's map is looked up again after this many ticks, since that lists every searcher's children.
const MAP_KEPT_TICKS: u64 = 20;

pub struct SearchNodes {
    pub budget: u32,
    /// The searches whose own `debug_draw` is on.
    drawn: IndexSet<ObjectId>,
    grounds: FxHashMap<ObjectId, Grounds>,
    /// Which of the running searches had the first turn on the last tick.
    first: usize,
}

/// Where one search gets its navmesh.
struct Grounds {
    chosen_map: Rid,
    /// The team's map, and the tick on which it was looked up.
    map: Option<(Map, u64)>,
    /// The tick on which the search began to wait for a navmesh.
    waiting_since: Option<u64>,
}

impl Default for SearchNodes {
    fn default() -> Self {
        Self {
            budget: DEFAULT_BUDGET,
            drawn: IndexSet::new(),
            grounds: FxHashMap::default(),
            first: 0,
        }
    }
}

impl SearchNodes {
    pub fn configure(
        &mut self,
        id: ObjectId,
        settings: SearchSettings,
        map: Rid,
        is_drawn: bool,
        world: &mut World,
    ) {
        let waiting_since = self.grounds.get(&id).and_then(|it| it.waiting_since);
        self.grounds.insert(id, Grounds { chosen_map: map, map: None, waiting_since });
        world.searches.entry(id).or_default().settings = settings;
        match is_drawn {
            true => self.drawn.insert(id),
            false => self.drawn.shift_remove(&id),
        };
    }

    pub fn remove(&mut self, id: ObjectId, world: &mut World) {
        world.searches.shift_remove(&id);
        self.grounds.remove(&id);
        self.drawn.shift_remove(&id);
    }

    pub(super) fn is_drawn(&self, id: ObjectId) -> bool {
        self.drawn.contains(&id)
    }
}

pub(super) fn run(seconds: f32) -> Checked<()> {
    for (id, found) in with(|runtime| advance_searches(runtime, seconds))? {
        if let Some(mut node) = object::<Node>(id) {
            node.emit_signal("search_ended", vslice![found]);
        }
    }
    Ok(())
}

/// The node of a search's first searcher that is in the tree. The search is in that node's world.
pub(super) fn leader_of(runtime: &Runtime, search: ObjectId) -> Option<&SceneNode> {
    let team = runtime.world.searches.get(&search)?.searchers();
    team.filter_map(|key| Some(runtime.perceivers.get(key)?.node())).find(|node| node.is_present())
}

/// The map of the first searcher that has a navigation agent, or else of the first searcher. A
/// security camera has no agent.
fn map_of_team(runtime: &Runtime, search: ObjectId, chosen: Rid) -> Option<Map> {
    let team = runtime.world.searches.get(&search)?.searchers();
    let actors = team.filter_map(|key| Some(runtime.perceivers.get(key)?.actor()));
    let walker = actors.filter(|actor| actor.is_present()).min_by_key(|it| agent_of(it).is_none());
    walker.map(|actor| map_for(actor, chosen))
}

/// Returns the searches that ended, each with whether it found its target.
fn advance_searches(runtime: &mut Runtime, seconds: f32) -> Vec<(ObjectId, bool)> {
    let hunting = runtime.world.searches.iter().filter(|(_, search)| search.is_searching());
    let mut hunting: Vec<_> = hunting.map(|(&id, _)| id).collect();
    // The searches take turns to use the budget first.
    let first = (runtime.searches.first + 1) % hunting.len().max(1);
    runtime.searches.first = first;
    hunting.rotate_left(first);
    let mut budget = runtime.budget_of(runtime.searches.budget);
    runtime.searches.grounds.retain(|id, _| runtime.world.searches.contains_key(id));
    let advance = |id| {
        let found = advance_search(runtime, id, seconds, &mut budget)?;
        (!runtime.world.searches.get(&id)?.is_guards_own).then_some((id, found))
    };
    hunting.into_iter().filter_map(advance).collect()
}

fn advance_search(
    runtime: &mut Runtime,
    id: ObjectId,
    seconds: f32,
    budget: &mut Budget,
) -> Option<bool> {
    if !exists(id) {
        runtime.searches.remove(id, &mut runtime.world);
    }
    present::<Node>(id).filter(|node| node.can_process())?;
    let search = runtime.world.searches.get(&id)?;
    let (target, wait, bounds) = (search.target(), search.wait(), search.bounds()?);
    let is_guards_own = search.is_guards_own;
    let unset = Grounds { chosen_map: Rid::Invalid, map: None, waiting_since: None };
    let grounds = &*runtime.searches.grounds.entry(id).or_insert(unset);
    let since = grounds.waiting_since.unwrap_or(runtime.level.navigation.now());
    let kept = grounds.map.filter(|it| runtime.tick < it.1 + MAP_KEPT_TICKS);
    let chosen = grounds.chosen_map;
    let found = kept.or_else(|| Some((map_of_team(runtime, id, chosen)?, runtime.tick)));
    let map = found.map(|it| it.0);
    let ground =
        map.and_then(|map| runtime.ground(&Need { map, bounds, since, prefers_copy: true }));
    let grounds = runtime.searches.grounds.get_mut(&id)?;
    grounds.waiting_since = ground.is_none().then_some(since);
    grounds.map = found.filter(|_| ground.is_some());
    let problem = match (&ground, map) {
        (Some(ground), _) if ground.mesh().is_none() => Some(SERVER_ONLY_REGIONS),
        (None, Some(map)) if wait > PATIENCE && !runtime.has_regions(map) => Some(NO_NAVMESH),
        _ => None,
    };
    if let (Some(problem), Some(map), false) = (problem, map, is_guards_own) {
        print_error(map.dimension.name("APSSearch"), problem);
    }
    if problem.is_some() || target.is_some_and(|it| !exists(it)) {
        runtime.world.searches.get_mut(&id)?.stop();
        return Some(false);
    }
    let mut view = runtime.level.view(true);
    // Even with no `APSTarget`, the target must not block a ray, which would reveal its position.
    view.querier = target.or(Some(id));
    let mesh = ground.as_ref().and_then(|ground| ground.mesh());
    runtime.world.advance_search(id, seconds, mesh, &mut view, budget)
}
