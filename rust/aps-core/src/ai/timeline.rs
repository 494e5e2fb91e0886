//! What is recorded of an AI that is being debugged: its latest rays, and the last half minute of
//! its confidence and signals.

use std::collections::VecDeque;

use glam::Vec3;

use crate::base::{Shift, Time};
use crate::belief::Mind;
use crate::model::{Event, Explanation, Subject};
use crate::senses::vision::DebugRay;

/// How many seconds a timeline holds.
pub const SPAN: f64 = 30.0;
/// The shortest time between two samples, in seconds.
const FINEST: f64 = 0.04;
const MOST_MARKS: usize = 128;

/// A signal, and what the senses read of its target when the signal was sent.
#[derive(Clone, Debug)]
pub struct TimelineEvent {
    /// A number that is unique within the timeline.
    pub serial: u64,
    /// When the signal was sent, on the AI's clock.
    pub time: Time,
    /// The signal.
    pub event: Event,
    /// The explanation of the signal's actor, or `None` if the signal is not about an actor.
    pub why: Option<Explanation>,
}

impl TimelineEvent {
    /// The AI's confidence in the actor or place that the signal is about.
    pub fn confidence(&self) -> f32 {
        match self.event {
            Event::PlaceChanged { confidence, .. } => confidence,
            _ => self.why.as_ref().map_or(0.0, |why| why.confidence),
        }
    }

    /// Leaves out signals that come with every reading or repeat another. They would hide the rest.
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
    /// Confidence in a subject at each update, or 0 where there was no belief.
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

    /// Empties the timeline, as after a load.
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
            // A stream of footsteps must not push out the detection that the footsteps led to.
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

/// What is recorded of an AI while it is being debugged.
#[derive(Default)]
pub(super) struct Recording {
    /// The rays of the AI's latest look.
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
