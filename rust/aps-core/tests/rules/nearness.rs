//! The senses that need only nearness: smell, vibration, echolocation and custom senses.

use crate::sim::*;

fn nose(tune: impl FnOnce(&mut SmellSettings)) -> (Sim, ActorId) {
    let mut sim = Sim::new(with_senses(SenseProfile { smell: tuned(tune), ..Default::default() }));
    let actor = sim.add_target(level_with_eyes(3.0));
    (sim, actor)
}

/// The scent of a target 3 m away, which is 2.5 * (1 - 3 / 4) in still air.
fn scent(tune: impl FnOnce(&mut SmellSettings), arrange: impl FnOnce(&mut Sim)) -> f32 {
    let (mut sim, _) = nose(tune);
    arrange(&mut sim);
    sim.run(0.35);
    sim.events()
        .find_map(
            |event| {
                if let Event::Smell { intensity, .. } = event { Some(*intensity) } else { None }
            },
        )
        .unwrap()
}

fn runner(speed: f32, tune: impl FnOnce(&mut VibrationSettings)) -> (Sim, ActorId) {
    let vibration = tuned(|vibration: &mut VibrationSettings| {
        vibration.sense.interval = 0.0;
        tune(vibration);
    });
    let mut sim = Sim::new(with_senses(SenseProfile { vibration, ..Default::default() }));
    let actor = sim.add_target(level_with_eyes(2.0) - Vec3::X * speed);
    sim.body(actor).velocity = Vec3::X * speed;
    sim.run(1.0);
    (sim, actor)
}

fn echo(at: Vec3, directional: bool) -> (Sim, ActorId) {
    let mut sim = Sim::new(with_senses(SenseProfile {
        echolocation: tuned(|echo: &mut EcholocationSettings| echo.directional = directional),
        ..Default::default()
    }));
    let actor = sim.add_target(at + level_with_eyes(0.0));
    sim.run(3.05);
    (sim, actor)
}

#[test]
fn scent_is_intensity_over_threshold_by_distance() {
    assert_near(scent(|_| {}, |_| {}), 0.625);
    assert_near(
        scent(|smell| (smell.base_scent_intensity, smell.scent_threshold) = (0.5, 0.8), |_| {}),
        0.625 / 4.0,
    );
}

#[test]
fn wind_takes_scent_from_a_tenth_to_double_and_scatters_it() {
    let in_wind = |wind| scent(|_| {}, |sim| sim.world.atmosphere.conditions.wind = wind);
    assert_near(in_wind(Vec3::Z * 4.0), 0.625 * 2.0 * 0.625);
    assert_near(in_wind(Vec3::X * 4.0), 0.625 * 1.05 * 0.625);
    assert_near(in_wind(Vec3::Z * 4.0) / in_wind(Vec3::NEG_Z * 4.0), 20.0);
    assert_near(in_wind(Vec3::Z * 20.0), 0.625 * 2.0 * 0.25);
}

#[test]
fn a_senses_own_wind_wins_and_indoors_there_is_none() {
    let indoors = |sim: &mut Sim| {
        (sim.world.atmosphere.conditions.wind, sim.world.atmosphere.conditions.indoors) =
            (Vec3::NEG_Z * 8.0, true)
    };
    assert_near(scent(|_| {}, indoors), 0.625 * 1.2);
    assert_near(
        scent(|smell| (smell.wind_direction, smell.downwind_bonus) = (Vec3::Z, 3.0), indoors),
        0.625 * 3.0 * 1.2,
    );
}

#[test]
fn walls_and_weather_weaken_scent_and_darkness_does_not() {
    let hindered = scent(
        |_| {},
        |sim| {
            sim.add_wall(bearing(1.0, 0.0), vec3(4.0, 3.0, 0.2));
            (
                sim.world.atmosphere.conditions.weather_modifier,
                sim.world.atmosphere.conditions.ambient_light,
            ) = (0.5, 0.0);
        },
    );
    assert_near(hindered, 0.625 * (-0.25f32).exp() * 0.5);
}

#[test]
fn scent_builds_up_in_range_and_fades_only_out_of_it() {
    let (mut sim, actor) = nose(|_| {});
    sim.until(|sim| sim.check(actor, "smell").reading > 0.0);
    sim.run(11.75);
    assert_near(sim.check(actor, "smell").reading, 0.1 * 0.625 * 12.0);
    assert_eq!(sim.count(|event| matches!(event, Event::Smell { .. })), 48);
    sim.body(actor).position.x = 50.0;
    sim.run(5.0);
    assert_near(sim.check(actor, "smell").reading, 0.75 - 0.05 * 5.0);
    assert_eq!(sim.belief(actor).position, level_with_eyes(3.0));
}

