//! Turns a guard's order into each tick's movement: along its path, round what is in the way, and never
//! stuck for long.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::Order;
use super::path::{Floor, Path, Waypoint};
use crate::base::{Budget, Shift};

/// In metres a second squared.
const ACCELERATION: f32 = 10.0;
/// Radians a second while standing, and more for each metre a second.
const TURN_RATE: (f32, f32) = (3.6, 1.6);
/// A standing guard sets off once it faces within this many radians of its way.
const SETS_OFF: f32 = 0.5;
/// A bend within this many metres has been passed.
const PASSED: f32 = 0.2;
/// A guard gives up if it has not moved half a metre in the first of these seconds, or got nearer in the second.
const PATIENCE: (f32, f32) = (2.5, 9.0);
/// A guard that cannot get round something in this many seconds looks for another way. Within this many metres of
/// its goal, it stops there instead.
const BLOCKED: f32 = 1.3;
const OCCUPIED: f32 = 1.2;
/// After this many seconds, a guard that is not at its goal tries again.
const RETRY: f32 = 2.0;

/// A guard's body on this tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    /// Where it stands.
    pub feet: Vec3,
    /// The level unit vector that it faces along.
    pub facing: Vec3,
    /// Half its width, in metres.
    pub radius: f32,
    /// The normal of what stopped its last move, if anything did.
    pub bump: Option<Vec3>,
    /// Its world is 2D.
    pub is_flat: bool,
    /// Its world is seen from the side, so it walks only along X.
    pub is_side_on: bool,
}

/// How a guard's body should move on this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// It is level, except on a link.
    pub velocity: Vec3,
    /// The level unit vector to face along.
    pub facing: Vec3,
    /// The guard is crossing a navigation link, such as a ladder or a jump, so gravity must not act.
    pub is_on_link: bool,
}

/// The way round something that the navmesh lacks.
#[derive(Clone, Copy)]
struct Detour {
    normal: Vec3,
    /// Just past where the guard first bumped into it.
    gap: Vec3,
    /// 1 or -1, for the two ways round.
    side: f32,
    /// Seconds since the last bump, and for which the guard has got nowhere this way round. That is negative while it backs out.
    age: f32,
    blocked_for: f32,
    /// The other way round has been found shut.
    has_turned_back: bool,
}

#[derive(Default)]
pub(super) struct Walker {
    goal: Option<Vec3>,
    stop: f32,
    /// Something stands on the goal, so this many metres from it will do.
    short_by: f32,
    /// Seconds since the guard got to its goal, or as near as it could.
    done_for: Option<f32>,
    pub path: Path,
    speed: f32,
    /// The way that the guard last walked.
    pub last_way: Option<Vec3>,
    last_feet: Vec3,
    /// Where the guard last got to, and the least that it has had left to walk, each with the seconds since.
    moved_to: (Vec3, f32),
    least_left: (f32, f32),
    detour: Option<Detour>,
    /// A point to pass another guard by, and whether to wait behind one instead.
    pub sidestep: Option<Vec3>,
    pub is_queueing: bool,
    /// Where the guard stands aside for another, and for how many seconds more.
    pub giving_way: Option<(Vec3, f32)>,
    is_turning: bool,
}

impl Walker {
    pub fn is_busy(&self) -> bool {
        self.is_walking() || self.is_turning || self.speed > 0.0 || self.giving_way.is_some()
    }

    pub fn is_walking(&self) -> bool {
        self.goal.is_some() && self.done_for.is_none()
    }

    /// Seconds for which the guard has been walking and got nowhere.
    pub fn stalled_for(&self) -> f32 {
        self.moved_to.1
    }

