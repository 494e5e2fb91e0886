//! Light, weather and wind: the global conditions, and the volumes that override them.

mod beams;
mod canvas;
mod lamp;
mod light;
mod volume;

pub(crate) use beams::{Beams, LitPatch};
pub use canvas::{Blend, Canvas, CanvasItem, CanvasLight, Glow};
use glam::Vec3;
pub(crate) use lamp::Lamps;
pub use lamp::{Beam, Lamp, LampPlace};
pub(crate) use light::{LightCache, LightMeter};
pub use volume::{Volume, VolumeSettings, VolumeShape};

use crate::acoustics::AcousticSettings;
use crate::base::SpaceId;

/// The global conditions. `APS` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Conditions {
    pub ambient_light: f32,
    pub weather_modifier: f32,
    pub indoors: bool,
    /// The air's velocity.
    pub wind: Vec3,
    /// `None` uses the level's own sun.
    pub sun_direction: Option<Vec3>,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            ambient_light: 1.0,
            weather_modifier: 1.0,
            indoors: false,
            wind: Vec3::ZERO,
            sun_direction: None,
        }
    }
}

/// The conditions at one point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LocalConditions {
    /// Set only inside a volume that overrides the light.
    pub light: Option<f32>,
    pub weather: f32,
    pub indoors: bool,
    pub wind: Vec3,
    pub vision_range_scale: f32,
    pub hearing_range_scale: f32,
    pub smell_range_scale: f32,
}

impl LocalConditions {
    /// Without all that makes no difference to the sight of a lit target.
    pub fn of_weather_alone(self) -> Self {
        Self { weather: self.weather, ..Self::default() }
    }
}

/// The conditions and the volumes together.
#[derive(Clone, Default, PartialEq)]
pub struct Atmosphere {
    /// The global conditions.
    pub conditions: Conditions,
    /// The worlds in which sound travels through rooms, each with its settings.
    pub acoustics: Vec<(SpaceId, AcousticSettings)>,
    /// Whether 2D worlds are seen from the side.
    pub is_2d_side_on: bool,
    /// Whether some 2D canvas may be darker than the ambient light.
    pub has_tinted_canvas: bool,
    /// Sorted by precedence, lowest first.
    volumes: Vec<Volume>,
}

impl Atmosphere {
    /// Replaces the volumes that have conditions of their own.
    pub fn set_volumes(&mut self, volumes: impl Iterator<Item = Volume>) {
        self.volumes.clear();
        self.volumes.extend(volumes);
        self.volumes.sort_by(Volume::precedence);
    }

    pub(crate) fn at(&self, space: SpaceId, point: Vec3) -> LocalConditions {
        let mut conditions = LocalConditions {
            light: None,
            weather: self.conditions.weather_modifier,
            indoors: self.conditions.indoors,
            wind: self.conditions.wind,
            vision_range_scale: 1.0,
            hearing_range_scale: 1.0,
            smell_range_scale: 1.0,
        };
        for volume in self.volumes.iter().filter(|volume| volume.holds(space, point)) {
            volume.apply(&mut conditions);
        }
        if conditions.indoors {
            conditions.wind = Vec3::ZERO;
        }
        conditions
    }

    /// Whether any place may have less than full light.
    pub(crate) fn may_be_dark(&self) -> bool {
        self.conditions.ambient_light < 1.0 || !self.volumes.is_empty() || self.has_tinted_canvas
    }

    pub(crate) fn is_side_on(&self, space: SpaceId) -> bool {
        self.is_2d_side_on && space.is_flat()
    }

    /// A copy with only the volumes that change vision's range in one world.
    pub(crate) fn for_sight_in(&self, space: SpaceId) -> Self {
        let volumes = self.volumes.iter().filter(|it| it.scales_sight_in(space)).cloned().collect();
        Self { volumes, ..Self::default() }
    }

    pub(crate) fn acoustics_in(&self, space: SpaceId) -> Option<&AcousticSettings> {
        self.acoustics.iter().find(|it| it.0 == space).map(|it| &it.1)
    }

    /// The largest scale that any volume applies to any sense's range.
    pub(crate) fn greatest_range_scale(&self) -> f32 {
        self.volumes.iter().map(Volume::greatest_range_scale).fold(1.0, f32::max)
    }
}
