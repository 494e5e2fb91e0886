//! Gives each searcher a destination: the end of the path that passes the most probability for its
//! length.

use std::task::Poll;

use glam::Vec3;

use super::hiding::Hideout;
use super::hunt::{SearchWorld, awake_ai};
use super::progress::HuntState;
use super::{Area, Searcher, Visit};
use crate::base::{AiKey, Budget, ObjectId, has_run};
use crate::nav::{Cells, MAX_OFF_GROUND, WalkCheck, Walks};

/// A searcher within this many metres of a point has arrived. This is a little more than the
/// distance at which a `NavigationAgent3D` stops.
pub(super) const ARRIVED: f32 = 1.1;
/// A destination is at least this many metres from the searcher, if possible.
const LEAST_WALK: f32 = 2.5;
/// A destination is at least this many metres from other searchers' destinations, if possible.
const DESTINATION_SPACING: f32 = 4.0;
/// Cells within this many metres of another searcher's path are mostly left to that searcher.
const THEIR_VIEW: f32 = 8.0;
/// A cell on another searcher's path keeps this share of its value, since nothing else may be left.
const LEAST_MINE: f32 = 0.05;
/// Added to each path's length, in metres, so that a short path does not win with little gain.
const OVERHEAD: f32 = 4.0;
/// A new destination must be this many times better than the current one, to avoid dithering.
const KEEP_BONUS: f32 = 1.3;
/// How many metres probability is blurred over, to stand for what a searcher sees in passing.
const IN_PASSING: f32 = 3.0;
/// Seconds between one searcher's plans, unless the searcher arrives or there is a new clue.
pub(super) const PLAN_INTERVAL: f32 = 1.0;
/// The share of a cell's probability that is left after a searcher stands in it, even in the dark.
const UNDERFOOT: f32 = 0.05;
/// A searcher that has not asked for a point this many seconds after a clue is assumed to stay put.
const TIME_TO_ASK: f32 = 2.0;

/// A searcher within this many metres of a hiding spot's doorstep is at the spot.
const AT_THE_SPOT: f32 = 1.5;

/// What the choice of a destination depends on.
pub(super) struct Situation<'a> {
    pub position: Vec3,
    /// The cell at the searcher's position, if there is one.
    pub start: Option<usize>,
    /// The searcher's current destination.
    pub present: Option<Vec3>,
    /// The other searchers' destinations, and the cells on the way to them.
    pub others: &'a [(Vec3, &'a [usize])],
    /// The hiding spots that are left for this searcher to inspect.
    pub spots: &'a [(ObjectId, Hideout)],
}

impl Situation<'_> {
    fn has_room_at(&self, point: Vec3) -> bool {
        self.others.iter().all(|(theirs, _)| theirs.distance(point) > DESTINATION_SPACING)
    }
}

#[derive(Default)]
struct Walk {
    /// The cells of the path, from its far end back.
    route: Vec<usize>,
    /// The hiding spot at the far end, if the path leads to one.
    spot: Option<(ObjectId, Hideout)>,
}

fn best_walk(area: &Area, worth: &[f32], at: &Situation, budget: &mut Budget) -> Option<Walk> {
    let cells = &area.cells;
    let walks = cells.walks_from(&[at.start?], budget);
    let (gains, present) =
        (gains_along(&walks, worth), at.present.and_then(|point| cells.at(point)));
    let value = |gain: f32, cell: usize| gain / (walks.lengths[cell] + OVERHEAD);
    let is_anything_there = gains.iter().any(|&gain| gain > 0.0);
    let value_of = |cell: usize| {
        let bonus = if present == Some(cell) { KEEP_BONUS } else { 1.0 };
        value(bonus * gains[cell], cell).to_bits()
    };
    let rank = |cell: usize| {
        let center = cells.center(cell);
        let is_a_walk = present == Some(cell) || center.distance(at.position) > LEAST_WALK;
        (is_a_walk, at.has_room_at(center), value_of(cell))
    };
    let mut best = None;
    for &cell in walks.order.iter().filter(|_| is_anything_there) {
        // Room takes longest to check, so a cell that could not win even with room is passed over.
        if best.is_none_or(|(to_beat, _)| (true, true, value_of(cell)) >= to_beat) {
            let rank = rank(cell);
            best = best.filter(|(to_beat, _)| *to_beat > rank).or(Some((rank, cell)));
        }
    }
    let ground = best.map(|(_, cell)| cell);
    let on_the_way = |cell: usize| gains[cell] * area.hideouts.ground_share();
    let spot_value = |it: &Hideout| value(on_the_way(it.cell) + it.share, it.cell);
    let to_beat = ground.map_or(0.0, |cell| value(on_the_way(cell), cell));
    let spots = at.spots.iter().copied().filter(|(_, it)| spot_value(it) > to_beat);
    let spot = spots.max_by_key(|(_, it)| spot_value(it).to_bits());
    Some(Walk { route: walks.back_from(spot.map(|it| it.1.cell).or(ground)?).collect(), spot })
}

