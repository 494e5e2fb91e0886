//! Tells a door from a wall.

use std::ops::RangeInclusive;

use glam::{Affine3A, Vec3};

use super::medium::Medium;
use crate::base::Bounds;
use crate::physics::{Hit, Physics};

/// A door's size in metres, from a hatch to a double door.
const THICKEST: f32 = 0.4;
const WIDTHS: RangeInclusive<f32> = 0.55..=3.05;
const HEIGHTS: RangeInclusive<f32> = 1.5..=3.6;
/// The navmesh under a door is at most this many metres from the door's lower edge.
const SILL: f32 = 0.8;
/// The navmesh is looked for this many metres behind a face, since it may reach right up to a wall.
const INSIDE: f32 = 0.03;

/// A door is a body that moves, or one of a door's size that the navmesh runs under. A wall that is
/// built of panels of that size was baked, and so has no navmesh under it.
pub(super) fn is_door(hit: &Hit, medium: &Medium, physics: &mut dyn Physics) -> bool {
    if physics.can_move(hit) {
        return true;
    }
    let inside = hit.point - hit.normal * INSIDE;
    let ground = medium.mesh.as_ref().and_then(|mesh| mesh.height_under(inside, *HEIGHTS.end()));
    ground.is_some_and(|ground| {
        let fits = |shape| fills_a_doorway(shape, (!medium.space.is_flat()).then_some(ground));
        physics.hit_bounds(hit).is_some_and(fits)
    })
}

/// `ground` is the height of the navmesh under a 3D shape.
fn fills_a_doorway((transform, bounds): (Affine3A, Bounds), ground: Option<f32>) -> bool {
    let sides = Vec3::AXES.map(|axis| transform.transform_vector3(axis * bounds.size()).length());
    let (sides, global) = (Vec3::from(sides), bounds.transformed(transform));
    let height = if ground.is_some() { global.size().y } else { sides.y };
    let thickness = if ground.is_some() { sides.min_element() } else { sides.x.min(sides.z) };
    let stands = |ground: f32| HEIGHTS.contains(&height) && (ground - global.min.y).abs() < SILL;
    thickness <= THICKEST
        && WIDTHS.contains(&(sides.element_sum() - height - thickness))
        && ground.is_none_or(stands)
}
