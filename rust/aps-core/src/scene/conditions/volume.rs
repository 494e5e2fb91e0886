//! A part of the level with conditions of its own.

use std::cmp::Ordering;

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

use super::LocalConditions;
use crate::base::{Bounds, SpaceId, warnings_where};

/// The shape of a volume.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum VolumeShape {
    #[default]
    Sphere,
    Box,
}

/// `APSEnvironment` documents each field, with its unit and range.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct VolumeSettings {
    pub shape: VolumeShape,
    pub radius: f32,
    pub size: Vec3,
    pub priority: i32,
    pub override_light: bool,
    pub light_level: f32,
    pub override_rain: bool,
    pub rain: f32,
    pub override_wind: bool,
    pub wind_direction: Vec3,
    pub wind_speed: f32,
    pub override_indoors: bool,
    pub indoors: bool,
    pub vision_range_scale: f32,
    pub hearing_range_scale: f32,
    pub smell_range_scale: f32,
}

impl Default for VolumeSettings {
    fn default() -> Self {
        Self {
            shape: VolumeShape::Sphere,
            radius: 10.0,
            size: Vec3::splat(10.0),
            priority: 0,
            override_light: false,
            light_level: 0.0,
            override_rain: false,
            rain: 0.5,
            override_wind: false,
            wind_direction: Vec3::NEG_Z,
            wind_speed: 3.0,
            override_indoors: false,
            indoors: true,
            vision_range_scale: 1.0,
            hearing_range_scale: 1.0,
            smell_range_scale: 1.0,
        }
    }
}

impl VolumeSettings {
    /// What is wrong with the settings, and how to fix it.
    pub fn warnings(&self) -> Vec<String> {
        let overrides =
            [self.override_light, self.override_rain, self.override_wind, self.override_indoors];
        let scales = [self.vision_range_scale, self.hearing_range_scale, self.smell_range_scale];
        warnings_where([
            (
                overrides == [false; 4] && scales == [1.0; 3],
                "This volume changes nothing. Turn on an override under Light, Rain, Wind or Indoors, or change a scale under Ranges.",
            ),
            (
                self.shape == VolumeShape::Sphere && self.radius == 0.0,
                "This sphere has no room inside. Raise its Radius.",
            ),
            (
                self.shape == VolumeShape::Box && self.size.min_element() == 0.0,
                "This box has no room inside. Raise each side of its Size above 0.",
            ),
        ])
    }
}

/// A volume at its position on this tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Volume {
    settings: VolumeSettings,
    space: SpaceId,
    into_local: Affine3A,
    wind: Vec3,
    /// In cubic metres, or square metres in 2D.
    bulk: f32,
}

impl Volume {
    /// Places a volume. `transform` rotates the shape and the wind, and scales the shape.
    pub fn new(settings: &VolumeSettings, space: SpaceId, transform: Affine3A) -> Self {
        let unscaled = match settings.shape {
            VolumeShape::Sphere if space.is_flat() => PI * settings.radius.powi(2),
            VolumeShape::Box if space.is_flat() => settings.size.x * settings.size.z,
            VolumeShape::Sphere => 4.0 / 3.0 * PI * settings.radius.powi(3),
            VolumeShape::Box => settings.size.element_product(),
        };
        Self {
            settings: settings.clone(),
            space,
            into_local: transform.inverse(),
            wind: transform.transform_vector3(settings.wind_direction).normalize_or_zero()
                * settings.wind_speed,
            bulk: unscaled * transform.matrix3.determinant().abs(),
        }
    }

    /// Orders volumes by which wins an overlap: the higher priority, and then the smaller volume.
    pub(crate) fn precedence(&self, other: &Self) -> Ordering {
        self.settings.priority.cmp(&other.settings.priority).then(other.bulk.total_cmp(&self.bulk))
    }

    pub(super) fn holds(&self, space: SpaceId, point: Vec3) -> bool {
        let local = self.into_local.transform_point3(point);
        space == self.space
            && match self.settings.shape {
                VolumeShape::Sphere => local.length() <= self.settings.radius,
                VolumeShape::Box => Bounds::centered(self.settings.size).holds(local, 0.0),
            }
    }

    pub(super) fn apply(&self, conditions: &mut LocalConditions) {
        fn set<T>(condition: &mut T, is_set: bool, value: T) {
            if is_set {
                *condition = value;
            }
        }
        let own = &self.settings;
        set(&mut conditions.light, own.override_light, Some(own.light_level));
        set(&mut conditions.weather, own.override_rain, 1.0 - own.rain);
        set(&mut conditions.wind, own.override_wind, self.wind);
        set(&mut conditions.indoors, own.override_indoors, own.indoors);
        set(
            &mut conditions.vision_range_scale,
            own.vision_range_scale != 1.0,
            own.vision_range_scale,
        );
        set(
            &mut conditions.hearing_range_scale,
            own.hearing_range_scale != 1.0,
            own.hearing_range_scale,
        );
        set(&mut conditions.smell_range_scale, own.smell_range_scale != 1.0, own.smell_range_scale);
    }

    pub(super) fn scales_sight_in(&self, space: SpaceId) -> bool {
        space == self.space && self.settings.vision_range_scale != 1.0
    }

    pub(super) fn greatest_range_scale(&self) -> f32 {
        self.settings
            .vision_range_scale
            .max(self.settings.hearing_range_scale)
            .max(self.settings.smell_range_scale)
    }
}
