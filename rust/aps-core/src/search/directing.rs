//! Keeps each searcher supplied with a point to go to.

use glam::Vec3;

use super::hunt::{Means, at_work};
use super::planning::{self, ARRIVED, Situation};
use super::{Area, Progress};
use crate::AiKey;
use crate::clock::has_run;
use crate::nav::MAX_OFF_GROUND;

/// Seconds between one searcher's plans, unless it arrives or there is news.
pub(super) const PLAN_INTERVAL: f32 = 1.0;
/// The share of a cell that is left when a searcher has stood in it, even in the dark.
const UNDERFOOT: f32 = 0.05;
/// One that has not asked for a point this many seconds after a clue is not going anywhere.
const TIME_TO_ASK: f32 = 2.0;

/// Notes where a searcher stands, and gives it a new point if one is due.
pub(super) fn direct(area: &mut Area, key: AiKey, progress: &mut Progress, means: &mut Means) {
    let index = means.searchers.iter().position(|searcher| searcher.key == key);
    let (Some(index), Some(ai)) = (index, at_work(means.ais, key)) else { return };
    let position = means.around.scene.position(ai.actor()).unwrap_or(ai.position());
    let start = area.cells.within(position, MAX_OFF_GROUND);
    let searcher = &means.searchers[index];
    let is_at = |point: Vec3| (point - position).with_y(0.0).length() < ARRIVED;
    let near = start.into_iter().flat_map(|cell| area.cells[cell].exits.iter().map(|exit| exit.to));
    for cell in near.chain(start).filter(|&cell| is_at(area.cells[cell].center)) {
        progress.unfound *= area.field.thin(cell, UNDERFOOT);
    }
    let present = searcher
        .point
        .filter(|&point| !is_at(point) || (point.y - position.y).abs() > MAX_OFF_GROUND);
    let is_due = has_run(searcher.since_plan, PLAN_INTERVAL);
    let is_stranded = searcher.point == Some(position);
    if !is_due && (present.is_some() || is_stranded) {
        return;
    }
    let walkers = means.searchers.iter().filter(|it| it.has_asked || progress.quiet < TIME_TO_ASK);
    let others =
        walkers.filter(|other| other.key != key && at_work(means.ais, other.key).is_some());
    let others: Vec<_> = others.filter_map(|it| Some((it.point?, it.route.as_slice()))).collect();
    let situation = Situation { position, start, present, others: &others };
    let route = planning::choose(area, &situation, means.budget).unwrap_or_default();
    let searcher = &mut means.searchers[index];
    searcher.point = Some(route.first().map_or(position, |&end| area.cells[end].center));
    (searcher.route, searcher.since_plan) = (route, 0.0);
}
