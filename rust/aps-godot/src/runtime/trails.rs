//! The `APSTrail` nodes that are in the tree, which leave their marks on each tick.

use aps_core::base::ObjectId;
use aps_core::scene::{TrailSenses, TrailSettings};
use aps_core::world::World;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::glue::convert::exists;
use crate::glue::engine::interned;
use crate::level::Level;
use crate::scene::SceneNode;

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
pub struct TrailNodes(IndexMap<ObjectId, TrailNode, FxBuildHasher>);

impl TrailNodes {
    pub fn set(&mut self, id: ObjectId, trail: TrailNode) {
        self.0.insert(id, trail);
    }

    pub fn remove(&mut self, id: ObjectId) {
        self.0.shift_remove(&id);
    }

    /// Ages the marks by `seconds`, and leaves new ones.
    pub(super) fn tick(&self, seconds: f32, world: &mut World, level: &mut Level) {
        world.age_trails(seconds, exists);
        for (&id, trail) in self.0.iter().filter(|(_, trail)| trail.is_emitting) {
            if let Some(node) = SceneNode::present(id)
                && let Ok(position) = node.position("")
            {
                world.lay_trail(id, level.pawn_or_self(&node).id(), position, &trail.settings());
            }
        }
    }

    /// The nodes whose own `debug_draw` is on, or with `is_all` every node.
    pub(super) fn drawn(&self, is_all: bool) -> Vec<SceneNode> {
        let drawn = self.0.iter().filter(|(_, trail)| is_all || trail.is_drawn);
        drawn.filter_map(|(&id, _)| SceneNode::present(id)).collect()
    }
}
