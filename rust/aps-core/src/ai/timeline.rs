//! What is recorded of an AI that is being debugged: its latest rays, and the last half minute of its
//! confidence and signals.

use std::collections::VecDeque;

use glam::Vec3;

use crate::base::{Shift, Time};
use crate::belief::Mind;
use crate::model::{Event, Explanation, Subject};
use crate::senses::vision::DebugRay;

/// How many seconds a timeline holds.
pub const SPAN: f64 = 30.0;
/// An AI that updates more often than this many seconds is sampled no faster.
const FINEST: f64 = 0.04;
const MOST_MARKS: usize = 128;

/// A signal, and what the senses read of its target as it was sent.
#[derive(Clone, Debug)]
pub struct TimelineEvent {
    /// Tells it from the others on its timeline.
    pub serial: u64,
    /// When, on the AI's clock.
    pub time: Time,
    /// The signal.
    pub event: Event,
    /// `None` if it is about no actor.
    pub why: Option<Explanation>,
}

impl TimelineEvent {
    /// How sure the AI was of whoever or wherever it is about.
    pub fn confidence(&self) -> f32 {
        match self.event {
            Event::PlaceChanged { confidence, .. } => confidence,
            _ => self.why.as_ref().map_or(0.0, |why| why.confidence),
        }
    }

    /// Signals that come with every reading, or only echo another, would bury the rest.
    pub(super) fn is_due_for(event: &Event) -> bool {
        !matches!(
            event,
            Event::See { .. }
                | Event::Smell { .. }
                | Event::Vibration { source: Some(_), .. }
                | Event::StateChanged { .. }
                | Event::ThreatChanged { .. }
                | Event::AwarenessChanged { .. }
                | Event::AttentionChanged { .. }
        )
    }
}

/// Confidence and signals, oldest first.
#[derive(Default)]
pub struct Timeline {
    updates: VecDeque<Time>,
    samples: VecDeque<(Time, Subject, f32)>,
    marks: VecDeque<TimelineEvent>,
    marked: u64,
}

impl Timeline {
    /// Confidence in a subject at each update. It is 0 where there was no belief.
    pub fn series(&self, subject: Subject) -> impl Iterator<Item = (Time, f32)> {
        let mut samples = self.samples.iter().filter(move |sample| sample.1 == subject).peekable();
        self.updates.iter().map(move |&time| {
            (time, samples.next_if(|sample| sample.0 == time).map_or(0.0, |sample| sample.2))
        })
    }

    /// The signals.
    pub fn marks(&self) -> impl DoubleEndedIterator<Item = &TimelineEvent> {
        self.marks.iter()
    }

    /// Starts afresh, as after a load.
    pub(crate) fn clear(&mut self) {
        *self = Self { marked: self.marked, ..Self::default() };
    }

    pub(crate) fn record(&mut self, now: Time, mind: &Mind) {
        if self.updates.back().is_some_and(|last| now < last + FINEST) {
            return;
        }
        self.updates.push_back(now);
        let beliefs = mind.beliefs().iter();
        self.samples.extend(beliefs.map(|belief| (now, belief.subject, belief.confidence())));

        let start = now - SPAN;
        self.updates.drain(..self.updates.partition_point(|&time| time < start));
        self.samples.drain(..self.samples.partition_point(|sample| sample.0 < start));
        self.marks.retain(|mark| mark.time >= start);
    }

    pub(super) fn mark(&mut self, time: Time, event: Event, why: Option<Explanation>) {
        if self.marks.len() == MOST_MARKS {
            // A stream of footsteps must not push out the detection that it led to.
            let sound = self.marks.iter().position(|old| matches!(old.event, Event::Hear { .. }));
            self.marks.remove(sound.unwrap_or_default());
        }
        self.marked += 1;
        self.marks.push_back(TimelineEvent { serial: self.marked, time, event, why });
    }
}

impl Shift for Timeline {
    fn shift(&mut self, offset: Vec3) {
        self.marks.iter_mut().for_each(|mark| mark.event.shift(offset));
    }
}

/// What is recorded of an AI while it is watched.
#[derive(Default)]
pub(super) struct Recording {
    /// The lines of its latest look.
    pub debug_rays: Vec<DebugRay>,
    pub timeline: Timeline,
}

impl Shift for Recording {
    fn shift(&mut self, offset: Vec3) {
        for ray in &mut self.debug_rays {
            ray.ends.iter_mut().chain(&mut ray.obstacle).for_each(|point| *point += offset);
        }
        self.timeline.shift(offset);
    }
}
