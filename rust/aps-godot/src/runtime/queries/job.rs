//! One query, from its first turn to its result.

use aps_core::Budget;
use aps_core::query::{Outcome, Progress, Run, Status};
use godot::prelude::*;

use super::Request;
use crate::api::queries::{APSEqsCustomTest, APSEqsResult, flash};
use crate::glue::convert::{ToCore, object};
use crate::glue::input::Checked;
use crate::level::is_present;
use crate::runtime::with;

const KEPT_RESULTS: usize = 256;

/// A chain of fallbacks may be a loop.
const MOST_FALLBACKS: u8 = 8;

pub(super) struct Job {
    pub id: i64,
    pub request: Request,
    pub seed: u64,
    pub waited: f32,
    fallbacks: u8,
    /// The run, and the resources behind its tests.
    pub running: Option<(Run, Vec<Gd<Resource>>)>,
}

/// What became of a job's turn.
pub(super) enum Step {
    /// It wants another.
    Busy,
    /// It can do nothing more on this tick.
    Resting,
    Cancelled,
    Ended(Outcome),
}

impl Job {
    pub fn new(id: i64, request: Request, seed: u64) -> Self {
        Self { id, request, seed, waited: 0.0, fallbacks: 0, running: None }
    }

    pub fn take_turn(&mut self, seconds: f32, budget: &mut Budget) -> Checked<Step> {
        let Request { owner, querier, .. } = &self.request;
        if !with(|runtime| runtime.queries.live.contains_key(&self.id))? {
            return Ok(Step::Cancelled);
        } else if !is_present(owner) || !is_present(querier) {
            return Ok(Step::Ended(Outcome::without_results(
                Status::Invalid,
                "the querier is not in the scene tree",
            )));
        } else if !owner.can_process() {
            return Ok(Step::Resting);
        }
        let step =
            if self.running.is_some() { self.work(budget)? } else { self.start(seconds, budget)? };
        let fallback = self.request.profile.as_ref().and_then(|profile| profile.bind().fallback());
        Ok(match (step, fallback) {
            (Step::Ended(outcome), Some(fallback))
                if outcome.status == Status::NoResult && self.fallbacks < MOST_FALLBACKS =>
            {
                (self.request.profile, self.running, self.fallbacks) =
                    (Some(fallback), None, self.fallbacks + 1);
                Step::Busy
            }
            (step, _) => step,
        })
    }

    fn work(&mut self, budget: &mut Budget) -> Checked<Step> {
        let Some((run, tests)) = &mut self.running else { return Ok(Step::Busy) };
        let progress = with(|runtime| {
            let (world, mut stage) = runtime.stage(true);
            stage.querier = Some(run.inputs().querier);
            world.advance_query(run, &mut stage, budget)
        })?;
        match progress {
            Progress::Done(outcome) => return Ok(Step::Ended(outcome)),
            Progress::Unfinished => {}
            Progress::NeedsMark(test, position) => {
                let context = run.inputs().context(&run.profile().tests[test].context);
                let raw = APSEqsCustomTest::ask(&mut tests[test], position, context)?;
                run.supply(raw);
            }
        }
        Ok(Step::Busy)
    }

    pub fn end(self, outcome: Outcome) -> Checked<()> {
        let Self { id, mut request, running, .. } = self;
        let has_claimed = outcome.status == Status::Ready;
        let result = APSEqsResult::of(
            outcome,
            running.map(|(run, _)| run.profile().tests.clone()).unwrap_or_default(),
        );
        let shown = with(|runtime| {
            let queries = &mut runtime.queries;
            let has_no_node = queries.live.swap_remove(&id);
            if has_no_node.is_none() && has_claimed {
                runtime
                    .world
                    .claims
                    .release(request.querier.to_core(), |kind| request.claim.wants(kind));
            }
            if has_no_node? {
                queries.results.insert(id, result.clone());
                queries.results.drain(..queries.results.len().saturating_sub(KEPT_RESULTS));
            }
            Some(queries.settings.clone())
        })?;
        // An earlier handler may have cancelled it.
        let Some(settings) = shown else { return Ok(()) };
        if (settings.visualize_queries || settings.visualize_scores)
            && !request.draws_itself
            && is_present(&request.owner)
        {
            flash(&mut request.owner, &result.bind(), settings.visualize_scores);
        }
        if let Some(reply) =
            request.reply.filter(|_| object::<Node>(request.owner.to_core()).is_some())
        {
            reply(result);
        }
        Ok(())
    }
}
