//! Searching together: where a lost target could be, as probability over the navmesh.
//!
//! A search is fed its searchers' beliefs (`clues`) and what their eyes can reach (`cell_scan`),
//! and never the target itself, so it cannot cheat. `field` moves the probability over the ground,
//! `hiding` gives some to hiding spots, `planning` and `destination` send the searchers, and `hunt` runs these steps in turn. A hunt is one search for one target,
//! from the first clue until the team finds the target or gives up.

mod area;
mod cell_scan;
mod clues;
mod destination;
mod field;
mod flight;
mod headway;
mod hiding;
mod hunt;
mod planning;
mod progress;

use area::Area;
pub(crate) use clues::{Clue, LastClues, Quarry};
pub(crate) use field::Mass;
use glam::Vec3;
pub(crate) use headway::{Headway, MOST_BLOCKS};
pub(crate) use hiding::{Hideout, SpotChance};
pub(crate) use hunt::Hunt;
use hunt::SearchWorld;
use indexmap::IndexMap;
pub(crate) use progress::{HuntState, MOST_CLUES};
use rustc_hash::FxBuildHasher;

use crate::ai::Ais;
use crate::base::{ActorId, AiKey, Bounds, Budget, ObjectId, Workers, shift_fields};
use crate::nav::{Cell, NavMesh};
use crate::scene::{HidingSpots, Surroundings};

/// The default budget per tick for all searches together.
pub const DEFAULT_BUDGET: u32 = 300;

/// Each search, by the id of the host's object for that search.
pub type Searches = IndexMap<ObjectId, Search, FxBuildHasher>;

/// `APSSearch` documents each field, with its unit and range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct SearchSettings {
    pub target_speed: f32,
    pub target_height: f32,
    pub give_up_time: f32,
    pub max_range: f32,
    pub cell_size: f32,
    pub navigation_layers: u32,
    pub max_inspections: u32,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self {
            target_speed: 3.0,
            target_height: 0.75,
            give_up_time: 60.0,
            max_range: 40.0,
            cell_size: 1.5,
            navigation_layers: 1,
            max_inspections: 0,
        }
    }
}

impl SearchSettings {
    /// What is wrong with the settings, and how to fix it.
    pub fn warnings(&self) -> Vec<String> {
        crate::base::warnings_where([
            (self.give_up_time == 0.0, "It would give up at once. Raise give_up_time."),
            (
                self.navigation_layers == 0,
                "It has no ground to search. Tick one of navigation_layers.",
            ),
            (self.max_range < self.cell_size, "It has no ground to search. Raise max_range."),
        ])
    }
}

/// Why a search cannot begin, or take a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum CannotBegin {
    #[error("there are no searchers; call add_searcher first")]
    NoSearchers,
    #[error("no searcher has perceived the target; tell one of it with report_target first")]
    NoBelief,
    #[error("no search is running; call begin or begin_at first")]
    NotSearching,
}

/// A team of searchers, and the hunt that they are on.
#[derive(Default)]
pub struct Search {
    /// The settings, which may change at any time.
    pub settings: SearchSettings,
    /// A guard has made the search for itself, and drops it at the end. Its id is that guard's actor.
    pub is_guards_own: bool,
    pub(crate) searchers: Vec<Searcher>,
    pub(crate) hunt: Option<Hunt>,
}

pub(crate) struct Searcher {
    pub key: AiKey,
    /// The searcher's destination, once that has been planned.
    pub point: Option<Vec3>,
    /// The hiding spot at the destination, if there is one.
    visit: Option<Visit>,
    /// The cells on the way to the destination, from the far end back.
    route: Vec<usize>,
    /// The searcher has asked where to go. A searcher such as a camera never asks.
    has_asked: bool,
    pub headway: Headway,
    pub last_clues: LastClues,
    since_scan: f32,
    since_plan: f32,
}

/// A searcher's errand to a hiding spot.
#[derive(Clone, Copy)]
struct Visit {
    spot: ObjectId,
    /// Seconds for which the searcher has been near the spot.
    waited: Option<f32>,
    /// The searcher is near enough to inspect the spot.
    has_arrived: bool,
}

