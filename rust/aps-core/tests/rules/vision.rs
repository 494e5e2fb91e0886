//! Each factor of vision.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::sim::*;

/// The weights of head, chest, pelvis and two shoulders.
const ALL_POINTS: f32 = 1.0 + 0.9 + 0.7 + 0.6 + 0.6;

fn look(sim: &mut Sim, target: ActorId) -> Check {
    sim.run(2.0);
    sim.check(target, "vision")
}

fn look_at(position: Vec3, tune: impl FnOnce(&mut VisionSettings)) -> Check {
    let mut sim = Sim::seeing(tune);
    let target = sim.add_target(position);
    look(&mut sim, target)
}

/// Looks at a target that passes `position` at this speed, running on the spot.
fn look_at_runner(position: Vec3, speed: f32, tune: impl FnOnce(&mut VisionSettings)) -> Check {
    let mut sim = Sim::seeing(|vision| {
        vision.sense.interval = 0.0;
        tune(vision);
    });
    let target = sim.add_target(position - Vec3::X * speed);
    sim.body(target).velocity = Vec3::X * speed;
    sim.run(1.0);
    sim.check(target, "vision")
}

/// A guard, and a target 5 m away behind cover of this height.
fn behind_cover(height: f32, tune: impl FnOnce(&mut VisionSettings)) -> (Sim, ActorId) {
    let mut sim = Sim::seeing(tune);
    let target = sim.add_target(bearing(5.0, 0.0));
    sim.add_wall(bearing(4.8, 0.0), vec3(4.0, height, 0.1));
    (sim, target)
}

fn exposure(sim: &mut Sim, target: ActorId) -> f32 {
    look(sim, target).factor(Factor::Exposure).unwrap()
}

#[test]
fn distance_falls_with_its_square() {
    assert_near(look_at(bearing(10.0, 0.0), |_| {}).reading, 0.75);
    assert_near(look_at(bearing(16.0, 0.0), |_| {}).reading, 0.36);
    assert_eq!(look_at(bearing(20.1, 0.0), |_| {}).blocker, Some(Blocker::OutOfRange));
    assert_near(look_at(Vec3::ZERO, |_| {}).factor(Factor::Distance).unwrap(), 1.0);
}

#[test]
fn angle_falls_as_a_cosine() {
    assert_near(look_at(bearing(10.0, 30.0), |_| {}).reading, 0.75 * FRAC_1_SQRT_2);
    assert_near(look_at(bearing(10.0, -40.0), |_| {}).reading, 0.75 * 0.5);
    assert_eq!(look_at(bearing(10.0, 60.5), |_| {}).blocker, Some(Blocker::OutsideCone));
}

#[test]
fn the_peripheral_cone_has_its_own_range_angle_and_scale() {
    let wide = |vision: &mut VisionSettings| vision.enable_peripheral_cone = true;
    // Half of its 12 m, and two thirds of its 110 degrees.
    assert_near(look_at(bearing(6.0, 110.0 * 2.0 / 3.0), wide).reading, 0.75 * 0.5 * 0.45);
    assert_eq!(look_at(bearing(12.5, 70.0), wide).blocker, Some(Blocker::OutsideCone));
}

#[test]
fn there_is_no_blind_ring_between_the_cones() {
    let reading = |degrees: u8| {
        look_at(bearing(6.0, degrees.into()), |vision| vision.enable_peripheral_cone = true).reading
    };
    let readings: Vec<_> = (40..=80).step_by(2).map(reading).collect();
    assert!(readings.is_sorted_by(|a, b| a > b && *b > 0.1), "{readings:?}");
}

#[test]
fn the_rear_cone_sees_only_the_fast() {
    let rear = |vision: &mut VisionSettings| vision.enable_rear_motion_cone = true;
    assert_near(
        look_at_runner(bearing(3.5, 150.0), 4.0, rear).reading,
        0.75 * FRAC_1_SQRT_2 * 0.25 * 1.2,
    );
    assert_eq!(look_at_runner(bearing(3.5, 150.0), 2.9, rear).reading, 0.0);
    assert_eq!(look_at_runner(bearing(7.1, 180.0), 4.0, rear).reading, 0.0);
    assert_eq!(look_at_runner(bearing(3.5, 150.0), 4.0, |_| {}).reading, 0.0);
}

