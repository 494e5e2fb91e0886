//! One hunt, from its first clue to its end, as work that can pause at almost any point.

use std::collections::VecDeque;

use glam::{Affine3A, Vec3};
use smallvec::SmallVec;

use super::cell_scan::CellScan;
use super::clues::has_found;
use super::planning::{PLAN_INTERVAL, Plan, direct};
use super::{Area, Clue, HuntState, SearchSettings, Searcher, SpotChance, Visit};
use crate::ai::{Ai, Ais};
use crate::base::{AiKey, Budget, ObjectId, Shift, Task, Workers, has_run};
use crate::nav::{CellBuilder, Cells, NavMesh, Patch};
use crate::scene::{Deck, HidingSpots, Surroundings};

/// Seconds between rounds of work, if the budget allows.
const ROUND: f32 = 0.25;
/// A scan sees only one moment, so it counts for at most this many seconds.
const LONGEST_SCAN: f32 = 0.5;
/// The most steps in one round, so that a fast target leaves time to scan and plan.
const MOST_STEPS: f32 = 24.0;
/// Cells grow so that there are at most this many from the patch's center to its edge.
const MOST_CELLS_OUT: f32 = 64.0;

/// Seconds that a searcher waits at a hiding spot for the game to inspect it.
const TIME_TO_INSPECT: f32 = 3.0;

/// What a hunt may read and change.
pub(super) struct SearchWorld<'a, 'b> {
    pub settings: &'a SearchSettings,
    pub searchers: &'a mut [Searcher],
    pub ais: &'a Ais,
    pub hiding_spots: &'a HidingSpots,
    pub around: Surroundings<'b>,
    pub workers: &'a mut Workers,
    pub budget: &'a mut Budget,
}

impl SearchWorld<'_, '_> {
    /// The searchers' AIs that are in play.
    pub fn team(&self) -> impl Iterator<Item = &Ai> {
        let ais = self.searchers.iter().filter_map(|searcher| self.ais.get(searcher.key));
        ais.filter(|ai| ai.is_in_play())
    }
}

/// A hunt's first cells, which a worker is cutting because other searches had spent the budget.
struct CellsOnWorker {
    patch: Patch,
    task: Task<Option<Cells>>,
    collect_on: u64,
}

impl CellsOnWorker {
    fn start(mesh: &NavMesh, patch: Patch, world: &mut SearchWorld) -> Self {
        const UNITS_PER_CELL: f32 = 3.0;
        let cells = std::f32::consts::PI * (patch.radius / patch.cell_size).powi(2);
        let mesh = mesh.for_another_thread();
        let cut = move || {
            let mut budget = Budget::UNLIMITED;
            CellBuilder::begin(&mesh, patch).advance(&mut budget)
        };
        let (task, collect_on) =
            world.workers.start_counted(UNITS_PER_CELL * cells, world.around.tick, cut);
        Self { patch, task, collect_on }
    }
}

enum HuntTask {
    AddSpot(ObjectId),
    Step,
    CellScan(AiKey, CellScan),
    Direct(AiKey),
    Plan(Plan),
}

pub(crate) struct Hunt {
    pub progress: HuntState,
    pub(super) area: Option<Area>,
    builder: Option<CellBuilder>,
    on_worker: Option<CellsOnWorker>,
    agenda: VecDeque<HuntTask>,
    deck: Deck,
    /// How the floor of the search has moved since `area` was cut.
    drift: Affine3A,
    /// Seconds since the last round. No round runs without cells, so this also times that wait.
    pub(super) since_round: f32,
}

impl Hunt {
    pub fn resume(progress: HuntState) -> Self {
        Self {
            progress,
            area: None,
            builder: None,
            on_worker: None,
            agenda: VecDeque::new(),
            deck: Deck::default(),
            drift: Affine3A::IDENTITY,
            since_round: ROUND,
        }
    }

    pub fn to_progress(&self) -> HuntState {
        let spots = self.area.as_ref().map(|area| area.field.to_spots(&area.cells));
        let mut progress = self.progress.clone();
        progress.spots = spots.unwrap_or(progress.spots);
        progress.spots.iter_mut().for_each(|it| it.0 = self.drift.transform_point3(it.0));
        progress
    }

    /// Moves the hunt with the ship or train that it is on. The probability follows when the
    /// navmesh, which moves too, is next cut into cells.
    fn ride(&mut self, world: &mut SearchWorld) -> Option<()> {
        let rider = world.team().find_map(|ai| ai.observer(world.around.atmosphere))?;
        let carry = self.deck.follow(&rider, world.around.tick, world.around.scene)?;
        let offset = carry.offset(self.progress.last_known, world.around.scene)?;
        self.progress.last_known += offset;
        self.progress.clues.shift(offset);
        self.drift = carry.step * self.drift;
        for point in world.searchers.iter_mut().filter_map(|it| it.point.as_mut()) {
            *point += carry.offset(*point, world.around.scene).unwrap_or_default();
        }
        Some(())
    }

