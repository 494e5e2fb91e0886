//! Where on a navmesh a body could really stand.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use crate::base::SpaceId;
use crate::nav::{Cell, Cells};
use crate::physics::{Hit, Physics, WALLS, first_cover, floor_under};
use crate::scene::BODY_RADIUS;

/// Walls are looked for this many metres above the floor, which is over any step.
const WAIST: f32 = 0.7;

/// The cells that have room for a body, each with a point on its floor. A sliver along a wall has none.
pub(super) fn standing_points(
    cells: &Cells,
    space: SpaceId,
    physics: &mut dyn Physics,
) -> Vec<(usize, Vec3)> {
    let patch = cells.patch();
    let is_whole = |cell: &Cell| cell.area > 0.99 * patch.cell_size.powi(2);
    let open = open_air_cells(cells, space, physics);
    let place = |number: usize| {
        let cell = &cells[number];
        let point = if is_whole(cell) { cell.bounds().center() } else { cell.center };
        let point = if space.is_flat() { point } else { floor_under(point, space, WALLS, physics) };
        // The navmesh runs on under a door, and so may a route.
        let is_door = |wall: &Hit| {
            let inside = (wall.point - wall.normal * 0.05).with_y(cell.center.y);
            cells
                .ground_within(inside, WAIST)
                .is_some_and(|it| it.1.xz().distance(inside.xz()) < 0.02)
        };
        let whole_sides = cell.exits.iter().filter(|it| is_whole(&cells[it.to])).count();
        let is_clear = is_whole(cell) && whole_sides >= 4 && patch.cell_size > 1.5 * BODY_RADIUS;
        let moved = if is_clear { point } else { clear_of_walls(point, is_door, space, physics) };
        (patch.square_of(moved) == patch.square_of(point)).then_some((number, moved))
    };
    open.into_iter().filter_map(place).collect()
}

/// The cells, without the islands that baking leaves inside large boxes.
fn open_air_cells(cells: &Cells, space: SpaceId, physics: &mut dyn Physics) -> Vec<usize> {
    let mut open = FxHashSet::default();
    for cell in cells.iter() {
        let line = [0.0, 0.05].map(|it| cell.center + Vec3::new(it, WAIST, 0.0));
        if space.is_flat()
            || open.contains(&cell.island)
            || first_cover(line, space, WALLS, true, physics).is_none()
        {
            open.insert(cell.island);
        }
    }
    (0..cells.len()).filter(|&it| open.contains(&cells[it].island)).collect()
}

/// A navmesh of tiles reaches right up to its walls, where no body fits. Between two walls that are
/// too close together, this is the middle.
fn clear_of_walls(
    point: Vec3,
    is_door: impl Fn(&Hit) -> bool,
    space: SpaceId,
    physics: &mut dyn Physics,
) -> Vec3 {
    const DIRECTIONS: u8 = 8;
    let waist = point + Vec3::Y * if space.is_flat() { 0.0 } else { WAIST };
    let (mut least, mut most) = (Vec3::ZERO, Vec3::ZERO);
    for turn in 0..DIRECTIONS {
        let side =
            Vec2::from_angle(TAU * f32::from(turn) / f32::from(DIRECTIONS)).extend(0.0).xzy();
        let line = [waist, waist + side * BODY_RADIUS];
        if let Some(wall) =
            first_cover(line, space, WALLS, false, physics).filter(|it| !is_door(it))
        {
            let away = wall.normal.with_y(0.0);
            let push = away * (BODY_RADIUS - (waist - wall.point).dot(away)).max(0.0);
            (least, most) = (least.min(push), most.max(push));
        }
    }
    let is_squeezed = (least * most).cmplt(Vec3::ZERO);
    point + Vec3::select(is_squeezed, least.midpoint(most), least + most)
}