#[test]
fn scent_has_twenty_seconds_of_grace_and_fades_slowly() {
    let (mut sim, actor) = nose(|smell| smell.accumulation_rate = 0.0);
    sim.run(3.0);
    sim.body(actor).position.x = 50.0;
    sim.run(1.0);
    assert_near(sim.decay_of(actor), (-0.09f32).exp());
    let (reason, silence) = sim.until_lost(actor);
    assert_eq!(reason, LossReason::ScentLost);
    assert_near(silence, 20.1);
}

#[test]
fn vibration_is_nearness_times_speed() {
    let felt = |speed, min_speed| {
        let (sim, actor) = runner(speed, |vibration| vibration.min_speed = min_speed);
        sim.check(actor, "vibration").reading
    };
    assert_near(felt(6.0, 0.1), 0.75);
    assert_near(felt(1.5, 0.1), 0.75 / 4.0);
    assert_near(felt(9.0, 0.1), 0.75);
    assert_eq!(felt(1.6, 2.0), 0.0);
    for (speed, is_felt) in [(0.09, false), (0.11, true)] {
        let (sim, actor) = runner(speed, |_| {});
        assert_eq!(sim.check(actor, "vibration").reading > 0.0, is_felt);
    }
}

#[test]
fn standing_still_loses_a_vibration_hunter_at_once() {
    let (mut sim, actor) = runner(2.0, |_| {});
    sim.body(actor).velocity = Vec3::ZERO;
    let (reason, silence) = sim.until_lost(actor);
    assert_eq!(reason, LossReason::SensorDropout);
    assert_near(silence, 0.1);
    assert_near(sim.decay_of(actor), (-1.5f32).exp());
}

#[test]
fn an_explosion_is_felt_at_a_third_of_its_loudness_as_a_place() {
    let (mut sim, actor) = runner(0.0, |_| {});
    sim.body(actor).position = bearing(6.0, 0.0);
    sim.make_sound(
        actor,
        &SoundType { sound_name: "Explosion".into(), ..sound(5.0, 100.0, AlertLevel::Explosive) },
    );
    sim.until(|sim| sim.mind().places().count() == 1);
    let place = sim.mind().places().next().unwrap();
    assert_near(place.confidence(), 5.0 / 3.0 * 0.25);
    assert_eq!((place.tag.as_str(), sim.confidence(actor)), ("Vibration", 0.0));
}

#[test]
fn echo_is_a_quarter_at_half_range_every_three_tenths_of_a_second() {
    let (sim, actor) = echo(bearing(7.5, 180.0), false);
    assert_near(sim.check(actor, "echolocation").reading, 0.25);
    assert_eq!(sim.count(|event| matches!(event, Event::See { .. })), 10);
}

#[test]
fn a_directional_echo_reaches_round_to_101_degrees() {
    for (degrees, is_seen) in [(101.0, true), (102.0, false)] {
        let (sim, actor) = echo(bearing(5.0, degrees), true);
        assert_eq!(sim.ai().can_see(actor), is_seen);
    }
}

#[test]
fn echo_cuts_straight_to_lost() {
    let (mut sim, actor) = echo(bearing(1.0, 0.0), false);
    sim.body(actor).position.x = 50.0;
    sim.log.clear();
    let (reason, silence) = sim.until_lost(actor);
    assert_eq!((reason, sim.story()), (LossReason::OutOfRange, vec![State::Lost]));
    assert_near(silence, 0.7);
    assert_near(sim.decay_of(actor), (-0.6f32).exp());
}

#[test]
fn a_custom_sense_is_asked_five_times_a_second_and_has_half_a_second_of_grace() {
    let mut profile = Profile::default();
    let heat = CustomSettings { sense_name: "heat".into(), ..Default::default() };
    profile.senses.add_custom(&heat).unwrap();
    assert_eq!(profile.senses.add_custom(&heat), Err(limits::Refusal::SenseNameTaken));
    assert_eq!(heat.sense.interval, 0.2);
    let mut sim = Sim::new(profile);
    sim.custom_sense = |_| 0.3;
    let (near, far) = (sim.add_target(bearing(5.0, 180.0)), sim.add_target(bearing(21.0, 0.0)));
    sim.run(3.0);
    assert_eq!((sim.confidence(near), sim.confidence(far)), (0.3, 0.0));
    sim.custom_sense = |_| 0.0;
    let (reason, silence) = sim.until_lost(near);
    assert_eq!(reason, LossReason::SensorDropout);
    assert_near(silence, 0.6);
}
