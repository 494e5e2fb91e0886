//! Finds the walls that a sound or a scent passes through.

use std::ops::ControlFlow;

use glam::Vec3;
use smallvec::SmallVec;

use super::line_of_sight::{LineEnd, MAX_LEGS, cast, is_exit, past};
use super::{HAIRLINE, Hit, OrientedBox, Physics, Ray, RayKind, layers_of, side_of};
use crate::base::{BodyId, ObjectId, SpaceId};

/// The most walls that count on one line.
pub(crate) const MOST_WALLS: u8 = 8;

/// Faces within this many metres of each other are one wall.
pub(crate) const THICKNESS: f32 = 0.3;

/// A source within this many metres of a floor is resting on that floor.
const RESTING: f32 = 0.15;
/// A face whose normal rises or falls by more than this is level.
const FLOOR_NORMAL: f32 = 0.7;

/// The return ray starts this many metres above the source, so that a paper-thin floor counts.
const LIFT: f32 = 0.03;
/// A moving body within this many metres of a source is what made the noise, unless it is a door.
const OWN_BULK: f32 = 1.0;

/// The straight line between an AI and the source of a sound or a scent.
#[derive(Clone, Copy)]
pub(crate) struct WallLine {
    pub space: SpaceId,
    pub mask: u32,
    /// Whether areas are reported too.
    pub areas: bool,
    pub ai: LineEnd,
    pub source: LineEnd,
    pub source_end: SourceEnd,
}

/// What is at the source's end of a line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SourceEnd {
    /// A source whose bodies are not known, so a moving body beside it is taken to be the source.
    Unknown,
    /// A pawn. Like an unknown source, it may rest on a floor or have struck a wall.
    Pawn,
    /// A corner in mid-air, on the way from the source.
    Corner,
}

impl WallLine {
    /// Calls `visit` with the first face of each wall, from the AI on.
    pub fn walk_from_ai(
        &self,
        physics: &mut dyn Physics,
        mut visit: impl FnMut(&mut dyn Physics, &Hit) -> ControlFlow<()>,
    ) {
        let ray = self.ray(physics);
        walk(physics, ray, |physics, hit| {
            let is_resting = self.source_end != SourceEnd::Corner && is_under(hit, self.source);
            match is_resting || self.is_part_of_source(physics, hit) {
                true => ControlFlow::Continue(()),
                false => visit(physics, hit),
            }
        });
    }

    /// Calls `visit` with the first face of each wall, from the source on.
    pub fn walk_from_source(
        &self,
        physics: &mut dyn Physics,
        mut visit: impl FnMut(&mut dyn Physics, &Hit) -> ControlFlow<()>,
    ) {
        let Self { ai, source, .. } = *self;
        let lift = if self.source_end == SourceEnd::Corner { 0.0 } else { LIFT };
        let ray = Ray { from: source.point + Vec3::Y * lift, to: ai.point, ..self.ray(physics) };
        walk(physics, ray, |physics, hit| {
            let is_around_the_ai = |actor| {
                physics.is_own_housing(actor, hit, ai.point)
                    || physics.sees_out_of(actor, hit, ai.point, source.point)
            };
            // A ray that starts on the floor may count as hitting it.
            let is_no_wall = hit.point.distance(ray.from) < lift / 3.0
                || ai.actor.is_some_and(is_around_the_ai)
                || self.is_part_of_source(physics, hit);
            if is_no_wall { ControlFlow::Continue(()) } else { visit(physics, hit) }
        });
    }

    /// The line, moved by a hairline's width to one side and up, or with a `sign` of -1 the other way.
    /// The source never moves down, since it may be on the floor.
    pub fn beside(mut self, sign: f32) -> Self {
        let side = side_of(self.source.point - self.ai.point) * sign;
        self.ai.point += (side + Vec3::Y * sign) * HAIRLINE;
        self.source.point += (side + Vec3::Y * sign.max(0.0)) * HAIRLINE;
        self
    }

    /// Whether the source is inside a solid shape that is not an actor's.
    pub fn starts_inside(&self, physics: &mut dyn Physics) -> bool {
        let [from, to] = [LIFT, 2.0 * LIFT].map(|metres| self.source.point + Vec3::splat(metres));
        let (ray, mut is_inside) =
            (Ray { from, to, from_inside: true, ..self.ray(physics) }, false);
        walk(physics, ray, |_, _| {
            is_inside = true;
            ControlFlow::Break(())
        });
        is_inside
    }

