//! Environment queries: each test and generator, scoring, run modes and claims.

use proptest::prelude::*;

use crate::play::on_the_floor;
use crate::sim::*;
use crate::yard::*;

fn sim() -> Sim {
    Sim::seeing(|_| {})
}

fn east(x: f32) -> Candidate {
    Candidate::at(Vec3::X * x)
}

fn cover(quality: CoverQuality, toward_wall: Vec3) -> Candidate {
    Candidate { cover: Some(Cover { quality, toward_wall }), ..east(0.0) }
}

fn band(band_min: f32, band_max: f32, prefer: Preference) -> Band {
    Band { band_min, band_max, prefer }
}

fn generate(sim: &mut Sim, kind: GeneratorKind, candidates: u32, center: Vec3) -> Outcome {
    let profile = QueryProfile { generator: Generator::of(kind), candidates, ..of_given(vec![]) };
    let inputs =
        Inputs { contexts: vec![(QUERIER.into(), vec![ContextPoint::at(center)])], ..inputs() };
    sim.query_with(&profile, inputs, &[], Budget::UNLIMITED)
}

#[test]
fn distance_is_one_in_the_band_and_falls_over_a_quarter_of_its_width() {
    let raw =
        |band, x| sim().raw(Test::of(TestKind::Distance(band)), Candidate::at(vec3(x, 2.0, 0.0)));
    assert_eq!(
        [2.0, 3.0, 4.0, 12.0, 13.5, 14.0].map(|x| raw(band(4.0, 12.0, Preference::Anywhere), x)),
        [0.0, 0.5, 1.0, 1.0, 0.25, 0.0]
    );
    assert_eq!(raw(band(4.0, 5.0, Preference::Anywhere), 5.25), 0.5);
    assert_eq!(
        [Preference::Nearer, Preference::Farther].map(|prefer| raw(band(4.0, 12.0, prefer), 6.0)),
        [0.75, 0.25]
    );
}

#[test]
fn direction_is_the_angle_at_the_context() {
    let raw = |at| {
        sim().raw(
            against("Threat", TestKind::Direction { desired_angle_deg: TestKind::FLANK_DEG }),
            Candidate::at(at),
        )
    };
    assert_near(raw(bearing(5.0, 0.0)), 1.0 - 100.0 / 180.0);
    assert_near(raw(vec3(-5.0, 0.0, -10.0)), 1.0 - 10.0 / 180.0);
    assert_near(raw(bearing(15.0, 0.0)), 1.0 - 80.0 / 180.0);
}

