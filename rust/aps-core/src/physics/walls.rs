//! Counts the walls that a sound or a scent passes through.

use glam::Vec3;
use smallvec::SmallVec;

use super::line_of_sight::{LineEnd, MAX_LEGS, cast, is_exit, past};
use super::{Hit, Physics, Ray};
use crate::base::{BodyId, ObjectId, SpaceId};

const MOST_WALLS: u8 = 8;

/// Faces within this many metres of each other are one wall.
const THICKNESS: f32 = 0.3;

/// A source within this many metres of a floor is resting on that floor.
const RESTING: f32 = 0.15;

/// The return ray starts this many metres above the source, so that a paper-thin floor counts.
const LIFT: f32 = 0.03;
/// A moving body within this many metres of a source is what made the noise.
const OWN_BULK: f32 = 1.0;

/// The walls on one line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walls {
    count: u8,
    /// The wall nearest the AI.
    pub first: Option<ObjectId>,
}

impl Walls {
    /// Counts from both ends and takes the greater count, since a triangle mesh stops a ray on its
    /// front only.
    pub fn between(
        physics: &mut dyn Physics,
        space: SpaceId,
        mask: u32,
        ai: LineEnd,
        source: LineEnd,
    ) -> Self {
        let outward = Ray {
            space,
            from: ai.point,
            to: source.point,
            mask,
            areas: false,
            from_inside: false,
            skip: &[],
            ends: [ai.actor, source.actor],
        };
        let there = Self::along(physics, outward, |physics, hit| {
            is_under(hit, source) || is_part_of(physics, hit, source)
        });
        if !physics.has_one_sided_faces() {
            return there;
        }
        let inward = Ray { from: source.point + Vec3::Y * LIFT, to: ai.point, ..outward };
        let back = Self::along(physics, inward, |physics, hit| {
            let is_around_the_ai = |actor| {
                physics.houses(actor, hit, ai.point)
                    || physics.sees_out_of(actor, hit, ai.point, source.point)
            };
            // A ray that starts on the floor may count as hitting it.
            hit.point.distance(inward.from) < LIFT / 3.0
                || ai.actor.is_some_and(is_around_the_ai)
                || is_part_of(physics, hit, source)
        });
        Self { count: there.count.max(back.count), first: there.first.or(back.first) }
    }

    /// Steps past each hit and never skips its body, since one body may hold every wall.
    fn along(
        physics: &mut dyn Physics,
        mut ray: Ray,
        is_no_wall: impl Fn(&mut dyn Physics, &Hit) -> bool,
    ) -> Self {
        let mut pawns = SmallVec::<[BodyId; 8]>::new();
        let (mut walls, mut last_face, mut entry) = (Self::default(), None, None);
        for _ in 0..MAX_LEGS {
            let Some(hit) = cast(physics, &Ray { skip: &pawns, ..ray }) else { break };
            if hit.pawn.is_some() {
                pawns.push(hit.body);
                continue;
            }
            let is_out = entry.is_some_and(|entry| is_exit(physics, ray, &entry, &hit));
            (ray, entry) = (past(ray, &hit), (!is_out).then_some(hit));
            if !is_out
                && last_face.is_none_or(|face| hit.point.distance(face) > THICKNESS)
                && !is_no_wall(physics, &hit)
            {
                last_face = Some(hit.point);
                walls = Self { count: walls.count + 1, first: walls.first.or(hit.object) };
                if walls.count == MOST_WALLS {
                    break;
                }
            }
        }
        walls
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

/// Whether the surface belongs to the source.
fn is_part_of(physics: &mut dyn Physics, hit: &Hit, source: LineEnd) -> bool {
    (hit.point.distance(source.point) < OWN_BULK && physics.is_loose(hit))
        || source.actor.is_some_and(|actor| physics.houses(actor, hit, source.point))
}
