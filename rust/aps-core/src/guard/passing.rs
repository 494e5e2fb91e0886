//! How guards get past each other: round in the open, in single file where it is narrow, and by one of them
//! standing aside in a doorway.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Body, Guard, Situation, THINK, Task};
use crate::nav::NavMesh;

/// A guard minds another that is within this many metres ahead.
const AHEAD: f32 = 2.5;
/// Metres that guards leave between their bodies.
const GAP: f32 = 0.2;
/// Seconds for which a guard stands aside.
const ASIDE: f32 = 2.2;

impl Guard {
    pub(super) fn mind_others(&mut self, situation: &mut Situation) {
        (self.walker.sidestep, self.walker.is_queueing) = (None, false);
        let body = situation.body;
        let is_free =
            self.settings.move_body && self.walker.giving_way.is_none() && !body.is_side_on;
        let next = self.walker.path.points.last().filter(|_| is_free && self.walker.is_walking());
        let Some(way) = next.and_then(|it| (it.position - body.feet).with_y(0.0).try_normalize())
        else {
            return;
        };
        let left = self.walker.path.length_from(body.feet);
        let Some((index, other)) = in_the_way(way, left, situation) else { return };
        let (offset, right) = ((other.feet - body.feet).with_y(0.0), way.cross(Vec3::Y));
        let (room, layers) = (body.radius + other.radius + GAP, self.settings.navigation_layers);
        let (mesh, is_older) = (situation.mesh, situation.index < index);
        let guard = &mut situation.guards.all[index];
        let its_way = guard
            .walker
            .last_way
            .filter(|_| guard.walker.is_walking() && guard.walker.giving_way.is_none());
        let is_close = offset.length() < room + 0.4;

        if its_way.is_none()
            && is_close
            && self.order.goal.is_some_and(|it| it.distance(other.feet) < room + GAP)
        {
            return self.walker.stop_beside();
        }
        let is_leading = its_way.is_some_and(|it| it.dot(way) > 0.5);
        if is_leading && guard.order.speed >= self.order.speed && guard.walker.stalled_for() < 1.0 {
            // Two that are side by side must not both wait.
            self.walker.is_queueing =
                offset.length() < room + 0.1 && offset.normalize_or_zero().dot(way) > 0.7;
            return;
        }
        let sides = if offset.dot(right) > 0.1 { [-1.0, 1.0] } else { [1.0, -1.0] };
        let beside = |side: f32, more: f32| other.feet + right * side * (room + more);
        let more = if body.is_flat { body.radius } else { 0.0 };
        let is_open = |&side: &f32| {
            mesh.is_none_or(|it| it.is_open_between(body.feet, beside(side, more), layers))
        };
        let side = sides
            .into_iter()
            .take(if its_way.is_some() && !is_leading { 1 } else { 2 })
            .find(is_open);
        self.walker.sidestep =
            side.filter(|_| self.walker.stalled_for() < 1.0).map(|it| beside(it, 0.0));
        if self.walker.sidestep.is_some()
            || !is_close
            || (is_leading && self.walker.stalled_for() < 1.0)
        {
            return;
        }
        let can_move = guard.settings.move_body && guard.state.task != Task::Held;
        let goes_first = match its_way {
            Some(_) => (self.order.speed, is_older) > (guard.order.speed, !is_older),
            None => true,
        };
        if goes_first && can_move {
            guard.walker.giving_way =
                lay_by(&other, body.feet, way, mesh, layers).map(|it| (it, ASIDE));
        } else if let Some(its_way) = its_way {
            self.walker.giving_way =
                lay_by(&body, other.feet, its_way, mesh, layers).map(|it| (it, ASIDE));
        }
    }
}

/// The nearest guard that this one would walk into within `left` metres, with its index.
fn in_the_way(way: Vec3, left: f32, situation: &mut Situation) -> Option<(usize, Body)> {
    let Situation { guards, body, ai, index, .. } = situation;
    if guards.since_placed >= THINK {
        let placed = guards
            .all
            .values()
            .enumerate()
            .filter_map(|(at, it)| it.body.map(|(space, body)| (at, space, body.feet)));
        guards.places.rebuild(placed.chain([(*index, ai.space(), body.feet)]));
        guards.since_placed = 0.0;
    }
    let mut nearest = None::<(f32, usize, Body)>;
    guards.places.for_each_near(ai.space(), body.feet, AHEAD + 1.0, |at| {
        let Some((_, other)) = guards.all.get_index(at).and_then(|it| it.1.body) else { return };
        let (offset, room) = (other.feet - body.feet, body.radius + other.radius + GAP / 2.0);
        let (ahead, aside) = (offset.dot(way), offset.xz().perp_dot(way.xz()).abs());
        let is_in_the_way =
            ahead > 0.0 && ahead < AHEAD.min(left + room) && aside < room && offset.y.abs() < 1.5;
        if is_in_the_way && nearest.is_none_or(|it| ahead < it.0) {
            nearest = Some((ahead, at, other));
        }
    });
    nearest.map(|it| (it.1, it.2))
}

/// A place for a body to stand, off the line of a guard who comes from `from` along `way`. In a passage with
/// no such place, it is further down the passage.
fn lay_by(body: &Body, from: Vec3, way: Vec3, mesh: Option<&NavMesh>, layers: u32) -> Option<Vec3> {
    const DIRECTIONS: u8 = 16;
    let toward = (from - body.feet).with_y(0.0).normalize_or_zero();
    let ways = (0..DIRECTIONS)
        .map(|it| Vec2::from_angle(TAU * f32::from(it) / f32::from(DIRECTIONS)).extend(0.0).xzy());
    let offsets =
        ways.chain([way]).filter(|it| it.dot(toward) < 0.2).flat_map(|it| [it * 1.1, it * 2.2]);
    let worth = |offset: &Vec3| {
        let aside = (body.feet + offset - from).xz().perp_dot(way.xz()).abs();
        let is_clear = aside > 2.0 * body.radius + GAP;
        (
            is_clear,
            (if is_clear { 3.0 - offset.length() } else { aside + offset.length() }).to_bits(),
        )
    };
    let more = if body.is_flat { body.radius } else { 0.0 };
    let is_open = |it: &Vec3| {
        mesh.is_none_or(|mesh| {
            mesh.is_open_between(body.feet, body.feet + it + it.normalize() * more, layers)
        })
    };
    offsets.filter(is_open).max_by_key(worth).map(|it| body.feet + it)
}
