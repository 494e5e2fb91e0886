//! One query, as a state machine that can pause after any piece of work and continue later.

use std::task::Poll;

use glam::Vec3;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::candidate_builder::CandidateBuilder;
use super::claims::SAME_SPOT;
use super::inputs::QueryParams;
use super::ranking::Ranking;
use super::scorer::Scorer;
use super::*;
use crate::base::{RAY, SpaceId};
use crate::physics::{floor_below, floor_under};

/// What one call of a script costs.
const SCRIPT: u32 = 5;

/// A query ranks its candidates again for its allies' new claims at most this often, so that it ends.
const MOST_RERANKS: u32 = 64;

/// Why a query stopped working.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// The budget ran out.
    Unfinished,
    /// The script of the test with this index must score this position, through [`Run::supply`].
    NeedsScore(usize, Vec3),
    /// The query has ended.
    Done(Outcome),
}

enum Phase {
    Generating(CandidateBuilder),
    Ranking(Ranking),
    /// The query found nothing, and now looks for ground below each of its generator's centers to
    /// try again from. The number is how many centers are done.
    Descending(Outcome, usize),
}

/// One query.
pub struct Run {
    profile: QueryProfile,
    inputs: Inputs,
    scorer: Scorer,
    phase: Phase,
    /// The candidates that the query was given, kept while it may still restart from the ground.
    given: Option<Vec<Candidate>>,
    reranks: u32,
}

impl Run {
    /// `given` is the authored points, slots or group members in the level, or a script's points.
    pub fn new(profile: QueryProfile, inputs: Inputs, given: Vec<Candidate>) -> Self {
        let has_mesh = inputs.ground.as_ref().is_some_and(|ground| ground.mesh().is_some());
        let kept = has_mesh.then(|| given.clone());
        let phase = generate(&profile, &inputs, given);
        Self { profile, inputs, scorer: Scorer::default(), phase, given: kept, reranks: 0 }
    }

    /// The query's profile.
    pub fn profile(&self) -> &QueryProfile {
        &self.profile
    }

    /// What the query knows of the level.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// Answers [`Progress::NeedsScore`] with a raw score.
    pub fn supply(&mut self, raw: f32) {
        if let Phase::Ranking(ranking) = &mut self.phase {
            ranking
                .record(RawScore { raw: raw.clamp(0.0, 1.0), measure: None }, &self.profile.tests);
        }
    }

    pub(crate) fn advance(&mut self, world: &mut QueryWorld) -> Progress {
        while !world.budget.is_spent() {
            let params = QueryParams { profile: &self.profile, inputs: &self.inputs };
            match &mut self.phase {
                Phase::Generating(builder) => {
                    if !builder.step(params, world) {
                        self.phase = Phase::Ranking(rank(builder, params, world));
                    }
                }
                Phase::Ranking(ranking) => {
                    if !is_decided(ranking, params, world.claims) {
                        match test_next(ranking, &mut self.scorer, params, world) {
                            Some(progress) => return progress,
                            None => continue,
                        }
                    }
                    // Checking the claims and making one in a single step is what makes a claim atomic.
                    let may_rerank = self.reranks < MOST_RERANKS;
                    let has_changed = may_rerank && self.inputs.follow_claims(world.claims);
                    let params = QueryParams { profile: &self.profile, inputs: &self.inputs };
                    if has_changed {
                        self.reranks += 1;
                        world.budget.spend(1 + ranking.len() as u32 / 8);
                        ranking.follow_allies(params);
                        continue;
                    }
                    let outcome = conclude(ranking, params, world.claims);
                    if !outcome.results.is_empty() || self.given.is_none() {
                        return Progress::Done(outcome);
                    }
                    self.phase = Phase::Descending(outcome, 0);
                }
                Phase::Descending(outcome, count) => {
                    if descend(*count, &self.profile, &mut self.inputs, world) {
                        *count += 1;
                        continue;
                    }
                    let mut points = self.inputs.contexts.iter().flat_map(|context| &context.1);
                    let has_moved = points.any(|point| point.ground.is_some());
                    match self.given.take().filter(|_| has_moved) {
                        Some(given) => self.phase = generate(&self.profile, &self.inputs, given),
                        None => return Progress::Done(std::mem::take(outcome)),
                    }
                }
            }
        }
        Progress::Unfinished
    }
}

