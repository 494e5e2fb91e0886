//! The named positions that a query is relative to.

use glam::Vec3;

use super::allies::Ally;
use crate::ai::Ai;
use crate::base::{ActorId, Name};
use crate::model::Stature;

/// Where a context's positions come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the `APS.CONTEXT_*` constants document each")]
pub enum ContextKind {
    Querier,
    #[default]
    PerceivedTarget,
    BlackboardVector,
    BlackboardObject,
    ExplicitPosition,
    Group,
    KnownTargets,
    Allies,
    Places,
}

impl ContextKind {
    /// Whether it is no failure for the context to have no position. Tests against it then pass.
    pub fn may_be_empty(self) -> bool {
        matches!(self, Self::Allies | Self::Places)
    }

    /// Whether the context reads the blackboard entry, group or tag that a key names.
    pub fn has_key(self) -> bool {
        matches!(self, Self::BlackboardVector | Self::BlackboardObject | Self::Group | Self::Places)
    }
}

/// `APSEqsContext` documents each field.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct ContextSettings {
    pub name: Name,
    pub kind: ContextKind,
    pub key: Name,
}

/// One position of a context, and what is known of the actor there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContextPoint {
    /// The position. For an actor, this is the actor's origin.
    pub position: Vec3,
    /// The actor, whose own bodies never block a line to it.
    pub actor: Option<ActorId>,
    /// The heights of the actor's feet and head.
    pub stature: Option<Stature>,
    /// The position of the actor's eyes, if the actor has an AI.
    pub eyes: Option<Vec3>,
    /// The ground to use instead, if the point is on a crate or roof that no path leads to.
    pub(super) ground: Option<Vec3>,
    pub(super) ally: Option<Ally>,
}

impl ContextPoint {
    /// A point with no actor.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    /// An actor whose origin is at `position`.
    pub fn of(actor: ActorId, position: Vec3, stature: Option<Stature>) -> Self {
        Self { actor: Some(actor), stature, ..Self::at(position) }
    }

    /// The targets or places of a context that an AI believes in, as last perceived.
    pub(crate) fn believed_by(ai: &Ai, context: &ContextSettings) -> Vec<Self> {
        let mind = ai.mind();
        if context.kind == ContextKind::Places {
            let places = mind.places().filter(|it| it.tag == context.key && it.state.is_known());
            return places.map(|it| Self::at(it.position)).collect();
        }
        let is_chosen = |&actor: &ActorId| {
            context.kind == ContextKind::KnownTargets || mind.attention() == Some(actor)
        };
        let point = |actor| mind.belief(actor).map(|it| Self::of(actor, it.position, it.stature));
        mind.known_actors().filter(is_chosen).filter_map(point).collect()
    }

    /// The height of the actor's eyes above its feet, if the actor has a body.
    pub fn eye_height(&self) -> Option<f32> {
        let head = self.position.y + self.stature?.head;
        Some(self.eyes.map_or(head, |eyes| eyes.y) - self.feet().y)
    }

    pub(super) fn feet(&self) -> Vec3 {
        self.position + Vec3::Y * self.stature.map_or(0.0, |stature| stature.feet)
    }

    /// The point that a generator makes candidates around.
    pub(super) fn center(&self) -> Vec3 {
        self.position.with_y(self.ground.unwrap_or(self.position).y)
    }

    /// Where a path from this point starts.
    pub(super) fn walk_start(&self) -> Vec3 {
        self.ground.unwrap_or(self.feet())
    }
}
