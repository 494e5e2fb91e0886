//! Everything that tunes vision.

use std::sync::Arc;

use crate::base::{Curve, Name};
use crate::model::{SenseSettings, Stance};
use crate::physics::{Occlusion, WALLS};
use crate::scene::{LightMeter, Sample};
use crate::senses::FULL_SPEED;

/// What full speed adds to a reading.
const MOTION_BONUS: f32 = 0.3;

/// `APSVisionSense` documents each field, with its unit and range.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct VisionSettings {
    pub sense: SenseSettings,
    pub notice_rate: f32,

    pub half_angle_deg: f32,
    pub min_angle_factor: f32,
    pub near_range: f32,
    pub near_half_angle_deg: f32,
    pub stare_time: f32,
    pub use_separate_vertical_fov: bool,
    pub vertical_half_angle_deg: f32,
    pub keyhole_vision: bool,
    pub keyhole_near_angle: f32,
    pub keyhole_near_distance: f32,
    pub keyhole_far_angle: f32,

    pub enable_peripheral_cone: bool,
    pub peripheral_half_angle_deg: f32,
    pub peripheral_confidence_scale: f32,
    pub peripheral_range_scale: f32,

    pub enable_rear_motion_cone: bool,
    pub rear_motion_half_angle_deg: f32,
    pub rear_motion_min_speed: f32,
    pub rear_motion_confidence_scale: f32,
    pub rear_motion_range_scale: f32,

    pub occlusion_mask: u32,
    pub pawns_block_sight: bool,
    pub two_sided_walls: bool,
    pub surface_transmission: Arc<[(Name, f32)]>,

    pub default_visibility_samples: Vec<Sample>,
    pub sample_count: u32,
    pub min_exposure_to_register: f32,
    pub min_visible_points_standing: u32,
    pub min_visible_points_crouched: u32,
    pub min_visible_points_prone: u32,

    pub darkness_min_detection: f32,
    pub use_scene_lights: bool,
    pub use_per_target_light: bool,
    pub trace_sun_shadow: bool,
    pub shadow_light_level: f32,
    pub sun_trace_distance: f32,

    pub distance_curve: Option<Curve>,
    pub angle_curve: Option<Curve>,
    pub motion_curve: Option<Curve>,
}

impl Default for VisionSettings {
    fn default() -> Self {
        Self {
            sense: SenseSettings {
                interval: 0.15,
                max_range: 20.0,
                grace_time: 0.3,
                direct_cut: true,
                decay_multiplier: 3.0,
                ..SenseSettings::USUAL
            },
            notice_rate: 0.7,

            half_angle_deg: 60.0,
            min_angle_factor: 0.4,
            near_range: 2.0,
            near_half_angle_deg: 95.0,
            stare_time: 4.0,
            use_separate_vertical_fov: false,
            vertical_half_angle_deg: 40.0,
            keyhole_vision: false,
            keyhole_near_angle: 90.0,
            keyhole_near_distance: 4.0,
            keyhole_far_angle: 15.0,

            enable_peripheral_cone: false,
            peripheral_half_angle_deg: 110.0,
            peripheral_confidence_scale: 0.45,
            peripheral_range_scale: 0.6,

            enable_rear_motion_cone: false,
            rear_motion_half_angle_deg: 60.0,
            rear_motion_min_speed: 3.0,
            rear_motion_confidence_scale: 0.25,
            rear_motion_range_scale: 0.35,

            occlusion_mask: WALLS,
            pawns_block_sight: false,
            two_sided_walls: true,
            surface_transmission: Arc::default(),

            default_visibility_samples: Vec::new(),
            sample_count: 5,
            min_exposure_to_register: 0.0,
            min_visible_points_standing: 1,
            min_visible_points_crouched: 1,
            min_visible_points_prone: 1,

            darkness_min_detection: 0.1,
            use_scene_lights: true,
            use_per_target_light: false,
            trace_sun_shadow: true,
            shadow_light_level: 0.25,
            sun_trace_distance: 50.0,

            distance_curve: None,
            angle_curve: None,
            motion_curve: None,
        }
    }
}

impl VisionSettings {
    /// Whether vision traces the sun's shadow on a target.
    pub fn traces_sun(&self) -> bool {
        self.use_per_target_light && self.trace_sun_shadow
    }

    pub(crate) fn occlusion(&self) -> Occlusion {
        Occlusion {
            is_for_crouched: false,
            mask: self.occlusion_mask,
            pawns_block: self.pawns_block_sight,
            transmission: self.surface_transmission.clone(),
        }
    }

    /// `is_measured` is whether the quality profile allows rays for light.
    pub(crate) fn light_meter(&self, is_measured: bool) -> LightMeter {
        let sun = (self.shadow_light_level, self.sun_trace_distance);
        let sun = (is_measured && self.traces_sun()).then_some(sun);
        LightMeter::new(&self.occlusion(), sun, is_measured && self.use_scene_lights)
    }

    /// Whether a body registers, with this exposure and this many visible points out of those traced.
    pub(crate) fn shows_enough(
        &self,
        exposure: f32,
        (visible, traced): (usize, usize),
        stance: Stance,
    ) -> bool {
        // A rule for five points must not blind an AI that traces only two.
        exposure >= self.min_exposure_to_register
            && visible >= traced.min(self.min_visible_points(stance))
    }

    pub(crate) fn min_visible_points(&self, stance: Stance) -> usize {
        let count = match stance {
            Stance::Standing => self.min_visible_points_standing,
            Stance::Crouched => self.min_visible_points_crouched,
            Stance::Prone => self.min_visible_points_prone,
        };
        count as usize
    }

    pub(crate) fn motion_factor(&self, speed: f32) -> f32 {
        let share = (speed / FULL_SPEED).min(1.0);
        self.motion_curve.as_ref().map_or(1.0 + MOTION_BONUS * share, |curve| curve.along(share))
    }
}