#[test]
fn cover_is_scored_by_its_height_and_its_facing() {
    use CoverQuality::*;
    let quality = |min_quality, candidate| {
        sim().raw(Test::of(TestKind::CoverQuality { min_quality }), candidate)
    };
    let [low, high] = [Low, High].map(|height| cover(height, Vec3::X));
    assert_eq!(
        [quality(Low, low), quality(Low, high), quality(High, low), quality(Low, east(0.0))],
        [0.5, 1.0, 0.0, 0.0]
    );
    // A dot of 0.2 is 78.5 degrees.
    let facing = |degrees| {
        sim().raw(against("Threat", TestKind::CoverFacing), cover(Low, bearing(1.0, degrees)))
    };
    assert_eq!([0.0, 78.0, 79.0, 180.0].map(facing), [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn line_of_sight_looks_lower_at_cover_and_combines_positions() {
    let mut sim = sim();
    sim.add_wall(bearing(1.0, 0.0), vec3(4.0, 1.0, 0.2));
    let hidden = |context, combine| Test {
        combine,
        ..against(
            context,
            TestKind::LineOfSight(Sight { prefer_occluded: true, ..Default::default() }),
        )
    };
    let crouched = cover(CoverQuality::Low, Vec3::NEG_Z);
    assert_eq!(sim.raw(hidden("Threat", Combine::Min), east(0.0)), 0.0);
    assert_eq!(sim.raw(against("Threat", TestKind::LineOfSight(Sight::default())), east(0.0)), 1.0);
    assert_eq!(
        [Combine::Min, Combine::Max, Combine::Average]
            .map(|combine| sim.raw(hidden("Both", combine), crouched)),
        [0.0, 1.0, 0.5]
    );
    sim.level.solids[0].pawn = Some(ObjectId(77));
    assert_eq!(sim.raw(hidden("Threat", Combine::Min), crouched), 0.0);
}

#[test]
fn walks_are_scored_by_their_real_length() {
    let points = [east(15.0), east(-11.0), east(-19.0), Candidate::at(Vec3::Z * 11.0)];
    assert_eq!(
        points.map(|point| sim().raw(Test::of(TestKind::ReachableApprox), point)),
        [1.0, 0.25, 0.25, 0.25]
    );
    assert_eq!(
        points.map(|point| sim().raw(Test::of(TestKind::PathLength(Band::PATH)), point)),
        [1.0, 0.6, 0.001, 0.0]
    );
    let short = QueryProfile {
        max_path_length: 20.0,
        ..of_given(vec![Test::of(TestKind::PathLength(Band::PATH))])
    };
    assert_eq!(positions(&sim().query(&short, &points)), [points[0].position]);
}

#[test]
fn light_is_darkness_or_brightness_and_a_script_is_held_to_one() {
    let mut sim = sim();
    sim.world.atmosphere.conditions.ambient_light = 0.25;
    assert_eq!(
        [true, false]
            .map(|prefer_dark| sim.raw(Test::of(TestKind::Light { prefer_dark }), east(0.0))),
        [0.75, 0.25]
    );
    assert_eq!(
        [-5.0, 5.0, 15.0].map(|x| sim.raw(Test::of(TestKind::Custom), east(x))),
        [0.0, 0.5, 1.0]
    );
}

#[test]
fn the_score_is_the_weighted_average_of_the_curved_scoring_tests() {
    let squared = Some(Curve::sampled(1.0, |raw| raw * raw));
    let tests = vec![
        Test { weight: 3.0, curve: squared, ..Test::of(TestKind::Custom) },
        Test { purpose: Purpose::ScoreOnly, ..Test::of(TestKind::CoverFacing) },
        Test {
            purpose: Purpose::FilterOnly,
            weight: 9.0,
            ..Test::of(TestKind::Distance(band(0.0, 10.0, Preference::Farther)))
        },
        Test { curve: Some(Curve::sampled(1.0, |_| 7.0)), ..Test::of(TestKind::ReachableApprox) },
    ];
    assert_near(
        sim().query(&of_given(tests.clone()), &[east(5.0)]).results[0].score,
        (3.0 * 0.25 + 0.0 + 1.0) / 5.0,
    );
    assert_eq!(sim().query(&of_given(tests[2..3].into()), &[east(5.0)]).results[0].score, 1.0);
}

#[test]
fn a_filter_goes_by_the_raw_score_and_not_the_curve() {
    let inverted =
        Test { curve: Some(Curve::sampled(1.0, |raw| 1.0 - raw)), ..Test::of(TestKind::Custom) };
    let outcome = sim().query(&of_given(vec![inverted.clone()]), &[east(0.0), east(10.0)]);
    assert_eq!((positions(&outcome), outcome.results[0].score), (vec![Vec3::X * 10.0], 0.0));
    let outcome = sim().query(&of_given(vec![inverted]), &[east(0.0)]);
    assert_eq!(
        (outcome.status, outcome.message.as_str()),
        (Status::NoResult, "none of 1 candidates survived: Custom discarded 1")
    );
}

#[test]
fn run_modes_return_the_best_the_best_few_or_one_of_the_top() {
    let points: Vec<_> = (1..=10).map(|x| east(x as f32)).collect();
    let xs = |run_mode, seed| {
        let profile =
            QueryProfile { run_mode, max_results: 3, ..of_given(vec![Test::of(TestKind::Custom)]) };
        let outcome =
            sim().query_with(&profile, Inputs { seed, ..inputs() }, &points, Budget::UNLIMITED);
        positions(&outcome).iter().map(|position| position.x as u32).collect::<Vec<_>>()
    };
    assert_eq!(
        (xs(RunMode::SingleBest, 0), xs(RunMode::AllMatching, 0)),
        (vec![10], vec![10, 9, 8])
    );
    let picks: std::collections::BTreeSet<_> =
        (0..40).flat_map(|seed| xs(RunMode::RandomOfTopPercent, seed)).collect();
    assert_eq!(Vec::from_iter(picks), [8, 9, 10]);
    assert_eq!(xs(RunMode::RandomOfTopPercent, 5), xs(RunMode::RandomOfTopPercent, 5));
}

#[test]
fn a_single_best_query_casts_rays_only_until_its_winner_is_certain() {
    let nearest = Test::of(TestKind::Distance(band(0.0, 60.0, Preference::Nearer)));
    let profile = QueryProfile {
        run_mode: RunMode::SingleBest,
        ..of_given(vec![against("Threat", TestKind::LineOfSight(Sight::default())), nearest])
    };
    let mut sim = sim();
    sim.query(&profile, &(1..50).map(|x| east(x as f32)).collect::<Vec<_>>());
    assert_eq!(sim.level.casts, 1);
}

#[test]
fn ring_and_random_samples_are_even_by_area() {
    for (kind, spread) in [(GeneratorKind::Ring, 1), (GeneratorKind::NavmeshRandom, 50)] {
        let points = positions(&generate(&mut sim(), kind, 1000, Vec3::ZERO));
        assert!(
            points.len() == 1000
                && points.iter().all(|point| (1.99..=12.01).contains(&point.length()))
        );
        // Half the area between 2 m and 12 m lies within sqrt(74).
        for half in [|point: &&Vec3| point.length_squared() < 74.0, |point: &&Vec3| point.x > 0.0] {
            assert!(points.iter().filter(half).count().abs_diff(500) <= spread);
        }
    }
}

#[test]
fn a_grid_leaves_out_the_middle_and_spreads_to_fit_its_count() {
    let grid = |candidates| {
        positions(&generate(
            &mut sim(),
            GeneratorKind::Grid { spacing: 1.5 },
            candidates,
            Vec3::ZERO,
        ))
    };
    assert_eq!(grid(1000).len(), 17 * 17 - 5);
    assert_eq!((grid(25).len(), grid(25)[1] - grid(25)[0]), (24, Vec3::X * 6.0));
}

#[test]
fn a_sample_with_no_ground_near_it_is_dropped() {
    assert_eq!(
        generate(&mut sim(), GeneratorKind::Ring, 64, Vec3::Y * 3.1).message,
        "the generator found no candidates"
    );
    assert_eq!(
        generate(&mut sim(), GeneratorKind::Ring, 64, Vec3::X * 33.1).status,
        Status::NoResult
    );
}

#[test]
fn cover_is_found_every_metre_of_border_with_a_wall_in_reach() {
    let mut sim = sim();
    for (x, z, height) in [(21.2, -5.0, 1.0), (21.2, 5.0, 2.0), (21.2, 0.0, 0.5), (21.4, 9.0, 2.0)]
    {
        sim.add_wall(vec3(x, 0.0, z), vec3(0.2, height, 2.0));
    }
    let found = generate(
        &mut sim,
        GeneratorKind::CoverPoints { use_generated: true, occlusion_mask: 1 },
        64,
        Vec3::X * 17.0,
    );
    let found: Vec<_> = found
        .results
        .iter()
        .map(|result| {
            ((result.candidate.position.z * 2.0).round(), result.candidate.cover.unwrap().quality)
        })
        .collect();
    assert_eq!(
        found,
        [
            (-11.0, CoverQuality::Low),
            (-9.0, CoverQuality::Low),
            (9.0, CoverQuality::High),
            (11.0, CoverQuality::High)
        ]
    );
}

/// Claims the best of the points, whose score is their x, and returns that x.
fn claim(sim: &mut Sim, querier: u64, xs: &[f32]) -> Option<f32> {
    let profile = QueryProfile {
        run_mode: RunMode::SingleBest,
        ..of_given(vec![Test::of(TestKind::Custom)])
    };
    let inputs = Inputs {
        querier: ObjectId(querier),
        claim: ClaimRequest { claim_cover: true, ..Default::default() },
        ..inputs()
    };
    let outcome = sim.query_with(
        &profile,
        inputs,
        &xs.iter().map(|&x| east(x)).collect::<Vec<_>>(),
        Budget::UNLIMITED,
    );
    positions(&outcome).first().map(|position| position.x)
}

#[test]
fn a_claim_keeps_others_off_its_spot_and_survives_a_save() {
    let mut sim = sim();
    assert_eq!(
        [1, 2, 3, 1].map(|querier| claim(&mut sim, querier, &[8.0, 9.0])),
        [Some(9.0), Some(8.0), None, Some(9.0)]
    );
    let mut loaded = self::sim();
    loaded.load(&sim.save()).unwrap();
    assert_eq!([9.7, 9.8].map(|x| loaded.raw(Test::of(TestKind::Unclaimed), east(x))), [0.0, 1.0]);
}

#[test]
fn a_claim_ends_after_twenty_seconds_away_from_it_or_with_its_holder() {
    for (seconds, holder_at, is_held) in [
        (19.9, Some(0.0), true),
        (20.1, Some(7.9), false),
        (100.0, Some(8.1), true),
        (0.0, None, false),
    ] {
        let mut sim = sim();
        claim(&mut sim, 1, &[9.0]);
        sim.world.claims.age(seconds, |_| holder_at.map(|x| Vec3::X * x));
        assert_eq!(claim(&mut sim, 2, &[9.0]).is_none(), is_held);
    }
}

#[test]
fn the_last_winner_stays_unless_it_is_beaten_by_more_than_the_bonus() {
    for (rival, winner) in [(5.9, 5.0), (6.1, 6.1)] {
        let profile =
            QueryProfile { keep_current_bonus: 0.1, ..of_given(vec![Test::of(TestKind::Custom)]) };
        let outcome = sim().query_with(
            &profile,
            Inputs {
                previous: Some(Answer { position: Vec3::X * 5.0, asked_from: Vec3::ZERO }),
                ..inputs()
            },
            &[east(rival), east(5.0)],
            Budget::UNLIMITED,
        );
        assert_eq!(positions(&outcome)[0].x, winner);
    }
}

fn any_test() -> impl Strategy<Value = Test> {
    let kinds = vec![
        TestKind::Distance(band(2.0, 9.0, Preference::Farther)),
        TestKind::Distance(Band::DISTANCE),
        TestKind::Direction { desired_angle_deg: 60.0 },
        TestKind::LineOfSight(Sight::default()),
        TestKind::ReachableApprox,
        TestKind::PathLength(band(0.0, 30.0, Preference::Nearer)),
        TestKind::Custom,
    ];
    let (kind, context) =
        (prop::sample::select(kinds), prop::sample::select(&[QUERIER, "Threat", "Both"][..]));
    let purpose = prop::sample::select(
        &[Purpose::FilterOnly, Purpose::ScoreOnly, Purpose::ScoreOnly, Purpose::FilterAndScore][..],
    );
    (kind, context, purpose, 0.0f32..4.0, any::<bool>()).prop_map(
        |(kind, context, purpose, weight, is_inverted)| Test {
            purpose,
            weight,
            curve: is_inverted.then(|| Curve::sampled(1.0, |raw| 1.0 - raw)),
            ..against(context, kind)
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn order_early_exit_and_budget_never_change_the_winner(
        (tests, shuffled) in prop::collection::vec(any_test(), 0..6).prop_flat_map(|tests| (Just(tests.clone()), Just(tests).prop_shuffle())),
        walls in prop::collection::vec(on_the_floor(12.0), 0..6),
        budget in 1..300u32,
    ) {
        let best = |tests: &[Test], run_mode, is_thorough, budget| {
            let mut sim = Sim::new(Profile::default());
            for &at in &walls {
                sim.add_wall(at, vec3(3.0, 2.0, 0.5));
            }
            let profile = QueryProfile { tests: tests.into(), run_mode, ..Default::default() };
            let outcome = sim.query_with(&profile, Inputs { is_thorough, ..inputs() }, &[], budget);
            let scores = outcome.considered.iter().filter_map(|entry| match entry.verdict {
                Verdict::Scored(score) => Some(score),
                _ => None,
            });
            let highest = scores.reduce(f32::max);
            (outcome.results.first().map(|best| (best.candidate.position, best.score)), highest)
        };
        let (expected, highest) = best(&tests, RunMode::AllMatching, true, Budget::UNLIMITED);
        prop_assert_eq!(expected.map(|best| best.1), highest);
        prop_assert_eq!(best(&shuffled, RunMode::SingleBest, false, Budget::of(budget)).0, expected);
    }
}

#[test]
fn a_distance_filter_ends_half_a_metre_outside_its_band() {
    let far = Test::of(TestKind::Distance(band(6.0, 30.0, Preference::Anywhere)));
    let outcome = sim().query(&of_given(vec![far]), &[5.4, 5.75, 30.25, 30.6].map(east));
    assert_eq!(positions(&outcome), [Vec3::X * 5.75, Vec3::X * 30.25]);
    assert_eq!(outcome.results[0].score, 0.5);
}

#[test]
fn a_peek_is_over_low_cover_or_round_a_corner_and_never_from_the_open() {
    let peek = |height, x| {
        let mut sim = sim();
        sim.add_wall(Vec3::NEG_Y, vec3(60.0, 1.0, 60.0));
        sim.add_wall(bearing(1.0, 0.0), vec3(6.0, height, 0.2));
        let profile = of_given(vec![against("Threat", TestKind::Peek(Peek::default()))]);
        let found = sim.query(&profile, &[east(x)]).results.first()?.candidate;
        Some((found.cover?.quality, found.peek_position().x.round()))
    };
    assert_eq!(peek(1.2, 0.0), Some((CoverQuality::Low, 0.0)));
    assert_eq!(peek(3.0, 2.7), Some((CoverQuality::High, 4.0)));
    assert_eq!([peek(3.0, 0.0), peek(3.0, 4.0), peek(0.7, 0.0)], [None; 3]);
}

#[test]
fn exposure_is_the_metres_of_a_walk_outside_a_walls_shadow() {
    let mut sim = sim();
    sim.add_wall(Vec3::NEG_Y, vec3(60.0, 1.0, 60.0));
    // Halfway to the threat, so its shadow is from x = -4 to 4.
    sim.add_wall(bearing(5.0, 0.0), vec3(4.0, 3.0, 0.01));
    let exposure = against("Threat", TestKind::PathExposure(PathExposure::default()));
    assert_eq!([3.0, 14.0].map(|x| sim.raw(exposure.clone(), east(x))), [1.0, 0.5]);
}
