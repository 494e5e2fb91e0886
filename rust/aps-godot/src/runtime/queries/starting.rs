//! Reads the level for a query that is about to start: its navmesh, contexts and given candidates.

use aps_core::query::{
    Candidate, ContextKind, ContextPoint, ContextSettings, GeneratorKind, Inputs, Outcome, QUERIER,
    Run, Status, TestKind,
};
use aps_core::{Bounds, Budget, Name, SpaceId};
use godot::prelude::*;

use super::{Job, Step};
use crate::api::queries::{APSEqsCustomGenerator, Given};
use crate::editor::preview::is_dormant;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::input::{self, Checked};
use crate::glue::origin::Pinned;
use crate::level::actors::is_creature;
use crate::level::navigation::{Need, map_for};
use crate::level::rays::flush_shapes;
use crate::level::{present, space_of};
use crate::runtime::{Runtime, with};

/// What reading the profile and the contexts costs.
const START: u32 = 20;
/// What finding that the navmesh is not ready costs.
const WAIT: u32 = 4;

fn ended(status: Status, message: impl Into<String>) -> Checked<Step> {
    Ok(Step::Ended(Outcome::without_results(status, message)))
}

impl Job {
    pub(super) fn start(&mut self, seconds: f32, budget: &mut Budget) -> Checked<Step> {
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
            if is_dormant(&compiled.generator)
                && matches!(compiled.profile.generator.kind, GeneratorKind::Custom { .. })
            {
                return ended(Status::NoResult, "the generator's script is not a tool script");
            }
            let tests = compiled.profile.tests.drain(..).zip(compiled.tests.drain(..));
            let awake = tests
                .filter(|(test, resource)| test.kind != TestKind::Custom || !is_dormant(resource));
            (compiled.profile.tests, compiled.tests) = awake.unzip();
            with(|runtime| runtime.world.forget_the_level())?;
            flush_shapes();
        }
        self.check_names(compiled.profile.contexts(), &compiled.contexts)?;
        let (origin, space) =
            (input::position_of("the querier", &request.querier)?, space_of(&request.querier));
        let querier = request.querier.to_core();
        let own = with(|runtime| runtime.measure(ContextPoint::of(querier, origin, None)))?;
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
        let mut given = with(|runtime| runtime.spots_for(kind, &boxes, space))?;
        budget.spend(given.len() as u32);
        // Authored cover that is at hand will do in a level that has no navmesh.
        let can_do_without = |runtime: &mut Runtime| {
            !runtime.has_regions(map)
                && (given.iter().any(|it| it.position.distance(origin) <= generator.radius_max)
                    || (generator.center_context != QUERIER && runtime.spots.has_cover()))
        };
        let finds_cover = matches!(kind, GeneratorKind::CoverPoints { use_generated: true, .. })
            && !with(can_do_without)?;
        let mut ground = None;
        if compiled.profile.needs_ground() || finds_cover {
            let points = contexts.iter().flat_map(|it| &it.1).map(|point| point.position);
            let bounds = compiled.profile.ground_bounds(origin, points);
            let now = with(|runtime| runtime.navigation.now())?;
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
        let (previous, claim) = (request.previous.map(Pinned::get), request.claim);
        let inputs = Inputs {
            querier,
            space,
            origin,
            eye_height: own.eye_height(),
            contexts,
            ground,
            previous,
            claim,
            seed: self.seed,
            is_thorough,
        };
        if matches!(kind, GeneratorKind::Custom { .. }) {
            for center in inputs.context(&compiled.profile.generator.center_context) {
                given.extend(
                    APSEqsCustomGenerator::ask(&mut compiled.generator, center.position)?
                        .into_iter()
                        .map(Candidate::at),
                );
            }
            budget.spend(given.len() as u32);
        }
        self.running = Some((Run::new(compiled.profile, inputs, given), compiled.tests));
        Ok(Step::Busy)
    }

