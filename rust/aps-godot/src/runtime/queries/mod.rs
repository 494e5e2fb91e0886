//! The queries that are waiting or running, and their share of each tick.

mod contexts;
mod job;
mod request;
mod starting;

use std::collections::VecDeque;

use aps_core::base::{Budget, Shift, SpaceId, Worlds};
use aps_core::glam::Vec3;
use aps_core::query::{DEFAULT_BUDGET, Outcome, Status, TURN};
use indexmap::IndexMap;
use job::{Job, TurnResult};
pub use request::{AREA_TIMEOUT, QueryResult, Request};

use super::with;
use crate::glue::dimension::Dimension;
use crate::glue::input::{Checked, print_error};

/// One query takes at most this fraction of the budget, so that a lone query makes no spike.
const LEAST_SHARERS: u32 = 4;

/// `APS` documents each field.
#[derive(Clone)]
pub struct QuerySettings {
    pub query_budget: u32,
    pub visualize_queries: bool,
    pub visualize_scores: bool,
}

impl Default for QuerySettings {
    fn default() -> Self {
        Self { query_budget: DEFAULT_BUDGET, visualize_queries: false, visualize_scores: false }
    }
}

#[derive(Default)]
pub struct Queries {
    pub settings: QuerySettings,
    /// The job with the next turn is at the front.
    jobs: VecDeque<Job>,
    /// The ids that have not ended or been cancelled. The value is true for `APS.submit_query`, and
    /// false for a node's query.
    live: IndexMap<i64, bool>,
    results: IndexMap<i64, (QueryResult, SpaceId)>,
    submitted: i64,
    /// The seed of the last query.
    seed: u64,
}

impl Queries {
    pub(super) fn submit(&mut self, request: Request) -> i64 {
        self.submitted += 1;
        self.seed = self.seed.wrapping_add(1);
        let (id, seed) = (self.submitted, if request.is_preview { 0 } else { self.seed });
        self.live.insert(id, request.reply.is_none());
        self.jobs.push_back(Job::new(id, request, seed));
        id
    }

    /// The result of a query from `APS.submit_query`, or why there is none.
    pub fn result(&self, id: i64, dimension: Dimension) -> Checked<QueryResult> {
        Ok(match self.results.get(&id) {
            Some((result, own)) if own.is_flat() == dimension.is_flat() => result.clone(),
            Some(_) => {
                let own = dimension.choose(Dimension::Three, Dimension::Two);
                return Err(format!("use {} for this query", own.name("APS.get_query_result")));
            }
            None if self.live.contains_key(&id) => QueryResult::empty(Status::Pending, ""),
            None => QueryResult::empty(
                Status::Invalid,
                "no query has this id, or its result has been dropped",
            ),
        })
    }

    pub fn waiting(&self) -> usize {
        self.live.len()
    }

    pub fn cancel(&mut self, id: i64) {
        self.live.swap_remove(&id);
    }

    /// Only for `APS.submit_query`: a node's query can be cancelled only by that node.
    pub fn cancel_submitted(&mut self, id: i64) {
        self.results.shift_remove(&id);
        if self.live.get(&id) == Some(&true) {
            self.cancel(id);
        }
    }

    pub(super) fn shift_results(&mut self, worlds: Worlds, offset: Vec3) {
        self.results
            .values_mut()
            .filter(|it| worlds.has(it.1))
            .for_each(|(result, _)| result.outcome.shift(offset));
    }

    /// Restarts the random sequence.
    pub fn reseed(&mut self, seed: i64) {
        self.seed = seed.cast_unsigned().rotate_left(32);
    }
}

/// Gives the queries turns until the budget is spent, and then reports the queries that ended. A
/// query that a handler submits waits for the next tick.
pub(super) fn run(seconds: f32) -> Checked<()> {
    if with(|runtime| runtime.is_settling() || runtime.queries.jobs.is_empty())? {
        return Ok(());
    }
    let (mut jobs, units) = with(|runtime| {
        (
            std::mem::take(&mut runtime.queries.jobs),
            runtime.world.rays.cap(runtime.queries.settings.query_budget),
        )
    })?;
    let mut budget = Budget::of_setting(units);
    let share = Budget::of_setting(units.div_ceil(LEAST_SHARERS));
    let (mut resting, mut ended) = (Vec::new(), Vec::new());
    let mut turns: VecDeque<_> = jobs.drain(..).map(|job| (job, share)).collect();
    while !budget.is_spent()
        && let Some((mut job, mut share)) = turns.pop_front()
    {
        let allowance = share.at_most(TURN);
        let mut turn = allowance;
        let step = job.take_turn(seconds, &mut turn);
        budget.spend(turn.spent_since(allowance));
        share.spend(turn.spent_since(allowance));
        match step {
            Ok(TurnResult::Busy) if share.is_spent() => resting.push(job),
            Ok(TurnResult::Busy) => turns.push_back((job, share)),
            Ok(TurnResult::Resting) => resting.push(job),
            Ok(TurnResult::Cancelled) => {}
            Ok(TurnResult::Ended(outcome)) => ended.push((job, outcome)),
            Err(problem) => {
                if !job.request.is_preview {
                    print_error(job.request.querier.dimension().name(job.request.call), &problem);
                }
                ended.push((job, Outcome::without_results(Status::Invalid, problem)));
            }
        }
    }
    with(|runtime| {
        jobs.extend(turns.drain(..).map(|(job, _)| job));
        jobs.extend(resting.drain(..).chain(runtime.queries.jobs.drain(..)));
        runtime.queries.jobs = std::mem::take(&mut jobs);
    })?;
    ended.into_iter().try_for_each(|(job, outcome)| job.end(outcome))
}
