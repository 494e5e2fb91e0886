//! How much light falls on a target, or on any point.

use glam::{FloatExt, Vec3};
use smallvec::SmallVec;

use super::{Lamp, LitPatch, canvas};
use crate::base::SpaceId;
use crate::physics::{LineEnd, Occlusion, STEP, SightLine};
use crate::scene::{BODY_RADIUS, Scene, Surroundings, Target};

/// A ray from a lamp stops this many metres short of the lit point, which may lie on the floor.
const CLEARANCE: f32 = 0.05;
/// A target counts as lit by at least this share of the light on its visible head.
const HEAD_SHARE: f32 = 0.5;
/// A torch lights its own carrier by this share of its brightness, from any side.
const TORCH_SPILL: f32 = 0.6;
/// A lampshade is within this many metres of its lamp, and has at most this many faces on a line.
const SHADE_REACH: f32 = 0.75;
const SHADE_FACES: usize = 4;

/// The settings that decide how much light an observer measures at a point.
#[derive(Clone, PartialEq)]
pub(crate) struct LightMeter {
    occlusion: Occlusion,
    /// The light level in the sun's shadow, and how many metres to look for a shadow caster.
    sun: Option<(f32, f32)>,
    reads_lamps: bool,
}

/// This tick's light on the points of one target, shared by observers with equal light meters.
#[derive(Default)]
pub(crate) struct LightCache {
    tick: u64,
    levels: SmallVec<[(LightMeter, Vec3, f32); 1]>,
}

impl LightMeter {
    /// `sun` is the light level in shadow, and how many metres to look for a shadow caster.
    pub fn new(occlusion: &Occlusion, sun: Option<(f32, f32)>, reads_lamps: bool) -> Self {
        Self { occlusion: occlusion.without_pawns(), sun, reads_lamps }
    }

    /// This meter, but counting lamps whatever the vision settings say.
    pub fn with_lamps(self) -> Self {
        Self { reads_lamps: true, ..self }
    }

    /// The light on a person whose middle is at this point, from 0 to 1.
    pub fn at(&self, space: SpaceId, point: Vec3, around: &mut Surroundings) -> f32 {
        self.read(space, LineEnd::at(point), BODY_RADIUS, None, around)
    }

    /// How much a patch that a torch lights stands out from its surroundings, from 0 to 1.
    pub fn contrast(&self, space: SpaceId, patch: &LitPatch, around: &mut Surroundings) -> f32 {
        /// Even in pitch darkness, a patch this faint only half stands out.
        const FAINT: f32 = 0.05;
        let at = LineEnd::at(patch.position);
        let other = self.read(space, at, BODY_RADIUS, Some(patch.torch), around);
        patch.light / (patch.light + other + FAINT) * (1.0 - other)
    }

    pub fn reads_lamps(&self) -> bool {
        self.reads_lamps
    }

    /// The light on a target as seen from `eyes`, from 0 to 1. `head` is set if it is visible.
    pub fn on_target(
        &self,
        target: &mut Target,
        head: Option<Vec3>,
        eyes: LineEnd,
        around: &mut Surroundings,
    ) -> f32 {
        if target.settings.light_level_override >= 0.0 {
            return target.settings.light_level_override;
        }
        let middle = target.figure(around.scene, around.tick).middle;
        let mut level = Self::on_body(middle, head, |part| self.on_part(target, part, around));
        if self.reads_lamps && level < 1.0 {
            for torch in around.lamps.torches_of(around.scene, target.actor) {
                level += (TORCH_SPILL * torch.brightness).max(0.0);
                level += self.past_walls(&torch, torch.glare_at(eyes.point), eyes, around.scene);
            }
        }
        level.min(1.0)
    }

    /// The light on a body, given the light on each part. `head` is set if it is visible.
    pub fn on_body<T>(middle: T, head: Option<T>, mut light_on: impl FnMut(T) -> f32) -> f32 {
        let level = light_on(middle);
        head.filter(|_| level < HEAD_SHARE).map_or(level, |it| level.max(HEAD_SHARE * light_on(it)))
    }

    fn on_part(&self, target: &mut Target, point: Vec3, around: &mut Surroundings) -> f32 {
        if target.light.tick != around.tick {
            target.light.tick = around.tick;
            target.light.levels.clear();
        }
        if let Some(known) = target.light.levels.iter().find(|it| it.1 == point && it.0 == *self) {
            return known.2;
        }
        let radius = target.figure(around.scene, around.tick).radius();
        let level = self.read(target.space, LineEnd::of(target.actor, point), radius, None, around);
        target.light.levels.push((self.clone(), point, level));
        level
    }

    /// The light at a point. A lamp nearer than `radius` counts as being at `radius`, and one at
    /// `except` does not count.
    fn read(
        &self,
        space: SpaceId,
        at: LineEnd,
        radius: f32,
        except: Option<Vec3>,
        around: &mut Surroundings,
    ) -> f32 {
        if space.is_flat() {
            return canvas::light_at(space, at, self.reads_lamps, except, around);
        }
        let base = around
            .atmosphere
            .at(space, at.point)
            .light
            .unwrap_or_else(|| self.daylight(space, at, around));
        // In full daylight lamps can add nothing, so they are skipped.
        if !self.reads_lamps || base >= 1.0 {
            return base;
        }
        let mut level = base;
        around.lamps.for_each_near(around.scene, space, at.point, |lamp, scene| {
            if Some(lamp.position) != except {
                level += self.past_walls(lamp, lamp.light_at(at.point, radius), at, scene);
            }
        });
        level.clamp(0.0, 1.0)
    }

    /// What is left of a lamp's `light` at a point, after its shadows.
    fn past_walls(&self, lamp: &Lamp, light: f32, at: LineEnd, scene: &mut dyn Scene) -> f32 {
        if light == 0.0 || lamp.shadow_opacity <= 0.0 {
            return light;
        }
        let mut line = SightLine {
            space: lamp.space,
            from: LineEnd::at(lamp.position),
            to: LineEnd { point: at.point.move_towards(lamp.position, CLEARANCE), ..at },
            occlusion: &self.occlusion,
            confirm: 0.0,
        };
        let mut passage = line.trace(scene);
        for _ in 0..SHADE_FACES {
            let Some(shade) = passage.obstacle.filter(|hit| {
                passage.share == 0.0
                    && hit.point.distance(lamp.position) < SHADE_REACH
                    && scene.is_lampshade(hit, lamp.position)
            }) else {
                break;
            };
            line.from.point = shade.point.move_towards(line.to.point, STEP);
            passage = line.trace(scene);
        }
        light * 1.0.lerp(passage.share, lamp.shadow_opacity)
    }

    fn daylight(&self, space: SpaceId, at: LineEnd, around: &mut Surroundings) -> f32 {
        let conditions = &around.atmosphere.conditions;
        let ambient = conditions.ambient_light;
        let Some((shade, reach)) = self.sun.filter(|&(shade, _)| shade < ambient) else {
            return ambient;
        };
        let direction = conditions.sun_direction.or_else(|| around.scene.sun_direction(space));
        let Some(direction) = direction.and_then(Vec3::try_normalize) else { return ambient };
        // Traced both ways, since a roof may have faces on only its top or only its bottom.
        let from = LineEnd::at(at.point - direction * reach);
        let line = SightLine { space, from, to: at, occlusion: &self.occlusion, confirm: reach };
        shade.lerp(ambient, line.trace(around.scene).share)
    }
}
