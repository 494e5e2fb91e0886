//! Which teams are hostile, neutral or friendly to each other.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::base::limits::Refusal;
use crate::base::{Name, limits};
use crate::model::Relation;

type ByTeam<T> = IndexMap<Name, T, FxBuildHasher>;

/// The relations that the game has set between teams. Each holds both ways.
#[derive(Clone, Default)]
pub struct Relations {
    table: ByTeam<ByTeam<Relation>>,
    pairs: usize,
}

impl Relations {
    /// Sets the relation between two teams, or within one team.
    pub fn set(&mut self, team: &Name, other: &Name, relation: Relation) -> Result<(), Refusal> {
        let is_new = self.declared(team, other).is_none();
        if team.is_empty() || other.is_empty() {
            return Err(Refusal::NoTeam);
        } else if is_new && self.pairs == limits::RELATIONS {
            return Err(Refusal::TooManyRelations);
        }
        self.pairs += usize::from(is_new);
        for (from, to) in [(team, other), (other, team)] {
            self.table.entry(from.clone()).or_default().insert(to.clone(), relation);
        }
        Ok(())
    }

    /// The relation between two teams. Unless it is set, a team is friendly only to itself.
    pub fn between(&self, team: &str, other: &str) -> Relation {
        let is_one_team = team == other && !team.is_empty();
        let usual = if is_one_team { Relation::Friendly } else { Relation::Hostile };
        self.declared(team, other).unwrap_or(usual)
    }

    /// Each pair of teams once, with its relation.
    pub(crate) fn iter(&self) -> impl Iterator<Item = ((Name, Name), Relation)> {
        self.table.iter().flat_map(|(team, others)| {
            let later = others.iter().filter(move |(other, _)| team <= *other);
            later.map(|(other, &relation)| ((team.clone(), other.clone()), relation))
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pairs == 0
    }

    pub(super) fn declared(&self, team: &str, other: &str) -> Option<Relation> {
        self.table.get(team)?.get(other).copied()
    }
}