    fn wait(&mut self, map: Rid, seconds: f32, budget: &mut Budget) -> Checked<Step> {
        budget.spend(WAIT);
        self.waited += seconds;
        let has_regions = with(|runtime| runtime.has_regions(map))?;
        // A caller that polls can ask again, so it need not wait for regions that are not there.
        if self.waited < self.request.area_timeout && (has_regions || self.request.reply.is_some())
        {
            // With no region on the map, whichever comes first is worth waiting for.
            let now = with(|runtime| runtime.navigation.now())?;
            self.need.iter_mut().filter(|_| !has_regions).for_each(|need| need.since = now);
            return Ok(Step::Resting);
        }
        ended(
            Status::AreaNotReady,
            "there is no navmesh here; add a NavigationRegion3D and bake it",
        )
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
            with(|runtime| points.into_iter().map(|point| runtime.measure(point)).collect())
        };
        if let Some(given) = self.request.contexts.get(name) {
            return measured(given.points());
        }
        let Some(context) = declared.iter().find(|context| context.name == *name) else {
            return Ok(vec![own]);
        };
        match context.kind {
            ContextKind::Querier => Ok(vec![own]),
            ContextKind::ExplicitPosition => Ok(Vec::new()),
            ContextKind::BlackboardVector | ContextKind::BlackboardObject => {
                measured(Given::on_blackboard(&self.request.blackboard, &context.key).points())
            }
            ContextKind::Group => {
                let members = with(|runtime| runtime.members_of(&context.key, space))?;
                let point = |it: &Candidate| Some(ContextPoint::of(it.object?, it.position, None));
                measured(members.iter().filter_map(point).collect())
            }
            ContextKind::PerceivedTarget | ContextKind::KnownTargets => with(|runtime| {
                let keys = runtime.world.ais_of(self.request.querier.to_core());
                let ais = keys.filter_map(|key| runtime.world.ai(key));
                ais.flat_map(|ai| ContextPoint::believed_by(ai, context.kind)).collect()
            }),
        }
    }
}

impl Runtime {
    /// Adds the body and the eyes of a node that a game has named, as they are now.
    fn measure(&mut self, mut point: ContextPoint) -> ContextPoint {
        let Some(node) = point.actor.and_then(present::<Node3D>) else { return point };
        let (world, mut stage) = self.stage(true);
        point.stature = world.stature_of(&mut stage, node.to_core());
        if point.stature.is_none() && is_creature(&node) {
            point.stature = self.ruler.own_shapes(&node, point.position).map(|it| it.stature());
        }
        let key = self.world.ais_of(node.to_core()).next();
        point.eyes = key.and_then(|key| Some(self.view_point(key).ok()?.position));
        point
    }

    /// The candidates that the level's own nodes offer a generator.
    fn spots_for(
        &mut self,
        kind: &GeneratorKind,
        boxes: &[Bounds],
        space: SpaceId,
    ) -> Vec<Candidate> {
        match kind {
            GeneratorKind::CoverPoints { .. } => self.spots.cover_in(boxes, space),
            GeneratorKind::SmartObjects { object_type } => {
                self.spots.slots_in(boxes, space, object_type)
            }
            GeneratorKind::Group { group } => self.members_of(group, space),
            _ => Vec::new(),
        }
    }

    fn members_of(&self, group: &str, space: SpaceId) -> Vec<Candidate> {
        let members =
            self.tree.as_ref().map(|tree| tree.get_nodes_in_group(group)).unwrap_or_default();
        let members = members
            .iter_shared()
            .filter_map(|node| as_class::<Node3D>(&node))
            .filter(|node| space_of(node) == space);
        let place = |node: Gd<Node3D>| {
            Some(Candidate {
                object: Some(node.to_core()),
                ..Candidate::at(input::position_of("", &node).ok()?)
            })
        };
        members.filter_map(place).collect()
    }
}
