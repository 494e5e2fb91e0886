//! Hearing, and the places that it learns of.

use AlertLevel::*;

use crate::sim::*;

fn listener(tune: impl FnOnce(&mut HearingSettings)) -> (Sim, ActorId) {
    let mut sim =
        Sim::new(with_senses(SenseProfile { hearing: tuned(tune), ..Default::default() }));
    let actor = sim.add_target(bearing(10.0, 0.0));
    sim.run(0.2);
    (sim, actor)
}

fn loudnesses(sim: &Sim) -> Vec<f32> {
    sim.events()
        .filter_map(
            |event| if let Event::Hear { loudness, .. } = event { Some(*loudness) } else { None },
        )
        .collect()
}

/// Makes a sound, runs until it has been listened to, and returns the reading.
fn read(sim: &mut Sim, actor: ActorId, kind: &SoundType) -> f32 {
    sim.make_sound(actor, kind);
    sim.run(0.1);
    sim.check(actor, "hearing").reading
}

#[test]
fn a_new_sound_is_an_enemys_at_normal_level_and_carries_fifteen_metres() {
    let (mut sim, actor) = listener(|_| {});
    read(&mut sim, actor, &SoundType::default());
    assert_near(loudnesses(&sim)[0], 1.0 - 100.0 / 225.0);
    assert_near(sim.check(actor, "hearing").reading, 0.3);
}

#[test]
fn loudness_multiplier_distance_walls_and_weather_multiply() {
    let (mut sim, actor) = listener(|hearing| hearing.loudness_multiplier = 0.5);
    sim.world.atmosphere.conditions.weather_modifier = 0.8;
    for distance in [2.0, 4.0] {
        sim.add_wall(bearing(distance, 0.0), vec3(4.0, 3.0, 0.2));
    }
    let expected = 3.0 * 0.5 * 0.75 * (-0.8f32).exp() * 0.8;
    assert_near(read(&mut sim, actor, &sound(3.0, 20.0, Loud)), expected);
    assert_near(loudnesses(&sim)[0], expected);
}

#[test]
fn faces_close_together_are_one_wall_and_eight_walls_are_the_most() {
    for (spacing, count, walls) in [(0.25, 2, 1.0), (0.35, 2, 2.0), (0.5, 12, 8.0)] {
        let (mut sim, actor) = listener(|_| {});
        for index in 0..count {
            sim.add_wall(bearing(1.0 + spacing * index as f32, 0.0), vec3(4.0, 3.0, 0.1));
        }
        sim.add_wall(bearing(9.0, 0.0), vec3(4.0, 3.0, 0.1)).pawn = Some(ObjectId(999));
        assert_near(read(&mut sim, actor, &sound(1.0, 20.0, Loud)), 0.75 * (-0.4f32 * walls).exp());
    }
}

#[test]
fn nothing_is_heard_beyond_either_range_or_past_a_filter() {
    let hears = |kind: SoundType, tune: fn(&mut HearingSettings)| {
        let (mut sim, actor) = listener(tune);
        read(&mut sim, actor, &kind) > 0.0
    };
    let of = |category| SoundType { category, ..sound(1.0, 20.0, Whisper) };
    assert!(!hears(sound(1.0, 10.0, Loud), |_| {}));
    assert!(!hears(sound(1.0, 20.0, Loud), |hearing| hearing.sense.max_range = 9.0));
    assert!(!hears(sound(1.0, 20.0, Normal), |hearing| hearing.min_alert_level = Loud));
    assert!(!hears(of(SoundCategory::Friendly), |_| {}));
    for category in [
        SoundCategory::Enemy,
        SoundCategory::Animal,
        SoundCategory::Environment,
        SoundCategory::Custom,
    ] {
        assert!(hears(of(category), |_| {}));
    }
}

#[test]
fn sounds_build_up_hold_for_a_second_and_then_fade() {
    let (mut sim, actor) = listener(|_| {});
    let tap = sound(0.4, 20.0, Loud);
    assert_near(read(&mut sim, actor, &tap), 0.3);
    sim.run(0.1);
    assert_near(sim.check(actor, "hearing").reading, 0.15);
    for expected in [0.3, 0.45, 0.6] {
        assert_near(read(&mut sim, actor, &tap), expected);
    }
    sim.run(1.0);
    assert_near(sim.check(actor, "hearing").reading, 0.6);
    sim.run(0.1);
    assert_eq!(sim.check(actor, "hearing").reading, 0.0);
    // The next comes 2 s after the last, so the build-up has faded for 1 s.
    sim.run(0.8);
    assert_near(read(&mut sim, actor, &tap), 0.6 - 0.2 + 0.15);
}

