//! The saved form of running searches, and of claims.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::{AiKey, Name, ObjectId, SpaceId};
use crate::model::Subject;
use crate::model::saved::*;
use crate::query::{Claim, ClaimKind};
use crate::search::{
    Clue, Headway, Hunt, HuntState, LastClues, MOST_BLOCKS, MOST_CLUES, Mass, Quarry, Search,
    Searcher, SpotChance,
};

/// A search, with its searchers given by their persistent names.
#[derive(Clone)]
pub(crate) struct SearchSnapshot {
    pub search: ObjectId,
    searchers: Vec<(Name, Option<Vec3>)>,
    headways: Vec<(Name, Headway)>,
    last_clues: Vec<(Name, Vec<(Subject, Vec3)>)>,
    progress: HuntState,
}

impl SearchSnapshot {
    pub fn of(id: ObjectId, search: &Search, ais: &[(AiKey, String)]) -> Option<Self> {
        let progress = search.hunt.as_ref()?.to_progress();
        let named = |searcher: &Searcher| {
            let name = Name::from(&ais.iter().find(|ai| ai.0 == searcher.key)?.1);
            Some((
                (name.clone(), searcher.point),
                (name.clone(), searcher.headway.clone()),
                (name, searcher.last_clues.0.clone()),
            ))
        };
        let (searchers, headways, last_clues) = search.searchers.iter().filter_map(named).collect();
        Some(Self { search: id, searchers, headways, last_clues, progress })
    }

    pub fn put_back(self, search: &mut Search, ais: &[(AiKey, String)]) {
        let found = |(name, point): (Name, _)| {
            let mut searcher = Searcher::new(ais.iter().find(|ai| ai.1 == name)?.0, point);
            let headway = self.headways.iter().find(|it| it.0 == name);
            searcher.headway = headway.map(|it| it.1.clone()).unwrap_or_default();
            let clues = self.last_clues.iter().find(|it| it.0 == name);
            searcher.last_clues = LastClues(clues.map(|it| it.1.clone()).unwrap_or_default());
            Some(searcher)
        };
        let newcomers: Vec<_> = search.searchers().collect();
        search.searchers = self.searchers.into_iter().filter_map(found).collect();
        for key in newcomers {
            search.add_searcher(key);
        }
        search.hunt = Some(Hunt::resume(self.progress));
    }
}

records! {
    SavedSearch for SearchSnapshot {
        search: Object,
        searchers: SavedList<(Text, Option<Vector>)>,
        #[serde(default)] headways: SavedList<(Text, SavedHeadway)>,
        #[serde(default)] last_clues: SavedList<(Text, SavedList<(SavedSubject, Vector)>)>,
        progress: SavedHuntState,
    }
    SavedHeadway for Headway { last: Option<(Vector, Amount)>, blocks: SavedList<(Vector, Amount), MOST_BLOCKS> }
    SavedHuntState for HuntState {
        #[serde(rename = "target")] quarry: SavedQuarry,
        last_known: Vector,
        direction: Vector,
        center: Vector,
        quiet: Amount,
        #[serde(rename = "unfound")] miss_chance: Share,
        #[serde(rename = "has_doubted")] has_widened: Flag,
        fled: Amount,
        #[serde(rename = "owed")] pending_metres: Amount,
        clues: SavedList<SavedClue, MOST_CLUES>,
        spots: SavedList<(Vector, SavedMass)>,
        #[serde(default)] hiding: SavedList<SavedSpotChance>,
        #[serde(default)] seed: Option<Count>,
    }
    SavedSpotChance for SpotChance { spot: Object, weight: Amount, is_passed_over: Flag }
    SavedClue for Clue { position: Vector, direction: Vector, share: Share, age: Amount }
}

/// Unlike any other option, this makes the whole search missing if its actor is.
#[derive(Serialize, Deserialize)]
struct SavedQuarry(Option<Object>);

impl Field<Quarry> for SavedQuarry {
    fn capture(quarry: &Quarry, saving: &mut Saving) -> Self {
        Self(Field::capture(&quarry.actor(), saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<Quarry, Fault> {
        self.0.map_or(Ok(Quarry::Intruder), |actor| actor.restore(loading).map(Quarry::Actor))
    }
}

#[derive(Serialize, Deserialize)]
struct SavedMass(Mass);

impl Field<Mass> for SavedMass {
    fn capture(mass: &Mass, _: &mut Saving) -> Self {
        Self(mass.map(|share| share.min(1.0)))
    }

    fn restore(self, _: &mut Loading) -> Result<Mass, Fault> {
        let is_possible = self.0.iter().all(|share| (0.0..=1.0).contains(share));
        is_possible.then_some(self.0).ok_or(Fault::Invalid("probability"))
    }
}

choices! {
    SavedClaimKind for ClaimKind { Cover, Slot }
}

records! {
    SavedClaim for Claim {
        holder: Object,
        kind: SavedClaimKind,
        position: Vector,
        object: Option<Object>,
        seconds_left: Amount,
        #[serde(default)] peek: Option<Vector>,
    }
}

/// A world has no persistent name, so a loaded claim gets its holder's current world.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedHeldClaim(SavedClaim);

impl Field<(SpaceId, Claim)> for SavedHeldClaim {
    fn capture((_, claim): &(SpaceId, Claim), saving: &mut Saving) -> Self {
        Self(Field::capture(claim, saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<(SpaceId, Claim), Fault> {
        Ok((self.0.holder.space(loading)?, self.0.restore(loading)?))
    }
}
