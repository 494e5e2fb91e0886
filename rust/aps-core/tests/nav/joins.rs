//! Islands, regions, layers and links.

use aps_core::nav::{Ground, Link, Region};

use crate::level::*;

fn strip(x: [f32; 2]) -> Region {
    region([rectangle(x, [0.0, 4.0])])
}

#[test]
fn polygons_that_touch_at_a_point_are_not_joined() {
    let mesh = mesh([tiles(&[".#", "#."])], &[]);
    assert_eq!(walk(&mesh, at(0.5, 0.5), at(1.5, 1.5), ALL), None);
}

#[test]
fn a_gap_is_bridged_only_within_the_margin_and_if_both_regions_agree() {
    let across =
        |far: Region| walk(&mesh([strip([0.0, 2.0]), far], &[]), at(0.0, 0.5), at(4.0, 3.5), ALL);
    assert_length(across(strip([2.2, 5.0])), 5.0);
    assert_eq!(across(strip([2.3, 5.0])), None);
    assert_eq!(across(Region { use_edge_connections: false, ..strip([2.2, 5.0]) }), None);
    assert_length(across(Region { use_edge_connections: false, ..strip([2.0, 5.0]) }), 5.0);
}

#[test]
fn a_bridge_is_not_a_border() {
    let mesh = mesh([strip([0.0, 2.0]), region([rectangle([2.1, 9.0], [0.0, 3.0])])], &[]);
    let borders = mesh.borders_near(at(1.8, 2.5), 0.56, &mut unlimited());
    let ends: Vec<_> = borders.iter().map(|border| border.ends).collect();
    assert_eq!(ends, [[at(2.0, 3.0), at(2.0, 4.0)]]);
}

#[test]
fn a_region_on_other_layers_is_not_crossed() {
    let middle = Region { layers: 2, ..strip([2.0, 3.0]) };
    let mesh = mesh([strip([0.0, 2.0]), middle, strip([3.0, 5.0])], &[]);
    let (from, to) = (at(1.0, 1.0), at(4.0, 1.0));
    assert_length(walk(&mesh, from, to, 3), 3.0);
    assert_eq!(walk(&mesh, from, to, 1), None);
    assert!(mesh.is_straight_walk(from, to, 3, &mut unlimited()));
    assert!(!mesh.is_straight_walk(from, to, 1, &mut unlimited()));
}

#[test]
fn a_link_leads_its_own_way_on_its_own_layers() {
    let with = |link| mesh([strip([0.0, 4.0]), strip([10.0, 14.0])], &[link]);
    let link = Link { ends: [at(4.5, 0.0), at(10.0, 0.0)], is_two_way: false, layers: 2 };
    let (near, far) = (at(0.0, 3.0), at(13.0, 4.0));
    assert_length(walk(&with(link), near, far, 3), 5.0 + 6.0 + 5.0);
    assert_eq!(walk(&with(link), near, far, 1), None);
    assert_eq!(walk(&with(link), far, near, 3), None);
    assert_length(walk(&with(Link { is_two_way: true, ..link }), far, near, 3), 16.0);
    let adrift = Link { ends: [at(5.5, 0.0), at(10.0, 0.0)], ..link };
    assert_eq!(walk(&with(adrift), near, far, 3), None);
}
