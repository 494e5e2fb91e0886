//! Finds the best candidates while running as few tests as possible.
//!
//! Each candidate starts with the best score that it could get, and the most promising candidate
//! takes its next test. So a candidate that has taken every test and is still the most promising is
//! the best that is left. Scores are summed as integers, so that the order of the tests cannot
//! change a sum.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Candidate, Considered, RawScore, Scored, Test, Verdict};

/// A score of 1, in the integer units that scores are summed in.
const WHOLE: f64 = (1u64 << 40) as f64;

struct RankedCandidate {
    candidate: Candidate,
    /// The raw scores, in the order that the tests ran.
    marks: Vec<RawScore>,
    is_discarded: bool,
    promise: u64,
}

pub(super) struct Ranking {
    entries: Vec<RankedCandidate>,
    /// The tests' indices, cheapest first.
    order: Vec<usize>,
    /// What each test adds to a score at best.
    worth: Vec<f64>,
    /// Ties go to the candidate that was made first.
    queue: BinaryHeap<(u64, Reverse<usize>)>,
    /// The indices of the candidates that passed every test, best first.
    pub survivors: Vec<usize>,
    /// How many candidates each test has discarded.
    pub discards: Vec<u32>,
}

impl Ranking {
    /// `favourite` is a candidate's index, and the bonus that it gets.
    pub fn new(
        candidates: Vec<Candidate>,
        tests: &[Test],
        favourite: Option<(usize, f32)>,
    ) -> Self {
        let mut order: Vec<_> = (0..tests.len()).collect();
        order.sort_by_key(|&index| tests[index].kind.rank());
        let total: f64 = tests.iter().map(|test| f64::from(test.scoring_weight())).sum();
        let worth = tests.iter().map(|test| {
            if total > 0.0 { f64::from(test.scoring_weight()) / total * WHOLE } else { 0.0 }
        });
        let bonus = |index| {
            favourite.filter(|favourite| favourite.0 == index).map_or(0.0, |favourite| favourite.1)
        };
        let entry = |(index, candidate)| RankedCandidate {
            candidate,
            marks: Vec::new(),
            is_discarded: false,
            promise: (f64::from(1.0 + bonus(index)) * WHOLE) as u64,
        };
        let entries: Vec<_> = candidates.into_iter().enumerate().map(entry).collect();
        let queue = entries
            .iter()
            .enumerate()
            .map(|(index, entry)| (entry.promise, Reverse(index)))
            .collect();
        Self {
            entries,
            order,
            worth: worth.collect(),
            queue,
            survivors: Vec::new(),
            discards: vec![0; tests.len()],
        }
    }

    pub fn candidate(&self, index: usize) -> &Candidate {
        &self.entries[index].candidate
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The most promising candidate, and its next test unless it has taken every test.
    pub fn next(&self) -> Option<(usize, Option<usize>)> {
        let &(_, Reverse(index)) = self.queue.peek()?;
        Some((index, self.order.get(self.entries[index].marks.len()).copied()))
    }

    /// Moves the most promising candidate, which has taken every test, to the survivors.
    pub fn promote(&mut self) {
        self.survivors.extend(self.queue.pop().map(|(_, Reverse(index))| index));
    }

    /// Gives the most promising candidate the raw score of its next test.
    pub fn record(&mut self, mark: RawScore, tests: &[Test]) {
        let Some((index, Some(taken))) = self.next() else { return };
        self.queue.pop();
        let (entry, test) = (&mut self.entries[index], &tests[taken]);
        entry.marks.push(mark);
        entry.is_discarded = test.discards(mark.raw);
        if entry.is_discarded {
            self.discards[taken] += 1;
        } else {
            let forfeit = self.worth[taken] * f64::from(1.0 - test.curved(mark.raw));
            entry.promise = entry.promise.saturating_sub(forfeit.round() as u64);
            self.queue.push((entry.promise, Reverse(index)));
        }
    }

    pub fn scored(&self, index: usize) -> Scored {
        let entry = &self.entries[index];
        let marks = self.listed_marks(entry).into_iter().map(Option::unwrap_or_default).collect();
        Scored { candidate: entry.candidate, score: entry.score(), marks }
    }

    /// Every candidate, once all have been tested.
    pub fn considered(&self) -> Vec<Considered> {
        let unless_it_survived = |entry: &RankedCandidate| Considered {
            position: entry.candidate.position,
            verdict: if entry.is_discarded {
                Verdict::Discarded(self.order[entry.marks.len() - 1])
            } else {
                Verdict::Held
            },
            marks: self.listed_marks(entry),
        };
        let mut all: Vec<_> = self.entries.iter().map(unless_it_survived).collect();
        for &index in &self.survivors {
            all[index].verdict = Verdict::Scored(self.entries[index].score());
        }
        all
    }

    fn listed_marks(&self, entry: &RankedCandidate) -> Vec<Option<RawScore>> {
        let mut marks = vec![None; self.order.len()];
        self.order.iter().zip(&entry.marks).for_each(|(&test, &mark)| marks[test] = Some(mark));
        marks
    }
}

impl RankedCandidate {
    fn score(&self) -> f32 {
        (self.promise as f64 / WHOLE).min(1.0) as f32
    }
}
