//! Recordings of where a level is watched, and routes through them.

use aps_core::coverage::*;
use proptest::prelude::*;

use crate::sim::*;

const STANDING: Posture = Posture::Standing;
const CROUCHED: Posture = Posture::Crouched;

/// The first guard's yaw at a time.
type Turning = fn(f32) -> f32;

fn turn(sim: &mut Sim, yaw: f32) {
    sim.mounts[0].1 = Affine3A::from_rotation_y(yaw);
}

fn record_with(sim: &mut Sim, seconds: f64, yaw: impl Fn(f32) -> f32) -> Recording {
    let mut recorder =
        Recorder::new(Default::default(), (SpaceId(0), Vec3::ZERO), seconds).unwrap();
    recorder.set_floor(sim.navmesh.as_ref().unwrap(), &mut sim.level).unwrap();
    while recorder.progress() < 1.0 {
        let rotation = Quat::from_rotation_y(yaw(recorder.elapsed()));
        for _ in 0..recorder.tick(0.05) {
            let eyes = Pose { position: Vec3::Y * EYE_HEIGHT, rotation };
            let ais: Vec<_> =
                sim.world.recorded_ais(&recorder).iter().map(|&it| (it, eyes, true)).collect();
            sim.world.add_frame(&mut recorder, &ais);
        }
        sim.world.measure_frames(&mut recorder, &mut sim.level);
    }
    recorder.finish().unwrap()
}

/// A floor 24 m square, around a guard.
fn record(sim: &mut Sim, seconds: f64, yaw: Turning) -> Recording {
    sim.bake(12.0);
    record_with(sim, seconds, yaw)
}

fn trip(from: Vec3, to: Vec3) -> Trip {
    Trip { from, to, speed: 2.0, posture: STANDING, step_sound: None }
}

/// Two walls leave only the way in front of the guard.
fn corridor(profile: Profile) -> (Sim, Trip) {
    let mut sim = Sim::new(profile);
    sim.add_wall(vec3(0.0, 0.0, 6.6), vec3(0.2, 3.0, 12.0));
    (sim, trip(vec3(-8.0, 0.0, 8.0), vec3(8.0, 0.0, 8.0)))
}

/// It looks ahead for six seconds, and then behind for good.
fn looks_away(time: f32) -> f32 {
    if time < 6.0 { 0.0 } else { std::f32::consts::PI }
}

#[test]
fn the_share_is_the_time_that_a_still_target_reads_at_least_the_threshold() {
    let recording = record(&mut Sim::new(Profile::stealth_guard()), 24.0, looks_away);
    // 24 of the 97 frames come before the turn.
    assert_near(recording.watched_share(bearing(8.0, 0.0), STANDING), 24.0 / 97.0);
    assert_near(recording.watched_share(bearing(8.0, 180.0), STANDING), 73.0 / 97.0);
    assert_eq!(recording.watched_share(bearing(8.0, 90.0), STANDING), 0.0);
    assert_eq!(recording.watched_share(bearing(18.0, 0.0), STANDING), 0.0, "off the floor");
}

#[test]
fn darkness_lamps_and_low_cover_count() {
    let mut sim = Sim::new(Profile::stealth_guard());
    sim.world.atmosphere.conditions.ambient_light = 0.0;
    sim.level.lamps.push(torch(vec3(0.0, 3.0, -8.0), Vec3::NEG_Y));
    sim.add_wall(vec3(0.0, 0.0, -7.0), vec3(3.0, 1.3, 0.3));
    let recording = record(&mut sim, 2.0, |_| 0.0);
    let shares = |at| [STANDING, CROUCHED].map(|it| recording.watched_share(at, it));
    assert_eq!(shares(vec3(0.0, 0.0, -8.0)), [1.0, 0.0]);
    assert_eq!(shares(vec3(0.0, 0.0, -5.0)), [0.0, 0.0], "in the dark");
    assert_eq!(shares(vec3(0.0, 0.0, -1.0)), [1.0, 1.0], "in the near range");
}

#[test]
fn an_unwatched_route_is_straight_and_at_full_speed() {
    let recording = record(&mut Sim::new(Profile::stealth_guard()), 20.0, |_| 0.0);
    let (from, to) = (vec3(-9.0, 0.0, 3.0), vec3(7.0, 0.0, 10.0));
    let attempt = recording.attempt(&trip(from, to)).unwrap();
    assert!(attempt.is_complete);
    assert_eq!(attempt.route.0, [(from, 0.0), (to, from.distance(to) / 2.0)]);
}

#[test]
fn a_route_waits_for_the_guard_to_turn_and_without_a_turn_there_is_none() {
    let (mut sim, mut trip) = corridor(Profile::stealth_guard());
    (trip.from.z, trip.to.z) = (1.0, 1.0);
    let attempt = record(&mut sim, 20.0, looks_away).attempt(&trip).unwrap();
    assert!(attempt.is_complete && attempt.route.waits().map(|it| it.1).sum::<f32>() > 1.0);
    assert!(attempt.route.position_at(6.0).x < 0.0);

    let stuck = record(&mut sim, 20.0, |_| 0.0).attempt(&trip).unwrap();
    assert!(!stuck.is_complete);
    assert!((-5.0..0.0).contains(&stuck.route.position_at(20.0).x), "it gets to the cone's edge");
}

