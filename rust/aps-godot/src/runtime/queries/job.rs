//! One query, from its first turn to its result.

use aps_core::base::{Budget, Shift};
use aps_core::glam::Vec3;
use aps_core::nav::{Ground, Reach};
use aps_core::query::{Outcome, Progress, Run, Status};
use godot::prelude::*;

use super::{QueryResult, Request};
use crate::drawing::flash;
use crate::glue::convert::exists;
use crate::glue::input::Checked;
use crate::glue::origin::Origin;
use crate::level::navigation::Need;
use crate::resources::APSEqsCustomTest;
use crate::runtime::with;

const KEPT_RESULTS: usize = 256;

/// A limit, since a chain of fallbacks may be a loop.
const MOST_FALLBACKS: u8 = 8;
/// The most times that a query restarts because the navmesh under its winner has gone.
const MOST_RETRIES: u8 = 2;

pub(super) struct Job {
    pub id: i64,
    pub request: Request,
    pub seed: u64,
    pub waited: f32,
    /// The part of the navmesh that the job is waiting for, or running on.
    pub need: Option<Need>,
    /// The origin when the run began.
    pub origin: Origin,
    retries: u8,
    fallbacks: u8,
    /// The run, and the resources behind its tests.
    pub running: Option<(Run, Vec<Gd<Resource>>)>,
}

/// The outcome of a job's turn.
pub(super) enum TurnResult {
    /// The job needs another turn.
    Busy,
    /// The job can do nothing more on this tick.
    Resting,
    Cancelled,
    Ended(Outcome),
}

impl Job {
    pub fn new(id: i64, request: Request, seed: u64) -> Self {
        let origin = Origin::default();
        Self {
            id,
            request,
            seed,
            waited: 0.0,
            need: None,
            origin,
            retries: 0,
            fallbacks: 0,
            running: None,
        }
    }

    pub fn take_turn(&mut self, seconds: f32, budget: &mut Budget) -> Checked<TurnResult> {
        let Request { owner, querier, .. } = &self.request;
        if !with(|runtime| runtime.queries.live.contains_key(&self.id))? {
            return Ok(TurnResult::Cancelled);
        } else if !owner.is_present() || !querier.is_present() {
            return Ok(TurnResult::Ended(Outcome::without_results(
                Status::Invalid,
                "the querier is not in the scene tree",
            )));
        } else if !owner.can_process() {
            return Ok(TurnResult::Resting);
        }
        let has_left = |(run, _): &(Run, _)| run.inputs().space != querier.space();
        let has_shifted = self.origin.shift_since(querier.space()) != Vec3::ZERO;
        if has_shifted || self.running.as_ref().is_some_and(has_left) {
            self.start_again();
        }
        let step =
            if self.running.is_some() { self.work(budget)? } else { self.start(seconds, budget)? };
        let fallback = self.request.profile.as_ref().and_then(|profile| profile.bind().fallback());
        Ok(match (step, fallback) {
            (TurnResult::Ended(outcome), Some(fallback))
                if outcome.status == Status::NoResult && self.fallbacks < MOST_FALLBACKS =>
            {
                (self.request.profile, self.fallbacks) = (Some(fallback), self.fallbacks + 1);
                self.start_again();
                TurnResult::Busy
            }
            (step, _) => step,
        })
    }

    fn start_again(&mut self) {
        (self.running, self.need, self.origin) = (None, None, Origin::default());
    }

    fn work(&mut self, budget: &mut Budget) -> Checked<TurnResult> {
        let Some((run, tests)) = &mut self.running else { return Ok(TurnResult::Busy) };
        let progress = with(|runtime| {
            let mut view = runtime.level.view(true);
            view.querier = Some(run.inputs().querier);
            runtime.world.advance_query(run, &mut view, budget)
        })?;
        match progress {
            Progress::Done(outcome) => return self.check_ground(outcome),
            Progress::Unfinished => {}
            Progress::NeedsScore(test, position) => {
                let context = run.inputs().context(&run.profile().tests[test].context);
                let raw = APSEqsCustomTest::ask(
                    &mut tests[test],
                    position,
                    context,
                    self.request.querier.dimension(),
                )?;
                run.supply(raw);
            }
        }
        Ok(TurnResult::Busy)
    }

    /// Restarts the job if its winner is no longer on the navmesh. A run keeps the navmesh that it
    /// began on, which may have been unloaded since.
    fn check_ground(&mut self, outcome: Outcome) -> Checked<TurnResult> {
        let old = self.running.as_ref().and_then(|(run, _)| run.inputs().ground.clone());
        let (Some(old), Some(need), Some(winner)) = (old, self.need, outcome.results.first())
        else {
            return Ok(TurnResult::Ended(outcome));
        };
        let has_winner = |ground: &dyn Ground| {
            let (reach, mut free) = (Reach { across: 0.5, vertical: 1.0 }, Budget::UNLIMITED);
            ground.project(winner.candidate.position, reach, u32::MAX, &mut free).is_some()
        };
        let new = with(|runtime| runtime.level.latest_ground(need.map))?;
        let is_lost = old.mesh().is_some()
            && new.as_ref().is_none_or(|new| new.revision() != old.revision() && !has_winner(new))
            && has_winner(&*old);
        if !is_lost {
            return Ok(TurnResult::Ended(outcome));
        }
        with(|runtime| self.request.release_claim(runtime))?;
        self.retries += 1;
        if self.retries > MOST_RETRIES {
            let message = "the navmesh keeps changing under it";
            return Ok(TurnResult::Ended(Outcome::without_results(Status::AreaNotReady, message)));
        }
        self.start_again();
        Ok(TurnResult::Busy)
    }

    pub fn end(self, mut outcome: Outcome) -> Checked<()> {
        // The handler of an earlier query may have shifted the origin.
        let space = self.request.querier.space_or_stand_in();
        outcome.shift(self.origin.shift_since(space));
        let Self { id, request, running, .. } = self;
        let has_claimed = outcome.status == Status::Ready;
        let tests = running.map(|(run, _)| run.profile().tests.clone()).unwrap_or_default();
        let result = QueryResult { outcome, tests };
        let shown = with(|runtime| {
            let has_no_node = runtime.queries.live.swap_remove(&id);
            if has_no_node.is_none() && has_claimed {
                request.release_claim(runtime);
            }
            let queries = &mut runtime.queries;
            if has_no_node? {
                queries.results.insert(id, (result.clone(), space));
                queries.results.drain(..queries.results.len().saturating_sub(KEPT_RESULTS));
            }
            Some(queries.settings.clone())
        })?;
        // An earlier handler may have cancelled this query.
        let Some(settings) = shown else { return Ok(()) };
        if (settings.visualize_queries || settings.visualize_scores)
            && !request.draws_itself
            && request.owner.is_present()
        {
            flash(&request.owner, &result.outcome, &result.tests, settings.visualize_scores);
        }
        if let Some(reply) = request.reply.filter(|_| exists(request.owner.id())) {
            reply(result);
        }
        Ok(())
    }
}
