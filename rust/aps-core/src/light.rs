//! The world's conditions, and the light on a target.

use glam::{FloatExt, Vec3};
use smallvec::SmallVec;

use crate::VisionSettings;
use crate::senses::Surroundings;
use crate::sight_line::{End, Occlusion, SightLine};
use crate::target::Target;

/// What holds everywhere. `APS` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Conditions {
    pub ambient_light: f32,
    pub weather_modifier: f32,
    /// `None` leaves it to the level's own sun.
    pub sun_direction: Option<Vec3>,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { ambient_light: 1.0, weather_modifier: 1.0, sun_direction: None }
    }
}

/// This tick's traces toward the sun, shared by all observers who would trace alike.
#[derive(Default)]
pub(crate) struct SunCache {
    tick: u64,
    traces: SmallVec<[(Occlusion, f32, f32); 1]>,
}

/// The light on a target, from 0 to 1. `measured` is whether the quality profile allows traces.
pub(crate) fn light_on(
    target: &mut Target,
    vision: &VisionSettings,
    measured: bool,
    around: &mut Surroundings,
) -> f32 {
    if target.settings.light_level_override >= 0.0 {
        return target.settings.light_level_override;
    }
    let ambient = around.conditions.ambient_light;
    let may_be_shaded = measured && vision.use_per_target_light && vision.trace_sun_shadow;
    if may_be_shaded && vision.shadow_light_level < ambient {
        vision.shadow_light_level.lerp(ambient, sunlight(target, vision, around))
    } else {
        ambient
    }
}

/// The share of the sun's light that reaches the middle of the target.
fn sunlight(target: &mut Target, vision: &VisionSettings, around: &mut Surroundings) -> f32 {
    let direction =
        around.conditions.sun_direction.or_else(|| around.scene.sun_direction(target.space));
    let Some(direction) = direction.and_then(Vec3::try_normalize) else { return 1.0 };

    if std::mem::replace(&mut target.sun.tick, around.tick) != around.tick {
        target.sun.traces.clear();
    }
    let occlusion = Occlusion { pawns_block: false, ..vision.occlusion() };
    let reach = vision.sun_trace_distance;
    if let Some(&(.., share)) =
        target.sun.traces.iter().find(|known| known.0 == occlusion && known.1 == reach)
    {
        return share;
    }

    let middle = target.figure(around.scene, around.tick).middle;
    // Traced from the sun's side, where a roof has its front faces.
    let line = SightLine {
        space: target.space,
        from: End::at(middle - direction * reach),
        to: End::of(target.actor, middle),
        occlusion: &occlusion,
        confirm: reach,
    };
    let share = line.trace(around.scene).share;
    target.sun.traces.push((occlusion, reach, share));
    share
}