    /// Clears a hiding spot's probability, and sends on the searchers who were going there.
    pub(super) fn note_inspected(&mut self, spot: ObjectId, searchers: &mut [Searcher]) {
        self.progress.hiding.retain(|chance| chance.spot != spot);
        self.progress.hiding.push(SpotChance { spot, weight: 0.0, is_passed_over: false });
        if let Some(area) = &mut self.area {
            self.progress.share_out(area);
        }
        self.end_visits(spot, searchers);
    }

    fn end_visits(&mut self, spot: ObjectId, searchers: &mut [Searcher]) {
        for searcher in searchers {
            if searcher.visit.take_if(|visit| visit.spot == spot).is_some() {
                (searcher.since_plan, self.since_round) =
                    (PLAN_INTERVAL, self.since_round.max(ROUND));
            }
        }
    }

    /// Sends on each searcher who has stood at a hiding spot for too long.
    fn time_visits(&mut self, seconds: f32, world: &mut SearchWorld) {
        let mut passed = Vec::new();
        for searcher in
            world.searchers.iter_mut().filter(|it| awake_ai(world.ais, it.key).is_some())
        {
            if let Some(Visit { spot, waited: Some(waited), .. }) = &mut searcher.visit {
                *waited += seconds;
                passed.extend(has_run(*waited, TIME_TO_INSPECT).then_some(*spot));
            }
        }
        for spot in passed {
            let chances = self.progress.hiding.iter_mut();
            chances.for_each(|chance| chance.is_passed_over |= chance.spot == spot);
            self.end_visits(spot, world.searchers);
        }
    }

    /// Returns whether the searchers found the target, once the hunt is over.
    pub(super) fn advance(
        &mut self,
        seconds: f32,
        mesh: Option<&NavMesh>,
        world: &mut SearchWorld,
    ) -> Option<bool> {
        self.ride(world);
        if self.listen(seconds, world) {
            return Some(true);
        }
        self.time_visits(seconds, world);
        let has_budget = !world.budget.is_spent();
        self.map(mesh, world);
        if self.agenda.is_empty() && has_run(self.since_round, ROUND) && has_budget {
            self.begin_round(world);
        }
        while !world.budget.is_spent()
            && let Some(task) = self.agenda.pop_front()
        {
            self.work(task, world);
            if matches!(self.agenda.front(), Some(HuntTask::Plan(_))) {
                break;
            }
        }
        let is_adding_spots = matches!(self.agenda.front(), Some(HuntTask::AddSpot(_)));
        let is_over = world.team().next().is_none()
            || has_run(self.progress.quiet, world.settings.give_up_time)
            || (!is_adding_spots && self.progress.is_nowhere_left(self.area.as_ref()));
        is_over.then_some(false)
    }

    /// Advances time and collects clues, whatever the budget. Returns whether the target is found.
    fn listen(&mut self, seconds: f32, world: &mut SearchWorld) -> bool {
        let progress = &mut self.progress;
        progress.age(seconds, world.settings);
        self.since_round += seconds;

        let mut news = Vec::new();
        let actors: SmallVec<[_; 16]> = world.team().map(Ai::actor).collect();
        for searcher in world.searchers.iter_mut() {
            if world.ais.get(searcher.key).is_some_and(|ai| !ai.is_in_play()) {
                searcher.drop_plan();
            }
            let Some(ai) = awake_ai(world.ais, searcher.key) else { continue };
            if has_found(ai, progress.quarry) {
                return true;
            }
            searcher.since_scan += seconds;
            searcher.since_plan += seconds;
            news.extend(searcher.last_clues.news(ai, progress.quarry, |it| actors.contains(&it)));
            searcher.headway.age(seconds);
        }
        if news.iter().any(Clue::is_certain) {
            world.searchers.iter_mut().for_each(Searcher::drop_plan);
        }
        for clue in news {
            progress.note(clue);
        }
        false
    }

