//! How far one AI could hear any kind of sound, with nothing in the way.

use serde::{Deserialize, Serialize};

use super::{HearingSettings, SoundType};
use crate::scene::Observer;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Earshot {
    max_range: f32,
    range_scale: f32,
    accepted_categories: u32,
    min_alert_level: u8,
}

impl HearingSettings {
    /// `None` if the AI is deaf. `gain` is the sense's multiplier from weight and pain.
    pub(crate) fn earshot(&self, observer: &Observer, gain: f32) -> Option<Earshot> {
        (gain * self.loudness_multiplier * observer.conditions.weather > 0.0).then_some(Earshot {
            max_range: self.sense.max_range,
            range_scale: observer.conditions.hearing_range_scale,
            accepted_categories: self.accepted_categories,
            min_alert_level: self.min_alert_level as u8,
        })
    }
}

impl Earshot {
    /// The distance within which a sound is heard. Even a faint one adds up, if it is repeated.
    pub fn radius_for(&self, kind: &SoundType) -> f32 {
        let is_heard = kind.base_loudness > 0.0
            && kind.alert_level as u8 >= self.min_alert_level
            && self.accepted_categories & kind.category.bit() != 0;
        if is_heard { kind.max_range.min(self.max_range) * self.range_scale } else { 0.0 }
    }
}
