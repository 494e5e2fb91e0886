//! Finds the best candidates while running as few tests as possible.
//!
//! Each candidate starts with the best score that it could get, and the most promising candidate
//! takes its next test. So a candidate that has taken every test and is still the most promising is
//! the best that is left. Scores are summed as integers, so that the order of the tests cannot
//! change a sum.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::inputs::QueryParams;
use super::{Candidate, Considered, RawScore, Scored, Test, TestKind, Verdict};

/// A score of 1, in the integer units that scores are summed in.
const WHOLE: f64 = (1u64 << 40) as f64;

struct RankedCandidate {
    candidate: Candidate,
    /// The raw scores, in the order that the tests ran.
    marks: Vec<RawScore>,
    is_discarded: bool,
    bonus: f32,
    /// The room that allies leave here. More room beats any score.
    room: u16,
    promise: u64,
}

pub(super) struct Ranking {
    entries: Vec<RankedCandidate>,
    /// The tests' indices, cheapest first, except that those which depend on allies come last.
    order: Vec<usize>,
    /// How many tests do not depend on allies.
    lasting: usize,
    /// What each test adds to a score at best.
    worth: Vec<f64>,
    /// Ties go to the candidate that was made first.
    queue: BinaryHeap<(u16, u64, Reverse<usize>)>,
    /// The indices of the candidates that passed every test, best first.
    pub survivors: Vec<usize>,
    /// How many candidates each test has discarded.
    pub discards: Vec<u32>,
}

impl Ranking {
    /// `favourite` is a candidate's index, and the bonus that it gets.
    pub fn new(
        candidates: Vec<Candidate>,
        favourite: Option<(usize, f32)>,
        params: QueryParams,
    ) -> Self {
        let tests = &params.profile.tests;
        let needs_allies = |test: &Test| {
            matches!(test.kind, TestKind::LineOfFire { .. })
                || (test.kind.has_context()
                    && params.inputs.context(&test.context).iter().any(|it| it.ally.is_some()))
        };
        let mut order: Vec<_> = (0..tests.len()).collect();
        order.sort_by_key(|&index| (needs_allies(&tests[index]), tests[index].kind.rank()));
        let total: f64 = tests.iter().map(|test| f64::from(test.scoring_weight())).sum();
        let worth = tests.iter().map(|test| {
            if total > 0.0 { f64::from(test.scoring_weight()) / total * WHOLE } else { 0.0 }
        });
        let entry = |(index, candidate)| RankedCandidate {
            candidate,
            marks: Vec::new(),
            is_discarded: false,
            bonus: favourite.filter(|it| it.0 == index).map_or(0.0, |it| it.1),
            room: 0,
            promise: 0,
        };
        let mut ranking = Self {
            entries: candidates.into_iter().enumerate().map(entry).collect(),
            order,
            lasting: tests.iter().filter(|it| !needs_allies(it)).count(),
            worth: worth.collect(),
            queue: BinaryHeap::new(),
            survivors: Vec::new(),
            discards: vec![0; tests.len()],
        };
        ranking.follow_allies(params);
        ranking
    }

    /// Ranks the candidates by the allies as they are now. Other tests are not taken again.
    pub fn follow_allies(&mut self, params: QueryParams) {
        let QueryParams { profile, inputs } = params;
        self.queue.clear();
        self.survivors.clear();
        self.order[self.lasting..].iter().for_each(|&test| self.discards[test] = 0);
        for (index, entry) in self.entries.iter_mut().enumerate() {
            entry.is_discarded &= entry.marks.len() <= self.lasting;
            entry.marks.truncate(self.lasting);
            if !entry.is_discarded {
                let position = entry.candidate.position;
                entry.room =
                    inputs.allies.room_at(position, profile.ally_spacing, params.is_kept(position));
                let taken = self.order.iter().zip(&entry.marks);
                let lost = taken
                    .map(|(&test, &mark)| forfeit(self.worth[test], &profile.tests[test], mark));
                entry.promise =
                    ((f64::from(1.0 + entry.bonus) * WHOLE) as u64).saturating_sub(lost.sum());
                self.queue.push((entry.room, entry.promise, Reverse(index)));
            }
        }
    }

    pub fn candidate(&self, index: usize) -> &Candidate {
        &self.entries[index].candidate
    }

    pub fn candidate_mut(&mut self, index: usize) -> &mut Candidate {
        &mut self.entries[index].candidate
    }

    /// The survivors that have as much room as the best.
    pub fn roomiest(&self) -> &[usize] {
        let room = |index: &usize| self.entries[*index].room;
        self.survivors.chunk_by(|a, b| room(a) == room(b)).next().unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The most promising candidate, and its next test unless it has taken every test.
    pub fn next(&self) -> Option<(usize, Option<usize>)> {
        let &(.., Reverse(index)) = self.queue.peek()?;
        Some((index, self.order.get(self.entries[index].marks.len()).copied()))
    }

    /// Moves the most promising candidate, which has taken every test, to the survivors.
    pub fn promote(&mut self) {
        self.survivors.extend(self.queue.pop().map(|(.., Reverse(index))| index));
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
            entry.promise = entry.promise.saturating_sub(forfeit(self.worth[taken], test, mark));
            self.queue.push((entry.room, entry.promise, Reverse(index)));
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

/// How much of a test's worth a raw score loses.
fn forfeit(worth: f64, test: &Test, mark: RawScore) -> u64 {
    (worth * f64::from(1.0 - test.curved(mark.raw))).round() as u64
}

impl RankedCandidate {
    fn score(&self) -> f32 {
        (self.promise as f64 / WHOLE).min(1.0) as f32
    }
}