shift_fields!(Search: searchers, hunt);
shift_fields!(Searcher: point, headway, last_clues);

impl Searcher {
    pub fn new(key: AiKey, point: Option<Vec3>) -> Self {
        let last_clues = LastClues::default();
        Self {
            key,
            point,
            visit: None,
            route: Vec::new(),
            has_asked: false,
            headway: Headway::default(),
            last_clues,
            since_scan: 0.0,
            since_plan: 0.0,
        }
    }

    fn drop_plan(&mut self) {
        (self.point, self.visit) = (None, None);
    }
}

impl Search {
    /// Adds an AI to the team, unless the AI is already in the team.
    pub fn add_searcher(&mut self, key: AiKey) {
        if !self.searchers().any(|searcher| searcher == key) {
            self.searchers.push(Searcher::new(key, None));
        }
    }

    /// Takes an AI off the team.
    pub fn remove_searcher(&mut self, key: AiKey) {
        self.searchers.retain(|searcher| searcher.key != key);
    }

    /// The searchers, in the order that they were added.
    pub fn searchers(&self) -> impl Iterator<Item = AiKey> {
        self.searchers.iter().map(|searcher| searcher.key)
    }

    /// Whether there is a hunt.
    pub fn is_searching(&self) -> bool {
        self.hunt.is_some()
    }

    /// The actor that is being searched for, unless there is no hunt or it is for anyone hostile.
    pub fn target(&self) -> Option<ActorId> {
        self.hunt.as_ref()?.progress.quarry.actor()
    }

    /// The hiding spot that a searcher's next point leads to.
    pub fn hiding_spot(&self, key: AiKey) -> Option<ObjectId> {
        let searcher = self.searchers.iter().find(|searcher| searcher.key == key)?;
        Some(searcher.visit.filter(|_| self.is_searching())?.spot)
    }

    /// Whether a searcher stands at its hiding spot, with no wall between.
    pub fn is_at_hiding_spot(&self, key: AiKey) -> bool {
        let has_arrived =
            |it: &Searcher| it.key == key && it.visit.is_some_and(|it| it.has_arrived);
        self.is_searching() && self.searchers.iter().any(has_arrived)
    }

    /// For how many seconds the hunt has had no ground to search.
    pub fn wait(&self) -> f32 {
        self.hunt.as_ref().filter(|hunt| hunt.area.is_none()).map_or(0.0, |hunt| hunt.since_round)
    }

    /// The part of the level whose navmesh the hunt needs.
    pub fn bounds(&self) -> Option<Bounds> {
        let HuntState { center, last_known, .. } = self.hunt.as_ref()?.progress;
        let around = |point| Bounds::column(point, self.settings.max_range);
        Some(around(center).union(around(last_known)))
    }

    /// Ends the hunt.
    pub fn stop(&mut self) {
        self.hunt = None;
    }

    /// Where a searcher should go. `None` if the AI is not a searcher, or if there is no hunt.
    pub fn next_point(&mut self, key: AiKey) -> Option<Vec3> {
        let searcher = self.searchers.iter_mut().find(|searcher| searcher.key == key)?;
        searcher.has_asked = true;
        let point = searcher.point.unwrap_or(self.hunt.as_ref()?.progress.last_known);
        Some(self.area().map_or(point, |area| area.cells.standing_point(point)))
    }

    /// The probability that the target is in the hiding spot or else the cell at this point.
    pub fn probability_at(&self, point: Vec3) -> f32 {
        const SAME_POINT: f32 = 0.02;
        let spot = self.hideouts().find(|it| it.position.distance(point) < SAME_POINT);
        let chance = |area: &Area| Some(area.chance(area.cells.at(point)?));
        spot.map(|it| it.share).or_else(|| self.area().and_then(chance)).unwrap_or_default()
    }

    /// The probability per square metre at this point, as a share of that in the likeliest cell.
    pub fn likelihood_at(&self, point: Vec3) -> f32 {
        let likelihood = |area: &Area| Some(area.likelihood(area.cells.at(point)?));
        self.area().and_then(likelihood).unwrap_or_default()
    }

