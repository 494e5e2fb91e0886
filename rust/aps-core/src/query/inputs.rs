//! What a query is given as it starts.

use std::rc::Rc;

use glam::Vec3;

use super::claims::SAME_SPOT;
use super::{Allies, ClaimRequest, Claims, ContextPoint, QUERIER, QueryProfile};
use crate::base::{ActorId, Bounds, Name, SpaceId, shift_fields};
use crate::nav::Ground;

/// An answer that a later run may keep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    /// The winner's position.
    pub position: Vec3,
    /// The position that the direction test measured its angles from.
    pub asked_from: Vec3,
}

shift_fields!(Answer: position, asked_from);

/// Everything that a query knows of the level, fixed when the query starts.
#[derive(Clone)]
pub struct Inputs {
    /// The actor that runs the query.
    pub querier: ActorId,
    /// The querier's world.
    pub space: SpaceId,
    /// The querier's position.
    pub origin: Vec3,
    /// The height of the querier's eyes above its feet, if the querier has a body.
    pub eye_height: Option<f32>,
    /// In 2D, the box that the querier's body needs, around its origin.
    pub body: Bounds,
    /// The positions of each context that the profile names.
    pub contexts: Vec<(Name, Vec<ContextPoint>)>,
    /// The navmesh, if the query uses one.
    pub ground: Option<Rc<dyn Ground>>,
    /// The querier's allies, if the query needs them.
    pub allies: Allies,
    /// The last answer, for `keep_current_bonus`.
    pub previous: Option<Answer>,
    /// What to claim.
    pub claim: ClaimRequest,
    /// Decides every random choice.
    pub seed: u64,
    /// Whether to test every candidate, even after the winner is known, so that all can be drawn.
    pub is_thorough: bool,
}

impl Inputs {
    /// One context's positions.
    pub fn context(&self, name: &str) -> &[ContextPoint] {
        self.contexts.iter().find(|context| context.0 == name).map_or(&[], |context| &context.1)
    }

    /// Takes in what allies have claimed since the query started. Returns whether anything changed.
    pub(super) fn follow_claims(&mut self, claims: &Claims) -> bool {
        let has_changed = self.allies.follow_claims(self.querier, claims, self.space);
        let is_ally = |point: &ContextPoint| point.ally.is_some();
        for (_, points) in &mut self.contexts {
            if has_changed && points.iter().any(is_ally) {
                points.retain(|it| !is_ally(it));
                points.extend(self.allies.points());
            }
        }
        has_changed
    }

    /// Where the querier's paths start.
    pub(super) fn walk_start(&self) -> Vec3 {
        self.context(QUERIER).first().map_or(self.origin, ContextPoint::walk_start)
    }
}

/// A query's profile and inputs.
#[derive(Clone, Copy)]
pub(super) struct QueryParams<'a> {
    pub profile: &'a QueryProfile,
    pub inputs: &'a Inputs,
}

impl QueryParams<'_> {
    /// The last answer, if the profile keeps answers and this one is still in the generator's reach.
    pub fn kept(&self) -> Option<Answer> {
        let generator = &self.profile.generator;
        let centers = self.inputs.context(&generator.center_context);
        self.inputs.previous.filter(|answer| {
            self.profile.keep_current_bonus > 0.0
                && centers.iter().any(|it| generator.surrounds(it.center(), answer.position))
        })
    }

    pub fn is_kept(&self, position: Vec3) -> bool {
        let is_here = |answer: Answer| answer.position.distance(position) <= SAME_SPOT;
        self.inputs.previous.is_some_and(is_here) && self.kept().is_some()
    }

    /// Where the direction test measures from. A querier that is on its way to its last answer, or has
    /// arrived, still measures from where it set out, or a flanker would circle its target for ever.
    pub fn asked_from(&self) -> Vec3 {
        /// A path may lead away from its end by this many metres.
        const DETOUR: f32 = 3.0;
        let origin = self.inputs.origin;
        let is_under_way = |it: &Answer| {
            it.position.distance(origin) < it.position.distance(it.asked_from) + DETOUR
        };
        self.kept().filter(is_under_way).map_or(origin, |it| it.asked_from)
    }
}
