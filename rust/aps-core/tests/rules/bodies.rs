//! A body is not a point: its light, its bones, and the way that it faces.

use crate::sim::*;

/// A guard that counts lamps and sees nothing in the dark, and a target 10 m ahead.
fn night() -> (Sim, ActorId) {
    let mut sim = Sim::seeing(|it| (it.use_scene_lights, it.darkness_min_detection) = (true, 0.0));
    sim.world.atmosphere.conditions.ambient_light = 0.0;
    let target = sim.add_target(bearing(10.0, 0.0));
    (sim, target)
}

fn light_on(sim: &mut Sim, target: ActorId) -> f32 {
    sim.run(0.5);
    sim.check(target, "vision").factor(Factor::Light).unwrap()
}

fn bulb(position: Vec3, brightness: f32) -> Lamp {
    Lamp { brightness, range: 1e4, beam: None, ..torch(position, Vec3::X) }
}

#[test]
fn half_of_the_light_on_a_head_counts_if_the_head_shows() {
    let (mut sim, target) = night();
    sim.level.lamps.push(bulb(vec3(2.0, EYE_HEIGHT, -10.0), 1.6));
    sim.add_wall(vec3(0.5, 0.0, -10.0), vec3(0.1, 1.3, 1.0));
    assert_near(light_on(&mut sim, target), 0.4);
    // A sign that hides the head from the guard.
    sim.add_wall(vec3(0.0, 1.55, -9.0), vec3(1.0, 0.3, 0.1));
    assert_near(light_on(&mut sim, target), 0.0);
}

#[test]
fn a_lamp_is_never_nearer_than_the_bodys_radius() {
    for (width, light) in [(0.6, 0.1), (2.0, 0.03 / 0.9)] {
        let (mut sim, target) = night();
        let half = vec3(width / 2.0, 0.0, width / 2.0);
        sim.body(target).bounds = Some(Bounds { min: -half, max: half.with_y(1.8) });
        sim.level.lamps.push(bulb(vec3(0.0, 0.9, -10.0), 0.03));
        assert_near(light_on(&mut sim, target), light);
    }
}

#[test]
fn a_torch_lights_its_carrier_from_any_side_and_most_while_it_shines_on_the_observer() {
    let light = |direction, is_carried: bool, is_screened: bool| {
        let (mut sim, target) = night();
        let carrier = if is_carried { target } else { sim.new_id() };
        sim.level.torches.push((carrier, Lamp { brightness: 0.5, ..torch(ahead(9.5), direction) }));
        if is_screened {
            sim.add_wall(vec3(0.0, 1.6, -9.0), vec3(0.1, 0.1, 0.1));
        }
        light_on(&mut sim, target)
    };
    assert_near(light(Vec3::Z, true, false), 0.3 + 0.5 * (1.0 - (9.5f32 / 20.0).powi(4)).powi(2));
    assert_near(light(Vec3::X, true, false), 0.3);
    assert_eq!(light(Vec3::Z, false, false), 0.0);
    assert_near(light(Vec3::Z, true, true), 0.3);
}

#[test]
fn a_point_that_pokes_through_a_wall_is_not_seen_but_one_that_leans_past_it_is() {
    let is_seen = |offset| {
        let mut sim = Sim::seeing(|_| {});
        let target = sim.add_target(bearing(5.0, 0.0));
        sim.body(target).bounds =
            Some(Bounds { min: vec3(-0.3, 0.0, -0.3), max: vec3(0.3, 1.8, 0.3) });
        sim.body(target).samples = vec![Sample { offset, ..Default::default() }];
        sim.add_wall(bearing(4.6, 0.0), vec3(1.0, 3.0, 0.05));
        sim.run(0.5);
        sim.ai().can_see(target)
    };
    assert!(!is_seen(vec3(0.0, 1.6, 0.6)));
    assert!(is_seen(vec3(0.7, 1.6, 0.0)));
}

