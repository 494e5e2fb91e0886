//! How much light falls on a target, or on any point.

use glam::{FloatExt, Vec3};
use smallvec::SmallVec;

use crate::senses::Surroundings;
use crate::sight_line::{End, Occlusion, SightLine};
use crate::target::Target;
use crate::{SpaceId, VisionSettings};

/// A ray from a lamp stops this short of its point, which may lie on the floor.
const CLEARANCE: f32 = 0.05;

/// All that decides the light that an observer finds on a point.
#[derive(Clone, PartialEq)]
struct Meter {
    occlusion: Occlusion,
    /// The light in the sun's shadow, and how far to look for what casts it.
    sun: Option<(f32, f32)>,
    reads_lamps: bool,
}

/// This tick's light on one target, shared by all observers who would measure it alike.
#[derive(Default)]
pub(crate) struct LightCache {
    tick: u64,
    levels: SmallVec<[(Meter, f32); 1]>,
}

/// The light on a target, from 0 to 1. `is_measured` is whether the quality profile allows rays.
pub(crate) fn light_on(
    target: &mut Target,
    vision: &VisionSettings,
    is_measured: bool,
    around: &mut Surroundings,
) -> f32 {
    if target.settings.light_level_override >= 0.0 {
        return target.settings.light_level_override;
    }
    if std::mem::replace(&mut target.light.tick, around.tick) != around.tick {
        target.light.levels.clear();
    }
    let meter = Meter::of(vision, is_measured);
    if let Some(known) = target.light.levels.iter().find(|known| known.0 == meter) {
        return known.1;
    }
    let middle = End::of(target.actor, target.figure(around.scene, around.tick).middle);
    let level = meter.read(target.space, middle, around);
    target.light.levels.push((meter, level));
    level
}

/// The light that an observer with these settings would find at a point.
pub(crate) fn light_at(
    space: SpaceId,
    point: Vec3,
    vision: &VisionSettings,
    around: &mut Surroundings,
) -> f32 {
    Meter::of(vision, true).read(space, End::at(point), around)
}

impl Meter {
    fn of(vision: &VisionSettings, is_measured: bool) -> Self {
        let traces_sun = is_measured && vision.traces_sun();
        Self {
            occlusion: Occlusion { pawns_block: false, ..vision.occlusion() },
            sun: traces_sun.then_some((vision.shadow_light_level, vision.sun_trace_distance)),
            reads_lamps: is_measured && vision.use_scene_lights,
        }
    }

    fn read(&self, space: SpaceId, at: End, around: &mut Surroundings) -> f32 {
        let base = around
            .atmosphere
            .at(space, at.point)
            .light
            .unwrap_or_else(|| self.daylight(space, at, around));
        // In broad daylight lamps can add nothing, so they cost nothing.
        if !self.reads_lamps || base >= 1.0 {
            return base;
        }
        let mut level = base;
        around.lamps.for_each_near(around.scene, space, at.point, |lamp, scene| {
            let mut light = lamp.light_at(at.point);
            if light != 0.0 && lamp.shadow_opacity > 0.0 {
                let to = End { point: at.point.move_towards(lamp.position, CLEARANCE), ..at };
                let line = SightLine {
                    space,
                    from: End::at(lamp.position),
                    to,
                    occlusion: &self.occlusion,
                    confirm: 0.0,
                };
                light *= 1.0.lerp(line.trace(scene).share, lamp.shadow_opacity);
            }
            level += light;
        });
        level.clamp(0.0, 1.0)
    }

    fn daylight(&self, space: SpaceId, at: End, around: &mut Surroundings) -> f32 {
        let conditions = &around.atmosphere.conditions;
        let ambient = conditions.ambient_light;
        let Some((shade, reach)) = self.sun.filter(|&(shade, _)| shade < ambient) else {
            return ambient;
        };
        let direction = conditions.sun_direction.or_else(|| around.scene.sun_direction(space));
        let Some(direction) = direction.and_then(Vec3::try_normalize) else { return ambient };
        // Traced both ways, since a roof may have faces on either side only.
        let from = End::at(at.point - direction * reach);
        let line = SightLine { space, from, to: at, occlusion: &self.occlusion, confirm: reach };
        shade.lerp(ambient, line.trace(around.scene).share)
    }
}