    /// Keeps the cells up to date with the navmesh, the settings and the last known position.
    fn map(&mut self, mesh: Option<&NavMesh>, world: &mut SearchWorld) {
        let SearchSettings { max_range, cell_size, navigation_layers, .. } = *world.settings;
        let progress = &mut self.progress;
        if progress.last_known.distance(progress.center) > max_range / 2.0 {
            progress.center = progress.last_known;
        }
        let patch = Patch {
            center: progress.center,
            radius: max_range,
            cell_size: cell_size.max(max_range / MOST_CELLS_OUT),
            layers: navigation_layers,
        };
        let is_current = |mesh: &NavMesh| {
            self.area.as_ref().is_some_and(|it| it.cells.are_cut_from(mesh, patch))
        };
        // A build finishes even if the navmesh is rebaked meanwhile, so that some cells get made.
        self.builder.take_if(|builder| builder.patch() != patch);
        self.on_worker.take_if(|job| job.patch != patch);
        let cells = match (&self.on_worker, mesh) {
            (Some(_), _) => {
                let is_ready = |job: &mut CellsOnWorker| world.around.tick >= job.collect_on;
                self.on_worker.take_if(is_ready).and_then(|job| job.task.finish()?)
            }
            (None, Some(mesh)) if self.area.is_none() && world.budget.is_spent() => {
                (self.builder, self.on_worker) =
                    (None, Some(CellsOnWorker::start(mesh, patch, world)));
                None
            }
            (None, _) => {
                if self.builder.is_none() && !world.budget.is_spent() {
                    let changed = mesh.filter(|mesh| !is_current(mesh));
                    self.builder = changed.map(|mesh| CellBuilder::begin(mesh, patch));
                }
                // Only between rounds, so that a navmesh that keeps changing does not stop the hunt.
                let builder = self.builder.as_mut().filter(|_| self.agenda.is_empty());
                builder.and_then(|builder| builder.advance(world.budget))
            }
        };
        if let Some(cells) = cells {
            self.area = Some(Area::new(cells, &self.to_progress().spots, world.budget));
            (self.progress.spots, self.builder, self.since_round) = (Vec::new(), None, ROUND);
            self.drift = Affine3A::IDENTITY;
            for searcher in world.searchers.iter_mut() {
                (searcher.route, searcher.since_plan) = (Vec::new(), PLAN_INTERVAL);
            }
        }
    }

    fn begin_round(&mut self, world: &mut SearchWorld) {
        let Some(area) = &mut self.area else { return };
        let (patch, count) = (area.cells.patch(), area.cells.len());
        self.since_round = 0.0;
        world.budget.spend(1 + count as u32 / 64);
        let has_clues = self.progress.follow_clues(area, world);
        let has_news = has_clues || self.progress.widen(area, world);
        let new_spots = self.progress.spots_to_add(area, world);
        self.agenda.extend(new_spots.into_iter().map(HuntTask::AddSpot));

        let pending_metres = self.progress.pending_metres.min(MOST_STEPS * patch.cell_size);
        let steps = (pending_metres / patch.cell_size).floor();
        self.progress.pending_metres = (pending_metres - steps * patch.cell_size).max(0.0);
        self.agenda.extend((0..steps as u32).map(|_| HuntTask::Step));
        let team = world.searchers.iter_mut().filter(|it| awake_ai(world.ais, it.key).is_some());
        let mut plans = Vec::new();
        for searcher in team {
            let scan = CellScan {
                quarry: self.progress.quarry,
                target_height: world.settings.target_height,
                seconds: std::mem::take(&mut searcher.since_scan).min(LONGEST_SCAN),
                next_cell: 0,
            };
            self.agenda.push_back(HuntTask::CellScan(searcher.key, scan));
            searcher.since_plan += if has_news { PLAN_INTERVAL } else { 0.0 };
            searcher.visit.take_if(|_| has_clues);
            plans.push(HuntTask::Direct(searcher.key));
        }
        self.agenda.extend(plans);
    }

    fn work(&mut self, task: HuntTask, world: &mut SearchWorld) {
        let Some(area) = &mut self.area else { return };
        match task {
            HuntTask::AddSpot(spot) => self.progress.add_spot(spot, area, world),
            HuntTask::Step => {
                area.field.roam(&area.cells, world.budget);
                self.progress.fled += area.cells.patch().cell_size;
                self.progress.find_flight(area, world);
                if let Some(flight) = &area.flight {
                    area.field.flee(&area.cells, flight, self.progress.fled);
                }
            }
            HuntTask::CellScan(key, mut scan) => {
                let Some(ai) = awake_ai(world.ais, key) else { return };
                self.progress.miss_chance *=
                    scan.advance(ai, area, &mut world.around, world.budget);
                if scan.next_cell < area.cells.len() {
                    self.agenda.push_front(HuntTask::CellScan(key, scan));
                }
            }
            HuntTask::Direct(key) => {
                self.progress.limit_inspections(world.settings.max_inspections, area);
                self.progress.share_out(area);
                if let Some(plan) = direct(area, key, &mut self.progress, world) {
                    return self.work(HuntTask::Plan(plan), world);
                }
            }
            HuntTask::Plan(plan) => {
                if let Some(plan) = plan.advance(area, world) {
                    self.agenda.push_front(HuntTask::Plan(plan));
                }
            }
        }
        if self.agenda.is_empty() {
            self.progress.share_out(area);
            area.find_peak();
        }
    }
}

impl Shift for Hunt {
    fn shift(&mut self, offset: Vec3) {
        self.progress.shift(offset);
        self.deck.shift(offset);
        self.drift =
            Affine3A::from_translation(offset) * self.drift * Affine3A::from_translation(-offset);
        if let Some(area) = &mut self.area {
            area.cells.shift(offset);
            area.hideouts.shift(offset);
        }
        (self.builder, self.on_worker) = (None, None);
        self.agenda.retain(|task| !matches!(task, HuntTask::Plan(_)));
    }
}

pub(super) fn awake_ai(ais: &Ais, key: AiKey) -> Option<&Ai> {
    ais.get(key).filter(|ai| ai.is_awake())
}
