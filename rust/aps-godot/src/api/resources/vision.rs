//! `APSVisionSense`.

use std::hash::{Hash, Hasher};

use aps_core::VisionSettings;
use godot::classes::Curve;
use godot::prelude::*;

use super::{APSVisibilitySample, Compile};
use crate::glue::class::resource;
use crate::glue::input::answer;
use crate::glue::kinds::{
    Entries, List, ShareTable, Shares, bake, check_length, hash_curve, read_shares,
};
use crate::glue::numbers::*;

#[derive(Default)]
struct Curves {
    distance: Option<Gd<Curve>>,
    angle: Option<Gd<Curve>>,
    motion: Option<Gd<Curve>>,
}

resource! {
    /// Sight: how far, how wide, through what, and in what light.
    ///
    /// A reading is the product of distance, angle, how much of the target shows, light, motion,
    /// weather and the target's own visibility. `APSPerception.explain` lists them.
    pub struct APSVisionSense {
        vision: VisionSettings,
        transmission: ShareTable,
        samples: Entries<APSVisibilitySample>,
        curves: Curves,
    }

    settings {
        /// How far it sees, in metres, 0 or more. The reading fades to nothing there.
        max_range: Metres => vision.sense.max_range;
        /// Degrees from straight ahead to the edge of the focal cone, from 0 to 180.
        half_angle_deg: Degrees => vision.half_angle_deg;
        /// How fast it notices a target that it has not yet Detected, per second, 0 or more.
        /// Lower gives the player more time.
        notice_rate: Rate => vision.notice_rate;

        /// Gives the forward cones their own height, which makes them elliptical.
        #[export_group(name = "Vertical field of view")]
        use_separate_vertical_fov: bool => vision.use_separate_vertical_fov;
        /// Degrees from straight ahead to the top of the forward cones, from 0 to 180.
        vertical_half_angle_deg: Degrees => vision.vertical_half_angle_deg;

        /// Makes the focal cone wide up close and narrow far away, in place of `half_angle_deg`.
        #[export_group(name = "Keyhole")]
        keyhole_vision: bool => vision.keyhole_vision;
        /// The half angle up close, in degrees, from 0 to 180.
        keyhole_near_angle: Degrees => vision.keyhole_near_angle;
        /// Where the cone starts to narrow, in metres, 0 or more.
        keyhole_near_distance: Metres => vision.keyhole_near_distance;
        /// The half angle at full range, in degrees, from 0 to 180.
        keyhole_far_angle: Degrees => vision.keyhole_far_angle;

        /// Adds a wider, shorter and weaker cone.
        #[export_group(name = "Peripheral cone")]
        enable_peripheral_cone: bool => vision.enable_peripheral_cone;
        /// Degrees from straight ahead to its edge, from 0 to 180.
        peripheral_half_angle_deg: Degrees => vision.peripheral_half_angle_deg;
        /// Its strength as a share of the focal cone's, from 0 to 1.
        peripheral_confidence_scale: Share => vision.peripheral_confidence_scale;
        /// Its reach as a share of `max_range`, from 0 to 1.
        peripheral_range_scale: Share => vision.peripheral_range_scale;

        /// Adds a cone behind the AI that notices only what moves fast.
        #[export_group(name = "Rear motion cone")]
        enable_rear_motion_cone: bool => vision.enable_rear_motion_cone;
        /// Degrees from straight behind to its edge, from 0 to 180.
        rear_motion_half_angle_deg: Degrees => vision.rear_motion_half_angle_deg;
        /// A target must move faster than this, in metres a second, 0 or more.
        rear_motion_min_speed: Speed => vision.rear_motion_min_speed;
        /// Its strength as a share of the focal cone's, from 0 to 1.
        rear_motion_confidence_scale: Share => vision.rear_motion_confidence_scale;
        /// Its reach as a share of `max_range`, from 0 to 1.
        rear_motion_range_scale: Share => vision.rear_motion_range_scale;

        /// The physics layers that block sight.
        #[export_group(name = "What blocks sight")]
        occlusion_mask: Layers => vision.occlusion_mask;
        /// Whether other actors that perceive or can be perceived block sight, on any layer.
        pawns_block_sight: bool => vision.pawns_block_sight;
        /// Confirms each clear line with a ray back, so that a one-sided mesh blocks from behind
        /// too. It costs up to twice the rays.
        two_sided_walls: bool => vision.two_sided_walls;
        /// From a collider's group to the share of sight that passes it, from 0 to 1: say 1 for
        /// glass and 0.4 for leaves. An `Area3D` counts only if its group is here.
        surface_transmission: Shares => transmission;

        /// The least share of a target that must show, from 0 to 1.
        #[export_group(name = "Exposure")]
        min_exposure_to_register: Share => vision.min_exposure_to_register;
        /// How many points of a standing target must be visible, from 0 to 32. A point is visible
        /// when over half of sight reaches it, so 0 lets it see through thick leaves.
        min_visible_points_standing: PointCount => vision.min_visible_points_standing;
        /// How many points of a crouched target must be visible, from 0 to 32.
        min_visible_points_crouched: PointCount => vision.min_visible_points_crouched;
        /// How many points of a prone target must be visible, from 0 to 32.
        min_visible_points_prone: PointCount => vision.min_visible_points_prone;
        /// Up to 32 points to look for on a target that has no `APSTarget`.
        default_visibility_samples: List<APSVisibilitySample> => samples;
        /// Failing those, how many of head, chest, pelvis and shoulders to use, from 1 to 5.
        sample_count: DefaultPointCount => vision.sample_count;

        /// The share of a reading that is left in total darkness, from 0 to 1.
        #[export_group(name = "Light")]
        darkness_min_detection: Share => vision.darkness_min_detection;
        /// Measures the light at each target, so that shadows hide.
        use_per_target_light: bool => vision.use_per_target_light;
        /// With `use_per_target_light`, looks for anything between the target and the sun.
        trace_sun_shadow: bool => vision.trace_sun_shadow;
        /// The light in the sun's shadow, from 0 to 1. It never brightens a darker world.
        shadow_light_level: Share => vision.shadow_light_level;
        /// How far toward the sun it looks, in metres, 0 or more.
        sun_trace_distance: Metres => vision.sun_trace_distance;

        /// Replaces the distance factor. Left is at the eyes, and right is at the cone's reach.
        #[export_group(name = "Curves")]
        distance_curve: Option<Gd<Curve>> => curves.distance;
        /// Replaces the angle factor. Left is the cone's axis, and right is its edge.
        angle_curve: Option<Gd<Curve>> => curves.angle;
        /// Replaces the motion factor. Left is standing still, and right is 6 m/s.
        motion_curve: Option<Gd<Curve>> => curves.motion;

        /// Multiplies its readings, from 0 to 1000.
        #[export_group(name = "Belief")]
        weight: Multiplier => vision.sense.weight;
        /// Seconds between looks, 0 or more. 0 is every physics tick.
        interval: Seconds => vision.sense.interval;
        /// How fast confidence rises in a target that it already knows, per second, 0 or more.
        rise_rate: Rate => vision.sense.rise_rate;
        /// Seconds out of sight before a target counts as gone, 0 or more.
        grace_time: Seconds => vision.sense.grace_time;
        /// Whether a target is Lost as soon as the grace time ends, not step by step.
        direct_cut: bool => vision.sense.direct_cut;
        /// Multiplies how fast confidence fades after vision led, from 0 to 1000.
        decay_multiplier: Multiplier => vision.sense.decay_multiplier;
    }
}

impl Compile for APSVisionSense {
    type Output = VisionSettings;

    fn compile(&self) -> VisionSettings {
        answer("APSVisionSense.default_visibility_samples", || {
            check_length::<APSVisibilitySample>(self.samples.len())
        });
        VisionSettings {
            surface_transmission: read_shares(
                "APSVisionSense.surface_transmission",
                &self.transmission,
            )
            .into(),
            default_visibility_samples: APSVisibilitySample::read_all(&self.samples),
            distance_curve: bake(&self.curves.distance),
            angle_curve: bake(&self.curves.angle),
            motion_curve: bake(&self.curves.motion),
            ..self.vision.clone()
        }
    }

    fn fingerprint(&self, hasher: &mut impl Hasher) {
        (self.stamp, self.transmission.hash_u32(), self.samples.len()).hash(hasher);
        APSVisibilitySample::stamps(&self.samples).for_each(|stamp| stamp.hash(hasher));
        for curve in [&self.curves.distance, &self.curves.angle, &self.curves.motion] {
            hash_curve(curve, hasher);
        }
    }
}
