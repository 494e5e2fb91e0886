//! The cones that are drawn are the cones that see.

use proptest::prelude::*;

use crate::sim::*;

fn corners(outline: &Outline) -> impl Iterator<Item = Vec3> {
    outline.level.iter().chain(&outline.frame).flatten().copied()
}

fn degrees_off_axis(point: Vec3) -> f32 {
    point.angle_between(Vec3::NEG_Z).to_degrees()
}

#[test]
fn each_cone_that_is_on_is_outlined_at_its_own_range() {
    let mut vision = bare_vision();
    (vision.enable_peripheral_cone, vision.peripheral_range_scale) = (true, 0.5);
    (vision.enable_rear_motion_cone, vision.rear_motion_range_scale) = (true, 0.25);
    let reach = |outline: &Outline| corners(outline).map(Vec3::length).fold(0.0, f32::max).round();
    let found: Vec<_> = vision.outlines().iter().map(|cone| (cone.kind, reach(cone))).collect();
    assert_eq!(
        found,
        [(ConeKind::Focal, 20.0), (ConeKind::Peripheral, 10.0), (ConeKind::Rear, 5.0)]
    );
    assert!(corners(&vision.outlines()[2]).any(|point| point.z > 4.99));
}

#[test]
fn a_cone_with_no_range_or_no_angle_has_no_outline() {
    let blind = |tune: fn(&mut VisionSettings)| {
        let mut vision = bare_vision();
        tune(&mut vision);
        (vision.enable_peripheral_cone, vision.enable_rear_motion_cone) = (false, false);
        vision.outlines().is_empty()
    };
    assert!(blind(|vision| vision.sense.max_range = 0.0));
    assert!(blind(|vision| vision.half_angle_deg = 0.0));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_keyhole_narrows_evenly_from_its_near_distance(
        near in 1.0f32..15.0, wide in 40.0f32..120.0, narrow in 5.0f32..40.0,
    ) {
        let vision = VisionSettings {
            keyhole_vision: true,
            keyhole_near_distance: near,
            keyhole_near_angle: wide,
            keyhole_far_angle: narrow,
            ..Default::default()
        };
        let outlines = vision.outlines();
        let sides = outlines[0].level.iter().flatten();
        for &point in sides.filter(|point| (0.5..19.9).contains(&point.length())) {
            let narrowed = ((point.length() - near) / (20.0 - near)).max(0.0);
            let expected = wide + (narrow - wide) * narrowed;
            prop_assert!((degrees_off_axis(point) - expected).abs() < 0.05);
        }
    }
}
