//! Runs the squads: calls arrive as a tick begins, and start once beliefs are updated.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::World;
use crate::ai::Locate;
use crate::base::{AiKey, ObjectId};
use crate::model::Event;
use crate::squad::{Squad, SquadEvent, SquadSettings, Squads};

impl World {
    /// Adds a squad, or changes its settings.
    pub fn configure_squad(&mut self, id: ObjectId, settings: SquadSettings) {
        let old = &mut self.squads.entry(id).or_default().settings;
        self.are_squads_placed &= (&old.team, old.worlds) == (&settings.team, settings.worlds);
        *old = settings;
    }

    /// Brings every squad's members up to date.
    pub fn list_members(&mut self) {
        self.list_members_in(0..self.squads.len());
    }

    /// Brings one squad's members up to date.
    pub fn list_members_of(&mut self, id: ObjectId) {
        if let Some(index) = self.squads.get_index_of(&id) {
            self.list_members_in(index..index + 1);
        }
    }

    fn list_members_in(&mut self, squads: Range<usize>) {
        if squads.is_empty() {
            return;
        }
        if !std::mem::replace(&mut self.are_squads_placed, true) {
            self.place_squads();
        }
        let roster = self.registry.roster();
        // For each search of a squad that has changed, how many squads have that search.
        let mut owners = FxHashMap::default();
        for squad in self.squads[squads].values_mut() {
            if squad.list_members(roster, &self.ais, &mut self.registry, &mut self.searches) {
                owners.extend(squad.settings.search.map(|search| (search, 0)));
            }
        }
        if !owners.is_empty() {
            for search in self.squads.values().filter_map(|squad| squad.settings.search) {
                owners.entry(search).and_modify(|count| *count += 1);
            }
            self.enlist_all(|search| owners.get(&search).is_some_and(|&count| count > 1));
        }
    }

    /// An AI whose world has a squad of its team joins no squad of another world.
    fn place_squads(&mut self) {
        let mut of_team = FxHashMap::<_, IndexSet<_>>::default();
        for SquadSettings { team, worlds, .. } in self.squads.values().map(|it| &it.settings) {
            of_team.entry(team.clone()).or_default().extend(worlds.iter().flatten().copied());
        }
        for Squad { settings, roster, .. } in self.squads.values_mut() {
            let is_foreign = |world: &_| settings.worlds.is_some_and(|own| !own.contains(world));
            roster
                .keep_out_of(of_team[&settings.team].iter().copied().filter(is_foreign).collect());
        }
    }

    /// Removes a squad, and takes its members off its search.
    pub fn remove_squad(&mut self, id: ObjectId) {
        if let Some(mut squad) = self.squads.shift_remove(&id) {
            self.are_squads_placed = false;
            squad.roster.hand_over(Default::default(), None, &mut self.searches);
            if let Some(own) = squad.settings.search {
                self.enlist_all(|search| search == own);
            }
        }
    }

    /// One squad may have taken off a search a member that another squad has on it too.
    fn enlist_all(&mut self, is_chosen: impl Fn(ObjectId) -> bool) {
        for squad in self.squads.values() {
            let chosen = squad.settings.search.filter(|&id| is_chosen(id));
            if let Some(search) = chosen.and_then(|id| self.searches.get_mut(&id)) {
                squad.members().for_each(|key| search.add_searcher(key));
            }
        }
    }

    /// The next event of any squad. The squads take turns, each until it has none left.
    pub fn next_squad_event(&mut self) -> Option<(ObjectId, SquadEvent)> {
        let count = self.squads.len();
        let first = std::mem::take(&mut self.next_squad).min(count);
        (first..count).chain(0..first).find_map(|index| {
            let (&id, squad) = self.squads.get_index_mut(index)?;
            let event = squad.events.pop_front()?;
            self.next_squad = index;
            Some((id, event))
        })
    }

    pub(super) fn deliver_calls(&mut self, seconds: f32, locate: Locate) {
        self.list_members();
        for squad in self.squads.values_mut() {
            squad.advance(seconds, &mut self.ais, &mut self.registry, locate);
        }
    }

    /// Tells the squads what this tick's work has found. Its events are in the queue from `first` on.
    pub(super) fn inform_squads(&mut self, first: usize) {
        if self.squads.is_empty() {
            return;
        }
        let news = self.due.iter().filter_map(|&key| {
            Some((key, self.ais.get_with_lag(key).filter(|it| it.0.has_news())?))
        });
        let finds =
            self.outbox.range(first..).filter(|it| matches!(it.1, Event::EvidenceFound { .. }));
        let informants = news.clone().map(|it| it.0).chain(finds.clone().map(|it| it.0));
        let squads_of = squads_of(informants, &self.squads);
        for (key, (ai, lag)) in news {
            squads_of[&key].iter().for_each(|&index| self.squads[index].listen(key, ai, lag));
        }
        for (key, event) in finds {
            squads_of[key].iter().for_each(|&index| self.squads[index].note_event(*key, event));
        }
        self.squads.values_mut().for_each(|squad| squad.review(&self.ais, &mut self.searches));
    }
}

/// The indices of the squads that each of these AIs is in.
fn squads_of(
    keys: impl Iterator<Item = AiKey>,
    squads: &Squads,
) -> FxHashMap<AiKey, SmallVec<[usize; 2]>> {
    let mut found: FxHashMap<_, _> = keys.map(|key| (key, SmallVec::new())).collect();
    if !found.is_empty() {
        for (index, squad) in squads.values().enumerate() {
            squad.members().for_each(|key| _ = found.get_mut(&key).map(|it| it.push(index)));
        }
    }
    found
}
