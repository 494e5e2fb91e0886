//! Hearing: the sounds that a game makes, muffled by walls and added up over time.

mod heard;
mod sound;

use glam::FloatExt;
pub(crate) use heard::{Heard, SavedEars};
pub use sound::{AlertLevel, SoundCategory, SoundMaker, SoundType};
pub(crate) use sound::{SavedMaker, SavedSound, Sound};

use super::sink::Sink;
use super::{SenseRule, SenseRun, Trigger};
use crate::base::{share_of, warnings_where};
use crate::model::{Blocker, Check, Factor, SenseSettings};
use crate::physics::{LineEnd, Walls};
use crate::scene::{Observer, Scene};

/// Precision right at the ear, and at the end of a sound's range.
const PRECISION: (f32, f32) = (0.8, 0.3);
const PLACE_PRECISION: f32 = 0.4;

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
            occlusion_mask: 1,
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
    fn accepts(&self, kind: &SoundType) -> bool {
        self.accepted_categories & kind.category.bit() != 0
            && kind.alert_level >= self.min_alert_level
    }

    /// The share of a sound that carries this far.
    fn falloff(&self, kind: &SoundType, distance: f32, range_scale: f32) -> f32 {
        let far = share_of(distance, kind.max_range * range_scale)
            .filter(|_| distance < self.sense.max_range * range_scale);
        far.map_or(0.0, |far| 1.0 - far * far)
    }

    /// Writes a sound's loudness at the ear into `check`, and returns its position's precision.
    fn hear(
        &self,
        observer: &Observer,
        sound: &Sound,
        check: &mut Check,
        scene: &mut dyn Scene,
    ) -> Result<f32, Blocker> {
        let (kind, scale) = (&sound.kind, observer.conditions.hearing_range_scale);
        let distance = sound.position.distance(observer.eyes.position);
        check.multiply(Factor::Loudness, kind.base_loudness * self.loudness_multiplier)?;
        check.multiply(Factor::Distance, self.falloff(kind, distance, scale))?;
        check.multiply(Factor::Weather, observer.conditions.weather)?;

        let source = LineEnd { point: sound.position, actor: sound.maker.map(|maker| maker.actor) };
        let walls =
            Walls::between(scene, observer.space, self.occlusion_mask, observer.end(), source);
        check.occluder = walls.first;
        check.multiply(Factor::Walls, walls.share(self.wall_absorption))?;

        Ok(match sound.maker {
            _ if kind.location_accuracy > 0.0 => kind.location_accuracy,
            Some(_) => PRECISION.0.lerp(PRECISION.1, distance / (kind.max_range * scale)),
            None => PLACE_PRECISION,
        })
    }
}
