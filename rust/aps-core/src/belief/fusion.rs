//! Combines what several senses read of one subject.

use smallvec::SmallVec;

use crate::senses::{Reading, Rise};

/// A subject's active readings, at most one a sense, strongest first. Never empty.
pub(crate) struct Evidence<'a> {
    readings: SmallVec<[&'a Reading; 4]>,
}

impl<'a> Evidence<'a> {
    pub fn gather(readings: impl Iterator<Item = &'a Reading>) -> Option<Self> {
        let mut best = SmallVec::<[&Reading; 4]>::new();
        for reading in readings.filter(|reading| reading.is_active()) {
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
    pub fn jolt(&self) -> Option<&'a Reading> {
        self.iter().find(|reading| reading.rise == Rise::AtOnce)
    }

    /// The reading that places the subject best. Between equals, a fresh one wins.
    pub fn most_precise(&self) -> &'a Reading {
        let rank = |reading: &Reading| (reading.fix.precision, reading.is_fresh);
        self.iter()
            .fold(self.leader(), |best, other| if rank(other) > rank(best) { other } else { best })
    }
}