#[test]
fn quiet_sounds_stay_under_their_limit_even_after_a_loud_one() {
    let (mut sim, actor) = listener(|_| {});
    assert_near(read(&mut sim, actor, &sound(3.0, 40.0, Loud)), 1.0);
    for _ in 0..11 {
        read(&mut sim, actor, &sound(1.0, 20.0, Normal));
    }
    assert_near(sim.check(actor, "hearing").reading, 0.3);
}

#[test]
fn hearing_has_three_seconds_of_grace_and_ordinary_decay() {
    let (mut sim, actor) = listener(|_| {});
    read(&mut sim, actor, &sound(1.0, 20.0, Normal));
    sim.run(1.2);
    assert_near(sim.decay_of(actor), (-0.3f32).exp());
    let (reason, silence) = sim.until_lost(actor);
    assert_eq!(reason, LossReason::SoundFaded);
    assert_near(silence, 3.1);
}

#[test]
fn a_sound_is_kept_for_a_slow_belief_update() {
    let belief = BeliefSettings { update_interval: 3.0, ..Default::default() };
    let mut sim = Sim::new(Profile {
        senses: SenseProfile { hearing: tuned(|_| {}), ..Default::default() },
        belief,
        ..Profile::default()
    });
    let actor = sim.add_target(bearing(10.0, 0.0));
    for _ in 0..3 {
        sim.run(0.7);
        sim.make_sound(actor, &sound(1.0, 20.0, Loud));
        sim.until(|sim| sim.confidence(actor) > 0.0);
        assert_near(sim.confidence(actor), 0.75);
        sim.world.forget(sim.guard, None);
    }
}

#[test]
fn two_steps_tell_a_velocity_and_a_respawn_does_not() {
    for (stride, speed) in [(1.5, 3.0), (30.0, 0.0)] {
        let (mut sim, actor) = listener(|_| {});
        for _ in 0..2 {
            sim.body(actor).position.x += stride;
            read(&mut sim, actor, &sound(1.0, 100.0, Loud));
            sim.run(0.4);
        }
        assert_near(sim.belief(actor).velocity.x, speed);
    }
}

#[test]
fn the_more_precise_sense_places_the_target() {
    // A report has precision 0.5. Hearing falls from 0.8 to 0.3 over a sound's range.
    for (range, accuracy, is_heard) in [(17.0, 0.0, true), (16.0, 0.0, false), (16.0, 0.6, true)] {
        let belief = BeliefSettings { update_interval: 100.0, ..Default::default() };
        let mut sim = Sim::new(Profile {
            senses: SenseProfile { hearing: tuned(|_| {}), ..Default::default() },
            belief,
            ..Profile::default()
        });
        let actor = sim.add_target(bearing(10.0, 0.0));
        sim.make_sound(
            actor,
            &SoundType { location_accuracy: accuracy, ..sound(1.0, range, Loud) },
        );
        sim.run(0.3);
        sim.report(actor, 0.2);
        sim.tick();
        assert_eq!(sim.belief(actor).position != Vec3::ZERO, is_heard);
    }
}

#[test]
fn a_place_rises_at_once_and_never_stirs_the_ai() {
    let (mut sim, _) = listener(|_| {});
    sim.world.emit_sound_at(&sound(1.0, 20.0, Loud), ahead(10.0), Worlds::All3d);
    sim.run(0.1);
    assert_near(sim.mind().places().next().unwrap().confidence(), 0.75);
    sim.run(60.0);
    let states = sim.events().filter_map(|event| match event {
        Event::PlaceChanged { state, .. } => Some(*state),
        Event::Hear { .. } => None,
        other => panic!("{other:?}"),
    });
    use State::*;
    assert_eq!(
        states.collect::<Vec<_>>(),
        [Suspected, Detected, Tracked, Detected, Suspected, Lost, Remembered, Expired]
    );
    assert_eq!(sim.mind().places().count(), 0);
}

#[test]
fn a_flood_of_sounds_costs_a_bounded_number_of_rays_and_beliefs() {
    let (mut sim, _) = listener(|_| {});
    for _ in 0..5 {
        sim.level.casts = 0;
        sim.log.clear();
        for index in 0..10_000 {
            let kind = SoundType {
                sound_name: format!("{}", sim.time + f64::from(index)).into(),
                ..sound(index as f32 / 1e4, 20.0, Loud)
            };
            sim.world.emit_sound_at(&kind, ahead(10.0), Worlds::All3d);
        }
        sim.run(0.1);
        assert_eq!(sim.level.casts, 2 * limits::NOISES_HEARD, "one ray each way");
        assert!(loudnesses(&sim).iter().all(|&loudness| loudness >= 0.75 * 0.9967));
        assert_eq!(sim.mind().places().count(), limits::PLACES);
    }
}
