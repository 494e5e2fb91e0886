//! The named positions that a query is relative to.

use glam::Vec3;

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
}

impl ContextKind {
    /// Whether it reads the blackboard entry or group that a key names.
    pub fn has_key(self) -> bool {
        matches!(self, Self::BlackboardVector | Self::BlackboardObject | Self::Group)
    }
}

/// `APSEqsContext` documents each field.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs)]
pub struct ContextSettings {
    pub name: Name,
    pub kind: ContextKind,
    pub key: Name,
}

/// One position of a context, and what is known of whoever is there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContextPoint {
    /// Where it is. For an actor, that is its origin.
    pub position: Vec3,
    /// The actor, whose own bodies never block a line to it.
    pub actor: Option<ActorId>,
    /// Where the actor's feet and head are.
    pub stature: Option<Stature>,
    /// Where the actor's eyes are, if it is an AI.
    pub eyes: Option<Vec3>,
    /// The ground that stands in for it, if it is on a crate or roof that no walk leads to.
    pub(super) ground: Option<Vec3>,
}

impl ContextPoint {
    /// A bare position.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    /// An actor whose origin is at `position`.
    pub fn of(actor: ActorId, position: Vec3, stature: Option<Stature>) -> Self {
        Self { actor: Some(actor), stature, ..Self::at(position) }
    }

    /// The targets that an AI knows, or only the one that has its attention, as it last perceived
    /// them.
    pub(crate) fn believed_by(ai: &Ai, kind: ContextKind) -> impl Iterator<Item = Self> {
        let mind = ai.mind();
        let is_chosen = move |&actor: &ActorId| {
            kind == ContextKind::KnownTargets || mind.attention() == Some(actor)
        };
        mind.known_actors().filter(is_chosen).filter_map(|actor| {
            mind.belief(actor).map(|belief| Self::of(actor, belief.position, belief.stature))
        })
    }

    /// How far its eyes are over its feet, if it has a body.
    pub fn eye_height(&self) -> Option<f32> {
        let head = self.position.y + self.stature?.head;
        Some(self.eyes.map_or(head, |eyes| eyes.y) - self.feet().y)
    }

    pub(super) fn feet(&self) -> Vec3 {
        self.position + Vec3::Y * self.stature.map_or(0.0, |stature| stature.feet)
    }

    /// What a generator looks around.
    pub(super) fn center(&self) -> Vec3 {
        self.position.with_y(self.ground.unwrap_or(self.position).y)
    }

    /// Where a walk from it starts.
    pub(super) fn walk_start(&self) -> Vec3 {
        self.ground.unwrap_or(self.feet())
    }
}
