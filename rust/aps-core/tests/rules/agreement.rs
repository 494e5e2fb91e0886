//! Queries agree with the eyes, keep clear of the threat, and come down from crates.

use std::rc::Rc;

use aps_core::nav::{MapSource, NavMesh, Region};
use proptest::prelude::*;

use crate::play::on_the_floor;
use crate::sim::*;
use crate::yard::*;

fn whole_body(body_height: f32) -> Sight {
    Sight {
        body_height,
        use_querier_vision: true,
        context_eye_height: EYE_HEIGHT,
        ..Default::default()
    }
}

/// A guard at the origin who sees all round, and through glass and leaves.
fn yard() -> Sim {
    let mut sim = Sim::seeing(|vision| {
        (vision.half_angle_deg, vision.min_angle_factor, vision.sense.max_range) =
            (180.0, 1.0, 60.0);
        vision.surface_transmission = [("glass".into(), 1.0), ("leaves".into(), 0.4)].into();
    });
    sim.add_wall(Vec3::NEG_Y, vec3(60.0, 1.0, 60.0));
    sim
}

/// What the test makes of a candidate, when the guard asks about this threat.
fn is_seen(sim: &mut Sim, sight: Sight, threat: ContextPoint, candidate: Vec3) -> bool {
    let mut inputs = Inputs { querier: sim.ai().actor(), eye_height: Some(EYE_HEIGHT), ..inputs() };
    inputs.contexts[1].1 = vec![threat];
    let profile = of_given(vec![against("Threat", TestKind::LineOfSight(sight))]);
    sim.query_with(&profile, inputs, &[Candidate::at(candidate)], Budget::UNLIMITED).status
        == Status::Ready
}

fn can_see(sim: &mut Sim, at: Vec3, height: f32) -> bool {
    let target = sim.add_target(at);
    sim.body(target).bounds =
        Some(Bounds { min: vec3(-0.3, 0.0, -0.3), max: vec3(0.3, height, 0.3) });
    sim.run(0.3);
    sim.ai().can_see(target)
}

#[test]
fn a_whole_body_shows_over_a_low_wall_and_beside_a_post_and_hides_behind_one_box_with_few_rays() {
    for (size, shows) in
        [(vec3(4.0, 0.8, 0.4), true), (vec3(0.3, 3.0, 0.3), true), (vec3(4.0, 1.2, 0.4), false)]
    {
        let mut sim = yard();
        sim.add_wall(bearing(9.0, 0.0), size);
        sim.level.casts = 0;
        assert_eq!(
            is_seen(&mut sim, whole_body(1.1), ContextPoint::at(Vec3::ZERO), bearing(9.8, 0.0)),
            shows
        );
        // Two rays find the floors, and there are three places to look from.
        assert!(sim.level.casts <= 5, "{}", sim.level.casts);
    }
}

#[test]
fn the_queriers_vision_decides_what_is_a_window() {
    for (tag, use_querier_vision, shows) in
        [("glass", true, true), ("glass", false, false), ("leaves", true, false)]
    {
        let mut sim = yard();
        sim.add_wall(bearing(9.0, 0.0), vec3(4.0, 3.0, 0.1)).tag = tag;
        let sight = Sight { use_querier_vision, ..whole_body(1.1) };
        assert_eq!(
            is_seen(&mut sim, sight, ContextPoint::at(Vec3::ZERO), bearing(10.0, 0.0)),
            shows
        );
    }
}

#[test]
fn heights_are_from_the_floor_wherever_the_origin_is() {
    let mut sim = yard();
    sim.add_wall(Vec3::Y * 2.4, vec3(60.0, 0.4, 60.0));
    sim.add_wall(bearing(1.0, 0.0), vec3(4.0, 1.9, 0.1));
    let centred = ContextPoint::of(ObjectId(77), Vec3::Y, Some(Stature { feet: -1.0, head: 0.62 }));
    for threat in [centred, ContextPoint::at(Vec3::Y), ContextPoint::at(Vec3::Y * 1.7)] {
        assert!(!is_seen(&mut sim, whole_body(1.8), threat, bearing(10.0, 0.0)));
        assert!(is_seen(&mut sim, whole_body(1.8), threat, bearing(10.0, 180.0)));
    }
    let giant = ContextPoint::of(ObjectId(77), Vec3::ZERO, Some(Stature { feet: 0.0, head: 2.3 }));
    assert!(is_seen(&mut sim, whole_body(1.8), giant, bearing(10.0, 0.0)));
}

#[test]
fn a_walk_is_safe_by_how_near_it_comes_to_the_threat() {
    let raw = |threat: Vec3, to: Vec3| {
        let mut inputs = inputs();
        inputs.contexts[1].1 = vec![ContextPoint::at(threat)];
        let test = Test {
            purpose: Purpose::ScoreOnly,
            ..against("Threat", TestKind::SafePath { clearance: 4.0 })
        };
        let outcome = yard().query_with(
            &of_given(vec![test]),
            inputs,
            &[Candidate::at(to)],
            Budget::UNLIMITED,
        );
        outcome.results[0].marks[0].raw
    };
    let onward = bearing(12.0, 0.0);
    for (aside, expected) in [(0.0, 0.0), (2.0, 0.0), (3.0, 0.5), (4.0, 1.0)] {
        assert_near(raw(vec3(aside, 0.0, -6.0), onward), expected);
    }
    assert_near(raw(bearing(15.0, 0.0), onward), 0.5);
    assert_near(raw(bearing(1.0, 180.0), onward), 1.0);
    assert_near(raw(bearing(1.0, 180.0), Vec3::ZERO), 1.0);
    assert_near(raw(bearing(9.0, 0.0), Vec3::Z * 11.0), 0.0);
}

