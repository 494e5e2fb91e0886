//! Finds the floor under an actor or a point.

use glam::Vec3;
use smallvec::SmallVec;

use super::line_of_sight::{LineEnd, MAX_LEGS, Occlusion, cast};
use super::{Hit, Physics, Ray, RayKind, layers_of};
use crate::base::{ActorId, BodyId, SpaceId};

/// How many metres below the navmesh the floor may be.
const FLOAT: f32 = 1.0;

/// The first thing straight down from an actor, other than its own bodies.
pub fn find_floor(
    physics: &mut dyn Physics,
    space: SpaceId,
    actor: ActorId,
    from: Vec3,
    depth: f32,
) -> Option<Hit> {
    first_hit_from(physics, space, actor, [from, from - Vec3::Y * depth])
}

/// The first thing on a line from an actor, other than its own bodies.
pub fn first_hit_from(
    physics: &mut dyn Physics,
    space: SpaceId,
    actor: ActorId,
    [from, to]: [Vec3; 2],
) -> Option<Hit> {
    let ray = Ray {
        space,
        from,
        to,
        mask: u32::MAX,
        areas: false,
        from_inside: false,
        skip: &[],
        ends: [Some(actor), None],
        kind: RayKind::Walls,
    };
    let mut own = SmallVec::<[BodyId; 4]>::new();
    while own.len() < MAX_LEGS {
        let hit = cast(physics, &Ray { skip: &own, ..ray })?;
        if hit.pawn != Some(actor) {
            return Some(hit);
        }
        own.push(hit.body);
    }
    None
}

/// The collision layers of a body that a ray straight down has hit. It takes a ray for each layer.
pub fn layers_of_floor(physics: &mut dyn Physics, space: SpaceId, floor: &Hit) -> u32 {
    let [from, to] = [0.05, -0.05].map(|metres| floor.point + Vec3::Y * metres);
    let (areas, from_inside, skip, ends) = (false, false, &[], [None; 2]);
    let is_on = |&mask: &u32| {
        let ray =
            Ray { space, from, to, mask, areas, from_inside, skip, ends, kind: RayKind::Walls };
        cast(physics, &ray).is_some_and(|hit| hit.body == floor.body)
    };
    (0..u32::BITS).map(|layer| 1 << layer).filter(is_on).sum()
}

/// The floor below a point on the navmesh, or the point itself if no floor is found.
pub(crate) fn floor_under(
    point: Vec3,
    space: SpaceId,
    mask: u32,
    physics: &mut dyn Physics,
) -> Vec3 {
    const START: f32 = 0.6;
    first_wall(point + Vec3::Y * START, Vec3::NEG_Y * (START + FLOAT), space, mask, physics)
        .unwrap_or(point)
}

/// The floor within `depth` metres below a point. The point may be on or slightly inside the floor.
pub(crate) fn floor_below(
    point: Vec3,
    depth: f32,
    space: SpaceId,
    physics: &mut dyn Physics,
) -> Option<Vec3> {
    const SUNK: f32 = 0.25;
    first_wall(point + Vec3::Y * SUNK, Vec3::NEG_Y * (SUNK + depth), space, u32::MAX, physics)
}

/// The first wall or low cover on a line. `from_inside` is whether one around the line's start counts.
pub(crate) fn first_cover(
    [from, to]: [Vec3; 2],
    space: SpaceId,
    mask: u32,
    from_inside: bool,
    physics: &mut dyn Physics,
) -> Option<Hit> {
    let (mask, mut pawns) = (layers_of(mask, space, physics), SmallVec::<[BodyId; 4]>::new());
    let (areas, skip, ends, kind) = (false, &[], [None; 2], RayKind::Cover);
    let ray = Ray { space, from, to, mask, areas, from_inside, skip, ends, kind };
    while pawns.len() < MAX_LEGS {
        let hit = cast(physics, &Ray { skip: &pawns, ..ray })?;
        if hit.pawn.is_none() {
            return Some(hit);
        }
        pawns.push(hit.body);
    }
    None
}

fn first_wall(
    from: Vec3,
    offset: Vec3,
    space: SpaceId,
    mask: u32,
    physics: &mut dyn Physics,
) -> Option<Vec3> {
    let wall = Occlusion::of_mask(mask).wall_between(
        physics,
        space,
        LineEnd::at(from),
        LineEnd::at(from + offset),
    );
    wall.map(|hit| hit.point)
}
