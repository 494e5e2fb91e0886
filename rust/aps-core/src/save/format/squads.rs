//! The saved form of squads, and of the relations between teams.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::base::{ActorId, AiKey, Name, ObjectId, limits};
use crate::model::saved::*;
use crate::scene::Relations;
use crate::senses::{KnownEvidence, SavedKnownEvidence};
use crate::squad::{Alert, Call, Calls, Squad};

/// A squad, with its members given by their persistent names.
#[derive(Clone)]
pub(crate) struct SquadSnapshot {
    pub squad: ObjectId,
    /// Whether each AI was added or removed.
    chosen: Vec<(Name, bool)>,
    calls: Vec<((Name, ActorId), Call)>,
    since_repeat: f32,
    evidence: KnownEvidence,
    alert: Alert,
    unease: f32,
    steady_for: f32,
    pursued: Vec<ActorId>,
}

impl SquadSnapshot {
    pub fn of(id: ObjectId, squad: &Squad, names: &FxHashMap<&AiKey, Name>) -> Self {
        let Calls { open, since_repeat, evidence } = &squad.calls;
        let chosen = squad.roster.chosen().filter_map(|it| Some((names.get(&it.0)?.clone(), it.1)));
        let named = |((key, target), call): (&(_, ActorId), &Call)| {
            Some(((names.get(key)?.clone(), *target), call.clone()))
        };
        Self {
            squad: id,
            chosen: chosen.collect(),
            calls: open.iter().filter_map(named).collect(),
            since_repeat: *since_repeat,
            evidence: evidence.clone(),
            alert: squad.alert(),
            unease: squad.alarm.unease,
            steady_for: squad.alarm.steady_for,
            pursued: squad.alarm.pursued().collect(),
        }
    }

    /// `saved` has the AIs that are in the save. Any other stays added or removed.
    pub fn put_back(
        self,
        squad: &mut Squad,
        keys: &FxHashMap<&str, AiKey>,
        saved: &FxHashSet<AiKey>,
    ) {
        squad.roster.unchoose(|key| saved.contains(&key));
        let key_of = |name: &Name| keys.get(name.as_str()).copied();
        for (name, is_member) in &self.chosen {
            key_of(name).into_iter().for_each(|key| squad.set_member(key, *is_member));
        }
        let found = |((name, target), call)| Some(((key_of(&name)?, target), call));
        let open = self.calls.into_iter().filter_map(found).collect();
        squad.calls = Calls { open, since_repeat: self.since_repeat, evidence: self.evidence };
        (squad.alarm.alert, squad.alarm.unease) = (self.alert, self.unease);
        squad.alarm.steady_for = self.steady_for;
        self.pursued.into_iter().for_each(|target| squad.alarm.pursue(target));
    }
}

choices! {
    SavedAlert for Alert { Calm, Suspicious, Alarmed, Searching }
}

records! {
    SavedSquad for SquadSnapshot {
        squad: Object,
        chosen: SavedList<(Text, Flag)>,
        calls: SavedList<((Text, Object), SavedCall)>,
        since_repeat: Amount,
        evidence: SavedKnownEvidence,
        alert: SavedAlert,
        #[serde(default)] unease: Amount,
        #[serde(default)] steady_for: Amount,
        pursued: SavedList<Object>,
    }
    SavedCall for Call {
        tag: Text,
        position: Vector,
        velocity: Vector,
        age: Signed,
        wait: Option<Amount>,
        quiet: Amount,
        is_sent: Flag,
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRelations(SavedList<((Text, Text), SavedRelation), { limits::RELATIONS }>);

impl Field<Relations> for SavedRelations {
    fn capture(relations: &Relations, saving: &mut Saving) -> Self {
        Self(Field::capture(&Vec::from_iter(relations.iter()), saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<Relations, Fault> {
        let (pairs, mut relations): (Vec<_>, _) = (self.0.restore(loading)?, Relations::default());
        for ((team, other), relation) in pairs {
            relations.set(&team, &other, relation).map_err(|_| Fault::Invalid("team"))?;
        }
        Ok(relations)
    }
}
