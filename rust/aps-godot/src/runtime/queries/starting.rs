//! Reads the level for a query that is about to start: its navmesh, contexts and given candidates.

use aps_core::base::{Bounds, Budget, Name, SpaceId};
use aps_core::query::{
    Allies, Candidate, ContextKind, ContextPoint, ContextSettings, GeneratorKind, Inputs, Outcome,
    QUERIER, Run, Status, TestKind,
};

use super::contexts::{measure, members_of};
use super::{Job, TurnResult};

use crate::glue::input::Checked;

use crate::level::navigation::{Map, NO_NAVMESH, Need, map_for};
use crate::level::nodes::SceneNode;
use crate::level::{ContextValue, flush_shapes};
use crate::resources::APSEqsCustomGenerator;
use crate::resources::warnings::is_non_tool;
use crate::runtime::{Runtime, with};

/// The budget cost of reading the profile and the contexts.
const START: u32 = 20;
/// The budget cost of finding that the navmesh is not ready.
const WAIT: u32 = 4;

fn ended(status: Status, message: impl Into<String>) -> Checked<TurnResult> {
    Ok(TurnResult::Ended(Outcome::without_results(status, message)))
}

impl Job {
    pub(super) fn start(&mut self, seconds: f32, budget: &mut Budget) -> Checked<TurnResult> {
        let map = map_for(&self.request.querier, self.request.navigation_map);
        self.need.take_if(|need| need.map != map);
        if let Some(need) = self.need
            && with(|runtime| runtime.ground(&need))?.is_none()
        {
            return self.wait(map, seconds, budget);
        }
        budget.spend(START);
        let request = &self.request;
        let mut compiled = request
            .profile
            .as_ref()
            .ok_or("there is no profile; give it an APSEqsProfile")?
            .bind()
            .compile()?;
        if request.is_preview {
            if is_non_tool(&compiled.generator)
                && matches!(compiled.profile.generator.kind, GeneratorKind::Custom { .. })
            {
                return ended(Status::NoResult, "the generator's script is not a tool script");
            }
            let tests = compiled.profile.tests.drain(..).zip(compiled.tests.drain(..));
            let awake = tests
                .filter(|(test, resource)| test.kind != TestKind::Custom || !is_non_tool(resource));
            (compiled.profile.tests, compiled.tests) = awake.unzip();
            with(|runtime| runtime.world.clear_level_caches())?;
            flush_shapes();
        }
        request.check_names(compiled.profile.contexts(), &compiled.contexts)?;
        let (origin, space) = (request.querier.position("the querier")?, request.querier.space());
        let querier = request.querier.id();
        let own = with(|runtime| measure(runtime, ContextPoint::of(querier, origin, None)))?;
        let is_of_allies = |it: &ContextSettings| it.kind == ContextKind::Allies;
        let allies =
            match compiled.profile.needs_allies() || compiled.contexts.iter().any(is_of_allies) {
                true => {
                    let locate = |actor| SceneNode::present(actor)?.position_in_tree();
                    with(|runtime| runtime.world.allies_of(querier, space, origin, locate, budget))?
                }
                false => Allies::default(),
            };
        let mut contexts = Vec::<(Name, Vec<ContextPoint>)>::new();
        for name in compiled.profile.contexts() {
            if contexts.iter().all(|context| context.0 != *name) {
                let points = request.positions_of(name, &compiled.contexts, own, &allies, space)?;
                contexts.push((name.clone(), points));
            }
        }
        let (generator, kind) = (&compiled.profile.generator, &compiled.profile.generator.kind);
        let centers =
            contexts.iter().filter(|it| it.0 == generator.center_context).flat_map(|it| &it.1);
        let boxes: Vec<_> =
            centers.map(|center| generator.bounds_around(center.position)).collect();
        let mut given = with(|runtime| spots_for(runtime, kind, &boxes, space))?;
        budget.spend(given.len() as u32);
        // In a level that has no navmesh, nearby `APSCoverPoint` nodes are enough.
        let can_do_without = |runtime: &mut Runtime| {
            !runtime.has_regions(map)
                && (given.iter().any(|it| it.position.distance(origin) <= generator.radius_max)
                    || (generator.center_context != QUERIER && runtime.level.spots.has_cover()))
        };
        let finds_cover = matches!(kind, GeneratorKind::CoverPoints { use_generated: true, .. })
            && !with(can_do_without)?;
        let mut ground = None;
        if compiled.profile.needs_ground() || finds_cover {
            let points = contexts.iter().flat_map(|it| &it.1).map(|point| point.position);
            let bounds = compiled.profile.ground_bounds(origin, points);
            let now = with(|runtime| runtime.level.navigation.now())?;
            let since = self.need.map_or(now, |need| need.since);
            let need = *self.need.insert(Need { map, bounds, since, prefers_copy: false });
            ground = with(|runtime| runtime.ground(&need))?;
            if ground.is_none() {
                return self.wait(map, seconds, budget);
            }
        }
        let is_needed = |name: &Name| {
            *name == generator.center_context || !request.may_be_empty(name, &compiled.contexts)
        };
        if let Some((name, _)) = contexts.iter().find(|it| it.1.is_empty() && is_needed(&it.0)) {
            let message = format!("the context \"{name}\" has no position at the moment");
            return ended(Status::NoResult, message);
        }
        let is_thorough =
            request.is_preview || with(|runtime| runtime.queries.settings.visualize_queries)?;
        let (previous, claim) = (request.previous.as_ref().map(|it| it.get(space)), request.claim);
        let inputs = Inputs {
            querier,
            space,
            origin,
            eye_height: own.eye_height(),
            body: with(|runtime| runtime.level.footprint_of(&request.querier, origin))?,
            contexts,
            ground,
            allies,
            previous,
            claim,
            seed: self.seed,
            is_thorough,
        };
        if matches!(kind, GeneratorKind::Custom { .. }) {
            for center in inputs.context(&compiled.profile.generator.center_context) {
                let made = APSEqsCustomGenerator::ask(
                    &mut compiled.generator,
                    center.position,
                    map.dimension,
                )?;
                let made = ContextValue::parse("the result of _generate", &made, map.dimension)?;
                given.extend(made.points(space).iter().map(|point| Candidate::at(point.position)));
            }
            budget.spend(given.len() as u32);
        }
        self.running = Some((Run::new(compiled.profile, inputs, given), compiled.tests));
        Ok(TurnResult::Busy)
    }

