//! Counts the walls that a sound or a scent passes through.

use smallvec::SmallVec;

use crate::sight_line::{End, MAX_LEGS, cast, past};
use crate::{BodyId, Hit, ObjectId, Ray, Scene, SpaceId};

const MOST_WALLS: u8 = 8;

/// Faces within this many metres of each other are one wall.
const THICKNESS: f32 = 0.3;

/// A source this near a floor, in metres, rests on it.
const RESTING: f32 = 0.15;

/// A loose body this near a source, in metres, is what made the noise.
const OWN_BULK: f32 = 1.0;

/// The walls on one line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walls {
    count: u8,
    /// The one nearest the AI.
    pub first: Option<ObjectId>,
}

impl Walls {
    /// Steps past each hit and never skips its body, since one body may hold every wall there is.
    pub fn between(scene: &mut dyn Scene, space: SpaceId, mask: u32, ai: End, source: End) -> Self {
        let ends = [ai.actor, source.actor];
        let mut ray = Ray {
            space,
            from: ai.point,
            to: source.point,
            mask,
            areas: false,
            from_inside: false,
            skip: &[],
            ends,
        };
        let mut pawns = SmallVec::<[BodyId; 8]>::new();
        let (mut walls, mut last_face) = (Self::default(), None);
        for _ in 0..MAX_LEGS {
            let Some(hit) = cast(scene, &Ray { skip: &pawns, ..ray }) else { break };
            if hit.pawn.is_some() {
                pawns.push(hit.body);
                continue;
            }
            ray = past(ray, &hit);
            if last_face.is_none_or(|face| hit.point.distance(face) > THICKNESS)
                && !is_part_of(scene, &hit, source)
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

/// Whether the surface is the source's own, or the one that it rests on or struck.
fn is_part_of(scene: &mut dyn Scene, hit: &Hit, source: End) -> bool {
    const FLOOR_NORMAL: f32 = 0.7;
    const SURFACE: f32 = 0.02;
    let depth = (hit.point - source.point).dot(hit.normal);
    depth < if hit.normal.y > FLOOR_NORMAL { RESTING } else { SURFACE }
        || (hit.point.distance(source.point) < OWN_BULK && scene.is_loose(hit))
        || source.actor.is_some_and(|actor| scene.houses(actor, hit, source.point))
}
