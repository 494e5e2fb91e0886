//! Who is in a squad: the AIs of its team, and those that the game has added or removed.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::SquadSettings;
use crate::ai::Ais;
use crate::base::{AiKey, Name, ObjectId, SpaceId};
use crate::scene::Registry;
use crate::search::Searches;

#[derive(Default)]
pub(crate) struct Roster {
    /// Whether each AI was added or removed.
    chosen: IndexMap<AiKey, bool, FxBuildHasher>,
    members: IndexSet<AiKey, FxBuildHasher>,
    /// The world's roster number and the squad's team, when `members` was listed.
    listed_for: Option<(u64, Name)>,
    /// The search that has the members as its searchers.
    search: Option<ObjectId>,
    /// The worlds that have a squad of the same team, but not this one.
    foreign: Vec<SpaceId>,
}

impl Roster {
    pub fn members(&self) -> impl Iterator<Item = AiKey> {
        self.members.iter().copied()
    }

    pub fn contains(&self, key: AiKey) -> bool {
        self.members.contains(&key)
    }

    pub fn chosen(&self) -> impl Iterator<Item = (AiKey, bool)> {
        self.chosen.iter().map(|(&key, &is_member)| (key, is_member))
    }

    pub fn choose(&mut self, key: AiKey, is_member: bool) {
        self.chosen.insert(key, is_member);
        self.expire();
    }

    /// Undoes the adding or removing of these AIs.
    pub fn unchoose(&mut self, is_chosen: impl Fn(AiKey) -> bool) {
        self.chosen.retain(|&key, _| !is_chosen(key));
        self.expire();
    }

    /// Leaves the team's AIs in these worlds to other squads.
    pub fn keep_out_of(&mut self, worlds: Vec<SpaceId>) {
        if self.foreign != worlds {
            self.foreign = worlds;
            self.expire();
        }
    }

    pub fn expire(&mut self) {
        self.listed_for = None;
    }

    /// Lists the members again if they may have changed, and returns whether it did.
    pub fn update(
        &mut self,
        roster: u64,
        SquadSettings { team, search, .. }: &SquadSettings,
        ais: &Ais,
        registry: &mut Registry,
        searches: &mut Searches,
    ) -> bool {
        let is_current = self.listed_for.as_ref().is_some_and(|it| (it.0, &it.1) == (roster, team));
        if is_current && self.search == *search {
            return false;
        }
        self.listed_for = Some((roster, team.clone()));
        self.chosen.retain(|&key, _| ais.contains_key(key));
        let of_team =
            (!team.is_empty()).then(|| registry.ais_in(team)).into_iter().flatten().copied();
        let added = self.chosen().filter(|it| it.1).map(|it| it.0);
        let is_foreign = |key| ais.get(key).is_some_and(|ai| self.foreign.contains(&ai.space()));
        let mut members: IndexSet<_, _> = of_team
            .filter(|&key| !self.chosen.contains_key(&key) && !is_foreign(key))
            .chain(added)
            .collect();
        members.sort_by_cached_key(|&key| ais.get(key).map(|ai| ai.serial()));
        self.hand_over(members, *search, searches);
        true
    }

    /// Makes `members` the members, and the searchers of `search`.
    pub fn hand_over(
        &mut self,
        members: IndexSet<AiKey, FxBuildHasher>,
        search: Option<ObjectId>,
        searches: &mut Searches,
    ) {
        let is_same_search = self.search == search;
        if let Some(old) = self.search.and_then(|id| searches.get_mut(&id)) {
            let leaving = self.members().filter(|key| !(is_same_search && members.contains(key)));
            leaving.for_each(|key| old.remove_searcher(key));
        }
        if let Some(new) = search.map(|id| searches.entry(id).or_default()) {
            let joining = members.iter().filter(|&&key| !(is_same_search && self.contains(key)));
            joining.for_each(|&key| new.add_searcher(key));
        }
        (self.members, self.search) = (members, search);
    }
}
