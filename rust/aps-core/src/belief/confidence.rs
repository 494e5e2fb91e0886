//! How the readings of several senses are combined, and how confidence rises, holds and fades.

use smallvec::SmallVec;

use super::BeliefSettings;
use crate::base::{closed_share, has_run};
use crate::model::{Reading, Rise, Sense};

/// A gap this small closes at once, so that confidence can reach a threshold equal to its reading.
const SETTLED: f32 = 1e-4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Confidence {
    pub value: f32,
    /// Seconds for which the confidence has been above an active reading.
    pub held: f32,
    pub fade: Fade,
}

/// Progress along the decay curve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fade {
    pub seconds: f32,
    pub share_left: f32,
}

impl Default for Fade {
    fn default() -> Self {
        Self { seconds: 0.0, share_left: 1.0 }
    }
}

impl Confidence {
    pub fn value(&self) -> f32 {
        self.value
    }

    /// Whether the confidence is 0, and past the end of any decay curve.
    pub fn is_spent(&self, settings: &BeliefSettings) -> bool {
        self.value == 0.0
            && settings.decay_curve.as_ref().is_none_or(|it| has_run(self.fade.seconds, it.end()))
    }

    /// Raises the confidence at once.
    pub fn lift_to(&mut self, value: f32) {
        if value >= self.value {
            *self = Self { value: value.min(1.0), ..Self::default() };
        }
    }

    /// Follows an active reading: up at `rate`, or down after `confidence_reduce_delay`.
    pub fn follow(
        &mut self,
        fused: f32,
        rate: f32,
        decay_multiplier: f32,
        seconds: f32,
        settings: &BeliefSettings,
    ) {
        if self.value <= fused {
            let gap = (fused - self.value) * (1.0 - closed_share(rate, seconds));
            self.lift_to(if gap < SETTLED { fused } else { (fused - gap).max(self.value) });
            return;
        }
        let delay = settings.confidence_reduce_delay;
        if delay >= 0.0 && has_run(self.held, delay) {
            self.decay(fused, decay_multiplier, seconds, settings);
        } else {
            self.fade = Fade::default();
        }
        self.held += seconds;
    }

    /// Lowers the confidence while no sense is active.
    pub fn fade(&mut self, decay_multiplier: f32, seconds: f32, settings: &BeliefSettings) {
        self.held = 0.0;
        self.decay(0.0, decay_multiplier, seconds, settings);
    }

    fn decay(&mut self, floor: f32, multiplier: f32, seconds: f32, settings: &BeliefSettings) {
        let fade = &mut self.fade;
        // The exponent takes over where a curve ends, so a curve that ends above 0 still fades.
        let curve =
            settings.decay_curve.as_ref().filter(|curve| !has_run(fade.seconds, curve.end()));
        fade.seconds += seconds;
        let kept = match curve {
            Some(_) if fade.share_left == 0.0 => 0.0,
            Some(curve) => {
                let left = curve.at(fade.seconds).min(fade.share_left);
                left / std::mem::replace(&mut fade.share_left, left)
            }
            None => 1.0 - closed_share(settings.default_decay_exponent * multiplier, seconds),
        };
        let excess = (self.value - floor) * kept;
        self.value = if excess < SETTLED { floor } else { (floor + excess).min(self.value) };
    }
}

/// A subject's active readings, at most one per sense, strongest first. Never empty.
pub(crate) struct Evidence<'a> {
    readings: SmallVec<[&'a Reading; 4]>,
}

impl<'a> Evidence<'a> {
    /// The readings must be active.
    pub fn gather(readings: impl Iterator<Item = &'a Reading>) -> Option<Self> {
        let mut best = SmallVec::<[&Reading; 4]>::new();
        for reading in readings {
            match best.iter_mut().find(|other| other.sense == reading.sense) {
                Some(other) if reading.strength >= other.strength => *other = reading,
                Some(_) => {}
                None => best.push(reading),
            }
        }
        best.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        (!best.is_empty()).then_some(Self { readings: best })
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a Reading> {
        self.readings.iter().copied()
    }

    pub fn leader(&self) -> &'a Reading {
        self.readings[0]
    }

    pub fn sense_count(&self) -> usize {
        self.readings.len()
    }

    pub fn fused(&self, corroboration_bonus: f32) -> f32 {
        (self.leader().strength + corroboration_bonus * (self.sense_count() - 1) as f32).min(1.0)
    }

    /// The strongest reading that raises confidence at once.
    pub fn instant_reading(&self) -> Option<&'a Reading> {
        self.iter().find(|reading| reading.rise == Rise::AtOnce)
    }

    /// Whether the subject has hit the AI, touched it or been reported by the game.
    pub fn is_insistent(&self) -> bool {
        self.iter().any(|reading| reading.rise == Rise::AtOnce && reading.call_age.is_none())
    }

    pub fn has_call(&self) -> bool {
        self.iter().any(|reading| reading.call_age.is_some())
    }

    pub fn is_only_a_call(&self) -> bool {
        self.sense_count() == 1 && self.has_call()
    }

    /// Seconds since the subject was perceived. This is 0 unless the evidence is only a call.
    pub fn age(&self) -> f32 {
        self.iter().map(Reading::age).fold(f32::MAX, f32::min)
    }

    /// The readings of the AI's own senses, if there are any.
    pub fn without_reports(&self) -> Option<Self> {
        let readings: SmallVec<_> = self.iter().filter(|it| it.sense != Sense::Report).collect();
        (!readings.is_empty()).then_some(Self { readings })
    }

    /// The reading with the most precise position. In a tie, a fresh reading wins.
    pub fn most_precise(&self) -> &'a Reading {
        let rank = |reading: &Reading| (reading.observation.precision, reading.is_fresh);
        self.iter()
            .fold(self.leader(), |best, other| if rank(other) > rank(best) { other } else { best })
    }
}
