//! The settings that keep a guard from missing what is in plain view, and its explanation.

use proptest::prelude::*;

use crate::play::on_the_floor;
use crate::sim::*;

fn in_light(light: f32, at: Vec3, tune: impl FnOnce(&mut VisionSettings)) -> (Sim, ActorId) {
    let mut sim = Sim::seeing(tune);
    sim.world.atmosphere.conditions.ambient_light = light;
    let target = sim.add_target(at);
    (sim, target)
}

fn reading(light: f32, at: Vec3, tune: impl FnOnce(&mut VisionSettings)) -> f32 {
    let (mut sim, target) = in_light(light, at, tune);
    sim.run(0.5);
    sim.check(target, "vision").reading
}

fn near_sighted(vision: &mut VisionSettings) {
    vision.near_range = 2.0;
}

fn staring(vision: &mut VisionSettings) {
    vision.stare_time = 4.0;
}

#[test]
fn the_angle_factor_has_a_floor_inside_the_focal_cone_only() {
    let floored = |vision: &mut VisionSettings| vision.min_angle_factor = 0.4;
    assert_near(reading(1.0, bearing(10.0, 58.0), floored), 0.75 * 0.4);
    assert_near(reading(1.0, bearing(10.0, 40.0), floored), 0.75 * 0.5);
    assert_eq!(reading(1.0, bearing(10.0, 62.0), floored), 0.0);
    let wide = |vision: &mut VisionSettings| {
        (vision.min_angle_factor, vision.enable_peripheral_cone) = (0.9, true)
    };
    assert_near(reading(1.0, bearing(6.0, 110.0 * 2.0 / 3.0), wide), 0.75 * 0.5 * 0.45);
}

#[test]
fn a_body_with_only_its_legs_in_the_cone_reads_at_that_floor() {
    // The head is 63 degrees up, and the pelvis 52.
    let overhead = vec3(0.0, 2.0, -1.0);
    assert_eq!(reading(1.0, overhead, |_| {}), 0.0);
    assert_near(reading(1.0, overhead, |it| it.min_angle_factor = 0.4), (1.0 - 5.0 / 400.0) * 0.4);
}

#[test]
fn darkness_and_angle_stop_protecting_within_half_the_near_range_and_fade_back_by_its_end() {
    let distance = |metres: f32| 1.0 - metres * metres / 400.0;
    assert_near(reading(0.0, bearing(1.0, 0.0), near_sighted), distance(1.0));
    assert_near(reading(0.0, bearing(1.5, 0.0), near_sighted), distance(1.5) * 0.55);
    assert_near(reading(0.0, bearing(2.0, 0.0), near_sighted), distance(2.0) * 0.1);
    assert_near(reading(0.0, bearing(0.9, 90.0), near_sighted), distance(0.9));
    // The nearer shoulder is 1.29 m away.
    assert_near(reading(1.0, bearing(1.5, 90.0), near_sighted), distance(1.5) * 0.71);
    assert_eq!(reading(1.0, bearing(0.9, 110.0), near_sighted), 0.0);
}

#[test]
fn the_near_range_reaches_as_far_down_and_half_a_metre_up() {
    let beside = |height: f32| reading(1.0, vec3(0.8, height, 0.0), near_sighted) > 0.9;
    // A body 1.8 m tall, and eyes at 1.62 m.
    assert_eq!([-2.2, -2.1, 2.1, 2.2].map(beside), [false, true, true, false]);
}

#[test]
fn the_near_range_is_judged_to_the_nearest_part_of_a_long_body() {
    let (mut sim, target) = in_light(0.0, bearing(3.0, 0.0), near_sighted);
    sim.body(target).bounds = Some(Bounds { min: vec3(-0.5, 0.0, -2.5), max: vec3(0.5, 1.8, 2.5) });
    sim.run(0.5);
    assert_near(sim.check(target, "vision").factor(Factor::Light).unwrap(), 1.0);
}

#[test]
fn close_up_any_sight_will_do_but_walls_and_camouflage_still_hide() {
    let through = |tag, metres, visibility| {
        let (mut sim, target) = in_light(1.0, bearing(metres, 0.0), |vision| {
            near_sighted(vision);
            vision.surface_transmission = [("smoke".into(), 0.4)].into();
        });
        sim.add_wall(bearing(0.4, 0.0), vec3(4.0, 3.0, 0.1)).tag = tag;
        sim.target(target).visibility_multiplier = visibility;
        sim.run(0.5);
        sim.check(target, "vision").blocker
    };
    assert_eq!(through("smoke", 0.8, 1.0), None);
    assert_eq!(through("smoke", 2.1, 1.0), Some(Blocker::TooLittleShows));
    assert_eq!(through("", 0.8, 1.0), Some(Blocker::Occluded));
    assert_eq!(through("smoke", 0.8, 0.0), Some(Blocker::Camouflaged));
}