    /// Returns whether the guard is within `stop` metres of the goal, or as near as it can get.
    pub fn go(&mut self, goal: Vec3, stop: f32, body: &Body) -> bool {
        let offset = level(goal - body.feet, body);
        let moved = self.goal.map_or(f32::MAX, |old| old.distance(goal));
        self.short_by = if moved > 0.2 { 0.0 } else { self.short_by };
        let is_off =
            offset.length() > stop.max(self.short_by) + 0.3 || (goal.y - body.feet.y).abs() > 2.0;
        let is_again = self.done_for.is_some_and(|it| is_off && (it > RETRY || moved > 0.2));
        if is_again || moved > 1.5 {
            self.least_left = (f32::MAX, 0.0);
            self.moved_to.1 = if self.is_walking() { self.moved_to.1 } else { 0.0 };
            self.done_for = (offset.length() <= stop && !is_off).then_some(0.0);
            if !self.path.is_on_link() {
                self.path.expire();
            }
        } else if moved > 0.2 {
            self.least_left.0 = f32::MAX;
        }
        (self.goal, self.stop) = (Some(goal), stop);
        self.done_for.is_some()
    }

    /// A guard on a link finishes crossing it first.
    pub fn stop(&mut self) {
        (self.goal, self.done_for, self.sidestep, self.is_queueing) = (None, None, None, false);
    }

    /// Stops short of a goal that something stands on.
    pub fn stop_beside(&mut self) {
        self.short_by = OCCUPIED + self.stop;
        self.finish();
    }

    fn finish(&mut self) {
        self.done_for.get_or_insert(0.0);
    }

    /// Follows a body that the game moves. There is never a step to take.
    pub fn watch(&mut self, body: &Body, seconds: f32) -> Option<Step> {
        /// The game's own walking may stop this many metres short.
        const SLACK: f32 = 0.5;
        self.last_way = level(body.feet - std::mem::replace(&mut self.last_feet, body.feet), body)
            .try_normalize()
            .or(self.last_way);
        (self.speed, self.is_turning, self.giving_way) = (0.0, false, None);
        self.done_for.iter_mut().for_each(|it| *it += seconds);
        let goal = self.goal.filter(|_| self.is_walking())?;
        let is_there = level(goal - body.feet, body).length() <= self.stop.max(SLACK)
            && (goal.y - body.feet.y).abs() < 2.0;
        if is_there || self.has_stalled(body, seconds, 1.6 * PATIENCE.0) {
            self.finish();
        }
        None
    }

    pub fn step(
        &mut self,
        order: &Order,
        body: &Body,
        floor: Floor,
        seconds: f32,
        budget: &mut Budget,
    ) -> Option<Step> {
        let progress = body.feet.distance(std::mem::replace(&mut self.last_feet, body.feet));
        if let Some(step) = self.cross_link(order, body, seconds) {
            return Some(step);
        }

        let (way, left) = self.aim(body, floor, seconds, budget).unzip();
        let way = way.map(|way| self.go_round(way, body, progress, seconds));
        let pace = if self.giving_way.is_some() { order.speed.max(1.6) } else { order.speed };
        let look = order.look_at.and_then(|it| level(it - body.feet, body).try_normalize());
        let wanted =
            way.filter(|_| look.is_none() || left > Some(1.0)).or(look).unwrap_or(body.facing);
        let angle = body.facing.xz().angle_to(wanted.xz());
        let most = (TURN_RATE.0 + TURN_RATE.1 * pace) * seconds;
        let is_facing = body.is_side_on || angle.abs() <= most;
        let facing = if is_facing {
            wanted
        } else {
            Quat::from_rotation_y(-most.copysign(angle)) * body.facing
        };
        self.is_turning = !is_facing;

        // A guard turns before it sets off, slows for a sharp bend, and brakes for its goal.
        let share = if self.speed == 0.0 {
            f32::from(is_facing || angle.abs() < SETS_OFF)
        } else {
            angle.cos().max(0.3)
        };
        let braking =
            left.map_or(0.0, |left| (2.0 * ACCELERATION * left).sqrt().min(left / seconds));
        let top = if self.is_queueing { 0.0 } else { (pace * share).min(braking) };
        self.speed = top.min(self.speed + ACCELERATION * seconds);
        self.last_way = way.or(self.last_way);
        let velocity = way.unwrap_or_default() * self.speed;
        (way.is_some() || progress > 0.0 || angle.abs() > 1e-3).then_some(Step {
            velocity,
            facing,
            is_on_link: false,
        })
    }

