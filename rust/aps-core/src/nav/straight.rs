//! Follows a straight line along the ground.

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::NavMesh;
use super::mesh::Place;
use super::polygon::distance_across;
use crate::Budget;

/// A line that passes this near a portal goes through it, so that one along a border does too.
const SLACK: f32 = 2e-3;
const POLYGONS_PER_UNIT: u32 = 6;

/// Whether the portals that the line crosses lead from one place to the other. Links do not count.
pub(super) fn is_clear(
    mesh: &NavMesh,
    [from, to]: [Place; 2],
    layers: u32,
    budget: &mut Budget,
) -> bool {
    let mut seen = FxHashSet::from_iter([from.polygon]);
    let mut open = vec![from.polygon];
    let mut has_arrived = false;
    while !has_arrived && let Some(number) = open.pop() {
        let polygon = mesh.polygon(number);
        has_arrived = number == to.polygon;
        for portal in &polygon.portals {
            if touch([from.point, to.point], portal.ends)
                && mesh.shape(portal.to).layers & layers != 0
                && seen.insert(portal.to)
            {
                open.push(portal.to);
            }
        }
    }
    budget.spend(1 + seen.len() as u32 / POLYGONS_PER_UNIT);
    has_arrived
}

/// Whether two segments meet, as seen from above.
fn touch(a: [Vec3; 2], b: [Vec3; 2]) -> bool {
    let straddles = |[start, end]: [Vec3; 2], other: [Vec3; 2]| {
        let sides = other.map(|point| (end - start).xz().perp_dot((point - start).xz()));
        sides[0] * sides[1] < 0.0
    };
    let grazes =
        |line, other: [Vec3; 2]| other.iter().any(|end| distance_across(line, *end) < SLACK);
    (straddles(a, b) && straddles(b, a)) || grazes(a, b) || grazes(b, a)
}
