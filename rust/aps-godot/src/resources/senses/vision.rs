//! `APSVisionSense`.

use std::hash::{Hash, Hasher};

use aps_core::glam::Vec3;
use aps_core::senses::vision::{ConeKind, Outline, VisionSettings};
use godot::classes::Curve;
use godot::prelude::*;

use super::sense;
use crate::glue::convert::{ToEngine, bake, hash_curve};
use crate::glue::input::or_report_error;
use crate::glue::kinds::{
    Entries, List, ShareTable, Shares, Slot, check_length, entries, read_shares,
};
use crate::glue::numbers::*;
use crate::resources::{APSVisibilitySample, Compile};

#[derive(Default)]
struct Curves {
    distance: Option<Gd<Curve>>,
    angle: Option<Gd<Curve>>,
    motion: Option<Gd<Curve>>,
}

sense! {
    /// Sight: how far, how wide, through what, and in what light.
    ///
    /// A reading is the product of distance, angle, how much of the target shows, light, motion,
    /// weather and the target's own visibility. `APSPerception.explain` lists these factors.
    pub struct APSVisionSense {
        pub(crate) settings: VisionSettings,
        transmission: ShareTable,
        samples: Entries<APSVisibilitySample>,
        curves: Curves,
    }

    settings {
        /// How far the AI sees, in metres, 0 or more. The reading fades to nothing at this range.
        max_range: Metres => settings.sense.max_range;
        /// Degrees from straight ahead to the edge of the focal cone, from 0 to 180.
        half_angle_deg: Degrees => settings.half_angle_deg, if |it| !it.settings.keyhole_vision;
        /// How fast the AI notices a target that is not yet Detected, per second, 0 or more. Lower
        /// gives the player more time.
        notice_rate: Rate => settings.notice_rate;
        /// How fast confidence rises in a target that the AI already knows, per second, 0 or more.
        rise_rate: Rate => settings.sense.rise_rate;
        /// Seconds between vision checks, 0 or more. 0 is every physics tick.
        interval: Seconds => settings.sense.interval;

        /// The minimum angle factor inside the focal cone, from 0 to 1. It also applies to a target
        /// that has only some of its points in that cone.
        #[export_group(name = "Plain view")]
        min_angle_factor: Share => settings.min_angle_factor;
        /// Within this many metres along the ground, 0 or more, angle and darkness stop hiding a
        /// target: fully within half of this range, and less toward its end. The zone reaches the
        /// same distance below the eyes, and 0.5 m above them. Walls and camouflage still hide a
        /// target. 0 is off.
        near_range: Metres => settings.near_range;
        /// Degrees from straight ahead to the side of the near range, from 0 to 180.
        near_half_angle_deg: Degrees => settings.near_half_angle_deg;
        /// Seconds, 0 or more, over which a sighting that is strong enough to be suspected grows
        /// into a detection. The sighting grows only if visibility, light, weather and pain
        /// multiply to 0.5 or more. 0 is off, so a weak sighting stays a suspicion.
        stare_time: Seconds => settings.stare_time;

        /// Gives the forward cones their own height, which makes them elliptical.
        #[export_group(name = "Vertical field of view")]
        use_separate_vertical_fov: bool => settings.use_separate_vertical_fov;
        /// Degrees from straight ahead to the top of the forward cones, from 0 to 180.
        vertical_half_angle_deg: Degrees => settings.vertical_half_angle_deg, if |it| it.settings.use_separate_vertical_fov;

        /// Makes the focal cone wide up close and narrow far away, instead of using
        /// `half_angle_deg`.
        #[export_group(name = "Keyhole")]
        keyhole_vision: bool => settings.keyhole_vision;
        /// The keyhole cone's half angle up close, in degrees, from 0 to 180.
        keyhole_near_angle: Degrees => settings.keyhole_near_angle, if |it| it.settings.keyhole_vision;
        /// The distance at which the keyhole cone starts to narrow, in metres, 0 or more.
        keyhole_near_distance: Metres => settings.keyhole_near_distance, if |it| it.settings.keyhole_vision;
        /// The keyhole cone's half angle at full range, in degrees, from 0 to 180.
        keyhole_far_angle: Degrees => settings.keyhole_far_angle, if |it| it.settings.keyhole_vision;

        /// Adds a cone that is wider, shorter and weaker than the focal cone.
        #[export_group(name = "Peripheral cone")]
        enable_peripheral_cone: bool => settings.enable_peripheral_cone;
        /// Degrees from straight ahead to the edge of the peripheral cone, from 0 to 180.
        peripheral_half_angle_deg: Degrees => settings.peripheral_half_angle_deg, if |it| it.settings.enable_peripheral_cone;
        /// The peripheral cone's strength as a share of the focal cone's, from 0 to 1.
        peripheral_confidence_scale: Share => settings.peripheral_confidence_scale, if |it| it.settings.enable_peripheral_cone;
        /// The peripheral cone's reach as a share of `max_range`, from 0 to 1.
        peripheral_range_scale: Share => settings.peripheral_range_scale, if |it| it.settings.enable_peripheral_cone;

        /// Adds a cone behind the AI that notices only what moves fast.
        #[export_group(name = "Rear motion cone")]
        enable_rear_motion_cone: bool => settings.enable_rear_motion_cone;
        /// Degrees from straight behind to the edge of the rear motion cone, from 0 to 180.
        rear_motion_half_angle_deg: Degrees => settings.rear_motion_half_angle_deg, if |it| it.settings.enable_rear_motion_cone;
        /// A target must move faster than this to be seen in the rear motion cone, in metres a
        /// second, 0 or more.
        rear_motion_min_speed: Speed => settings.rear_motion_min_speed, if |it| it.settings.enable_rear_motion_cone;
        /// The rear motion cone's strength as a share of the focal cone's, from 0 to 1.
        rear_motion_confidence_scale: Share => settings.rear_motion_confidence_scale, if |it| it.settings.enable_rear_motion_cone;
        /// The rear motion cone's reach as a share of `max_range`, from 0 to 1.
        rear_motion_range_scale: Share => settings.rear_motion_range_scale, if |it| it.settings.enable_rear_motion_cone;

        /// The physics layers that block sight. The default, layer 1 alone, stands for the project's
        /// wall layers: `aps/3d/wall_layers` or `aps/2d/wall_layers`.
        #[export_group(name = "What blocks sight")]
        occlusion_mask: Layers => settings.occlusion_mask;
        /// Whether other actors that perceive or can be perceived block sight, on any layer.
        pawns_block_sight: bool => settings.pawns_block_sight;
        /// Whether a one-sided mesh blocks sight from behind too. This takes one more ray for each look
        /// at a target, and none in a level that has no one-sided faces.
        two_sided_walls: bool => settings.two_sided_walls;
        /// Maps a collider's group to the share of sight that passes through the collider, from 0
        /// to 1: for example 1 for glass and 0.4 for leaves. An area counts only if its group
        /// is listed here.
        surface_transmission: Shares => transmission;

        /// The least share of a target that must be visible, from 0 to 1.
        #[export_group(name = "Exposure")]
        min_exposure_to_register: Share => settings.min_exposure_to_register;
        /// How many points of a standing target must be visible, from 0 to 32. A point is visible
        /// when over half of sight reaches it, so 0 lets the AI see through thick leaves.
        min_visible_points_standing: PointCount => settings.min_visible_points_standing;
        /// How many points of a crouched target must be visible, from 0 to 32.
        min_visible_points_crouched: PointCount => settings.min_visible_points_crouched;
        /// How many points of a prone target must be visible, from 0 to 32.
        min_visible_points_prone: PointCount => settings.min_visible_points_prone;
        /// Up to 32 points to look for on a target that has no `APSTarget`.
        default_visibility_samples: List<APSVisibilitySample> => samples;
        /// For a target with no `APSTarget` and no `default_visibility_samples`: how many of head,
        /// chest, pelvis and shoulders to use, from 1 to 5.
        sample_count: DefaultPointCount => settings.sample_count, if |it| entries(&it.samples).next().is_none();

        /// The share of a reading that is left in total darkness, from 0 to 1.
        #[export_group(name = "Light")]
        darkness_min_detection: Share => settings.darkness_min_detection;
        /// Adds the light of each visible `OmniLight3D`, `SpotLight3D` and `PointLight2D` to a target. It
        /// matters once `APS.ambient_light` is under 1.
        use_scene_lights: bool => settings.use_scene_lights;
        /// Measures the sun's light at each target, so that a target can hide in the sun's shadows.
        use_per_target_light: bool => settings.use_per_target_light;
        /// With `use_per_target_light`, looks for anything between the target and the sun.
        trace_sun_shadow: bool => settings.trace_sun_shadow, if |it| it.settings.use_per_target_light;
        /// The light in the sun's shadow, from 0 to 1. A shadow is never brighter than the world's
        /// light.
        shadow_light_level: Share => settings.shadow_light_level, if |it| it.settings.traces_sun();
        /// The length of the ray toward the sun that finds a shadow, in metres, 0 or more.
        sun_trace_distance: Metres => settings.sun_trace_distance, if |it| it.settings.traces_sun();

        /// Replaces the distance factor. Left is at the eyes, and right is at the cone's reach.
        #[export_group(name = "Curves")]
        distance_curve: Slot<Curve> => curves.distance;
        /// Replaces the angle factor. Left is the cone's axis, and right is its edge.
        angle_curve: Slot<Curve> => curves.angle;
        /// Replaces the motion factor. Left is standing still, and right is 6 m/s.
        motion_curve: Slot<Curve> => curves.motion;
    }

    impl {
        // For the gizmo: each enabled cone's lines and triangles, in the eyes' local space.
        #[func]
        fn _get_outlines(&self) -> Array<VarDictionary> {
            self.settings.outlines().iter().map(describe).collect()
        }
    }
}

fn describe(outline: &Outline) -> VarDictionary {
    let pack = |points: &[Vec3]| PackedVector3Array::from_iter(points.iter().map(Vec3::to_engine));
    vdict! {
        "kind" => match outline.kind {
            ConeKind::Focal => "focal",
            ConeKind::Peripheral => "peripheral",
            ConeKind::Rear => "rear",
            ConeKind::Near => "near",
        },
        "level" => &pack(outline.level.as_flattened()),
        "fill" => &pack(outline.fill.as_flattened()),
        "frame" => &pack(outline.frame.as_flattened()),
    }
}

impl Compile for APSVisionSense {
    type Output = VisionSettings;

    fn compile(&self) -> VisionSettings {
        or_report_error("APSVisionSense.default_visibility_samples", || {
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
            ..self.settings.clone()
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
