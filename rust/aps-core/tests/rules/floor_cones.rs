//! The part of the floor where a guard would notice someone.

use proptest::prelude::*;

use crate::sim::*;

fn on_a_floor(profile: Profile) -> Sim {
    let mut sim = Sim::new(profile);
    sim.add_wall(Vec3::NEG_Y, vec3(200.0, 1.0, 200.0));
    sim.tick();
    sim
}

/// Returns whether the shape has changed.
fn update(sim: &mut Sim, cone: &mut FloorCone, yaw: f32, mut budget: Budget) -> bool {
    let eyes = Pose { position: Vec3::Y * EYE_HEIGHT, rotation: Quat::from_rotation_y(yaw) };
    let view = sim.world.cone_view(sim.guard, (eyes, 0.0), ConeSettings::default()).unwrap();
    sim.world.update_cone(cone, view, &mut sim.level, &mut budget)
}

fn cone_of(sim: &mut Sim) -> FloorCone {
    let mut cone = FloorCone::default();
    assert!(update(sim, &mut cone, 0.0, Budget::UNLIMITED));
    cone
}

#[track_caller]
fn assert_edge(cone: &FloorCone, stance: Stance, inside: Vec3, outside: Vec3) {
    assert_eq!([inside, outside].map(|it| cone.contains(it, stance)), [true, false]);
}

#[test]
fn the_cone_ends_where_the_reading_falls_to_the_suspect_threshold() {
    let mut sim = on_a_floor(sighted(|_, _| {}));
    // 1 - (d / 20)^2 = 0.15 at 18.44 m. At 10 m, 0.75 cos(90 a / 60) = 0.15 at 52.3 degrees.
    let cone = cone_of(&mut sim);
    assert_edge(&cone, Stance::Standing, bearing(18.38, 0.0), bearing(18.5, 0.0));
    assert_edge(&cone, Stance::Standing, bearing(10.0, 52.0), bearing(10.0, 52.6));
    // In weather of 0.2, the rest of the reading must be 0.75.
    sim.world.atmosphere.conditions.weather_modifier = 0.2;
    assert_edge(&cone_of(&mut sim), Stance::Standing, bearing(9.94, 0.0), bearing(10.06, 0.0));
}

#[test]
fn low_cover_hides_a_crouched_head_until_the_line_over_it_comes_down() {
    let mut sim = on_a_floor(sighted(|_, _| {}));
    sim.add_wall(bearing(3.8, 0.0), vec3(4.0, 1.2, 0.4));
    // The line over the far edge falls 0.42 m in 4 m, and reaches the head's 0.99 m at 6 m.
    let cone = cone_of(&mut sim);
    assert_edge(&cone, Stance::Crouched, bearing(6.06, 0.0), bearing(5.94, 0.0));
    assert!(cone.contains(bearing(4.5, 0.0), Stance::Standing));
}

#[test]
fn the_cone_does_not_reach_past_the_edge_of_the_floor() {
    for step in 0..12 {
        let mut sim = Sim::new(Profile::stealth_guard());
        sim.add_wall(Vec3::NEG_Y, vec3(20.0, 1.0, 30.0));
        sim.add_wall(vec3(3.0, 0.0, -4.0), vec3(1.5, 2.0, 1.5));
        sim.tick();
        let mut cone = FloorCone::default();
        update(&mut sim, &mut cone, 0.13 * step as f32 - 0.8, Budget::UNLIMITED);
        let corners = cone.triangles().iter().flat_map(|triangle| triangle.corners);
        let overhang = corners.map(|at| (at.x.abs() - 10.0).max(-at.z - 15.0)).fold(-1.0, f32::max);
        assert!(overhang.abs() < 0.15, "{overhang} m at step {step}");
    }
}

#[test]
fn a_turn_needs_few_rays_and_a_still_guard_none_until_the_level_may_have_changed() {
    let mut sim = on_a_floor(Profile::stealth_guard());
    let mut cone = cone_of(&mut sim);
    let whole = std::mem::take(&mut sim.level.casts);
    assert!(!update(&mut sim, &mut cone, 0.0, Budget::UNLIMITED));
    assert_eq!(sim.level.casts, 0);
    assert!(update(&mut sim, &mut cone, 0.02, Budget::UNLIMITED));
    assert!(sim.level.casts < whole / 4, "{} of {whole}", sim.level.casts);
    sim.add_wall(bearing(3.0, 0.0), vec3(4.0, 3.0, 0.2));
    cone.age(0.3);
    assert!(update(&mut sim, &mut cone, 0.02, Budget::UNLIMITED));
    assert_edge(&cone, Stance::Standing, bearing(2.85, 0.0), bearing(3.2, 0.0));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_cone_agrees_with_vision_among_boxes_whatever_the_budget(
        boxes in prop::collection::vec((3f32..17.0, -60f32..60.0, 0.5f32..3.0, 0.5f32..3.0), 0..10),
        places in prop::collection::vec((1f32..20.0, -80f32..80.0), 100),
        budget in 1u32..400,
    ) {
        let mut profile = Profile::stealth_guard();
        profile.senses.vision.as_mut().unwrap().stare_time = 0.0;
        let mut sim = on_a_floor(profile);
        for (distance, degrees, width, height) in boxes {
            sim.add_wall(bearing(distance, degrees), vec3(width, height, 1.0));
        }
        let (whole, mut cone) = (cone_of(&mut sim), FloorCone::default());
        while !update(&mut sim, &mut cone, 0.0, Budget::of(budget)) {}
        prop_assert_eq!(cone.triangles(), whole.triangles());

        let is_free = |at: &Vec3| !sim.level.solids.iter().any(|it| it.bounds.holds(at + Vec3::Y * 0.4, 0.3));
        let places: Vec<_> = places.iter().map(|it| bearing(it.0, it.1)).filter(is_free).collect();
        for stance in [Stance::Standing, Stance::Crouched] {
            let targets: Vec<_> = places.iter().map(|&at| sim.add_target(at)).collect();
            targets.iter().for_each(|&it| sim.target(it).stance = Some(stance));
            sim.run(1.0);
            let differs = |&(&at, &target): &(&Vec3, &ActorId)| {
                cone.contains(at, stance) != (sim.check(target, "vision").reading >= 0.15)
            };
            prop_assert!(places.iter().zip(&targets).filter(differs).count() <= 4);
            targets.into_iter().for_each(|it| sim.remove(it));
        }
    }
}