#[test]
fn a_glimpse_is_allowed_if_it_is_too_short_to_raise_suspicion() {
    let (mut sim, mut trip) = corridor(sighted(|vision, _| vision.half_angle_deg = 4.0));
    sim.world.atmosphere.conditions.ambient_light = 0.4;
    sim.add_wall(vec3(0.0, 0.0, -3.5), vec3(0.2, 0.4, 9.0));
    let recording = record(&mut sim, 120.0, |_| 0.0);
    trip.speed = 8.0;
    assert!(recording.attempt(&trip).unwrap().is_complete);
    trip.speed = 0.5;
    assert!(!recording.attempt(&trip).unwrap().is_complete);
}

#[test]
fn a_route_keeps_out_of_earshot_and_of_the_other_senses() {
    let nearest = |senses: SenseProfile, step_sound| {
        let recording = record(&mut Sim::new(with_senses(senses)), 30.0, |_| 0.0);
        let trip = Trip { step_sound, ..trip(Vec3::X * -11.0, Vec3::X * 11.0) };
        let route = recording.attempt(&trip).unwrap().route;
        assert_eq!(route.position_at(30.0), trip.to);
        (0..300).map(|it| route.position_at(it as f32 / 10.0).length()).fold(99.0, f32::min)
    };
    let none = SenseProfile::default;
    let ears = || SenseProfile { hearing: tuned(|_| {}), ..none() };
    assert!((0.8..2.0).contains(&nearest(ears(), None)), "only its body is in the way");
    assert!((5.9..6.7).contains(&nearest(ears(), Some(sound(1.0, 6.0, AlertLevel::Normal)))));
    assert!(nearest(SenseProfile { smell: tuned(|_| {}), ..none() }, None) > 3.8);
    // (1 - 9.2 / 15)^2 is the threshold.
    assert!(
        (9.0..10.5)
            .contains(&nearest(SenseProfile { echolocation: tuned(|_| {}), ..none() }, None))
    );
    // At a third of full speed, so is (1 - 4.4 / 8) / 3.
    assert!(
        (4.2..5.7).contains(&nearest(SenseProfile { vibration: tuned(|_| {}), ..none() }, None))
    );
}

#[test]
fn a_route_keeps_out_of_where_two_faint_senses_back_each_other() {
    let mut profile = sighted(|vision, _| vision.sense.weight = 0.1);
    profile.senses.vibration = tuned(|_| {});
    let (mut sim, trip) = corridor(profile);
    let route = record(&mut sim, 40.0, |_| 0.0).attempt(&trip).unwrap().route;
    let crossing = (0..400).map(|it| route.position_at(it as f32 / 10.0)).find(|it| it.x > 0.0);
    assert!(crossing.unwrap().z < -7.5, "vibration alone would allow 4.4 m");
}

#[test]
fn a_recording_past_a_limit_is_refused() {
    let begin = |cell_size, seconds| {
        let settings = CoverageSettings { cell_size, ..Default::default() };
        Recorder::new(settings, (SpaceId(0), Vec3::ZERO), seconds)?
            .check_size(&crate::searches::open_floor())
    };
    assert_eq!(begin(0.5, 300.0), Ok(()));
    assert_eq!(begin(0.5, 301.0), Err(CoverageError::TooLarge(40_000, 301.0)));
    assert_eq!(begin(0.125, 1.0), Err(CoverageError::TooLarge(640_000, 1.0)));
    assert_eq!(begin(9.0, 601.0), Err(CoverageError::Duration(601.0)));
}

#[test]
fn a_stored_recording_gives_the_same_answers_and_a_damaged_one_is_refused() {
    let (mut sim, trip) = corridor(Profile::stealth_guard());
    let recording = record(&mut sim, 20.0, looks_away);
    let mut bytes = recording.to_bytes().unwrap();
    assert_eq!(Recording::from_bytes(&bytes).unwrap().attempt(&trip), recording.attempt(&trip));
    assert!(Recording::from_bytes(&bytes[..bytes.len() / 2]).is_err());
    bytes[999] ^= 1;
    assert!(Recording::from_bytes(&bytes).is_err());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn someone_who_follows_a_route_is_never_suspected(
        walls in prop::collection::vec((-10.0f32..10.0, -10.0f32..10.0, 0.5f32..4.0, 1.0f32..3.0), 8),
        turn_rate in -1.0f32..1.0,
        light in 0.0f32..1.0,
        speed in 1.0f32..6.0,
        is_crouched: bool,
    ) {
        let mut sim = Sim::new(Profile::stealth_guard());
        sim.world.atmosphere.conditions.ambient_light = light;
        for (x, z, width, height) in walls {
            sim.add_wall(vec3(x, 0.0, z), vec3(width, height, 0.5));
        }
        sim.bake(13.0);
        let recording = record_with(&mut sim, 20.0, |time| turn_rate * time);
        let (posture, stance) = if is_crouched { (CROUCHED, Stance::Crouched) } else { (STANDING, Stance::Standing) };
        let trip = Trip { speed, posture, ..trip(vec3(-12.5, 0.0, 3.0), vec3(12.5, 0.0, -6.0)) };
        // A route that stops short is unseen too, as far as it goes.
        let route = recording.attempt(&trip).unwrap().route;
        let player = sim.add_target(trip.from);
        sim.target(player).stance = Some(stance);
        while (sim.time as f32) < route.seconds() {
            let (time, last) = (sim.time as f32, sim.body(player).position);
            turn(&mut sim, turn_rate * time);
            sim.body(player).position = route.position_at(time);
            prop_assert!(last.distance(route.position_at(time)) <= speed / 60.0 + 1e-3);
            sim.tick();
            prop_assert_eq!(sim.state(player), State::Undetected, "at {} s", time);
        }
    }
}
