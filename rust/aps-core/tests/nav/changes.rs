//! A copy that follows changes is the map that copying afresh would give.

use std::collections::BTreeMap;

use aps_core::base::Workers;
use aps_core::glam::Vec3;
use aps_core::nav::{Costs, Ground, Link, MapCopy, MapSettings, NavMesh, Region};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::level::*;
use crate::properties::seeded;

const SIDE: u64 = 5;

#[derive(Clone, Debug)]
enum Change {
    /// A square of a grid gets two triangles, drawn in by this many metres, or is emptied.
    Region(u64, Option<f32>),
    Link(u64, Option<Link>),
}

fn point() -> impl Strategy<Value = Vec3> {
    (0.0..4.0 * SIDE as f32, 0.0..4.0 * SIDE as f32).prop_map(|(x, z)| at(x, z))
}

fn change() -> impl Strategy<Value = Change> {
    let inset =
        prop::option::weighted(0.8, prop_oneof![3 => Just(0.0), 1 => Just(0.1), 1 => Just(0.6)]);
    let link = ([point(), point()], any::<bool>());
    let link = link.prop_map(|(ends, is_two_way)| Link { ends, is_two_way, layers: 1 });
    prop_oneof![
        6 => (0..SIDE * SIDE, inset).prop_map(|(key, inset)| Change::Region(key, inset)),
        1 => (0..3u64, prop::option::of(link)).prop_map(|(key, link)| Change::Link(key, link)),
    ]
}

fn square(key: u64, inset: f32) -> Region {
    let span = |index: u64| [4.0 * index as f32 + inset, 4.0 * index as f32 + 4.0 - inset];
    let [a, b, c, d] = rectangle(span(key % SIDE), span(key / SIDE));
    region([[a, b, c], [a, c, d]])
}

/// The lengths of the walks from the first point, and of all borders.
fn measure(mesh: &NavMesh, points: &[Vec3]) -> (Vec<Option<f32>>, f32) {
    let mut paths = mesh.paths_from(points[0], 1, 1000.0);
    let borders = mesh.borders_near(Vec3::ZERO, 100.0, &mut unlimited());
    let rim = borders.iter().map(|border| border.ends[0].distance(border.ends[1])).sum();
    (points.iter().map(|&to| ask(&mut *paths, to)).collect(), rim)
}

/// A floor of `side` by `side` tiles of 1 m, whose corner is at `x`.
fn floor(x: usize, side: usize) -> Region {
    region((0..side * side).map(|index| tile((x + index % side) as f32, (index / side) as f32)))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn after_any_changes_it_is_the_map_that_a_fresh_copy_is(
        changes in vec(change(), 20..80),
        points in vec(point(), 6),
    ) {
        let (mut copy, mut workers) = (MapCopy::new(MapSettings::default()), Workers::new(0));
        let (mut regions, mut links, mut past) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for change in changes {
            match change {
                Change::Region(key, Some(inset)) => {
                    regions.insert(key, square(key, inset));
                    copy.set_region(key, square(key, inset), Costs::default(), &mut workers);
                }
                Change::Region(key, None) => {
                    regions.remove(&key);
                    copy.remove_region(key);
                }
                Change::Link(key, link) => {
                    links.insert(key, link);
                    copy.set_link(key, link.map(|link| (link, Costs::default())));
                }
            }
            let links: Vec<_> = links.values().flatten().copied().collect();
            let fresh = measure(&mesh(Vec::from_iter(regions.values().cloned()), &links), &points);
            // Half of the moments are measured only later, when the copy has moved on.
            if past.len() % 2 == 0 {
                measure(copy.mesh(), &points);
            }
            past.push((copy.mesh().clone(), fresh));
        }
        for (mesh, (lengths, rim)) in past {
            let followed = measure(&mesh, &points);
            prop_assert!((followed.1 - rim).abs() < 0.01, "borders of {} m, not {rim}", followed.1);
            for (ours, fresh) in followed.0.into_iter().zip(lengths) {
                prop_assert_eq!(ours.is_some(), fresh.is_some());
                prop_assert!((ours.unwrap_or(0.0) - fresh.unwrap_or(0.0)).abs() < 0.05);
            }
        }
    }
}

#[test]
fn a_large_region_replaces_the_old_one_after_the_same_ticks_on_any_number_of_threads() {
    for threads in [0, 1, 3] {
        let (mut copy, mut workers) = (MapCopy::new(MapSettings::default()), Workers::new(threads));
        copy.set_region(7, floor(0, 2), Costs::default(), &mut workers);
        copy.set_region(7, floor(0, 50), Costs::default(), &mut workers);
        let counts = [(); 3].map(|()| {
            let count = (copy.mesh().polygon_count(), copy.is_building(7));
            copy.tick();
            count
        });
        assert_eq!(counts, [(4, true), (4, true), (2500, false)]);

        copy.set_region(7, floor(0, 20), Costs::default(), &mut workers);
        copy.remove_region(7);
        copy.tick();
        assert_eq!(copy.mesh().polygon_count(), 0, "a region that went while it was being built");
    }
}

#[test]
fn a_change_alters_the_revision_only_near_it() {
    let (mut copy, mut workers) = (MapCopy::new(MapSettings::default()), Workers::new(0));
    (0..40).for_each(|key| {
        copy.set_region(key, floor(4 * key as usize, 4), Costs::default(), &mut workers)
    });
    let revisions =
        |copy: &MapCopy| [94.0, 99.0].map(|x| copy.mesh().revision_near(at(x, 2.0), 1.0));
    let before = revisions(&copy);
    assert_length(walk(copy.mesh(), at(2.0, 2.0), at(150.0, 2.0), 1), 148.0);
    copy.remove_region(25);
    let after = revisions(&copy);
    assert_eq!([before[0] == after[0], before[1] == after[1]], [true, false]);
    assert_eq!(walk(copy.mesh(), at(2.0, 2.0), at(150.0, 2.0), 1), None);
}