/// The best cell for a searcher who cannot walk to any within the patch.
fn best_cell(cells: &Cells, worth: &[f32], at: &Situation) -> Option<usize> {
    let rank = |&cell: &usize| (at.has_room_at(cells[cell].center), worth[cell].to_bits());
    (0..cells.len()).filter(|&cell| worth[cell] > 0.0).max_by_key(rank)
}

/// What walking through each cell is worth.
fn worth(area: &Area, at: &Situation, budget: &mut Budget) -> Vec<f32> {
    let routes: Vec<_> = at.others.iter().flat_map(|(_, route)| *route).copied().collect();
    let from_theirs = area.cells.walks_within(&routes, THEIR_VIEW, budget).lengths;
    let left_to_me =
        from_theirs.iter().map(|gap| (gap / THEIR_VIEW).powi(2).clamp(LEAST_MINE, 1.0));
    let own = area.field.chances().zip(left_to_me).map(|(chance, share)| chance * share);
    let passes = (IN_PASSING / area.cells.patch().cell_size).powi(2).min(16.0).round() as usize;
    budget.spend(1 + (area.cells.len() * (2 + passes) / 100) as u32);
    (0..passes).fold(own.collect(), |values, _| area.cells.graph.blur(&values))
}

fn gains_along(walks: &Walks, worth: &[f32]) -> Vec<f32> {
    let mut gains = vec![0.0; worth.len()];
    for &cell in &walks.order[1..] {
        gains[cell] = gains[walks.previous[cell]] + worth[cell];
    }
    gains
}

/// Clears the cells where a searcher stands, and gives it a new destination if one is due.
pub(super) fn direct(
    area: &mut Area,
    key: AiKey,
    progress: &mut HuntState,
    world: &mut SearchWorld,
) -> Option<WayIn> {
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
    let is_due = has_run(searcher.since_plan, PLAN_INTERVAL);
    let is_stranded = searcher.point == Some(position);
    let is_walking = |it: &Searcher| it.has_asked || progress.quiet < TIME_TO_ASK;
    let open = progress.hiding.iter().filter(|it| it.is_open(Some(area)) && is_walking(searcher));
    let open = open.filter_map(|it| Some((it.spot, *area.hideouts.get(it.spot)?)));
    let mut spots: Vec<_> = open.collect();

    let searcher = &mut world.searchers[index];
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
    if searcher.visit.take().is_none() && !is_due && (present.is_some() || is_stranded) {
        return None;
    }
    let others = world.searchers.iter().filter(|it| it.key != key && is_walking(it));
    let others = others.filter(|other| awake_ai(world.ais, other.key).is_some());
    spots.retain(|it| others.clone().flat_map(|other| other.visit).all(|visit| visit.spot != it.0));
    let others: Vec<_> = others.filter_map(|it| Some((it.point?, it.route.as_slice()))).collect();
    let situation = Situation { position, start, present, others: &others, spots: &spots };
    let worth = worth(area, &situation, world.budget);
    let walk = best_walk(area, &worth, &situation, world.budget);
    if walk.is_none() {
        let likeliest_spot = || spots.iter().map(|it| it.1).max_by_key(|it| it.share.to_bits());
        let cell =
            best_cell(&area.cells, &worth, &situation).or_else(|| Some(likeliest_spot()?.cell));
        if let Some(cell) = cell {
            return Some(WayIn {
                key,
                position,
                cell,
                check: area.cells.check_walk(position, cell),
            });
        }
    }
    let (Walk { route, spot }, searcher) = (walk.unwrap_or_default(), &mut world.searchers[index]);
    send(searcher, route, position, &area.cells);
    if let Some((spot, hideout)) = spot {
        (searcher.visit, searcher.point) =
            (Some(Visit { spot, waited: None, has_arrived: false }), Some(hideout.doorstep));
    }
    None
}

/// Whether a short walk joins two cells. A cell just across a wall is near only in a straight line.
fn is_a_step_away(cells: &Cells, from: usize, to: usize, budget: &mut Budget) -> bool {
    let reach = AT_THE_SPOT + 1.5 * cells.patch().cell_size;
    cells.walks_within(&[from], reach, budget).lengths[to] <= reach
}

/// A searcher who is to be sent to a cell, if a walk from outside the patch leads there.
pub(super) struct WayIn {
    key: AiKey,
    position: Vec3,
    cell: usize,
    check: WalkCheck,
}

impl WayIn {
    /// Returns whether the searcher has been given its point.
    pub fn advance(&mut self, cells: &Cells, world: &mut SearchWorld) -> bool {
        let Poll::Ready(can_walk) = self.check.advance(world.budget) else { return false };
        if let Some(searcher) = world.searchers.iter_mut().find(|it| it.key == self.key) {
            send(searcher, Vec::from_iter(can_walk.then_some(self.cell)), self.position, cells);
        }
        true
    }
}

/// With no route, the searcher stays at its `position`.
fn send(searcher: &mut Searcher, route: Vec<usize>, position: Vec3, cells: &Cells) {
    searcher.point = Some(route.first().map_or(position, |&end| cells[end].center));
    (searcher.route, searcher.since_plan) = (route, 0.0);
}