#[test]
fn shapes_that_are_off_shrink_to_a_lower_stance() {
    let shapes = Shapes::new(Affine3A::IDENTITY, Bounds::centered(vec3(0.6, 2.0, 0.6)));
    let head = |are_shapes_off, stance| {
        let anatomy = Anatomy { shapes: Some(shapes), are_shapes_off, ..Default::default() };
        anatomy.points(stance, |_| None)[0].0.y
    };
    assert_near(head(false, Stance::Prone), 0.8);
    assert_near(head(true, Stance::Standing), 0.8);
    assert_near(head(true, Stance::Prone), -1.0 + 0.9 * 0.4);
}

#[test]
fn common_rigs_are_matched_by_the_words_that_their_names_end_with() {
    use BodyPart::*;
    // Head, chest, pelvis and arms come last, after what must not be taken for them.
    let rigs = [
        "LeftShoulder RightShoulder LeftLowerArm Head Chest Hips LeftUpperArm RightUpperArm",
        "mixamorig:HeadTop_End mixamorig:LeftShoulder mixamorig:LeftForeArm mixamorig:Spine mixamorig:Head mixamorig:Spine2 mixamorig:Hips mixamorig:LeftArm mixamorig:RightArm",
        "clavicle_l ik_head lowerarm_l head spine_03 pelvis upperarm_l upperarm_r",
        "DEF-forehead DEF-pelvis.L DEF-shoulder.L DEF-spine.006 DEF-spine.003 DEF-spine DEF-upper_arm.L DEF-upper_arm.R",
        "J_Bip_L_Shoulder J_Bip_C_Head J_Bip_C_Chest J_Bip_C_Hips J_Bip_L_UpperArm J_Bip_R_UpperArm",
        "Whip CC_Base_Head CC_Base_Spine02 CC_Base_Hip CC_Base_L_Upperarm CC_Base_R_Upperarm",
        "head torso hips arm-left arm-right",
    ];
    for rig in rigs {
        let count = rig.split(' ').count();
        let humanoid = Humanoid::from_names(rig.split(' ').map(String::from));
        let bones = [Head, Chest, Pelvis, LeftShoulder, RightShoulder].map(|it| humanoid.bone(it));
        assert_eq!(bones, std::array::from_fn(|part| Some(count - 5 + part)), "{rig}");
    }
}

fn gaze(sim: &Sim) -> Vec3 {
    sim.ai()
        .view_point(&sim.eyes, &EyeMount { node: sim.mounts[0].1, ..Default::default() })
        .forward()
}

#[test]
fn eyes_can_face_the_models_front_or_the_way_that_the_actor_last_moved() {
    let mut sim = Sim::seeing(|_| {});
    (sim.eyes.use_model_front, sim.eyes.eye_direction_mode) = (true, EyeDirection::Movement);
    let mut go = |step: Vec3, ticks| {
        for _ in 0..ticks {
            sim.mounts[0].1.translation += glam::Vec3A::from(step);
            sim.tick();
        }
        sim.run(1.0);
        gaze(&sim).round()
    };
    assert_eq!(go(Vec3::ZERO, 1), Vec3::Z);
    assert_eq!(go(vec3(0.02, -0.1, 0.0), 20), Vec3::X);
    assert_eq!(go(Vec3::NEG_Z * 30.0, 1), Vec3::X, "a teleport is no step");
    assert_eq!(go(Vec3::NEG_Z * 0.001, 20), Vec3::X, "nor is a drift");
    assert_eq!(go(Vec3::NEG_X * 0.01, 6), Vec3::X, "nor is a nudge");

    let mut loaded = Sim::seeing(|_| {});
    loaded.eyes = sim.eyes.clone();
    loaded.run(0.5);
    loaded.load(&sim.save()).unwrap();
    loaded.mounts[0].1 = Affine3A::from_translation(Vec3::Z * 0.5);
    loaded.run(1.0);
    assert_eq!(gaze(&loaded).round(), Vec3::X);
}
