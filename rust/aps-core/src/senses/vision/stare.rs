//! Staring: a weak sighting that lasts, in good light, becomes a detection.

use glam::{FloatExt, Vec3};

use super::VisionSettings;
use crate::base::{ActorId, Shift, limits};
use crate::model::saved::*;
use crate::model::{Check, Factor, Subject};
use crate::senses::SenseState;

/// A full stare reads this much over `detect_threshold`, so that confidence reaches the threshold.
const MARGIN: f32 = 0.05;
/// If the product of the `CLARITY` factors is below this, staring adds nothing.
const LEAST_CLARITY: f32 = 0.5;
const CLARITY: [Factor; 4] = [Factor::Visibility, Factor::Light, Factor::Weather, Factor::Pain];
/// A full stare drains in this many seconds without a sighting.
const DRAIN_TIME: f32 = 2.0;

/// How long an AI has had one target in plain view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stare {
    actor: ActorId,
    /// From 0 to 1.
    level: f32,
    /// The current look has added to this stare.
    is_held: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stares {
    list: Vec<Stare>,
}

impl FromIterator<Stare> for Stares {
    fn from_iter<I: IntoIterator<Item = Stare>>(stares: I) -> Self {
        Self { list: stares.into_iter().collect() }
    }
}

impl IntoIterator for Stares {
    type Item = Stare;
    type IntoIter = std::vec::IntoIter<Stare>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl Stares {
    /// Adds `seconds` to the stare at a finished check's subject, and returns the raised reading.
    pub fn lift(
        &mut self,
        check: &mut Check,
        vision: &VisionSettings,
        (suspect_threshold, detect_threshold): (f32, f32),
        seconds: f32,
    ) -> f32 {
        let reading = check.product();
        let clarity = || CLARITY.iter().filter_map(|&factor| check.factor(factor)).product::<f32>();
        if vision.stare_time == 0.0 || reading < suspect_threshold || clarity() < LEAST_CLARITY {
            return reading;
        }
        let level = self.hold(check.subject, seconds / vision.stare_time);
        let lifted = reading.lerp(detect_threshold + MARGIN, level);
        if lifted > reading {
            check.scale_to(Factor::Stare, lifted);
        }
        lifted.max(reading)
    }

    /// Ends a look: drains the stares that the look did not add to.
    pub fn drain(&mut self, seconds: f32) {
        self.list.retain_mut(|stare| {
            if !std::mem::take(&mut stare.is_held) {
                stare.level -= seconds / DRAIN_TIME;
            }
            stare.level > 0.0
        });
    }

    /// Returns the new level.
    fn hold(&mut self, actor: ActorId, gain: f32) -> f32 {
        let known = self.list.iter().position(|stare| stare.actor == actor);
        let level = (known.map_or(0.0, |index| self.list[index].level) + gain).min(1.0);
        let stare = Stare { actor, level, is_held: true };
        match known {
            Some(index) => self.list[index] = stare,
            None if self.list.len() < limits::BELIEFS => self.list.push(stare),
            None => {}
        }
        level
    }
}

impl SenseState for Stares {
    fn is_idle(&self) -> bool {
        self.list.is_empty()
    }

    fn forget(&mut self, is_chosen: &dyn Fn(Subject) -> bool) {
        self.list.retain(|stare| !is_chosen(Subject::Actor(stare.actor)));
    }
}

impl Shift for Stares {
    fn shift(&mut self, _: Vec3) {}
}

pub(crate) type SavedStares = SavedList<SavedStare, { limits::BELIEFS }>;

records! {
    SavedStare for Stare { actor: Object, level: Share, is_held: Flag }
}
