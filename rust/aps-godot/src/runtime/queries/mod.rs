//! The queries that are waiting or running, and their share of each tick.

mod starting;

use std::collections::VecDeque;

use aps_core::glam::Vec3;
use aps_core::nav::Budget;
use aps_core::query::{ClaimRequest, DEFAULT_BUDGET, Outcome, Progress, Run, Status, TURN};
use aps_core::{Name, ObjectId};
use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};

use super::{Runtime, with};
use crate::api::queries::{APSEqsCustomTest, APSEqsProfile, APSEqsResult, Given, flash};
use crate::glue::convert::{ToCore, object};
use crate::glue::input::{self, Checked, complain};
use crate::level::is_present;

/// Seconds for which a query waits for a navmesh, unless it says otherwise.
pub const AREA_TIMEOUT: f32 = 10.0;

const PREVIEW_TIMEOUT: f32 = 2.0;

const KEPT_RESULTS: usize = 256;

/// A chain of fallbacks may be a loop.
const MOST_FALLBACKS: u8 = 8;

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

/// Told once how a query ended, if its owner is still alive.
type Reply = Box<dyn FnOnce(Gd<APSEqsResult>)>;

/// What a game asks for.
pub struct Request {
    /// The call to name in an error.
    pub call: &'static str,
    pub profile: Option<Gd<APSEqsProfile>>,
    pub querier: Gd<Node3D>,
    /// The query waits while this is paused.
    pub owner: Gd<Node3D>,
    pub contexts: IndexMap<Name, Given>,
    pub blackboard: Variant,
    pub claim: ClaimRequest,
    pub previous: Option<Vec3>,
    pub area_timeout: f32,
    pub draws_itself: bool,
    /// Whether it is for a tester in the editor.
    pub is_preview: bool,
    /// With none, the result is kept for `APS.get_query_result`.
    pub reply: Option<Reply>,
}

impl Request {
    pub fn new(
        call: &'static str,
        profile: Option<Gd<APSEqsProfile>>,
        querier: Gd<Node3D>,
    ) -> Self {
        Self {
            call,
            profile,
            owner: querier.clone(),
            querier,
            contexts: IndexMap::new(),
            blackboard: Variant::nil(),
            claim: ClaimRequest::default(),
            previous: None,
            area_timeout: AREA_TIMEOUT,
            draws_itself: false,
            is_preview: false,
            reply: None,
        }
    }

    /// A preview depends on the scene alone, so that it holds still. It tests every candidate,
    /// leaves out scripts that the editor does not run, and logs nothing.
    pub fn into_preview(self) -> Self {
        Self { is_preview: true, previous: None, area_timeout: PREVIEW_TIMEOUT, ..self }
    }
}

struct Job {
    id: i64,
    request: Request,
    seed: u64,
    waited: f32,
    fallbacks: u8,
    /// The run, and the resources behind its tests.
    running: Option<(Run, Vec<Gd<Resource>>)>,
}

#[derive(Default)]
pub struct Queries {
    pub settings: QuerySettings,
    /// Whose turn is next comes first.
    jobs: VecDeque<Job>,
    /// The ids that have not ended or been cancelled, each with whether it has no node.
    live: IndexMap<i64, bool>,
    results: IndexMap<i64, Gd<APSEqsResult>>,
    /// Cover points and smart objects in the tree.
    pub(super) spots: IndexSet<ObjectId>,
    submitted: i64,
    /// The seed of the last query.
    seed: u64,
}

impl Queries {
    pub fn result(&self, id: i64) -> Gd<APSEqsResult> {
        match self.results.get(&id) {
            Some(result) => result.clone(),
            None if self.live.contains_key(&id) => APSEqsResult::empty(Status::Pending, ""),
            None => APSEqsResult::empty(
                Status::Invalid,
                "no query has this id, or its result has been dropped",
            ),
        }
    }

    pub fn waiting(&self) -> usize {
        self.live.len()
    }

    pub fn cancel(&mut self, id: i64) {
        self.live.swap_remove(&id);
    }

    /// A node's query is that node's to cancel.
    pub fn cancel_submitted(&mut self, id: i64) {
        self.results.shift_remove(&id);
        if self.live.get(&id) == Some(&true) {
            self.cancel(id);
        }
    }

    /// Starts the random choices over.
    pub fn reseed(&mut self, seed: i64) {
        self.seed = seed.cast_unsigned().rotate_left(32);
    }
}

impl Runtime {
    pub fn submit(&mut self, request: Request) -> i64 {
        self.join_main_loop();
        let queries = &mut self.queries;
        queries.submitted += 1;
        queries.seed = queries.seed.wrapping_add(1);
        let (id, seed) = (queries.submitted, if request.is_preview { 0 } else { queries.seed });
        queries.live.insert(id, request.reply.is_none());
        queries.jobs.push_back(Job { id, request, seed, waited: 0.0, fallbacks: 0, running: None });
        id
    }

    pub(super) fn age_claims(&mut self, seconds: f32) {
        let targets = &self.targets;
        self.world.claims.age(seconds, |holder| {
            input::position_of("", &object(holder).filter(|_| !targets.is_switched_off(holder))?)
                .ok()
        });
    }
}

/// Gives the queries turns until the budget is spent, and then tells of those that ended. What a
/// handler submits waits for the next tick.
pub(super) fn run(seconds: f32) -> Checked<()> {
    let (mut jobs, units) = with(|runtime| {
        (
            std::mem::take(&mut runtime.queries.jobs),
            runtime.world.rays.cap(runtime.queries.settings.query_budget),
        )
    })?;
    let mut budget = Budget::of_setting(units);
    let (mut resting, mut ended) = (Vec::new(), Vec::new());
    while !budget.is_spent()
        && let Some(mut job) = jobs.pop_front()
    {
        let allowance = Budget::of_setting(TURN.min(units));
        let mut turn = allowance;
        let step = job.take_turn(seconds, &mut turn);
        budget.spend(turn.spent_since(allowance));
        match step {
            Ok(Step::Busy) => jobs.push_back(job),
            Ok(Step::Resting) => resting.push(job),
            Ok(Step::Cancelled) => {}
            Ok(Step::Ended(outcome)) => ended.push((job, outcome)),
            Err(problem) => {
                if !job.request.is_preview {
                    complain(job.request.call, &problem);
                }
                ended.push((job, Outcome::without_results(Status::Invalid, problem)));
            }
        }
    }
    with(|runtime| {
        jobs.extend(resting.drain(..).chain(runtime.queries.jobs.drain(..)));
        runtime.queries.jobs = std::mem::take(&mut jobs);
    })?;
    ended.into_iter().try_for_each(|(job, outcome)| job.end(outcome))
}

/// What became of a job's turn.
enum Step {
    /// It wants another.
    Busy,
    /// It can do nothing more on this tick.
    Resting,
    Cancelled,
    Ended(Outcome),
}

impl Job {
    fn take_turn(&mut self, seconds: f32, budget: &mut Budget) -> Checked<Step> {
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

    fn end(self, outcome: Outcome) -> Checked<()> {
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