#[test]
fn a_vertical_field_of_view_makes_the_cone_elliptical() {
    let flat = |vision: &mut VisionSettings| vision.use_separate_vertical_fov = true;
    let above = |degrees: f32| Quat::from_rotation_x(degrees.to_radians()) * bearing(10.0, 0.0);
    assert_near(look_at(above(20.0), flat).reading, 0.75 * FRAC_1_SQRT_2);
    assert_near(look_at(bearing(10.0, 30.0), flat).reading, 0.75 * FRAC_1_SQRT_2);
    assert_eq!(look_at(above(41.0), flat).reading, 0.0);
    assert_near(look_at(above(40.0), |_| {}).reading, 0.75 * 0.5);
}

#[test]
fn a_keyhole_narrows_with_distance() {
    let angle = |at| look_at(at, |vision| vision.keyhole_vision = true).factor(Factor::Angle);
    assert_near(angle(bearing(3.0, 60.0)).unwrap(), 0.5);
    // Half way from 4 m to 20 m, the half angle is half way from 90 to 15.
    assert_near(angle(bearing(12.0, 35.0)).unwrap(), 0.5);
    assert_eq!(angle(bearing(19.9, 16.0)), None);
}

#[test]
fn motion_adds_up_to_three_tenths() {
    let motion =
        |speed| look_at_runner(bearing(10.0, 0.0), speed, |_| {}).factor(Factor::Motion).unwrap();
    assert_near(motion(0.0), 1.0);
    assert_near(motion(3.0), 1.15);
    assert_near(motion(9.0), 1.3);
}

#[test]
fn a_teleport_is_not_motion() {
    let mut sim = Sim::seeing(|vision| vision.sense.interval = 0.0);
    let target = sim.add_target(bearing(10.0, 0.0));
    sim.run(1.0);
    sim.body(target).position.x += 1.0;
    sim.tick();
    assert_near(sim.check(target, "vision").factor(Factor::Motion).unwrap(), 1.0);
}

#[test]
fn light_weather_visibility_and_weight_multiply() {
    let mut sim = Sim::seeing(|vision| vision.sense.weight = 0.6);
    let target = sim.add_target(bearing(10.0, 0.0));
    sim.world.atmosphere.conditions.ambient_light = 0.5;
    sim.world.atmosphere.conditions.weather_modifier = 0.8;
    sim.target(target).visibility_multiplier = 2.0;
    assert_near(look(&mut sim, target).reading, 0.75 * 0.55 * 0.8 * 2.0 * 0.6);
}

#[test]
fn camouflage_costs_no_ray() {
    let mut sim = Sim::seeing(|_| {});
    let target = sim.add_dial(0.0);
    assert_eq!(look(&mut sim, target).blocker, Some(Blocker::Camouflaged));
    assert_eq!(sim.level.casts, 0);
}

#[test]
fn light_is_the_override_then_the_suns_shadow_then_the_ambient() {
    let light = |per_target, trace, ambient, light_override| {
        let mut sim = Sim::seeing(|vision| {
            (vision.use_per_target_light, vision.trace_sun_shadow) = (per_target, trace);
            vision.darkness_min_detection = 0.0;
        });
        let target = sim.add_target(bearing(10.0, 0.0));
        sim.add_wall(vec3(0.0, 4.0, -10.0), vec3(2.0, 0.2, 2.0));
        sim.world.atmosphere.conditions.sun_direction = Some(Vec3::NEG_Y);
        sim.world.atmosphere.conditions.ambient_light = ambient;
        sim.target(target).light_level_override = light_override;
        look(&mut sim, target).factor(Factor::Light).unwrap()
    };
    assert_near(light(false, true, 0.8, -1.0), 0.8);
    assert_near(light(true, false, 0.8, -1.0), 0.8);
    assert_near(light(true, true, 0.8, -1.0), 0.25);
    assert_near(light(true, true, 0.1, -1.0), 0.1);
    assert_near(light(true, true, 0.8, 0.6), 0.6);
    assert_near(light(false, true, 0.8, 0.6), 0.6);
}

