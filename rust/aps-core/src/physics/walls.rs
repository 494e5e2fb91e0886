//! Finds the walls that a sound or a scent passes through.

use std::ops::ControlFlow;

use glam::Vec3;
use smallvec::SmallVec;

use super::line_of_sight::{LineEnd, MAX_LEGS, cast, is_exit, past};
use super::{Hit, OrientedBox, Physics, Ray, layers_of};
use crate::base::{BodyId, ObjectId, SpaceId};

/// The most walls that count on one line.
pub(crate) const MOST_WALLS: u8 = 8;

/// Faces within this many metres of each other are one wall.
pub(crate) const THICKNESS: f32 = 0.3;

/// A source within this many metres of a floor is resting on that floor.
const RESTING: f32 = 0.15;

/// The return ray starts this many metres above the source, so that a paper-thin floor counts.
const LIFT: f32 = 0.03;
/// A moving body within this many metres of a source is what made the noise, unless it is a door.
const OWN_BULK: f32 = 1.0;

/// The straight line between an AI and the source of a sound or a scent.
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
                physics.houses(actor, hit, ai.point)
                    || physics.sees_out_of(actor, hit, ai.point, source.point)
            };
            // A ray that starts on the floor may count as hitting it.
            let is_no_wall = hit.point.distance(ray.from) < lift / 3.0
                || ai.actor.is_some_and(is_around_the_ai)
                || self.is_part_of_source(physics, hit);
            if is_no_wall { ControlFlow::Continue(()) } else { visit(physics, hit) }
        });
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
        }
    }

    fn is_part_of_source(&self, physics: &mut dyn Physics, hit: &Hit) -> bool {
        let LineEnd { point, actor } = self.source;
        let is_beside =
            self.source_end == SourceEnd::Unknown && hit.point.distance(point) < OWN_BULK;
        let is_door = |it: OrientedBox| it.is_door_clear_of(point, RESTING);
        (is_beside && physics.is_loose(hit) && !physics.door_box(hit).is_some_and(is_door))
            || actor.is_some_and(|actor| physics.houses(actor, hit, point))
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
    last_face: Option<Vec3>,
}

impl Walls {
    /// Counts from both ends and takes the greater count, since a triangle mesh stops a ray on its
    /// front only, and no shape stops a ray that starts inside it.
    pub fn between(
        physics: &mut dyn Physics,
        space: SpaceId,
        mask: u32,
        ai: LineEnd,
        source: LineEnd,
    ) -> Self {
        let line =
            WallLine { space, mask, areas: false, ai, source, source_end: SourceEnd::Unknown };
        let (mut there, mut back) = (Self::default(), Self::default());
        line.walk_from_ai(physics, |_, hit| there.add(hit));
        line.walk_from_source(physics, |_, hit| back.add(hit));
        Self { count: there.count.max(back.count), first: there.first.or(back.first), ..there }
    }

    fn add(&mut self, hit: &Hit) -> ControlFlow<()> {
        if self.last_face.is_none_or(|face| hit.point.distance(face) > THICKNESS) {
            let first = self.first.or(hit.object);
            *self = Self { count: self.count + 1, first, last_face: Some(hit.point) };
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
    const FLOOR_NORMAL: f32 = 0.7;
    const SURFACE: f32 = 0.02;
    let depth = (hit.point - source.point).dot(hit.normal);
    depth < if hit.normal.y > FLOOR_NORMAL { RESTING } else { SURFACE }
}