/// A floor 60 m across, with a platform 4 m across over its middle that nothing joins to it.
fn with_platform(sim: &mut Sim, height: f32) -> NavMesh {
    sim.add_wall(Vec3::ZERO, vec3(4.0, height, 4.0));
    let square = |half: f32, y| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, z)| vec3(x * half, y, z * half))
    };
    let vertices = [square(30.0, 0.0), square(2.0, height)].concat();
    let polygons = vec![[0, 1, 2, 3].into(), [4, 5, 6, 7].into()];
    let region = Region { vertices, polygons, layers: 1, use_edge_connections: false };
    NavMesh::build(&MapSource { regions: vec![region], ..Default::default() })
}

#[test]
fn a_query_around_a_platform_goes_on_on_the_ground_only_if_it_finds_nothing_up_there() {
    for (height, radius_min, found_at) in [(1.0, 5.0, 0.0), (6.0, 5.0, 0.0), (6.0, 0.0, 6.0)] {
        let mut sim = yard();
        let ground = Rc::new(with_platform(&mut sim, height));
        let mut inputs = Inputs { ground: Some(ground), origin: Vec3::Y * height, ..inputs() };
        inputs.contexts[1].1 = vec![ContextPoint::at(Vec3::Y * height)];
        let profile = QueryProfile {
            generator: Generator {
                center_context: "Threat".into(),
                radius_min,
                ..Default::default()
            },
            ..of_given(vec![against("Threat", TestKind::PathLength(Band::PATH))])
        };
        let found = positions(&sim.query_with(&profile, inputs, &[], Budget::of(7)));
        assert!(!found.is_empty() && found.iter().all(|at| at.y == found_at), "{found:?}");
    }
}

#[test]
fn a_search_from_a_platform_goes_on_all_round_it_unless_a_searcher_is_up_there() {
    const SEARCH: ObjectId = ObjectId(9000);
    for (searcher_at, on_the_ground) in [(vec3(20.0, 0.0, 20.0), 1.0), (vec3(1.5, 2.0, 1.5), 0.0)] {
        let mut sim = Sim::new(Profile::default());
        let mesh = with_platform(&mut sim, 2.0);
        let (searcher, target) = (sim.ai().actor(), sim.add_target(Vec3::splat(900.0)));
        let body =
            crate::level::Body { id: searcher, position: searcher_at, ..sim.body(target).clone() };
        sim.level.bodies.push(body);
        sim.world.report_target(sim.guard, target, 0.3, Vec3::Y * 2.0).unwrap();
        sim.run(0.1);
        sim.world.searches.entry(SEARCH).or_default().add_searcher(sim.guard);
        sim.world.begin_search(SEARCH, target).unwrap();
        sim.world.advance_search(
            SEARCH,
            0.01,
            Some(&mesh),
            &mut sim.level,
            &mut Budget::of(1 << 20),
        );
        let total = |counts: &dyn Fn(Vec3) -> bool| {
            sim.world.searches[&SEARCH]
                .cells()
                .filter(|it| counts(it.0))
                .map(|it| it.1)
                .sum::<f32>()
        };
        assert_near(total(&|at| at.y == 0.0), on_the_ground);
        for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            assert!(total(&|at| at.dot(side) > 2.0) >= 0.1 * on_the_ground);
        }
    }
}

fn clutter() -> impl Strategy<Value = Vec<(Vec3, Vec3, &'static str)>> {
    let size = (0.1f32..4.0, 0.4f32..3.0, 0.1f32..4.0).prop_map(Vec3::from);
    let lift = prop_oneof![4 => Just(0.0), 1 => 0.0f32..1.6];
    let at = (on_the_floor(10.0), lift).prop_map(|(at, lift)| at.with_y(lift));
    let tag = prop::sample::select(&["", "", "", "glass", "leaves"][..]);
    prop::collection::vec((at, size, tag), 4..16)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_a_query_calls_hidden_is_not_seen_and_what_it_calls_a_view_is(
        clutter in clutter(),
        spots in prop::collection::vec((on_the_floor(12.0), prop::sample::select(&[1.1f32, 1.8][..])), 12),
    ) {
        let mut sim = yard();
        for (at, size, tag) in clutter {
            sim.add_wall(at, size).tag = tag;
        }
        let is_free = |sim: &Sim, at: Vec3| {
            sim.level.solids[1..].iter().all(|it| !it.bounds.holds(at.with_y(it.bounds.min.y), 0.5))
        };
        prop_assume!(is_free(&sim, Vec3::ZERO));
        for (spot, height) in spots {
            if !is_free(&sim, spot) {
                continue;
            }
            let is_hidden = !is_seen(&mut sim, whole_body(height), ContextPoint::at(Vec3::ZERO), spot);
            let stature = Some(Stature { feet: 0.0, head: 0.9 * height });
            let flank = Sight { look_from_candidate: true, ..whole_body(1.8) };
            let has_a_view = is_seen(&mut sim, flank, ContextPoint::of(ObjectId(999), spot, stature), Vec3::ZERO);
            let sees = can_see(&mut sim, spot, height);
            prop_assert!(!(is_hidden && sees), "seen at {spot}");
            prop_assert!(sees || !has_a_view, "no view of {spot}");
        }
    }
}