#[test]
fn a_roof_beyond_the_sun_trace_casts_no_shadow() {
    let mut sim = Sim::seeing(|vision| {
        (vision.use_per_target_light, vision.sun_trace_distance) = (true, 2.0)
    });
    let target = sim.add_target(bearing(10.0, 0.0));
    sim.add_wall(vec3(0.0, 4.0, -10.0), vec3(2.0, 0.2, 2.0));
    sim.world.atmosphere.conditions.sun_direction = Some(Vec3::NEG_Y);
    assert_near(look(&mut sim, target).reading, 0.75);
}

#[test]
fn curves_replace_distance_angle_and_motion() {
    let falling = Some(Curve::sampled(1.0, |x| 1.0 - x));
    let check = look_at_runner(bearing(5.0, 30.0), 1.5, |vision| {
        (vision.distance_curve, vision.angle_curve, vision.motion_curve) =
            (falling.clone(), falling.clone(), falling);
    });
    assert_near(check.reading, 0.75 * 0.5 * 0.75);
}

#[test]
fn exposure_is_the_weighted_share_of_points() {
    for (height, visible) in [(1.55, 1.0), (1.35, 2.2), (1.1, 3.1), (0.5, ALL_POINTS)] {
        let (mut sim, target) = behind_cover(height, |_| {});
        assert_near(exposure(&mut sim, target), visible / ALL_POINTS);
    }
}

#[test]
fn exposure_is_smoothed_but_snaps_on_a_big_change() {
    let (mut sim, target) = behind_cover(1.35, |_| {});
    let mut next_look = |height: f32| {
        sim.run(3.0);
        sim.level.solids[0].bounds.max.y = height;
        let before = sim.check(target, "vision").reading;
        sim.until(|sim| (sim.check(target, "vision").reading - before).abs() > 0.01);
        sim.check(target, "vision").factor(Factor::Exposure).unwrap()
    };
    let closed = 1.0 - (-0.15f32 / 0.2).exp();
    assert_near(next_look(1.55), (2.2 - 1.2 * closed) / ALL_POINTS);
    assert_near(next_look(3.0), 0.0);
    assert_near(next_look(1.35), 2.2 / ALL_POINTS);
    assert_near(next_look(0.1), 1.0);
}

#[test]
fn too_little_exposure_does_not_register() {
    let (mut sim, target) = behind_cover(1.55, |vision| vision.min_exposure_to_register = 0.27);
    assert_eq!(look(&mut sim, target).blocker, Some(Blocker::TooLittleShows));
    let (mut sim, target) = behind_cover(1.55, |vision| vision.min_exposure_to_register = 0.26);
    assert_eq!(look(&mut sim, target).blocker, None);
}

#[test]
fn each_stance_needs_its_own_count_of_points() {
    let needs = |stance, counts| {
        let (mut sim, target) = behind_cover(1.55, |vision| {
            (
                vision.min_visible_points_standing,
                vision.min_visible_points_crouched,
                vision.min_visible_points_prone,
            ) = counts;
        });
        sim.body(target).samples =
            [1.7, 1.6, 1.0].map(|y| Sample { offset: Vec3::Y * y, ..Default::default() }).into();
        sim.target(target).stance = Some(stance);
        look(&mut sim, target).reading > 0.0
    };
    assert!(needs(Stance::Standing, (2, 3, 3)) && !needs(Stance::Standing, (3, 2, 2)));
    assert!(needs(Stance::Crouched, (3, 2, 3)) && !needs(Stance::Crouched, (2, 3, 2)));
    assert!(needs(Stance::Prone, (3, 3, 2)) && !needs(Stance::Prone, (2, 2, 3)));
}

#[test]
fn see_through_shares_multiply_and_half_is_not_visible() {
    let (mut sim, target) =
        behind_cover(3.0, |vision| vision.surface_transmission = [("veil".into(), 0.75)].into());
    sim.level.solids[0].tag = "veil";
    sim.add_wall(bearing(3.0, 0.0), vec3(4.0, 3.0, 0.1)).tag = "veil";
    assert_near(exposure(&mut sim, target), 0.5625);
    sim.add_wall(bearing(2.0, 0.0), vec3(4.0, 3.0, 0.1)).tag = "veil";
    assert_eq!(look(&mut sim, target).blocker, Some(Blocker::TooLittleShows));
}