    fn ray(&self, physics: &dyn Physics) -> Ray<'static> {
        Ray {
            space: self.space,
            from: self.ai.point,
            to: self.source.point,
            mask: layers_of(self.mask, self.space, physics),
            areas: self.areas,
            from_inside: false,
            skip: &[],
            ends: [self.ai.actor, self.source.actor],
            kind: RayKind::Walls,
        }
    }

    fn is_part_of_source(&self, physics: &mut dyn Physics, hit: &Hit) -> bool {
        let LineEnd { point, actor } = self.source;
        let is_beside =
            self.source_end == SourceEnd::Unknown && hit.point.distance(point) < OWN_BULK;
        let is_door = |it: OrientedBox| it.is_door_clear_of(point, RESTING);
        (is_beside && physics.is_loose(hit) && !physics.door_box(hit).is_some_and(is_door))
            || actor.is_some_and(|actor| physics.is_own_housing(actor, hit, point))
    }
}

/// Steps past each hit and never skips its body, since one body may hold every wall.
fn walk(
    physics: &mut dyn Physics,
    mut ray: Ray,
    mut visit: impl FnMut(&mut dyn Physics, &Hit) -> ControlFlow<()>,
) {
    let (mut passed, mut entry) = (SmallVec::<[BodyId; 8]>::new(), None);
    for _ in 0..MAX_LEGS {
        let Some(hit) = cast(physics, &Ray { skip: &passed, ..ray }) else { break };
        let mut is_out = hit.pawn.is_some();
        if is_out || hit.is_area {
            passed.push(hit.body);
        } else {
            is_out = entry.is_some_and(|entry| is_exit(physics, ray, &entry, &hit));
            (ray, entry) = (past(ray, &hit), (!is_out).then_some(hit));
        }
        if !is_out && visit(physics, &hit).is_break() {
            break;
        }
    }
}

/// How many walls are on one line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walls {
    count: u8,
    /// The wall nearest the AI.
    pub first: Option<ObjectId>,
    /// The most that any face looks along each axis.
    facing: Vec3,
    last_face: Option<Vec3>,
}

impl Walls {
    /// Counts from both ends and takes the greater count, since a triangle mesh stops a ray on its
    /// front only, and no shape stops a ray that starts inside it. Only faces that are `is_wall` count.
    pub fn between(
        physics: &mut dyn Physics,
        (space, mask): (SpaceId, u32),
        [ai, source]: [LineEnd; 2],
        is_wall: impl Fn(&mut dyn Physics, &Hit) -> bool,
    ) -> Self {
        let line =
            WallLine { space, mask, areas: false, ai, source, source_end: SourceEnd::Unknown };
        let add = |walls: &mut Self, physics: &mut dyn Physics, hit: &Hit| {
            if is_wall(physics, hit) { walls.add(hit) } else { ControlFlow::Continue(()) }
        };
        let mut there = Self::default();
        line.walk_from_ai(physics, |physics, hit| add(&mut there, physics, hit));
        let mut back_along = |line: WallLine| {
            let mut back = Self::default();
            line.walk_from_source(physics, |physics, hit| add(&mut back, physics, hit));
            back
        };
        // A clear line is traced back a little to one side, so that finding a hairline takes no more rays.
        let mut back = back_along(if there.is_any() { line } else { line.beside(1.0) });
        if back.is_any() && !there.is_any() {
            let exact = back_along(line);
            if exact.is_any() || !back_along(line.beside(-1.0)).is_any() {
                back = exact;
            }
        }
        // On the way back, the top of a crate that the source stands on is a level face too.
        let is_unmet = back.count > there.count || physics.has_one_sided_faces(space);
        Self {
            count: there.count.max(back.count),
            first: there.first.or(back.first),
            facing: if is_unmet { there.facing.max(back.facing) } else { there.facing },
            ..there
        }
    }

    /// Whether some of the faces are floors or ceilings.
    pub fn has_level_face(self, up: Vec3) -> bool {
        self.facing.dot(up.abs()) > FLOOR_NORMAL
    }

    pub fn is_any(self) -> bool {
        self.count > 0
    }

    fn add(&mut self, hit: &Hit) -> ControlFlow<()> {
        self.facing = self.facing.max(hit.normal.abs());
        if self.last_face.is_none_or(|face| hit.point.distance(face) > THICKNESS) {
            let first = self.first.or(hit.object);
            *self = Self { count: self.count + 1, first, last_face: Some(hit.point), ..*self };
        }
        if self.count == MOST_WALLS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The share that gets through.
    pub fn share(self, absorption: f32) -> f32 {
        (-absorption * f32::from(self.count)).exp()
    }
}

/// Whether the source rests on the surface, or struck it.
fn is_under(hit: &Hit, source: LineEnd) -> bool {
    const SURFACE: f32 = 0.02;
    let depth = (hit.point - source.point).dot(hit.normal);
    depth < if hit.normal.y > FLOOR_NORMAL { RESTING } else { SURFACE }
}
