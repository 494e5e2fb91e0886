//! Moves a 2D candidate to where the querier can stand. Unlike a baked navmesh, the navigation of a tile
//! map runs right up to its walls, and a grid has only the middles of its cells.

use glam::Vec3;

use super::{Inputs, QueryWorld};
use crate::base::RAY;
use crate::nav::{Border, Ground};
use crate::physics::first_cover;

/// Metres that are left between the body and a wall.
const GAP: f32 = 0.03;
/// A place that is still tight after this many moves has no room.
const MOVES: usize = 4;

/// The point, or one near it, that has room for the querier's body.
pub(super) fn make_room(
    mut point: Vec3,
    ground: &dyn Ground,
    inputs: &Inputs,
    world: &mut QueryWorld,
) -> Option<Vec3> {
    if !inputs.space.is_flat() {
        return Some(point);
    } else if let Some(center) = ground.cell_center(point) {
        return Some(center);
    }
    let half = inputs.body.size() / 2.0 + GAP;
    for _ in 0..MOVES {
        let middle = point + inputs.body.center();
        let borders = ground.borders_near(middle, half.length(), world.budget);
        let mut crossed: Vec<_> =
            borders.iter().filter_map(|it| Some((it, overlap(it, middle, half)?))).collect();
        crossed.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
        let push = crossed.into_iter().find_map(|(&Border { outward, .. }, (depth, on_border))| {
            world.budget.spend(RAY);
            let line = [-GAP, depth].map(|metres| on_border + outward * metres);
            let wall = first_cover(line, inputs.space, u32::MAX, false, world.around.scene)?;
            Some(outward * (wall.point - line[1]).dot(outward))
                .filter(|it| it.length() > GAP / 10.0)
        });
        match push {
            Some(push) => point += push,
            None => return Some(point),
        }
    }
    None
}

/// How many metres a box reaches over a border, and a point of the border that is in the box.
fn overlap(border: &Border, middle: Vec3, half: Vec3) -> Option<(f32, Vec3)> {
    let [from, to] = border.ends.map(|it| (it - middle).with_y(0.0));
    // A border that only touches the box, as after an earlier move, is not in it.
    let inner = half - GAP / 2.0;
    let [near, far] = [-inner, inner].map(|it| (it - from) / (to - from));
    let (first, last) = (near.min(far), near.max(far));
    let (first, last) = (first.x.max(first.z).max(0.0), last.x.min(last.z).min(1.0));
    let depth = half.dot(border.outward.abs()) - from.dot(border.outward);
    // The far side of a thin wall faces the box too.
    let is_ahead = from.dot(border.outward) > -inner.x.min(inner.z);
    (first < last && is_ahead).then(|| (depth, middle + from.lerp(to, first.midpoint(last))))
}
