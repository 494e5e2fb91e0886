//! Projection, straight walks and path lengths within one region.

use aps_core::glam::vec3;
use aps_core::nav::{Ground, NavMesh};

use crate::level::*;

fn pillar() -> NavMesh {
    mesh([tiles(&[".....", ".###.", "....."])], &[])
}

/// A floor, a ramp that rises 3 m in 4, a landing, and an upper floor back over the lower.
fn two_floors() -> NavMesh {
    let upper = |x, z| rectangle(x, z).map(|point| point.with_y(3.0));
    let ramp = rectangle([4.0, 8.0], [0.0, 2.0]).map(|it| it.with_y((it.x - 4.0) * 0.75));
    let polygons = [
        rectangle([0.0, 4.0], [0.0, 2.0]),
        rectangle([0.0, 4.0], [2.0, 4.0]),
        ramp,
        upper([8.0, 10.0], [0.0, 2.0]),
        upper([8.0, 10.0], [2.0, 4.0]),
        upper([0.0, 8.0], [2.0, 4.0]),
    ];
    mesh([region(polygons)], &[])
}

#[test]
fn projection_keeps_within_reach() {
    let mesh = two_floors();
    assert_eq!(project(&mesh, vec3(1.0, 1.0, 3.0), 1.0, 5.0), Some(at(1.0, 3.0)));
    assert_eq!(project(&mesh, vec3(1.0, 2.0, 3.0), 1.0, 5.0), Some(vec3(1.0, 3.0, 3.0)));
    assert_eq!(project(&mesh, vec3(1.0, 1.5, 3.0), 1.0, 1.0), None);
    assert_eq!(project(&mesh, at(-2.0, 1.0), 2.5, 1.0), Some(at(0.0, 1.0)));
    assert_eq!(project(&mesh, at(-2.0, 1.0), 1.5, 1.0), None);
}

#[test]
fn a_point_that_may_not_move_sideways_drops_onto_a_ramp() {
    let dropped = project(&two_floors(), vec3(6.0, 2.5, 1.0), 0.0, 2.0).unwrap();
    assert!(dropped.distance(vec3(6.0, 1.5, 1.0)) < 1e-4, "{dropped}");
}

#[test]
fn a_walk_is_pulled_tight_round_corners() {
    let length = walk(&pillar(), at(0.5, 1.5), at(4.5, 1.5), ALL);
    assert_length(length, 3.0 + 2.0 * 0.5_f32.hypot(0.5));
}

#[test]
fn the_floor_above_is_reached_by_the_ramp() {
    let (mesh, below, above) = (two_floors(), at(4.0, 2.0), vec3(4.0, 3.0, 2.0));
    assert_length(walk(&mesh, below, above, ALL), 5.0 + 4.0);
    assert!(!mesh.is_straight_walk(at(1.0, 3.0), vec3(2.0, 3.0, 3.0), ALL, &mut unlimited()));
    assert!(mesh.is_straight_walk(at(1.0, 1.0), vec3(9.0, 3.0, 1.0), ALL, &mut unlimited()));
}

#[test]
fn a_straight_walk_may_brush_a_border_but_not_cross_it() {
    assert!(pillar().is_straight_walk(at(0.0, 1.0), at(5.0, 1.0), ALL, &mut unlimited()));
    assert!(!pillar().is_straight_walk(at(0.0, 1.1), at(5.0, 1.1), ALL, &mut unlimited()));
}

#[test]
fn nothing_is_reached_beyond_the_longest_walk_or_far_from_the_ground() {
    let mut paths = pillar().paths_from(at(0.5, 1.5), ALL, 4.2);
    assert_eq!(ask(&mut *paths, at(4.5, 1.5)), None);
    assert_length(ask(&mut *paths, vec3(0.5, 2.0, 0.5)), 1.0);
    assert_eq!(ask(&mut *paths, vec3(0.5, 4.0, 0.5)), None);
}

#[test]
fn borders_point_off_the_ground() {
    let borders = pillar().borders_near(vec3(2.5, 9.0, 1.4), 0.45, &mut unlimited());
    assert_eq!(borders.len(), 1);
    assert_eq!(borders[0].ends, [at(3.0, 1.0), at(2.0, 1.0)]);
    assert_eq!(borders[0].outward, at(0.0, 1.0));
}