#[test]
fn pawns_block_only_when_asked() {
    for (blocks, expected) in [(false, 1.0), (true, 0.0)] {
        let (mut sim, target) = behind_cover(3.0, |vision| vision.pawns_block_sight = blocks);
        sim.level.solids[0].pawn = Some(sim.new_id());
        assert_near(exposure(&mut sim, target), expected);
    }
}

#[test]
fn a_bare_target_takes_the_first_default_points() {
    let (mut sim, target) = behind_cover(1.55, |vision| vision.sample_count = 3);
    assert_near(exposure(&mut sim, target), 1.0 / ALL_POINTS);
    sim.target(target).is_bare = true;
    assert_near(exposure(&mut sim, target), 1.0 / 2.6);
}

#[test]
fn quality_caps_samples_and_stretches_intervals() {
    let (mut sim, target) = behind_cover(1.55, |_| {});
    // Too faint to be detected, so confidence keeps creeping up.
    sim.target(target).visibility_multiplier = 0.5;
    let quality = Quality {
        max_vision_samples: 2,
        sense_interval_scale: 2.0,
        update_interval_scale: 5.0,
        ..Default::default()
    };
    sim.world.ai_mut(sim.guard).unwrap().set_profile(&sighted(|_, _| {}).into(), quality);
    assert_near(exposure(&mut sim, target), 1.0 / 1.9);
    sim.log.clear();
    let mut changes = 0;
    for _ in 0..180 {
        let before = sim.confidence(target);
        sim.tick();
        changes += usize::from(sim.confidence(target) != before);
    }
    assert_eq!((sim.count(|event| matches!(event, Event::See { .. })), changes), (10, 6));
}

#[test]
fn eyes_turn_at_their_rate() {
    let mut sim = Sim::seeing(|_| {});
    sim.eyes.eye_turn_rate_deg_per_sec = 30.0;
    sim.tick();
    let node = Affine3A::from_rotation_y(-2.0);
    sim.mounts[0].1 = node;
    sim.run(1.0);
    let eyes = sim.ai().view_point(&sim.eyes, &EyeMount { node, ..Default::default() });
    assert!(eyes.forward().distance(bearing(1.0, 30.0)) < 0.01, "{eyes:?}");
}

#[test]
fn the_first_failed_look_gives_the_reason_and_the_cover() {
    let lose = |hide: fn(&mut Sim, ActorId)| {
        let mut sim = Sim::seeing(|vision| vision.darkness_min_detection = 0.0);
        let target = sim.add_target(bearing(10.0, 0.0));
        sim.add_wall(vec3(3.0, 0.0, -9.0), vec3(2.0, 3.0, 0.2));
        sim.until_state(target, State::Tracked);
        hide(&mut sim, target);
        sim.until(|sim| sim.ai().visible().count() == 0);
        // Where it goes next, unseen, must not matter.
        sim.body(target).position = bearing(3.0, 180.0);
        sim.until_state(target, State::Lost);
        let loss = sim.belief(target).loss.unwrap();
        (loss.reason, loss.cover == Some(sim.level.solids[0].id))
    };
    assert_eq!(lose(|sim, target| sim.body(target).position.x = 3.3), (LossReason::Occluded, true));
    assert_eq!(
        lose(|sim, target| sim.body(target).position.z = -50.0),
        (LossReason::OutOfRange, false)
    );
    assert_eq!(
        lose(|sim, target| sim.body(target).position.z = -19.9),
        (LossReason::OutOfRange, false)
    );
    assert_eq!(
        lose(|sim, target| sim.body(target).position = bearing(5.0, 70.0)),
        (LossReason::OutOfRange, false)
    );
    assert_eq!(
        lose(|sim, _| sim.world.atmosphere.conditions.ambient_light = 0.0),
        (LossReason::SensorDropout, false)
    );
    assert_eq!(lose(|sim, target| sim.show(target, 0.0)), (LossReason::SensorDropout, false));
}
