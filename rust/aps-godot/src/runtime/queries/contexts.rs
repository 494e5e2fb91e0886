//! Reads the positions of a query's contexts.

use aps_core::base::{Name, SpaceId};
use aps_core::query::{Allies, Candidate, ContextKind, ContextPoint, ContextSettings, QUERIER};

use super::Request;
use crate::glue::dimension::Dimension;
use crate::glue::input::Checked;
use crate::level::ContextValue;
use crate::level::nodes::SceneNode;
use crate::runtime::{Runtime, with};

impl Request {
    pub(super) fn check_names<'a>(
        &self,
        mut used: impl Iterator<Item = &'a Name>,
        declared: &[ContextSettings],
    ) -> Checked<()> {
        let known = declared.iter().map(|context| &context.name).chain(self.contexts.keys());
        let known: indexmap::IndexSet<_> =
            std::iter::once(QUERIER).chain(known.map(Name::as_str)).collect();
        used.find(|name| !known.contains(name.as_str())).map_or(Ok(()), |name| {
            Err(format!(
                "there is no context \"{name}\"; the known ones are {}",
                Vec::from_iter(known).join(", ")
            ))
        })
    }

    /// Whether the query goes on if the context has no position.
    pub(super) fn may_be_empty(&self, name: &Name, declared: &[ContextSettings]) -> bool {
        let mut kinds = declared.iter().filter(|it| it.name == *name).map(|it| it.kind).peekable();
        kinds.peek().is_some() && kinds.all(ContextKind::may_be_empty)
    }

    /// What the game has set for a name, or else the positions of every context with that name.
    pub(super) fn positions_of(
        &self,
        name: &Name,
        declared: &[ContextSettings],
        own: ContextPoint,
        allies: &Allies,
        space: SpaceId,
    ) -> Checked<Vec<ContextPoint>> {
        if let Some(given) = self.contexts.get(name) {
            return measured(given.points(space));
        } else if declared.iter().all(|context| context.name != *name) {
            return Ok(vec![own]);
        }
        let read = |context: &ContextSettings| match context.kind {
            ContextKind::Querier => Ok(vec![own]),
            ContextKind::ExplicitPosition => Ok(Vec::new()),
            ContextKind::Allies => Ok(allies.points().to_vec()),
            ContextKind::BlackboardVector | ContextKind::BlackboardObject => {
                let (actor, dimension) = (self.querier.id(), Dimension::of(space));
                measured(
                    ContextValue::on_blackboard(&self.blackboard, actor, &context.key, dimension)
                        .points(space),
                )
            }
            ContextKind::Group => {
                let members = with(|runtime| members_of(runtime, &context.key, space))?;
                let point = |it: &Candidate| Some(ContextPoint::of(it.object?, it.position, None));
                measured(members.iter().filter_map(point).collect())
            }
            ContextKind::PerceivedTarget | ContextKind::KnownTargets | ContextKind::Places => {
                with(|Runtime { world, perceivers, .. }| {
                    let querier = &self.querier;
                    let ai = querier
                        .is_present()
                        .then(|| world.ai(perceivers.key_in(querier)?))
                        .flatten();
                    world.believed_by(ai.map_or(querier.id(), |it| it.actor()), context)
                })
            }
        };
        let pooled = declared.iter().filter(|context| context.name == *name).map(read);
        Ok(pooled.collect::<Checked<Vec<_>>>()?.concat())
    }
}

fn measured(points: Vec<ContextPoint>) -> Checked<Vec<ContextPoint>> {
    with(|runtime| points.into_iter().map(|point| measure(runtime, point)).collect())
}

/// Adds the current body size and eye position to a context point that is a node.
pub(super) fn measure(runtime: &mut Runtime, mut point: ContextPoint) -> ContextPoint {
    let Some(node) = point.actor.and_then(SceneNode::present) else { return point };
    let of_target = runtime.world.stature_of(&mut runtime.level.view(true), node.id());
    point.stature = of_target.or_else(|| runtime.level.stature_of(&node, point.position));
    let key = runtime.world.ais_of(node.id()).next();
    point.eyes = key.and_then(|key| Some(runtime.view_point(key).ok()?.position));
    point
}

pub(super) fn members_of(runtime: &Runtime, group: &str, space: SpaceId) -> Vec<Candidate> {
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
