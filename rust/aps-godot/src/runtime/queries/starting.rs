//! Reads the level for a query that is about to start: its navmesh, contexts and given candidates.

use aps_core::query::{
    Candidate, ContextKind, ContextPoint, ContextSettings, GeneratorKind, Inputs, Outcome, QUERIER,
    Run, Status, TestKind,
};
use aps_core::{Budget, Name, SpaceId};
use godot::prelude::*;

use super::{Job, Step};
use crate::api::queries::{APSCoverPoint, APSEqsCustomGenerator, APSSmartObject, Given};
use crate::editor::preview::is_dormant;
use crate::glue::convert::{ToCore, as_class, object};
use crate::glue::input::{self, Checked};
use crate::level::actors::is_creature;
use crate::level::rays::flush_shapes;
use crate::level::{is_present, space_of};
use crate::runtime::{Runtime, with};

/// What reading the profile and the contexts costs.
const START: u32 = 20;

fn ended(status: Status, message: impl Into<String>) -> Checked<Step> {
    Ok(Step::Ended(Outcome::without_results(status, message)))
}

impl Job {
    pub(super) fn start(&mut self, seconds: f32, budget: &mut Budget) -> Checked<Step> {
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
        let map =
            request.querier.get_world_3d().map_or(Rid::Invalid, |world| world.get_navigation_map());

        let kind = &compiled.profile.generator.kind;
        let mut given = with(|runtime| runtime.spots_for(kind, space))?;
        let has_regions = || with(|runtime| runtime.navigation.has_regions(map));
        // Authored cover that is at hand will do in a level that has no navmesh.
        let generator = &compiled.profile.generator;
        let is_at_hand = |point: &Candidate| {
            generator.center_context != QUERIER
                || point.position.distance(origin) <= generator.radius_max
        };
        let finds_cover = matches!(kind, GeneratorKind::CoverPoints { use_generated: true, .. })
            && (has_regions()? || !given.iter().any(is_at_hand));
        let mut ground = None;
        if compiled.profile.needs_ground() || finds_cover {
            ground = with(|runtime| runtime.navigation.ground(map))?;
            if ground.is_none() {
                self.waited += seconds;
                // A caller that polls can ask again, so it need not wait for regions that are not there.
                let is_worth_waiting = self.waited < self.request.area_timeout
                    && (has_regions()? || self.request.reply.is_some());
                return if is_worth_waiting {
                    Ok(Step::Resting)
                } else {
                    ended(
                        Status::AreaNotReady,
                        "there is no navmesh here; add a NavigationRegion3D and bake it",
                    )
                };
            }
        }

        let querier = request.querier.to_core();
        let own = with(|runtime| runtime.measure(ContextPoint::of(querier, origin, None)))?;
        let mut contexts = Vec::<(Name, Vec<ContextPoint>)>::new();
        for name in compiled.profile.contexts() {
            if contexts.iter().all(|context| context.0 != *name) {
                let positions = self.positions_of(name, &compiled.contexts, own, space)?;
                if positions.is_empty() {
                    return ended(
                        Status::NoResult,
                        format!("the context \"{name}\" has no position at the moment"),
                    );
                }
                contexts.push((name.clone(), positions));
            }
        }
        let is_thorough =
            request.is_preview || with(|runtime| runtime.queries.settings.visualize_queries)?;
        let (previous, claim) = (request.previous, request.claim);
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
        }
        budget.spend(START + given.len() as u32);
        self.running = Some((Run::new(compiled.profile, inputs, given), compiled.tests));
        Ok(Step::Busy)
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
        let Some(node) = point.actor.and_then(object::<Node3D>) else { return point };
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
    fn spots_for(&self, kind: &GeneratorKind, space: SpaceId) -> Vec<Candidate> {
        let spots = self
            .queries
            .spots
            .iter()
            .filter_map(|&spot| object::<Node3D>(spot))
            .filter(|spot| is_present(spot) && space_of(spot) == space);
        match kind {
            GeneratorKind::CoverPoints { .. } => {
                spots.filter_map(|spot| APSCoverPoint::candidate(&as_class(&spot)?)).collect()
            }
            GeneratorKind::SmartObjects { object_type } => spots
                .filter_map(|spot| as_class(&spot))
                .flat_map(|object| APSSmartObject::candidates(&object, object_type))
                .collect(),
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
