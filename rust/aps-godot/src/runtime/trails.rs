//! The `APSTrail` nodes that are in the tree, which leave their marks on each tick.

use aps_core::base::{ActorId, Era, ObjectId};
use aps_core::scene::{TrailSenses, TrailSettings};
use aps_core::world::World;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::glue::convert::{ToCore, exists};
use crate::glue::engine::interned;
use crate::glue::presence::present;
use crate::level::Level;
use crate::level::nodes::{SceneNode, is_collision_object, lineage};

/// What an `APSTrail` is set to.
#[derive(Clone)]
pub struct TrailNode {
    pub is_emitting: bool,
    pub is_drawn: bool,
    pub settings: TrailSettings,
    /// Shared with the game, which may edit it in place.
    pub senses: Array<StringName>,
}

impl Default for TrailNode {
    fn default() -> Self {
        let (settings, senses) = (TrailSettings::default(), array![&StringName::from("smell")]);
        Self { is_emitting: true, is_drawn: false, settings, senses }
    }
}

impl TrailNode {
    pub fn settings(&self) -> TrailSettings {
        let [smell, vision] = ["smell", "vision"].map(|name| self.senses.contains(&interned(name)));
        TrailSettings { senses: TrailSenses { smell, vision }, ..self.settings }
    }
}

#[derive(Default)]
pub struct TrailNodes {
    nodes: IndexMap<ObjectId, TrailNode, FxBuildHasher>,
    /// The nodes that actors with a trail are or were under, and each such actor with its last era there.
    levels: FxHashMap<ObjectId, FxHashMap<ActorId, Era>>,
    /// Each trail's actor and that actor's level, until the trail leaves the tree.
    placed: FxHashMap<ObjectId, (ActorId, ObjectId)>,
    /// The levels that have left the tree since the last tick.
    left: Vec<ObjectId>,
}

impl TrailNodes {
    pub fn set(&mut self, id: ObjectId, trail: TrailNode) {
        self.nodes.insert(id, trail);
    }

    pub fn remove(&mut self, id: ObjectId) {
        self.nodes.shift_remove(&id);
        self.placed.remove(&id);
    }

    /// Call this for every node that leaves the tree.
    pub(super) fn note_removed(&mut self, node: ObjectId) {
        self.left.extend(self.levels.contains_key(&node).then_some(node));
    }

    /// Ages the marks by `seconds`, and leaves new ones.
    pub(super) fn tick(&mut self, seconds: f32, world: &mut World, level: &mut Level) {
        world.age_trails(seconds, exists);
        world.carry_trails(|floor| Some(SceneNode::present(floor)?.transform()));
        for gone in self.left.drain(..).filter(|&it| present::<Node>(it).is_none()) {
            let actors = self.levels.remove(&gone).into_iter().flatten();
            actors.for_each(|(actor, era)| world.clear_trail(actor, era));
        }
        for (&id, trail) in &self.nodes {
            let Some(node) = SceneNode::present(id) else { continue };
            let actor = level.pawn_or_self(&node);
            if self.placed.get(&id).is_none_or(|it| it.0 != actor.id()) {
                let home = level_of(&actor);
                let actors = self.levels.entry(home).or_default();
                if actors.len().is_power_of_two() {
                    actors.retain(|&it, _| exists(it));
                }
                self.placed.insert(id, (actor.id(), home));
            }
            self.levels.entry(self.placed[&id].1).or_default().insert(actor.id(), world.era());
            if let (true, Ok(position)) = (trail.is_emitting, node.position("")) {
                let floor = || level.floor_of(&actor).map(|it| (it.id(), it.transform()));
                world.lay_trail(id, actor.id(), position, &trail.settings(), floor);
            }
        }
    }

    /// The nodes whose own `debug_draw` is on, or with `is_all` every node.
    pub(super) fn drawn(&self, is_all: bool) -> Vec<SceneNode> {
        let drawn = self.nodes.iter().filter(|(_, trail)| is_all || trail.is_drawn);
        drawn.filter_map(|(&id, _)| SceneNode::present(id)).collect()
    }
}

/// The nearest node above an actor that is not a body, such as a car that the actor rides in.
fn level_of(actor: &SceneNode) -> ObjectId {
    let mut above = lineage(actor.to_node()).skip(1);
    above.find(|node| !is_collision_object(node)).map_or(actor.id(), |node| node.to_core())
}
