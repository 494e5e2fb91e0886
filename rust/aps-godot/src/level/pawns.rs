//! Which pawn each collider belongs to. A pawn is an actor that perceives or can be perceived. Most
//! rays hit the same few walls, and asking the engine for a node's class costs as much as a ray, so
//! the facts about each node are cached.

use std::collections::hash_map::Entry;

use aps_core::base::{ActorId, ObjectId};
use godot::classes::StaticBody3D;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::shapes::Collider;
use crate::glue::convert::{ToCore, as_class, object};
use crate::level::nodes::{is_vehicle, lineage, owns};

/// In a body with more shapes than this, finding one shape takes longer than the rays that it
/// saves.
const MOST_SHAPES: usize = 128;

#[derive(Default)]
pub struct Pawns {
    /// How many of our nodes make each actor a pawn.
    roles: FxHashMap<ActorId, u32>,
    known: FxHashMap<ObjectId, NodeFacts>,
    /// The bodies that have stopped a ray from or to their own pawn.
    in_the_way: FxHashMap<ActorId, Rid>,
}

/// Cached until the node leaves the tree, or a pawn is added or removed.
struct NodeFacts {
    owner: Option<ActorId>,
    /// The node and all its ancestors.
    lineage: SmallVec<[ObjectId; 4]>,
    /// Set if the node is a pawn that is itself a body.
    own_body: Option<Rid>,
    is_vehicle: bool,
    has_many_shapes: bool,
    /// Set if the node is a static body with at most `MOST_SHAPES` shape owners.
    scenery: Option<Gd<StaticBody3D>>,
}

impl Pawns {
    pub fn add(&mut self, actor: ActorId) {
        *self.roles.entry(actor).or_default() += 1;
        self.known.clear();
    }

    pub fn remove(&mut self, actor: ActorId) {
        if let Some(roles) = self.roles.remove(&actor).filter(|&roles| roles > 1) {
            self.roles.insert(actor, roles - 1);
        }
        self.in_the_way.remove(&actor);
        self.known.clear();
    }

    /// Forgets a node that has left the tree, since it may come back under another parent.
    pub fn forget(&mut self, node: ObjectId) {
        self.known.remove(&node);
        self.in_the_way.remove(&node);
    }

    pub fn owner_of(&mut self, collider: ObjectId) -> Option<ActorId> {
        self.about(collider)?.owner
    }

    /// A pawn's body, if the pawn is itself a body.
    pub fn body_of(&mut self, actor: ActorId) -> Option<Rid> {
        self.about(actor)?.own_body
    }

    /// A pawn's body, if rays must exclude it. An exclusion slows a ray down, and most bodies are
    /// on layers that rays do not hit.
    pub fn body_in_the_way(&self, actor: ActorId) -> Option<Rid> {
        self.in_the_way.get(&actor).copied()
    }

    pub fn note_in_the_way(&mut self, actor: ActorId) {
        let body = self.body_of(actor);
        self.in_the_way.extend(body.map(|body| (actor, body)));
    }

    pub fn as_scenery(&mut self, collider: ObjectId) -> Option<&Gd<StaticBody3D>> {
        self.about(collider)?.scenery.as_ref()
    }

    /// Whether finding one of the collider's shapes is too slow to do for a ray.
    pub fn has_many_shapes(&mut self, collider: ObjectId) -> bool {
        self.about(collider).is_some_and(|it| it.has_many_shapes)
    }

    /// Whether `a` and `b` are the same node, or one is an ancestor of the other.
    pub fn is_kin(&mut self, a: ObjectId, b: ObjectId) -> bool {
        let mut is_under =
            |node, above| self.about(node).is_some_and(|it| it.lineage.contains(&above));
        is_under(a, b) || is_under(b, a)
    }

    /// Whether the collider is a character, a rigid body or an animatable body.
    pub fn can_move(&mut self, collider: ObjectId) -> bool {
        self.about(collider).is_some_and(|it| it.is_vehicle)
    }

    /// Whether the collider is a vehicle, and the actor is under it in the tree.
    pub fn rides_in(&mut self, actor: ActorId, collider: ObjectId) -> bool {
        self.can_move(collider)
            && self.about(actor).is_some_and(|it| it.lineage[1..].contains(&collider))
    }

    /// The nearest vehicle above an actor.
    pub fn vehicle_of(&mut self, actor: ActorId) -> Option<ObjectId> {
        self.vehicles_of(actor).first().copied()
    }

    /// The vehicles above an actor, nearest first.
    pub fn vehicles_of(&mut self, actor: ActorId) -> SmallVec<[ObjectId; 4]> {
        let lineage = self.about(actor).map(|it| it.lineage.clone()).unwrap_or_default();
        lineage.into_iter().skip(1).filter(|&node| self.can_move(node)).collect()
    }

    fn about(&mut self, id: ObjectId) -> Option<&NodeFacts> {
        let unknown = match self.known.entry(id) {
            Entry::Occupied(known) => return Some(known.into_mut()),
            Entry::Vacant(unknown) => unknown,
        };
        let node = object::<Node>(id).filter(|node| node.is_inside_tree())?;
        let nearest = lineage(node.clone()).find(|link| self.roles.contains_key(&link.to_core()));
        let owner = nearest.filter(|pawn| owns(pawn, &node)).map(|pawn| pawn.to_core());
        let own_body = (owner == Some(id)).then(|| Collider::of(&node)).flatten();
        let has_many_shapes = node.get_child_count() as usize > MOST_SHAPES;
        let is_simple = |body: &Gd<StaticBody3D>| body.get_shape_owners().len() <= MOST_SHAPES;
        Some(unknown.insert(NodeFacts {
            owner,
            own_body: own_body.map(|body| body.rid()),
            is_vehicle: is_vehicle(&node),
            has_many_shapes,
            scenery: as_class(&node).filter(is_simple),
            lineage: lineage(node).map(|link| link.to_core()).collect(),
        }))
    }
}