fn generate(profile: &QueryProfile, inputs: &Inputs, given: Vec<Candidate>) -> Phase {
    let centers = inputs.context(&profile.generator.center_context).iter();
    let centers: Vec<_> = centers.map(ContextPoint::center).collect();
    Phase::Generating(CandidateBuilder::new(profile, &centers, given, inputs.seed))
}

/// Finds the ground below the generator's center with this index, if the center is on a crate or
/// roof that no path leads to. Returns whether a center with this index exists.
fn descend(
    index: usize,
    profile: &QueryProfile,
    inputs: &mut Inputs,
    world: &mut QueryWorld,
) -> bool {
    /// A navmesh floats up to this many metres over the floor, and a body's origin may too.
    const UNDERFOOT: f32 = 1.2;
    let centers = inputs.contexts.iter_mut().find(|it| it.0 == profile.generator.center_context);
    let Some(center) = centers.and_then(|centers| centers.1.get_mut(index)) else { return false };
    world.budget.spend(RAY);
    let floor = floor_below(center.feet(), UNDERFOOT, inputs.space, world.around.scene);
    let mesh = inputs.ground.as_ref().and_then(|ground| ground.mesh());
    center.ground = mesh.zip(floor).and_then(|(mesh, floor)| {
        mesh.ground_below(floor, inputs.origin, profile.navigation_layers, world.budget)
    });
    true
}

/// Starts ranking the candidates. The last winner is included even if this run's samples missed it.
fn rank(
    builder: &mut CandidateBuilder,
    params @ QueryParams { profile, inputs }: QueryParams,
    world: &mut QueryWorld,
) -> Ranking {
    let mut candidates = builder.finish(profile, inputs);
    if let Some(previous) =
        params.kept().filter(|_| profile.generator.kind.is_sampled()).map(|it| it.position)
    {
        let reach = crate::nav::Reach { across: SAME_SPOT, vertical: SAME_SPOT };
        let kept = inputs.ground.as_ref().and_then(|ground| {
            ground.project(previous, reach, profile.navigation_layers, world.budget)
        });
        candidates.extend(
            kept.filter(|&point| {
                candidates.iter().all(|other| other.position.distance(point) > 0.01)
            })
            .map(Candidate::at),
        );
    }
    if profile.generator.kind.is_projected() {
        find_the_floor(&mut candidates, inputs.space, world);
    }
    let previous = inputs.previous.filter(|_| profile.keep_current_bonus > 0.0);
    let favourite = previous.and_then(|Answer { position: previous, .. }| {
        let distances =
            candidates.iter().map(|candidate| candidate.position.distance(previous)).enumerate();
        distances.filter(|near| near.1 <= SAME_SPOT).min_by(|a, b| a.1.total_cmp(&b.1))
    });
    Ranking::new(
        candidates,
        favourite.map(|(index, _)| (index, profile.keep_current_bonus)),
        params,
        world.budget,
    )
}

/// A navmesh floats at about one height everywhere, so a few rays find every candidate's floor.
fn find_the_floor(candidates: &mut [Candidate], space: SpaceId, world: &mut QueryWorld) {
    const RAYS: usize = 5;
    let sampled = candidates.iter().step_by(candidates.len().div_ceil(RAYS).max(1));
    let drop = |candidate: &Candidate| {
        candidate.position.y
            - floor_under(candidate.position, space, u32::MAX, world.around.scene).y
    };
    let mut drops: Vec<_> = sampled.map(drop).collect();
    world.budget.spend(RAY * drops.len() as u32);
    drops.sort_by(f32::total_cmp);
    let usual = drops.get(drops.len() / 2).map_or(0.0, |drop| drop.max(0.0));
    candidates.iter_mut().for_each(|candidate| candidate.floor.y -= usual);
}

