//! Answers a game's questions that take rays, even while physics is busy on its own thread.

use aps_core::glam::Vec3;

/// The most questions that can wait for the next tick's rays.
const MOST_WAITING: usize = 256;

/// A measurement within this many metres of a point is reused until the next tick.
const SAME_POINT: f32 = 0.5;

/// Answers are kept until the game asks again, or for this many ticks.
const KEPT_TICKS: u64 = 60;

/// A point, and what a game wants to know about it.
#[derive(Clone, PartialEq)]
pub(super) struct Question<T> {
    pub point: Vec3,
    pub about: T,
}

/// The questions that were asked while physics could not be read, and the latest answers to such questions.
pub(super) struct Deferred<T> {
    waiting: Vec<Question<T>>,
    answers: Vec<(Question<T>, f32)>,
    answered_on: u64,
}

impl<T> Default for Deferred<T> {
    fn default() -> Self {
        Self { waiting: Vec::new(), answers: Vec::new(), answered_on: 0 }
    }
}

impl<T: Clone + PartialEq> Deferred<T> {
    /// Keeps a question for the next tick, and returns the last tick's answer to one like it.
    pub fn ask(&mut self, question: &Question<T>) -> Option<f32> {
        if self.waiting.len() < MOST_WAITING && !self.waiting.contains(question) {
            self.waiting.push(question.clone());
        }
        let distance = |old: &Question<T>| old.point.distance(question.point);
        let is_like =
            |old: &Question<T>| distance(old) <= SAME_POINT && old.about == question.about;
        let like = self.answers.iter().filter(|(old, _)| is_like(old));
        like.min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0))).map(|nearest| nearest.1)
    }

    /// Call this on each tick, while physics can be read.
    pub fn answer_waiting(&mut self, tick: u64, mut measure: impl FnMut(&Question<T>) -> f32) {
        if !self.waiting.is_empty() {
            let answer = |question| {
                let answer = measure(&question);
                (question, answer)
            };
            (self.answers, self.answered_on) = (self.waiting.drain(..).map(answer).collect(), tick);
        } else if tick > self.answered_on + KEPT_TICKS {
            self.answers.clear();
        }
    }
}
