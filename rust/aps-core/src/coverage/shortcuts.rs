//! Turns a walk from cell to cell into straight legs, wherever that adds no danger.

use glam::Vec3;

use super::danger::{Danger, MOST_SUSPICION};
use super::{FRAME, FloorPlan, Route};

#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub point: Vec3,
    pub cell: usize,
    pub time: f32,
}

/// A shortcut takes as long as the steps that it replaces, so that the rest of the route keeps its
/// times. Only the last leg is walked at full speed.
pub(super) fn straighten(stops: &[Stop], floor: &FloorPlan, danger: &Danger, speed: f32) -> Route {
    let level_between =
        |cell, from: f32, to: f32| danger.worst(cell, danger.span_at(cell, from), to).0.level(true);
    let is_risky = |leg: &[Stop]| {
        leg.iter().any(|it| level_between(it.cell, leg[0].time, leg[1].time) > MOST_SUSPICION)
    };
    // Before a dash through a watched cell, even a harmless reading must not add to suspicion.
    let last_risk = stops.windows(2).rposition(is_risky);
    let is_clear = |first: usize, to: Stop| {
        let most = if last_risk.is_some_and(|it| first <= it) { 0.0 } else { MOST_SUSPICION };
        let is_safe = |cell, time| level_between(cell, time - FRAME, time + FRAME) <= most;
        is_straight_walk([stops[first], to], floor, is_safe)
    };
    let mut kept = vec![0];
    for next in 1..stops.len() {
        let (here, first) = (kept[kept.len() - 1], kept[kept.len().max(2) - 2]);
        // A single frame's wait is better spread over the leg, which then goes more slowly.
        let is_wait = |end: usize| {
            stops[end].point == stops[end - 1].point
                && stops[end].time > stops[end - 1].time + 1.2 * FRAME
        };
        let can_skip = here > 0 && !is_wait(here) && !is_wait(next);
        if can_skip
            && (is_in_line([stops[first], stops[here], stops[next]])
                || is_clear(first, stops[next]))
        {
            kept.pop();
        }
        kept.push(next);
    }
    let mut route: Vec<_> = kept.iter().map(|&it| (stops[it].point, stops[it].time)).collect();
    if let ([.., first, last], Some(end)) = (&kept[..], route.last_mut()) {
        let time = stops[*first].time + stops[*first].point.distance(end.0) / speed;
        end.1 = if is_clear(*first, Stop { time, ..stops[*last] }) { time } else { end.1 };
    }
    Route(route)
}

/// Whether leaving out the middle stop changes nothing.
fn is_in_line([first, middle, last]: [Stop; 3]) -> bool {
    let share = (middle.time - first.time) / (last.time - first.time);
    first.point.lerp(last.point, share).distance(middle.point) < 1e-3
}

/// Whether a line stays on open, level or evenly sloping floor, in cells that are safe as it passes.
fn is_straight_walk(
    [from, to]: [Stop; 2],
    floor: &FloorPlan,
    is_safe: impl Fn(usize, f32) -> bool,
) -> bool {
    const BUMP: f32 = 0.15;
    // Steps from cell to cell keep off corners, and a line from beside one might not.
    let has_room = floor.is_inland(from.cell) || floor.is_inland(to.cell);
    let samples = (3.0 * from.point.distance(to.point) / floor.cell_size).ceil().max(1.0);
    let follow = |cell: usize, sample: u32| {
        let share = sample as f32 / samples;
        let point = from.point.lerp(to.point, share);
        let near =
            floor.steps(cell).iter().map(|&it| it as usize).filter(|&it| floor.is_beside(cell, it));
        let next = [cell]
            .into_iter()
            .chain(near)
            .find(|&it| floor.squares[it] == floor.square_of(point))?;
        let is_free = next == cell || next == to.cell || floor.is_inland(next);
        let is_on_floor = (floor.points[next].y - point.y).abs() < BUMP + floor.cell_size / 4.0;
        (is_free && is_on_floor && is_safe(next, from.time + (to.time - from.time) * share))
            .then_some(next)
    };
    has_room && (0..=samples as u32).try_fold(from.cell, follow) == Some(to.cell)
}
