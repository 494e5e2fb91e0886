//! Hearing: the sounds that a game makes, muffled by walls and added up over time.

mod build_up;
mod earshot;
mod heard;
mod last_sound;
mod sound;

pub(crate) use earshot::Earshot;
use glam::FloatExt;
pub(crate) use heard::{Heard, SavedEars};
pub use last_sound::HeardSound;
use sound::Meaning;
pub use sound::{AlertLevel, SoundCategory, SoundMaker, SoundType};
pub(crate) use sound::{SavedMaker, SavedSound, Sound};

use super::sink::Sink;
use super::{SenseRule, SenseRun, Trigger};
use crate::acoustics::Way;
use crate::base::{share_of, warnings_where};
use crate::model::{Blocker, Check, Factor, SenseSettings};
use crate::physics::{WALLS, Walls};
use crate::scene::{Registry, Viewer};

/// Precision right at the ear, and at the end of a sound's range.
const PRECISION: (f32, f32) = (0.8, 0.3);
const PLACE_PRECISION: f32 = 0.4;
/// Among too many sounds a neutral's counts as this much quieter, so that a crowd drowns out nobody.
const HARMLESS_PRIORITY: f32 = 1e-4;

/// `APSHearingSense` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct HearingSettings {
    pub sense: SenseSettings,
    pub loudness_multiplier: f32,
    pub quiet_max_confidence: f32,
    pub accepted_categories: u32,
    pub min_alert_level: AlertLevel,
    pub occlusion_mask: u32,
    pub wall_absorption: f32,
    pub accumulation_rate: f32,
    pub accumulation_hold_time: f32,
}

impl Default for HearingSettings {
    fn default() -> Self {
        use SoundCategory::*;
        Self {
            sense: SenseSettings { max_range: 1000.0, grace_time: 3.0, ..SenseSettings::USUAL },
            loudness_multiplier: 1.0,
            quiet_max_confidence: 0.3,
            accepted_categories: Enemy.bit() | Animal.bit() | Environment.bit() | Custom.bit(),
            min_alert_level: AlertLevel::Whisper,
            occlusion_mask: WALLS,
            wall_absorption: 0.4,
            accumulation_rate: 0.5,
            accumulation_hold_time: 1.0,
        }
    }
}

impl SenseRule for HearingSettings {
    const TRIGGER: Trigger = Trigger::Listen;
    type State = Heard;

    fn common(&self) -> &SenseSettings {
        &self.sense
    }

    fn run(&self, heard: &mut Heard, run: &mut SenseRun, sink: &mut Sink) {
        heard.listen(self, run, sink);
    }

    fn warnings(&self) -> Vec<String> {
        warnings_where([
            (
                self.occlusion_mask == 0 && self.wall_absorption > 0.0,
                "Hearing's Occlusion Mask is empty, so no wall muffles a sound. Tick the layers that your walls are on, or set Wall Absorption to 0.",
            ),
            (
                self.accepted_categories == 0,
                "Hearing accepts no category of sound, so this AI is deaf. Tick some of its Accepted Categories.",
            ),
        ])
    }
}

impl HearingSettings {
    /// Roughly how loud a sound will be, or `None` if the AI cannot hear it or ignores it. `distance`
    /// may be too low and `range_scale` too high, since the sound is measured exactly later.
    pub(crate) fn expected_loudness(
        &self,
        sound: &Sound,
        (distance, range_scale): (f32, f32),
        viewer: Viewer,
        registry: &Registry,
    ) -> Option<f32> {
        let kind = &sound.kind;
        let loudness = kind.base_loudness * self.falloff(kind, [distance; 2], range_scale);
        if loudness <= 0.0 || kind.alert_level < self.min_alert_level {
            return None;
        }
        let meaning = sound.meaning(viewer, registry)?;
        let is_a_friends_call =
            meaning == Meaning::Call && kind.category == SoundCategory::Friendly;
        let categories = if is_a_friends_call { u32::MAX } else { kind.category.bit() };
        let priority = if meaning == Meaning::Harmless { HARMLESS_PRIORITY } else { 1.0 };
        (self.accepted_categories & categories != 0).then_some(loudness * priority)
    }

    /// The share of a sound that carries along its way. The sense's own range is in a straight line.
    fn falloff(&self, kind: &SoundType, [straight, way]: [f32; 2], range_scale: f32) -> f32 {
        let far = share_of(way, kind.max_range * range_scale)
            .filter(|_| straight < self.sense.max_range * range_scale);
        far.map_or(0.0, share_carried)
    }

    /// Writes a sound's loudness at the ear into `check`. Returns the way that the sound took, in a
    /// world with acoustics.
    fn hear(
        &self,
        sound: &Sound,
        check: &mut Check,
        run: &mut SenseRun,
        registry: &Registry,
    ) -> Result<Option<Way>, Blocker> {
        let (observer, scene) = (&run.observer, &mut *run.around.scene);
        let (kind, scale) = (&sound.kind, observer.conditions.hearing_range_scale);
        let acoustics = run.around.atmosphere.acoustics_in(observer.space);
        let found = sound.way.as_ref().filter(|_| acoustics.is_some());
        let distance = sound.position.distance(observer.eyes.position);
        let distances = [distance, found.map_or(distance, Way::length)];
        check.multiply(Factor::Loudness, kind.base_loudness * self.loudness_multiplier)?;
        check.multiply(Factor::Distance, self.falloff(kind, distances, scale))?;
        check.multiply(Factor::Weather, observer.conditions.weather)?;

        let (space, mask) = (observer.space, self.occlusion_mask);
        let Some(acoustics) = acoustics else {
            let walls =
                Walls::between(scene, (space, mask), [observer.end(), sound.source()], |_, _| true);
            check.occluder = walls.first;
            check.multiply(Factor::Walls, walls.share(self.wall_absorption))?;
            return Ok(None);
        };
        let straight =
            || sound.medium(space, acoustics, mask, registry).straight(observer.end(), scene);
        let way = found.cloned().unwrap_or_else(straight);
        let range = kind.max_range * scale;
        let level = |left: f32| share_carried(1.0 - left / range);
        let round_corners = level(way.left_after(range, |stop| stop.is_corner));
        check.occluder = way.muffler();
        check.multiply(Factor::Corners, round_corners / level(way.left_after(range, |_| false)))?;
        check.multiply(Factor::Walls, level(way.left(range)) / round_corners)?;
        Ok(Some(way))
    }
}

/// The share of a sound's loudness that is heard once this share of its range is used.
fn share_carried(used: f32) -> f32 {
    1.0 - used * used
}

/// The precision of the position of a sound that has come this many metres.
fn precision(sound: &Sound, distance: f32, range_scale: f32) -> f32 {
    match (sound.maker, &sound.kind) {
        (_, kind) if kind.location_accuracy > 0.0 => kind.location_accuracy,
        (Some(_), kind) => PRECISION.0.lerp(PRECISION.1, distance / (kind.max_range * range_scale)),
        (None, _) => PLACE_PRECISION,
    }
}