    /// The way to walk, and how many metres are left, unless the guard stands.
    fn aim(
        &mut self,
        body: &Body,
        floor: Floor,
        seconds: f32,
        budget: &mut Budget,
    ) -> Option<(Vec3, f32)> {
        let offset_to = |point: Vec3| level(point - body.feet, body);
        if let Some((point, left)) = self.giving_way {
            self.giving_way = (left > seconds).then_some((point, left - seconds));
            self.moved_to.1 = 0.0;
            self.path.expire();
            let offset = Some(offset_to(point)).filter(|it| it.length() > PASSED)?;
            return Some((offset.normalize(), offset.length()));
        }
        // A guard that is not busy is stepped only when it thinks.
        self.done_for
            .iter_mut()
            .for_each(|it| *it += if self.is_turning { seconds } else { super::THINK });
        let goal = self.goal.filter(|_| self.is_walking())?;
        self.path.update(goal, body, floor, seconds, budget);
        if self.path.is_waiting() && self.path.points.is_empty() {
            return None;
        }
        let points = &mut self.path.points;
        let is_passed = |bend: &Waypoint| {
            let offset = offset_to(bend.position);
            // What the guard has walked into may stand on the bend.
            let is_covered = body.bump.is_some_and(|it| it.dot(offset) < -0.5 * offset.length())
                && offset.length() < 0.7;
            bend.link_from.is_none()
                && (is_covered || offset.length() < PASSED.max(2.0 * self.speed * seconds))
        };
        while points.len() > 1 && points.last().is_some_and(is_passed) {
            points.pop();
        }
        let (left, end) = (
            self.path.length_from(body.feet),
            self.path.points.first().map_or(goal, |it| it.position),
        );
        // The path ends short of a goal that is off the ground.
        let left = left - (self.stop - level(end - goal, body).length()).max(0.05);
        self.least_left = if left < self.least_left.0 - 0.3 {
            (left, 0.0)
        } else {
            (self.least_left.0, self.least_left.1 + seconds)
        };
        let is_at_the_edge =
            body.is_side_on && body.bump.is_some_and(|it| it.dot(offset_to(goal)) < 0.0);
        let is_stuck =
            self.has_stalled(body, seconds, PATIENCE.0) || self.least_left.1 > PATIENCE.1;
        let blocked_for = self.detour.map_or(0.0, |_| self.moved_to.1.max(self.least_left.1 / 2.0));
        if blocked_for > BLOCKED && left < OCCUPIED {
            self.stop_beside();
            return None;
        } else if blocked_for > BLOCKED && self.detour.is_some_and(|it| self.path.shut(it.gap)) {
            (self.moved_to.1, self.least_left) = (0.0, (f32::MAX, 0.0));
            return None;
        }

        if (left <= 0.02 && !self.path.is_waiting()) || is_stuck || is_at_the_edge {
            self.finish();
            return None;
        }
        let next = self.sidestep.or(self.path.points.last().map(|it| it.position))?;
        Some((offset_to(next).try_normalize()?, left.max(0.0) + 0.03))
    }

    fn has_stalled(&mut self, body: &Body, seconds: f32, patience: f32) -> bool {
        let (from, waited) = self.moved_to;
        self.moved_to = if from.distance(body.feet) > 0.5 {
            (body.feet, 0.0)
        } else {
            (from, waited + seconds)
        };
        self.moved_to.1 > patience
    }

