//! Lines through a grid's cells, a tile map's polygons and light occluders.

use aps_core::base::limits::Refusal;
use aps_core::glam::{IVec2, Vec2, ivec2, vec2};
use aps_core::physics::{
    CellGrid, CellKind, Cull, Surface, TilePolygon, TilePolygons, casts_shadow,
};
use proptest::prelude::*;

use crate::sim::{assert_near, seeded};

const WALL: CellKind = CellKind { blocks_walking: true, blocks_sight: true };

fn grid(walls: impl IntoIterator<Item = (i32, i32)>) -> CellGrid {
    let mut grid = CellGrid::default();
    walls.into_iter().for_each(|cell| _ = grid.set(cell.into(), WALL).unwrap());
    grid
}

fn square(x: f32, surface: Surface) -> TilePolygon {
    let points = [vec2(x, 0.0), vec2(x + 16.0, 0.0), vec2(x + 16.0, 16.0), vec2(x, 16.0)];
    TilePolygon { points: points.into(), surface, layers: 1 }
}

#[test]
fn a_thick_wall_is_entered_once() {
    let (grid, end) = (grid([(2, 0), (3, 0), (6, 0)]), vec2(10.5, 0.5));
    assert_eq!(grid.first_wall([vec2(0.5, 0.5), end], true), Some((0.15, Vec2::NEG_X)));
    assert_eq!(grid.first_wall([vec2(2.5, 0.5), end], true), Some((0.0, Vec2::ZERO)));
    assert_near(grid.first_wall([vec2(2.5, 0.5), end], false).unwrap().0, 3.5 / 8.0);
}

#[test]
fn no_line_slips_between_walls_that_touch_at_a_corner() {
    let (grid, ends) = (grid([(1, 0), (0, 1)]), [vec2(0.5, 0.5), vec2(1.5, 1.5)]);
    assert!(grid.first_wall(ends, true).is_some());
    assert!(grid.first_wall([ends[1], ends[0]], true).is_some());
}

#[test]
fn a_cell_past_the_limit_is_refused_and_changes_nothing() {
    let mut grid = grid([(0, 0), (1023, 1023)]);
    for cell in [ivec2(1024, 0), IVec2::MAX, IVec2::MIN] {
        assert_eq!(grid.set(cell, WALL), Err(Refusal::TooManyCells));
    }
    assert_eq!(grid.corners(), Some([IVec2::ZERO, IVec2::splat(1023)]));
    assert_eq!([5, -1].map(|x| grid.get(ivec2(x, 5)).blocks_walking), [false, true]);
}

#[test]
fn like_tiles_have_no_seam_and_the_most_opaque_polygon_counts() {
    let glass = Surface::SeeThrough(0.5);
    let kinds = [(0.0, glass), (16.0, glass), (32.0, Surface::Solid), (32.0, Surface::OneWay)];
    let tiles = TilePolygons(kinds.map(|(x, surface)| square(x, surface)).into());
    let line = [vec2(-16.0, 8.0), vec2(48.0, 8.0)];
    let mut entries: Vec<_> =
        tiles.entries(line, 0.0..=1.0, |_| true).map(|it| (it.along, it.surface)).collect();
    entries.dedup();
    assert_eq!(entries, [(0.25, glass), (0.75, Surface::Solid)]);
    assert_eq!(tiles.outline(&tiles.0[0], |_| true).count(), 3);
}

#[test]
fn a_culled_occluder_shades_either_its_inside_or_only_what_is_beyond() {
    let points = square(0.0, Surface::Solid).points;
    let shades = |cull, x| casts_shadow(&points, true, cull, [vec2(-9.0, 8.0), vec2(x, 8.0)]);
    let modes = [Cull::Nothing, Cull::Clockwise, Cull::CounterClockwise];
    assert_eq!(modes.map(|cull| shades(cull, 8.0)), [true, true, false]);
    assert_eq!(modes.map(|cull| shades(cull, 20.0)), [true; 3]);
    assert!(!casts_shadow(&points, false, Cull::Nothing, [vec2(-9.0, 8.0), vec2(8.0, 8.0)]));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_line_meets_the_wall_that_small_steps_do(
        walls in prop::collection::vec((-9..9, -9..9), 1..40),
        ends in prop::array::uniform4(-14f32..14.0),
    ) {
        let (grid, [from, to]) = (grid(walls), [vec2(ends[0], ends[1]), vec2(ends[2], ends[3])]);
        let is_wall = |along: f32| grid.get(from.lerp(to, along).floor().as_ivec2()).blocks_sight;
        let stepped = (0..=20_000).map(|it| it as f32 / 20_000.0).find(|&it| is_wall(it));
        let found = grid.first_wall([from, to], true).map(|it| it.0);
        prop_assert!((found.unwrap_or(2.0) - stepped.unwrap_or(2.0)).abs() < 1e-3, "{found:?} {stepped:?}");
    }
}
