//! The path that a guard is walking, which is planned a piece at a time.

use std::task::Poll;

use glam::Vec3;

use super::Body;
use crate::base::{Budget, Shift};
use crate::nav::{Ground, NavMesh, PathSearch, Paths};

/// The ground that a guard walks on, and its navigation layers.
pub(super) type Floor<'a> = Option<(&'a NavMesh, u32)>;

/// A path is planned again at most once in this many seconds.
const REPLAN: f32 = 0.3;
/// A path may be this many times as long as the straight line, and this many metres more.
const DETOUR: (f32, f32) = (4.0, 150.0);

#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub position: Vec3,
    /// The way here is a navigation link, from this point.
    pub link_from: Option<Vec3>,
}

#[derive(Default)]
pub(super) struct Path {
    /// From the far end back.
    pub points: Vec<Waypoint>,
    /// The goal and the ground's revision that the points are for.
    planned: Option<(Vec3, u64)>,
    since_planned: f32,
    /// A plan that has run out of budget, with its end.
    planning: Option<Box<(PathSearch, Vec3)>>,
    /// The gaps that the guard has found blocked, each with the seconds of walking for which it avoids that gap.
    blocked: Vec<(Vec3, f32)>,
    /// There is no other way than through one of those.
    must_push: bool,
}

impl Path {
    /// Whether the points are those of an earlier plan.
    pub fn is_waiting(&self) -> bool {
        self.planned.is_none() || self.planning.is_some()
    }

    pub fn length_from(&self, feet: Vec3) -> f32 {
        let points = self.points.iter().rev().map(|it| it.position);
        points.fold((feet, 0.0), |(last, sum), it| (it, sum + (it - last).with_y(0.0).length())).1
    }

    /// Has the next `update` plan afresh.
    pub fn expire(&mut self) {
        (self.planned, self.planning) = (None, None);
    }

    /// Plans a way that avoids a gap, and returns false if that gap was known to be blocked.
    pub fn shut(&mut self, gap: Vec3) -> bool {
        const SECONDS: f32 = 30.0;
        let is_new = self.blocked.iter().all(|it| it.0.distance(gap) > 1.0);
        if is_new {
            self.blocked.push((gap, SECONDS));
            self.must_push = false;
            self.expire();
        }
        is_new
    }

    pub fn is_on_link(&self) -> bool {
        self.points.last().is_some_and(|it| it.link_from.is_some())
    }

    pub fn update(
        &mut self,
        goal: Vec3,
        body: &Body,
        floor: Floor,
        seconds: f32,
        budget: &mut Budget,
    ) {
        self.since_planned += seconds;
        self.blocked.retain_mut(|it| {
            it.1 -= seconds;
            it.1 > 0.0
        });
        let revision = floor.map_or(0, |it| it.0.revision());
        let is_stale = self.planned.is_none_or(|(old, old_revision)| {
            let has_moved = old.distance(goal) > 0.1 * goal.distance(body.feet);
            (has_moved && self.since_planned > REPLAN)
                || (old_revision != revision && self.since_planned > 3.0 * REPLAN)
        });
        if budget.is_spent() || (self.is_on_link() && self.planned.is_some()) {
            return;
        }
        if is_stale && self.planning.is_none() {
            (self.planned, self.since_planned) = (Some((goal, revision)), 0.0);
            let end = floor.and_then(|(mesh, layers)| {
                Some((mesh, layers, mesh.nearest_reachable(body.feet, goal, layers, budget)?))
            });
            let avoided =
                Vec::from_iter(self.blocked.iter().map(|it| it.0).filter(|_| !self.must_push));
            match end {
                Some((mesh, layers, end))
                    if !(avoided.is_empty()
                        && mesh.is_straight_walk(body.feet, end, layers, budget)) =>
                {
                    let longest = DETOUR.0 * end.distance(body.feet) + DETOUR.1;
                    let search =
                        PathSearch::new(mesh.clone(), body.feet, layers, longest).avoiding(avoided);
                    self.planning = Some(Box::new((search, end)));
                }
                // With no ground here, the guard walks straight.
                _ => {
                    self.points =
                        vec![Waypoint { position: end.map_or(goal, |it| it.2), link_from: None }]
                }
            }
        }
        if let Some((search, end)) = self.planning.as_deref_mut()
            && let Poll::Ready(points) = search.route_to(*end, budget)
        {
            self.planning = None;
            if points.is_none()
                && !self.blocked.is_empty()
                && !std::mem::replace(&mut self.must_push, true)
            {
                return self.expire();
            }
            self.points = floor
                .zip(points)
                .map(|(floor, points)| {
                    let points = points.into_iter().skip(1).rev().collect();
                    round_off(&self.straightened(points, body.feet, floor), body, floor)
                })
                .unwrap_or_default();
        }
    }

    /// A search that avoids a gap goes from corner to corner, so most of its bends are not needed.
    fn straightened(
        &self,
        mut points: Vec<Vec3>,
        feet: Vec3,
        (mesh, layers): (&NavMesh, u32),
    ) -> Vec<Vec3> {
        let is_clear = |from: Vec3, to: Vec3| {
            let passes = |gap: Vec3| {
                let along = (gap - from).dot(to - from) / from.distance_squared(to).max(1e-6);
                along > 0.0 && from.lerp(to, along.min(1.0)).distance(gap) < 0.9
            };
            !self.blocked.iter().any(|it| passes(it.0))
                && mesh.is_straight_walk(from, to, layers, &mut Budget::of_setting(0))
        };
        let mut end = if self.blocked.is_empty() { 0 } else { points.len() };
        while end > 1 {
            let from = points.get(end).copied().unwrap_or(feet);
            let next = points[..end].iter().position(|&it| is_clear(from, it)).unwrap_or(end - 1);
            points.drain(next + 1..end);
            end = next;
        }
        points
    }
}

/// Finds the links, and moves each bend away from the corner that it turns round. The navigation of a tile
/// map leaves no room for a body.
fn round_off(points: &[Vec3], body: &Body, (mesh, layers): (&NavMesh, u32)) -> Vec<Waypoint> {
    let free = &mut Budget::of_setting(0);
    let before = |index: usize| points.get(index + 1).copied().unwrap_or(body.feet);
    let is_link: Vec<_> = (0..points.len())
        .map(|it| {
            it + 1 < points.len() && !mesh.is_straight_walk(before(it), points[it], layers, free)
        })
        .collect();
    let room = if body.is_flat { 1.5 * body.radius } else { body.radius / 2.0 };
    let waypoint = |(index, &point): (usize, &Vec3)| {
        let way = |to: Vec3| (point - to).with_y(0.0).normalize_or_zero();
        let is_bend = index > 0 && !is_link[index] && !is_link[index - 1];
        let out = is_bend
            .then(|| (way(before(index)) + way(points[index - 1])).try_normalize())
            .flatten();
        let mut moved = [1.0, 0.5].into_iter().filter_map(|it| Some(point + out? * room * it));
        let position = moved
            .find(|&it| mesh.is_open_between(point, it + (it - point) / 2.0, layers))
            .unwrap_or(point);
        Waypoint { position, link_from: is_link[index].then(|| before(index)) }
    };
    points.iter().enumerate().map(waypoint).collect()
}

impl Shift for Path {
    fn shift(&mut self, offset: Vec3) {
        for point in &mut self.points {
            point.position += offset;
            point.link_from.shift(offset);
        }
        self.planned.iter_mut().for_each(|it| it.0 += offset);
        self.blocked.iter_mut().for_each(|it| it.0 += offset);
        self.planning = None;
    }
}
