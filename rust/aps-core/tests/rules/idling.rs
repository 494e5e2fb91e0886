//! An AI with nobody near is left alone, and that changes no result.

use proptest::prelude::*;

use crate::play::{Act, every_sense, on_the_floor, script, stage};
use crate::sim::*;

/// Plays with long absences in them. A guard that is being debugged never goes idle.
fn play_with_absences(
    is_watched: bool,
    rate: f64,
    script: &[(usize, Act, u32)],
    trips: &[(Vec3, u32)],
) -> (Sim, String) {
    let (mut sim, targets) = stage();
    (sim.ticks_per_second, sim.eyes.eye_turn_rate_deg_per_sec) = (rate, 0.0);
    sim.add_guard(every_sense(), vec3(30.0, 0.0, 0.0), 1.5);
    sim.add_guard(sighted(|vision, _| vision.sense.interval = 0.0), vec3(-30.0, 0.0, 0.0), -1.5);
    for (key, _) in sim.mounts.clone() {
        sim.world.ai_mut(key).unwrap().set_watched(is_watched);
    }
    for (part, &(away, ticks)) in script.chunks(6).zip(trips.iter().cycle()) {
        sim.play(&targets, part);
        sim.act(targets[0], &Act::Run(Vec3::ZERO));
        // The guards are teleported away and back, and let go of whoever holds them.
        for offset in [away, -away] {
            sim.mounts
                .iter_mut()
                .for_each(|mount| mount.1 = Affine3A::from_translation(offset) * mount.1);
            targets.iter().for_each(|&target| sim.act(target, &Act::LetGo));
            (0..if offset == away { ticks } else { 20 }).for_each(|_| sim.tick());
        }
    }
    let knowledge = sim.knowledge(&targets);
    (sim, knowledge)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn going_idle_changes_no_event_and_no_knowledge(
        script in script(30),
        trips in prop::collection::vec((on_the_floor(200.0), 0..4000u32), 1..4),
        rate in prop_oneof![Just(20.0), Just(60.0), Just(144.0)],
    ) {
        let [(idle, idle_knows), (busy, busy_knows)] =
            [false, true].map(|is_watched| play_with_absences(is_watched, rate, &script, &trips));
        let first_difference = idle.log.iter().zip(&busy.log).find(|(a, b)| a != b);
        prop_assert_eq!((first_difference, idle.log.len()), (None, busy.log.len()));
        prop_assert_eq!(idle.level.casts, busy.level.casts);
        prop_assert_eq!(idle_knows, busy_knows);
    }
}

#[test]
fn a_guard_with_nobody_near_needs_nothing_of_the_host() {
    let mut sim = Sim::new(Profile::stealth_guard());
    let player = sim.add_target(bearing(5.0, 0.0));
    let teammate = sim.add_target(bearing(3.0, 0.0));
    sim.target(teammate).team = "guards".into();
    sim.until_state(player, State::Tracked);
    sim.body(player).position = bearing(40.0, 0.0);
    sim.until_state(player, State::Expired);
    sim.run(15.0);
    sim.visits = 0;
    sim.run(60.0);
    assert_eq!(sim.visits, 0);
}

#[test]
fn a_light_reading_reads_only_the_lamps_near_it() {
    let mut sim = Sim::new(Profile::stealth_guard());
    sim.world.atmosphere.conditions.ambient_light = 0.1;
    let lamp = |index| torch(vec3(100.0 * index as f32, 2.0, 0.0), Vec3::NEG_Y);
    sim.level.lamps = (0..100).map(lamp).collect();
    let vision = VisionSettings::default();
    let light =
        |sim: &mut Sim| sim.world.light_levels(&mut sim.level, SpaceId(0), [(Vec3::Y, &vision)])[0];
    assert!(light(&mut sim) > 0.5);
    sim.level.lamps[0].brightness = 0.0;
    assert_eq!((light(&mut sim), sim.level.lamp_reads), (0.1, 2));
}
