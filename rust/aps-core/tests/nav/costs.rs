//! Walks take the cheapest way, and are measured in metres.

use aps_core::base::Workers;
use aps_core::nav::{Costs, Ground, Link, MapCopy, MapSettings};

use crate::level::*;

/// Squares of 4 m, each a region. A `#` has these costs, and a space is no ground.
fn squares(rows: &[&str], costs: Costs) -> MapCopy {
    let (mut copy, mut key) = (MapCopy::new(MapSettings::default()), 0);
    for (z, row) in rows.iter().enumerate() {
        for (x, mark) in row.chars().enumerate().filter(|(_, mark)| *mark != ' ') {
            let span = |index: usize| [4.0 * index as f32, 4.0 * index as f32 + 4.0];
            let costs = if mark == '#' { costs } else { Costs::default() };
            key += 1;
            copy.set_region(
                key,
                region([rectangle(span(x), span(z))]),
                costs,
                &mut Workers::new(0),
            );
        }
    }
    copy
}

fn across(copy: &MapCopy) -> Option<f32> {
    walk(copy.mesh(), at(2.0, 2.0), at(10.0, 2.0), 1)
}

#[test]
fn a_walk_goes_round_a_region_only_when_that_is_cheaper() {
    // The way round is 4 + 2 * √8 = 9.66 m, and the straight way has 4 m in the costly square.
    let round = 4.0 + 2.0 * 8f32.sqrt();
    for (travel, enter, length) in
        [(1.4, 0.0, 8.0), (1.5, 0.0, round), (1.0, 1.6, 8.0), (1.0, 1.7, round), (0.0, 0.0, 8.0)]
    {
        assert_length(across(&squares(&[".#.", "..."], Costs { travel, enter })), length);
    }
}

#[test]
fn with_no_way_round_a_costly_walk_is_still_straight() {
    let swamp = Costs { travel: 100.0, enter: 100.0 };
    assert_length(across(&squares(&[".#."], swamp)), 8.0);
    assert_length(across(&squares(&["###"], swamp)), 8.0);
    assert_length(
        across(&squares(&[".#."], Costs { travel: f32::NAN, enter: f32::INFINITY })),
        8.0,
    );
}

#[test]
fn a_short_walk_that_nobody_would_take_is_not_within_the_longest_walk() {
    let copy = squares(&[".#.", ".#.", "..."], Costs { travel: 100.0, enter: 0.0 });
    let within = |metres| ask(&mut *copy.mesh().paths_from(at(2.0, 2.0), 1, metres), at(10.0, 2.0));
    assert_eq!(within(10.0), None);
    assert_length(within(20.0), 4.0 + 2.0 * 40f32.sqrt());
}

#[test]
fn a_link_is_taken_only_when_it_is_cheaper() {
    let mut copy = squares(&[". .", "..."], Costs::default());
    let link = Link { ends: [at(3.0, 2.0), at(9.0, 2.0)], is_two_way: true, layers: 1 };
    let round = 4.0 + 2.0 * 8f32.sqrt();
    for (travel, enter, length) in [(1.2, 0.0, 8.0), (1.3, 0.0, round), (1.0, 2.0, round)] {
        copy.set_link(1, Some((link, Costs { travel, enter })));
        assert_length(across(&copy), length);
    }
}