    /// The middle of each cell, and its probability.
    pub fn cells(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let areas = self.area().into_iter();
        areas.flat_map(|area| {
            (0..).zip(area.cells.iter()).map(|(at, it)| (it.center, area.chance(at)))
        })
    }

    /// Restarts the hunt, for anyone hostile who may have been at this point.
    pub fn begin_at(&mut self, position: Vec3) -> Result<(), CannotBegin> {
        if self.searchers.is_empty() {
            return Err(CannotBegin::NoSearchers);
        }
        self.restart(
            Quarry::Intruder,
            Clue { position, direction: Vec3::ZERO, share: 1.0, age: 0.0 },
        );
        Ok(())
    }

    /// Moves a share of the probability, from 0 to 1, to a place.
    pub fn hint(&mut self, position: Vec3, share: f32) -> Result<(), CannotBegin> {
        let hunt = self.hunt.as_mut().ok_or(CannotBegin::NotSearching)?;
        if share > 0.0 {
            hunt.progress.note(Clue { position, direction: Vec3::ZERO, share, age: 0.0 });
        }
        Ok(())
    }

    /// Restarts the hunt from the most recent belief of any searcher. A searcher that is out of play
    /// counts only if no other has a belief.
    pub(crate) fn begin(&mut self, target: ActorId, ais: &Ais) -> Result<(), CannotBegin> {
        let team = self.searchers().filter_map(|key| ais.get(key));
        let beliefs: Vec<_> =
            team.map(|ai| Some((!ai.is_in_play(), ai.mind().belief(target)?))).collect();
        let freshest =
            beliefs.iter().flatten().min_by_key(|it| (it.0, it.1.time_since_sensed.to_bits()));
        let lack =
            if beliefs.is_empty() { CannotBegin::NoSearchers } else { CannotBegin::NoBelief };
        self.restart(Quarry::Actor(target), Clue::of(freshest.ok_or(lack)?.1));
        Ok(())
    }

    pub(crate) fn restart(&mut self, quarry: Quarry, clue: Clue) {
        self.hunt = Some(Hunt::resume(HuntState::from_clue(quarry, clue)));
        for searcher in &mut self.searchers {
            searcher.drop_plan();
            searcher.headway = Headway::default();
        }
    }

    /// Clears a hiding spot that a searcher has inspected.
    pub(crate) fn note_inspected(&mut self, spot: ObjectId) {
        if let Some(hunt) = &mut self.hunt {
            hunt.note_inspected(spot, &mut self.searchers);
        }
    }

    /// The hiding spots on the searched ground.
    pub(crate) fn hideouts(&self) -> impl Iterator<Item = &Hideout> {
        self.area().into_iter().flat_map(|area| area.hideouts.iter())
    }

    /// Returns whether the searchers found the target, if the hunt ends.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        mesh: Option<&NavMesh>,
        (ais, hiding_spots): (&Ais, &HidingSpots),
        around: Surroundings,
        workers: &mut Workers,
        budget: &mut Budget,
    ) -> Option<bool> {
        let Self { settings, searchers, hunt, .. } = self;
        searchers.retain(|searcher| ais.contains_key(searcher.key));
        let world =
            &mut SearchWorld { settings, searchers, ais, hiding_spots, around, workers, budget };
        let ending = hunt.as_mut()?.advance(seconds, mesh, world);
        hunt.take_if(|_| ending.is_some());
        ending
    }

    /// Each cell, with its probability per square metre as a share of the likeliest cell's.
    pub(crate) fn likelihoods(&self) -> impl Iterator<Item = (&Cell, f32)> {
        self.area().into_iter().flat_map(|area| {
            area.cells.iter().enumerate().map(|(number, cell)| (cell, area.likelihood(number)))
        })
    }

    /// The searchers that have asked where to go, each with its destination.
    pub(crate) fn destinations(&self) -> impl Iterator<Item = (AiKey, Vec3)> {
        self.searchers.iter().filter(|it| it.has_asked).filter_map(|it| Some((it.key, it.point?)))
    }

    fn area(&self) -> Option<&Area> {
        self.hunt.as_ref()?.area.as_ref()
    }
}
