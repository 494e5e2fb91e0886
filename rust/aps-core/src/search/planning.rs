//! Keeps each searcher supplied with a destination.

use std::task::Poll;

use glam::Vec3;

use super::destination::{Destination, Situation};
use super::hiding::Hideout;
use super::hunt::{SearchWorld, awake_ai};
use super::progress::HuntState;
use super::{Area, Searcher, Visit};
use crate::base::{AiKey, Budget, Task, has_run};
use crate::nav::{Cells, MAX_OFF_GROUND, WalkCheck};

/// A searcher within this many metres of a point has arrived. This is a little more than the
/// distance at which a `NavigationAgent3D` stops.
pub(super) const ARRIVED: f32 = 1.1;
/// Seconds between one searcher's plans, unless the searcher arrives or there is a new clue.
pub(super) const PLAN_INTERVAL: f32 = 1.0;
/// The share of a cell's probability that is left after a searcher stands in it, even in the dark.
const UNDERFOOT: f32 = 0.05;
/// A searcher that has not asked for a point this many seconds after a clue is assumed to stay put.
const TIME_TO_ASK: f32 = 2.0;

/// A destination is chosen on a worker, unless the budget has room for this many choices.
const SMALL_SHARE: u32 = 4;

/// The way of a searcher who is stuck is taken to be blocked about this many metres ahead.
const AHEAD: f32 = 2.0;

/// A searcher within this many metres of a hiding spot's doorstep is at the spot.
const AT_THE_SPOT: f32 = 1.5;

/// Clears the cells where a searcher stands, and starts on a new destination if one is due.
pub(super) fn direct(
    area: &mut Area,
    key: AiKey,
    progress: &mut HuntState,
    world: &mut SearchWorld,
) -> Option<Plan> {
    let index = world.searchers.iter().position(|searcher| searcher.key == key);
    let (Some(index), Some(ai)) = (index, awake_ai(world.ais, key)) else { return None };
    let position = world.around.scene.position(ai.actor()).unwrap_or(ai.position());
    let start = area.cells.within(position, MAX_OFF_GROUND);
    let searcher = &world.searchers[index];
    let is_at = |point: Vec3| (point - position).with_y(0.0).length() < ARRIVED;
    let near = start.into_iter().flat_map(|cell| area.cells[cell].exits.iter().map(|exit| exit.to));
    for cell in near.chain(start).filter(|&cell| is_at(area.cells[cell].center)) {
        progress.miss_chance *= area.field.thin(cell, UNDERFOOT);
    }
    let is_on_its_floor = |point: Vec3| (point.y - position.y).abs() <= MAX_OFF_GROUND;
    let present = searcher.point.filter(|&point| !(is_at(point) && is_on_its_floor(point)));
    let is_at_spot = searcher.visit.is_some_and(|it| it.waited.is_some());
    let goal = present.filter(|_| searcher.has_asked && !is_at_spot);
    let way = searcher.route.iter().map(|&cell| area.cells.center(cell));
    let ahead =
        goal.map(|goal| way.take_while(|it| it.distance(position) > AHEAD).last().unwrap_or(goal));
    let is_due = has_run(searcher.since_plan, PLAN_INTERVAL);
    let is_stranded = searcher.point == Some(position);
    let is_walking = |it: &Searcher| it.has_asked || progress.quiet < TIME_TO_ASK;
    let open = progress.hiding.iter().filter(|it| it.is_open(Some(area)) && is_walking(searcher));
    let open = open.filter_map(|it| Some((it.spot, *area.hideouts.get(it.spot)?)));
    let mut spots: Vec<_> = open.collect();

    let searcher = &mut world.searchers[index];
    let is_stuck = searcher.headway.is_stuck(position, ahead);
    searcher.visit.take_if(|_| is_stuck);
    let blocks = searcher.headway.blocks.iter().map(|it| it.0).collect();
    let visited = spots.iter().find(|it| searcher.visit.is_some_and(|visit| visit.spot == it.0));
    if let (Some(visit), Some((_, Hideout { doorstep, cell, .. }))) = (&mut searcher.visit, visited)
    {
        let is_there = (doorstep - position).with_y(0.0).length() < AT_THE_SPOT
            && (doorstep.y - position.y).abs() < AT_THE_SPOT
            && searcher.has_asked
            && start.is_some_and(|start| is_a_step_away(&area.cells, start, *cell, world.budget));
        visit.waited = is_there.then(|| visit.waited.unwrap_or_default());
        visit.has_arrived = is_there && is_at(*doorstep);
        searcher.point = Some(*doorstep);
        return None;
    }
    if searcher.visit.take().is_none()
        && !(is_due || is_stuck)
        && (present.is_some() || is_stranded)
    {
        return None;
    }
    let others = world.searchers.iter().filter(|it| it.key != key && is_walking(it));
    let others = others.filter(|other| awake_ai(world.ais, other.key).is_some());
    spots.retain(|it| others.clone().flat_map(|other| other.visit).all(|visit| visit.spot != it.0));
    let others = others.filter(|it| it.point.is_some());
    let situation = Situation {
        graph: area.cells.graph.clone(),
        shift: area.cells.shift,
        cell_size: area.cells.patch().cell_size,
        chances: area.field.chances().collect(),
        ground_share: area.hideouts.ground_share(),
        position,
        start,
        present: present.and_then(|point| area.cells.at(point)),
        other_points: others.clone().filter_map(|it| it.point).collect(),
        other_routes: others.flat_map(|it| &it.route).copied().collect(),
        spots,
        blocks,
    };

    let stage = if world.budget.covers(SMALL_SHARE * situation.work()) {
        Stage::Chosen(situation.choose(world.budget))
    } else {
        let units = situation.work() as f32;
        let choose = move || situation.choose(&mut Budget::of_setting(0));
        let (task, collect_on) = world.workers.start_counted(units, world.around.tick, choose);
        Stage::OnWorker(task, collect_on)
    };
    Some(Plan { key, position, stage })
}