#[test]
fn a_stare_lifts_a_suspicion_evenly_to_just_over_a_detection() {
    let (mut sim, target) = in_light(1.0, bearing(18.0, 0.0), staring);
    sim.until(|sim| sim.check(target, "vision").reading > 0.0);
    // Twelve more looks make 1.95 s.
    sim.run(1.8 + 0.05);
    assert_near(sim.check(target, "vision").reading, 0.19 + (0.4 - 0.19) * 1.95 / 4.0);
    sim.run(20.0);
    let check = sim.check(target, "vision");
    assert_near(check.reading, 0.4);
    assert_near(check.factor(Factor::Stare).unwrap(), 0.4 / 0.19);
    assert_eq!(sim.state(target), State::Detected);
}

#[test]
fn a_stare_needs_a_suspicion_and_good_seeing_and_leaves_a_strong_reading_alone() {
    let settled = |light, metres, visibility| {
        let (mut sim, target) = in_light(light, bearing(metres, 0.0), staring);
        sim.target(target).visibility_multiplier = visibility;
        sim.run(10.0);
        sim.check(target, "vision").reading
    };
    assert_near(settled(1.0, 19.0, 1.0), 0.0975);
    assert_near(settled(0.4, 16.0, 1.0), 0.36 * 0.46);
    assert_near(settled(0.5, 16.0, 1.0), 0.4);
    assert_near(settled(1.0, 16.0, 0.49), 0.36 * 0.49);
    assert_near(settled(1.0, 10.0, 1.0), 0.75);
}

#[test]
fn a_stare_drains_in_two_seconds_and_ends_when_the_target_is_forgotten() {
    let after = |interrupt: fn(&mut Sim, ActorId)| {
        let (mut sim, target) = in_light(1.0, bearing(18.0, 0.0), staring);
        sim.run(10.0);
        interrupt(&mut sim, target);
        sim.target(target).visibility_multiplier = 1.0;
        sim.until(|sim| sim.check(target, "vision").reading > 0.0);
        // The share of the lift that was left before this look added to it.
        (sim.check(target, "vision").reading - 0.19) / (0.4 - 0.19) - 0.15 / 4.0
    };
    fn hide(sim: &mut Sim, target: ActorId, seconds: f32) {
        sim.show(target, 0.0);
        sim.run(seconds);
    }
    assert_near(after(|sim, target| hide(sim, target, 0.9)), 1.0 - 0.9 / 2.0);
    assert_near(after(|sim, target| hide(sim, target, 2.1)), 0.0);
    assert_near(after(|sim, _| sim.world.forget(sim.guard, None)), 0.0);
}

#[test]
fn any_hit_gives_the_least_confidence_and_low_health_leaves_the_least_sense() {
    let confidence = |amount| {
        let damage = tuned(|it: &mut DamageSettings| it.min_confidence = 0.25);
        let mut sim = Sim::new(with_senses(SenseProfile { damage, ..Default::default() }));
        let attacker = sim.add_target(bearing(25.0, 180.0));
        sim.run(0.1);
        sim.hurt(attacker, amount);
        sim.tick();
        sim.confidence(attacker)
    };
    assert_eq!([0.0, 1.0, 40.0].map(confidence), [0.25, 0.25, 0.4]);

    for (health, left) in [(0.05, 0.6), (0.8, 0.8)] {
        let pain = tuned(|it: &mut PainSettings| it.min_health_factor = 0.6);
        let mut sim = Sim::new(with_senses(SenseProfile { pain, ..sighted(|_, _| {}).senses }));
        let target = sim.add_target(bearing(10.0, 0.0));
        sim.world.ai_mut(sim.guard).unwrap().set_health(health);
        sim.run(0.5);
        assert_near(sim.check(target, "vision").reading, 0.75 * left);
    }
}

#[test]
fn an_explanation_gives_the_angle_and_names_a_full_mind() {
    let mut sim = Sim::new(sighted(|_, belief| belief.max_tracked_targets = 1));
    let [near, far, behind] =
        [bearing(3.0, 0.0), bearing(12.0, 20.0), bearing(90.0, 170.0)].map(|at| sim.add_target(at));
    sim.run(2.0);
    let text = |target| sim.world.explain(sim.guard, target).unwrap().describe(|_| "Thief".into());
    assert!(text(behind).contains("Thief is 170 degrees off the AI's gaze."), "{}", text(behind));
    assert_eq!(
        [near, far, behind].map(|it| text(it).contains("mind is full")),
        [false, true, false]
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_presets_settings_only_ever_raise_a_reading(
        at in prop_oneof![on_the_floor(2.5), on_the_floor(20.0)],
        height in -3.0f32..3.0,
        light in 0.0f32..=1.0,
        has_peripheral_cone in any::<bool>(),
    ) {
        let [plain, raised] = [bare_vision(), VisionSettings::default()].map(|base| {
            let vision = VisionSettings { enable_peripheral_cone: has_peripheral_cone, ..base };
            let (mut sim, target) = in_light(light, at.with_y(height), |it| *it = vision);
            sim.run(5.0);
            sim.check(target, "vision").reading
        });
        prop_assert!(raised >= plain, "{raised} < {plain}");
        let is_behind = at.z > 0.5 * at.length() && at.length() > 0.6;
        prop_assert!(!is_behind || has_peripheral_cone || raised == 0.0);
    }
}
