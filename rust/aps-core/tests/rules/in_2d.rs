//! The rules that only a 2D world has: flat bodies, textured lights, and noises that keep to one dimension.

use std::sync::Arc;

use aps_core::glam::{Vec4, vec4};
use aps_core::scene::{Blend, CanvasLight};
use proptest::prelude::*;

use crate::sim::*;

const PLANE: SpaceId = SpaceId::flat(0);

/// The exposure of a flat body 10 m ahead, past a wall half way there whose left end is at `wall_from`.
fn exposure(size: Vec3, wall_from: f32) -> f32 {
    let mut sim = Sim::seeing(|_| {});
    sim.eyes.eye_height_offset = 0.0;
    let target = sim.add_target(bearing(10.0, 0.0));
    sim.body(target).bounds = Some(Bounds::centered(size));
    sim.add_wall(vec3(wall_from + 5.0, -1.0, -5.0), vec3(10.0, 2.0, 0.001));
    sim.run(2.0);
    sim.check(target, "vision").factor(Factor::Exposure).unwrap_or(0.0)
}

#[test]
fn a_flat_body_shows_its_middle_and_two_edges() {
    // The edges are 0.45 m to each side, so their lines pass the wall 0.225 m out.
    let seen = [0.3, 0.2, -0.2, -0.3].map(|from| exposure(vec3(1.0, 0.0, 0.4), from));
    for (actual, expected) in seen.into_iter().zip([1.0, 1.6 / 2.2, 0.6 / 2.2, 0.0]) {
        assert_near(actual, expected);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_flat_body_is_never_seen_outside_its_shape(width in 0.1f32..3.0, depth in 0.1f32..3.0) {
        prop_assert_eq!(exposure(vec3(width, 0.0, depth), -width / 4.0), 0.0);
        prop_assert!(exposure(vec3(width, 0.0, depth), -width / 5.0) > 0.0);
    }
}

#[test]
fn a_light_follows_its_texture_and_ends_at_its_edge() {
    let ramp =
        (0..Glow::SIDE.pow(2)).map(|it| ((it % Glow::SIDE) as f32 + 0.5) / Glow::SIDE as f32);
    let into_texture = Affine3A::from_scale(Vec3::splat(0.25));
    let light = CanvasLight { color: Vec4::ONE.with_w(0.8), ..CanvasLight::default() };
    let glow =
        Some(Glow { into_texture, texels: ramp.map(|it| Vec4::ONE.with_w(it)).collect(), light });
    let mut sim = Sim::seeing(|_| {});
    sim.world.atmosphere.conditions.ambient_light = 0.0;
    sim.level.lamps =
        vec![Lamp { space: PLANE, brightness: 0.8, glow, ..torch(Vec3::ZERO, Vec3::X) }];
    let vision = VisionSettings::default();
    let points = [1.0, 3.0, 4.1].map(|x| (vec3(x, 0.0, 2.0), &vision));
    let levels = sim.world.light_levels(&mut sim.level, PLANE, points);
    for (actual, expected) in levels.into_iter().zip([0.2, 0.6, 0.0]) {
        assert_near(actual, expected);
    }
}

#[test]
fn a_noise_with_no_maker_reaches_only_its_own_dimension() {
    let senses =
        SenseProfile { hearing: tuned(|_| {}), vibration: tuned(|_| {}), ..Default::default() };
    for (is_flat, is_tremor) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut sim = Sim::new(with_senses(senses.clone()));
        let identity = Identity { actor: sim.new_id(), team: "guards".into(), space: PLANE };
        let flat = sim.world.add_ai(identity, Arc::new(with_senses(senses.clone())));
        sim.mounts.push((flat, Affine3A::IDENTITY));
        sim.run(0.2);
        match is_tremor {
            true => {
                sim.world.report_tremor((Vec3::X, Worlds::of(None, is_flat)), 1.0, Name::default())
            }
            false => sim.world.emit_sound_at(
                &sound(1.0, 20.0, AlertLevel::Normal),
                Vec3::X,
                Worlds::of(None, is_flat),
            ),
        }
        sim.run(0.5);
        let noticed = [sim.guard, flat].map(|key| sim.log.iter().any(|entry| entry.1 == key));
        assert_eq!(noticed, [!is_flat, is_flat]);
    }
}

#[test]
fn the_volume_with_the_smaller_area_wins() {
    let circle = VolumeSettings {
        radius: 5.0,
        override_light: true,
        light_level: 0.2,
        ..Default::default()
    };
    for (side, expected) in [(9.0, 0.2), (8.0, 0.6)] {
        let (shape, size) = (VolumeShape::Box, vec3(side, 1.0, side));
        let square = VolumeSettings { shape, size, light_level: 0.6, ..circle.clone() };
        let mut sim = Sim::seeing(|_| {});
        sim.world.atmosphere.set_volumes(
            [&circle, &square].map(|it| Volume::new(it, PLANE, Affine3A::IDENTITY)).into_iter(),
        );
        let points = [(Vec3::ZERO, &VisionSettings::default())];
        assert_eq!(sim.world.light_levels(&mut sim.level, PLANE, points)[0], expected);
    }
}

/// The light in the middle of these lamps, in an ambient light of a half.
fn blended(lights: &[CanvasLight]) -> f32 {
    let mut sim = Sim::seeing(|_| {});
    sim.world.atmosphere.conditions.ambient_light = 0.5;
    let lamp = |light: &CanvasLight| {
        let (texels, light) =
            (vec![Vec4::ONE.with_w(0.5); Glow::SIDE.pow(2)].into(), light.clone());
        let glow = Some(Glow { into_texture: Affine3A::IDENTITY, texels, light });
        Lamp { space: PLANE, glow, ..torch(Vec3::ZERO, Vec3::X) }
    };
    sim.level.lamps = lights.iter().map(lamp).collect();
    let point = [(vec3(0.5, 0.0, 0.5), &VisionSettings::default())];
    sim.world.light_levels(&mut sim.level, PLANE, point)[0]
}

#[test]
fn lights_blend_in_their_order_and_only_on_their_own_items() {
    let light = |blend, order, grey| CanvasLight {
        blend,
        order,
        color: Vec4::splat(grey).with_w(1.0),
        ..Default::default()
    };
    assert_near(blended(&[light(Blend::Add, 0, 0.6)]), 0.8);
    assert_near(blended(&[light(Blend::Subtract, 0, 0.6)]), 0.2);
    assert_near(blended(&[light(Blend::Add, 0, 0.6), light(Blend::Mix, 1, 0.0)]), 0.4);
    assert_near(blended(&[light(Blend::Add, 1, 0.6), light(Blend::Mix, 0, 0.0)]), 0.55);
    // Each channel is cut off at 1, so no red light is ever as bright as a white one.
    assert_near(
        blended(&[CanvasLight { color: vec4(9.0, 0.0, 0.0, 1.0), ..Default::default() }]),
        0.6063,
    );
    for elsewhere in [
        CanvasLight { canvas: 1, ..Default::default() },
        CanvasLight { layers: 1..=1, ..Default::default() },
        CanvasLight { z: -9..=-1, ..Default::default() },
        CanvasLight { item_mask: 2, ..Default::default() },
    ] {
        assert_near(blended(&[elsewhere]), 0.5);
    }
}