/// Whether a short walk joins two cells. A cell just across a wall is near only in a straight line.
fn is_a_step_away(cells: &Cells, from: usize, to: usize, budget: &mut Budget) -> bool {
    let reach = AT_THE_SPOT + 1.5 * cells.patch().cell_size;
    cells.walks_within(&[from], reach, budget).lengths[to] <= reach
}

/// A searcher's next destination, until the searcher has been given it.
pub(super) struct Plan {
    key: AiKey,
    position: Vec3,
    stage: Stage,
}

enum Stage {
    /// With the tick on which to collect the choice.
    OnWorker(Task<Destination>, u64),
    Chosen(Destination),
    /// The searcher goes to this cell if a walk from outside the patch leads there.
    Checking(usize, WalkCheck),
}

impl Plan {
    /// Returns the plan if it must go on on a later tick.
    pub fn advance(self, area: &Area, world: &mut SearchWorld) -> Option<Self> {
        let (route, spot) = match self.stage {
            Stage::OnWorker(_, collect_on) if world.around.tick < collect_on => return Some(self),
            Stage::OnWorker(task, _) => {
                return Self { stage: Stage::Chosen(task.finish()?), ..self }.advance(area, world);
            }
            Stage::Chosen(Destination::Cell(cell)) => {
                let stage = Stage::Checking(cell, area.cells.check_walk(self.position, cell));
                return Self { stage, ..self }.advance(area, world);
            }
            Stage::Chosen(Destination::Nowhere) => (Vec::new(), None),
            Stage::Chosen(Destination::Walk(route, spot)) => (route, spot),
            Stage::Checking(cell, mut check) => match check.advance(world.budget) {
                Poll::Pending => return Some(Self { stage: Stage::Checking(cell, check), ..self }),
                Poll::Ready(can_walk) => (Vec::from_iter(can_walk.then_some(cell)), None),
            },
        };
        let searcher = world.searchers.iter_mut().find(|it| it.key == self.key)?;
        send(searcher, route, self.position, &area.cells);
        if let Some((spot, hideout)) = spot.and_then(|it| Some((it, area.hideouts.get(it)?))) {
            (searcher.visit, searcher.point) =
                (Some(Visit { spot, waited: None, has_arrived: false }), Some(hideout.doorstep));
        }
        None
    }
}

/// With no route, the searcher stays at its `position`.
fn send(searcher: &mut Searcher, route: Vec<usize>, position: Vec3, cells: &Cells) {
    searcher.point = Some(route.first().map_or(position, |&end| cells[end].center));
    (searcher.route, searcher.since_plan) = (route, 0.0);
}