    /// Follows the side of whatever the guard has walked into, and tries the other side if that is shut.
    fn go_round(&mut self, way: Vec3, body: &Body, progress: f32, seconds: f32) -> Vec3 {
        /// Seconds for which the guard keeps along a side after a bump, and for which it keeps to its choice of side.
        const CLEARS: f32 = 0.25;
        const REMEMBERED: f32 = 2.0;
        const SHUT: f32 = 0.3;
        let normal =
            body.bump.and_then(|it| it.with_y(0.0).try_normalize()).filter(|_| !body.is_side_on);
        if let Some(normal) = normal.filter(|it| it.dot(way) < -0.2) {
            // Head on, it keeps to its right, as an oncoming guard does.
            let side = if along(normal, 1.0).dot(way) < -0.1 { -1.0 } else { 1.0 };
            let new = Detour {
                normal,
                gap: body.feet + way * 0.6,
                side,
                age: 0.0,
                blocked_for: 0.0,
                has_turned_back: false,
            };
            let old =
                self.detour.filter(|it| it.age <= CLEARS || it.has_turned_back).unwrap_or(new);
            self.detour = Some(Detour { normal, age: 0.0, ..old });
        }
        self.detour.take_if(|it| it.age > REMEMBERED);
        let Some(detour) = &mut self.detour else { return way };
        detour.age += seconds;
        let is_blocked = body.bump.is_some() && progress < 0.25 * self.speed * seconds;
        let is_backing = detour.blocked_for < 0.0;
        detour.blocked_for =
            if is_blocked || is_backing { detour.blocked_for + seconds } else { 0.0 };
        if detour.blocked_for > SHUT {
            (detour.side, detour.blocked_for, detour.has_turned_back) = (-detour.side, -SHUT, true);
        }
        // In a wedge, both ways along the wall are shut.
        if is_backing {
            return (along(detour.normal, detour.side) + 2.0 * detour.normal).normalize();
        }
        if detour.age > CLEARS || detour.normal.dot(way) > 0.0 {
            return way;
        }
        // The path may no longer be a straight walk from here.
        if detour.age + seconds > CLEARS {
            self.path.expire();
        }
        (along(detour.normal, detour.side) - 0.1 * detour.normal).normalize()
    }

    /// Climbs first and then goes across, or goes across and then drops.
    fn cross_link(&mut self, order: &Order, body: &Body, seconds: f32) -> Option<Step> {
        const CLIMB: f32 = 0.3;
        let Waypoint { position: end, link_from } = *self.path.points.last()?;
        let (rise, across) = (end.y - link_from?.y, level(end - body.feet, body));
        if across.length() < PASSED && body.feet.y > end.y - 1.0
            || self.has_stalled(body, seconds, PATIENCE.0)
        {
            self.path.points.pop();
            return None;
        }
        self.speed = order.speed.max(1.6);
        let is_climbing = rise > CLIMB && body.feet.y < end.y;
        let velocity = if is_climbing {
            Vec3::Y * self.speed
        } else {
            (across / seconds).clamp_length_max(self.speed)
        };
        Some(Step {
            velocity,
            facing: across.try_normalize().unwrap_or(body.facing),
            is_on_link: true,
        })
    }
}

/// The part of an offset that a guard can walk.
pub(super) fn level(offset: Vec3, body: &Body) -> Vec3 {
    offset * Vec3::new(1.0, 0.0, f32::from(!body.is_side_on))
}

/// The way along a surface. With a `side` of 1, that is to the right of someone who faces the surface.
fn along(normal: Vec3, side: f32) -> Vec3 {
    Vec3::Y.cross(normal) * side
}

impl Shift for Walker {
    fn shift(&mut self, offset: Vec3) {
        self.goal.shift(offset);
        self.path.shift(offset);
        self.sidestep.shift(offset);
        self.detour = None;
        self.giving_way.iter_mut().for_each(|it| it.0 += offset);
        (self.last_feet, self.moved_to.0) = (self.last_feet + offset, self.moved_to.0 + offset);
    }
}
