//! Finds the best candidates while running as few tests as possible.
//!
//! Each candidate starts with the best score that it could get, and the most promising candidate
//! takes its next test. So a candidate that has taken every test and is still the most promising is
//! the best that is left. Scores are summed as integers, so that the order of the tests cannot
//! change a sum.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3Swizzles;

use super::inputs::QueryParams;
use super::*;
use crate::nav::{MAX_OFF_GROUND, Reach};

/// A score of 1, in the integer units that scores are summed in.
const WHOLE: f64 = (1u64 << 40) as f64;

struct RankedCandidate {
    candidate: Candidate,
    /// The raw scores, in the order that the tests ran.
    marks: Vec<RawScore>,
    is_discarded: bool,
    bonus: f32,
    /// The best raw score that the test `Ranking::walk` could give.
    best_walk: f32,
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
    /// The index of a path length test whose best score can be told from a straight line.
    walk: Option<usize>,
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
        budget: &mut Budget,
    ) -> Self {
        let walk = WalkBound::of(params, budget);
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
        let entry = |(index, candidate): (usize, Candidate)| RankedCandidate {
            best_walk: walk.as_ref().map_or(1.0, |it| it.best_score(&candidate)),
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
            walk: walk.map(|it| it.test),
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
        for index in 0..self.entries.len() {
            let entry = &mut self.entries[index];
            entry.is_discarded &= entry.marks.len() <= self.lasting;
            entry.marks.truncate(self.lasting);
            if !entry.is_discarded {
                let position = entry.candidate.position;
                entry.room =
                    inputs.allies.room_at(position, profile.ally_spacing, params.is_kept(position));
                self.enqueue(index, &profile.tests);
            }
        }
    }

    /// Queues a candidate by the best score that it can still get.
    fn enqueue(&mut self, index: usize, tests: &[Test]) {
        let entry = &mut self.entries[index];
        let taken = self.order.iter().zip(&entry.marks).map(|(&test, mark)| (test, mark.raw));
        let walk = self.walk.filter(|test| self.order[entry.marks.len()..].contains(test));
        let forfeit = |(test, raw): (usize, f32)| {
            (self.worth[test] * f64::from(1.0 - tests[test].curved(raw))).round() as u64
        };
        let lost = taken.chain(walk.map(|test| (test, entry.best_walk))).map(forfeit).sum();
        entry.promise = ((f64::from(1.0 + entry.bonus) * WHOLE) as u64).saturating_sub(lost);
        self.queue.push((entry.room, entry.promise, Reverse(index)));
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
            self.enqueue(index, tests);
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

/// No path is shorter than a straight line. So far candidates wait, and seldom take any costly test.
struct WalkBound {
    test: usize,
    band: Band,
    start: Vec3,
    /// A path ends on the navmesh, up to this many metres from the candidate.
    slack: f32,
}

impl WalkBound {
    fn of(QueryParams { profile, inputs }: QueryParams, budget: &mut Budget) -> Option<Self> {
        const NEAR: Reach = Reach { across: MAX_OFF_GROUND, vertical: MAX_OFF_GROUND };
        const ROUNDING: f32 = 0.1;
        profile.tests.iter().enumerate().find_map(|(index, test)| {
            let (TestKind::PathLength(band), None, [from]) =
                (test.kind, &test.curve, inputs.context(&test.context))
            else {
                return None;
            };
            let start = inputs.ground.as_ref()?.project(
                from.walk_start(),
                NEAR,
                profile.navigation_layers,
                budget,
            )?;
            let is_anywhere =
                profile.generator.kind == GeneratorKind::Custom { project_to_navmesh: false };
            Some(Self {
                test: index,
                band,
                start,
                slack: if is_anywhere { MAX_OFF_GROUND } else { ROUNDING },
            })
        })
    }

    fn best_score(&self, candidate: &Candidate) -> f32 {
        let slack = if candidate.object.is_some() { MAX_OFF_GROUND } else { self.slack };
        let favourite = if self.band.prefer == Preference::Farther {
            self.band.band_max
        } else {
            self.band.band_min
        };
        let shortest = self.start.xz().distance(candidate.position.xz()) - slack;
        self.band.score_of_path(shortest.max(favourite)).raw
    }
}

impl RankedCandidate {
    fn score(&self) -> f32 {
        (self.promise as f64 / WHOLE).min(1.0) as f32
    }
}