/// Whether enough candidates that no other actor holds have passed, or none is left to test.
fn is_decided(
    ranking: &mut Ranking,
    QueryParams { profile, inputs }: QueryParams,
    claims: &Claims,
) -> bool {
    let is_enough = |ranking: &Ranking| {
        ranking.next().is_none()
            || (ranking.survivors.len() >= profile.results_wanted() && !inputs.is_thorough)
    };
    if !is_enough(ranking) {
        return false;
    }
    let is_open = |candidate: &Candidate| {
        inputs.claim.kind_for(candidate).is_none()
            || !claims.is_held_against(inputs.querier, inputs.space, candidate)
    };
    let survivors = ranking.survivors.iter().copied();
    ranking.survivors = survivors.filter(|&index| is_open(ranking.candidate(index))).collect();
    is_enough(ranking)
}

/// Does one piece of work. Returns `Some` if the query must pause.
fn test_next(
    ranking: &mut Ranking,
    scorer: &mut Scorer,
    params: QueryParams,
    world: &mut QueryWorld,
) -> Option<Progress> {
    world.budget.spend(1);
    let (index, Some(taken)) = ranking.next()? else {
        ranking.promote();
        return None;
    };
    let tests = &params.profile.tests;
    let (test, candidate) = (&tests[taken], ranking.candidate_mut(index));
    if test.kind == TestKind::Custom && !params.inputs.context(&test.context).is_empty() {
        world.budget.spend(SCRIPT);
        return Some(Progress::NeedsScore(taken, candidate.position));
    }
    match scorer.score(test, candidate, params, world) {
        Poll::Ready(mark) => ranking.record(mark, tests),
        Poll::Pending => return Some(Progress::Unfinished),
    }
    None
}

fn conclude(ranking: &Ranking, params: QueryParams, claims: &mut Claims) -> Outcome {
    let QueryParams { profile, inputs } = params;
    let roomiest = ranking.roomiest();
    let chosen = if profile.run_mode == RunMode::RandomOfTopPercent && !roomiest.is_empty() {
        let top = ((roomiest.len() as f32 * profile.top_percent / 100.0).ceil() as usize)
            .clamp(1, roomiest.len());
        std::slice::from_ref(
            &roomiest[Pcg32::seed_from_u64(!inputs.seed).next_u32() as usize % top],
        )
    } else {
        &ranking.survivors[..profile.results_wanted().min(ranking.survivors.len())]
    };
    let considered = if inputs.is_thorough { ranking.considered() } else { Vec::new() };
    let Some(&winner) = chosen.first() else {
        return Outcome {
            considered,
            ..Outcome::without_results(Status::NoResult, why_none(ranking, profile))
        };
    };
    claims.take(inputs.querier, inputs.space, ranking.candidate(winner), &inputs.claim);
    Outcome {
        status: Status::Ready,
        message: String::new(),
        answer: Some(Answer {
            position: ranking.candidate(winner).position,
            asked_from: params.asked_from(),
        }),
        results: chosen.iter().map(|&index| ranking.scored(index)).collect(),
        considered,
    }
}

fn why_none(ranking: &Ranking, profile: &QueryProfile) -> String {
    if ranking.len() == 0 {
        return "the generator found no candidates".into();
    }
    let by_tests = profile.tests.iter().zip(&ranking.discards).filter(|(_, count)| **count > 0);
    let mut causes: Vec<_> =
        by_tests.map(|(test, count)| format!("{} discarded {count}", test.kind.name())).collect();
    let claimed = ranking.len() - ranking.discards.iter().sum::<u32>() as usize;
    causes.extend((claimed > 0).then(|| format!("others hold {claimed}")));
    format!("none of {} candidates survived: {}", ranking.len(), causes.join(", "))
}
