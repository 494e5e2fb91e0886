//! Reads the level for a query that is about to start: its navmesh, contexts and given candidates.

use aps_core::base::{Bounds, Budget, Name, SpaceId};
use aps_core::query::{
    Candidate, ContextKind, ContextPoint, ContextSettings, GeneratorKind, Inputs, Outcome, QUERIER,
    Run, Status, TestKind,
};

use super::{Job, TurnResult};

use crate::glue::dimension::Dimension;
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
        self.check_names(compiled.profile.contexts(), &compiled.contexts)?;
        let (origin, space) = (request.querier.position("the querier")?, request.querier.space());
        let querier = request.querier.id();
        let own = with(|runtime| measure(runtime, ContextPoint::of(querier, origin, None)))?;
        let mut contexts = Vec::<(Name, Vec<ContextPoint>)>::new();
        for name in compiled.profile.contexts() {
            if contexts.iter().all(|context| context.0 != *name) {
                contexts
                    .push((name.clone(), self.positions_of(name, &compiled.contexts, own, space)?));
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
        if let Some((name, _)) = contexts.iter().find(|context| context.1.is_empty()) {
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

    fn check_names<'a>(
        &self,
        mut used: impl Iterator<Item = &'a Name>,
        declared: &[ContextSettings],
    ) -> Checked<()> {
        let known =
            declared.iter().map(|context| &context.name).chain(self.request.contexts.keys());
        let known: indexmap::IndexSet<_> =
            std::iter::once(QUERIER).chain(known.map(Name::as_str)).collect();
        used.find(|name| !known.contains(name.as_str())).map_or(Ok(()), |name| {
            Err(format!(
                "there is no context \"{name}\"; the known ones are {}",
                Vec::from_iter(known).join(", ")
            ))
        })
    }

    fn positions_of(
        &self,
        name: &Name,
        declared: &[ContextSettings],
        own: ContextPoint,
        space: SpaceId,
    ) -> Checked<Vec<ContextPoint>> {
        let measured = |points: Vec<ContextPoint>| {
            with(|runtime| points.into_iter().map(|point| measure(runtime, point)).collect())
        };
        if let Some(given) = self.request.contexts.get(name) {
            return measured(given.points(space));
        }
        let Some(context) = declared.iter().find(|context| context.name == *name) else {
            return Ok(vec![own]);
        };
        match context.kind {
            ContextKind::Querier => Ok(vec![own]),
            ContextKind::ExplicitPosition => Ok(Vec::new()),
            ContextKind::BlackboardVector | ContextKind::BlackboardObject => measured(
                ContextValue::on_blackboard(
                    &self.request.blackboard,
                    self.request.querier.id(),
                    &context.key,
                    Dimension::of(space),
                )
                .points(space),
            ),
            ContextKind::Group => {
                let members = with(|runtime| members_of(runtime, &context.key, space))?;
                let point = |it: &Candidate| Some(ContextPoint::of(it.object?, it.position, None));
                measured(members.iter().filter_map(point).collect())
            }
            ContextKind::PerceivedTarget | ContextKind::KnownTargets => {
                with(|Runtime { world, perceivers, .. }| {
                    let querier = &self.request.querier;
                    let ai = querier
                        .is_present()
                        .then(|| world.ai(perceivers.key_in(querier)?))
                        .flatten();
                    world.believed_by(ai.map_or(querier.id(), |it| it.actor()), context.kind)
                })
            }
        }
    }
}

/// Adds the current body size and eye position to a context point that is a node.
fn measure(runtime: &mut Runtime, mut point: ContextPoint) -> ContextPoint {
    let Some(node) = point.actor.and_then(SceneNode::present) else { return point };
    let of_target = runtime.world.stature_of(&mut runtime.level.view(true), node.id());
    point.stature = of_target.or_else(|| runtime.level.stature_of(&node, point.position));
    let key = runtime.world.ais_of(node.id()).next();
    point.eyes = key.and_then(|key| Some(runtime.view_point(key).ok()?.position));
    point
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

fn members_of(runtime: &Runtime, group: &str, space: SpaceId) -> Vec<Candidate> {
    let members =
        runtime.tree.as_ref().map(|tree| tree.get_nodes_in_group(group)).unwrap_or_default();
    let members = members
        .iter_shared()
        .filter_map(|node| SceneNode::of(&node))
        .filter(|node| node.space() == space);
    let place = |node: SceneNode| {
        Some(Candidate { object: Some(node.id()), ..Candidate::at(node.position("").ok()?) })
    };
    members.filter_map(place).collect()
}