    fn wait(&mut self, map: Map, seconds: f32, budget: &mut Budget) -> Checked<TurnResult> {
        budget.spend(WAIT);
        self.waited += seconds;
        let has_regions = with(|runtime| runtime.has_regions(map))?;
        // A caller that polls can submit again, so its query does not wait on a map with no
        // regions.
        if self.waited < self.request.area_timeout && (has_regions || self.request.reply.is_some())
        {
            // With no region on the map, wait for the first region, however late it is added.
            let now = with(|runtime| runtime.level.navigation.now())?;
            self.need.iter_mut().filter(|_| !has_regions).for_each(|need| need.since = now);
            return Ok(TurnResult::Resting);
        }
        ended(Status::AreaNotReady, NO_NAVMESH)
    }
}

/// The candidates that the level's own nodes offer a generator.
fn spots_for(
    runtime: &mut Runtime,
    kind: &GeneratorKind,
    boxes: &[Bounds],
    space: SpaceId,
) -> Vec<Candidate> {
    match kind {
        GeneratorKind::CoverPoints { .. } => runtime.level.spots.cover_in(boxes, space),
        GeneratorKind::SmartObjects { object_type } => {
            runtime.level.spots.slots_in(boxes, space, object_type)
        }
        GeneratorKind::Group { group } => members_of(runtime, group, space),
        _ => Vec::new(),
    }
}
