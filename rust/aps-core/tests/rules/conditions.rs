//! Lamps and volumes.

use crate::sim::*;

/// A lamp 2 m over the origin, with a range of 4 m.
fn lamp() -> Lamp {
    Lamp {
        space: SpaceId(0),
        position: Vec3::Y * 2.0,
        brightness: 1.0,
        range: 4.0,
        attenuation: 1.0,
        shadow_opacity: 1.0,
        beam: None,
        glow: None,
    }
}

/// (1 - (2 / 4)^4)^2 / 2
const AT_ORIGIN: f32 = 0.4395;

fn night(lamps: &[Lamp]) -> Sim {
    let mut sim = Sim::seeing(|vision| vision.use_scene_lights = true);
    sim.world.atmosphere.conditions.ambient_light = 0.0;
    sim.level.lamps = lamps.into();
    sim
}

fn light_at_origin(sim: &mut Sim) -> f32 {
    sim.world.light_levels(&mut sim.level, SpaceId(0), [(Vec3::ZERO, &VisionSettings::default())])
        [0]
}

#[test]
fn a_lamp_has_the_renderers_falloff() {
    let light = |lamp| light_at_origin(&mut night(&[lamp]));
    assert_near(light(lamp()), AT_ORIGIN);
    assert_near(light(Lamp { attenuation: 2.0, ..lamp() }), AT_ORIGIN / 2.0);
    assert_near(light(Lamp { range: 2.0, ..lamp() }), 0.0);
    assert_near(light(Lamp { space: SpaceId(1), ..lamp() }), 0.0);
    // 60 degrees off the axis of a 90 degree beam is half way to the rim.
    let direction = Quat::from_rotation_x(60f32.to_radians()) * Vec3::NEG_Y;
    let beam = |half_angle_deg, attenuation| Lamp {
        beam: Some(Beam { direction, half_angle_deg, attenuation }),
        ..lamp()
    };
    assert_near(light(beam(90.0, 1.0)), AT_ORIGIN * 0.5);
    assert_near(light(beam(90.0, 0.5)), AT_ORIGIN * 0.75);
    assert_near(light(beam(59.0, 1.0)), 0.0);
}

#[test]
fn lamps_add_to_the_ambient_light_up_to_one() {
    let mut sim = night(&[lamp(), lamp(), Lamp { brightness: -1.0, ..lamp() }]);
    for (ambient, expected) in [(0.2, 0.2 + AT_ORIGIN), (0.7, 1.0)] {
        sim.world.atmosphere.conditions.ambient_light = ambient;
        assert_near(light_at_origin(&mut sim), expected);
    }
}

#[test]
fn a_wall_stops_a_lamp_by_its_shadows_opacity() {
    for shadow_opacity in [1.0, 0.25, 0.0] {
        let mut sim = night(&[Lamp { shadow_opacity, ..lamp() }]);
        sim.add_wall(Vec3::Y, vec3(1.0, 0.1, 1.0));
        assert_near(light_at_origin(&mut sim), AT_ORIGIN * (1.0 - shadow_opacity));
    }
}

#[test]
fn a_targets_light_is_worked_out_once_for_all_who_look() {
    let casts = |lamps: &[Lamp]| {
        let mut sim = night(lamps);
        sim.add_target(bearing(1.0, 0.0));
        for _ in 0..10 {
            let eager =
                sighted(|vision, _| (vision.use_scene_lights, vision.sense.interval) = (true, 0.0));
            sim.add_guard(eager, Vec3::Z, 0.0);
        }
        sim.run(0.5);
        sim.level.casts = 0;
        sim.run(0.3);
        sim.level.casts
    };
    let far = Lamp { position: Vec3::X * 50.0, ..lamp() };
    assert_eq!(casts(&[lamp(), far]) - casts(&[]), 18, "one ray a tick");
}

#[test]
fn each_condition_comes_from_the_highest_and_then_the_smallest_volume_that_sets_it() {
    let lit = |priority, radius, light_level| VolumeSettings {
        priority,
        radius,
        light_level,
        override_light: true,
        ..Default::default()
    };
    let light = |volumes: &[VolumeSettings]| {
        let mut sim = night(&[]);
        sim.world.atmosphere.set_volumes(volumes.iter().map(|volume| {
            Volume::new(volume, SpaceId(0), Affine3A::from_translation(Vec3::X * 3.0))
        }));
        light_at_origin(&mut sim)
    };
    assert_eq!(light(&[lit(1, 9.0, 0.5), lit(0, 4.0, 0.2)]), 0.5);
    assert_eq!(light(&[lit(0, 4.0, 0.2), lit(0, 9.0, 0.5)]), 0.2);
    assert_eq!(light(&[lit(0, 9.0, 0.5), lit(1, 2.0, 0.2)]), 0.5);
    assert_eq!(
        light(&[lit(0, 9.0, 0.5), VolumeSettings { priority: 5, ..Default::default() }]),
        0.5
    );
}

#[test]
fn a_negative_lamp_takes_light_away_except_in_full_daylight() {
    for (ambient, expected) in [(0.2, 0.0), (0.9, 0.9 - AT_ORIGIN), (1.0, 1.0)] {
        let mut sim = night(&[Lamp { brightness: -lamp().brightness, ..lamp() }]);
        sim.world.atmosphere.conditions.ambient_light = ambient;
        assert_near(light_at_origin(&mut sim), expected);
    }
}
