//! How an AI stands toward single actors: relations, disguises and trails.

use aps_core::base::AiKey;
use aps_core::glam::Vec3;
use aps_core::model;
use godot::prelude::*;

use super::super::dim::{Vector, vector};
use super::super::target::actor_argument;
use super::{APSPerception, actor_id};
use crate::glue::class::Kind;
use crate::glue::convert::exists;
use crate::glue::input::Checked;
use crate::resources::enums::Relation;
use crate::runtime::Runtime;

#[godot_api(secondary)]
impl APSPerception {
    /// Sets how this AI alone stands toward one actor, whatever their teams. The AI forgets an actor
    /// that becomes neutral or friendly.
    #[func]
    fn set_relation_to(&self, actor: Variant, relation: Relation) {
        self.with_runtime("APSPerception.set_relation_to", |runtime, key| {
            set_relation(runtime, key, &actor, Some(relation.accept("relation")?))
        })
    }

    /// Undoes `set_relation_to`, or forgives a neutral who damaged the AI, so that the teams decide.
    #[func]
    fn clear_relation_to(&self, actor: Variant) {
        self.with_runtime("APSPerception.clear_relation_to", |runtime, key| {
            set_relation(runtime, key, &actor, None)
        })
    }

    /// How the AI stands toward an actor: its own relation, or else that of their teams. A disguise
    /// does not change it.
    #[func]
    fn get_relation_to(&self, actor: Variant) -> Relation {
        self.with_runtime("APSPerception.get_relation_to", |runtime, key| {
            let actor = actor_argument("actor", &actor)?.id();
            Ok(runtime.world.relation_to(key, actor).unwrap_or_default().into())
        })
    }

    /// Whether the AI would recognise the target in its present `disguise_team`. That lasts until the
    /// AI's belief about the target expires.
    #[func]
    fn knows_disguise(&self, target: Variant) -> bool {
        self.with_runtime("APSPerception.knows_disguise", |runtime, key| {
            Ok(runtime.world.knows_disguise(key, actor_id(&target)?))
        })
    }

    /// The newest mark of the target's `APSTrail` that the AI has sensed, or zero if it has sensed none.
    /// Walk there on every tick to follow the trail.
    #[func]
    fn get_trail_point(&self, target: Variant) -> Vector {
        vector(
            self.trail_point("APSPerception.get_trail_point", &target)
                .map_or(Vec3::ZERO, |it| it.0),
        )
    }

    /// Seconds since the mark at `get_trail_point` was left, or -1 if the AI has sensed none.
    #[func]
    fn get_trail_age(&self, target: Variant) -> f32 {
        self.trail_point("APSPerception.get_trail_age", &target).map_or(-1.0, |it| it.1)
    }
}

impl APSPerception {
    fn trail_point(&self, call: &str, target: &Variant) -> Option<(Vec3, f32)> {
        self.with_runtime(call, |runtime, key| {
            Ok(runtime.world.trail_point(key, actor_id(target)?))
        })
    }
}

fn set_relation(
    runtime: &mut Runtime,
    key: AiKey,
    actor: &Variant,
    relation: Option<model::Relation>,
) -> Checked<()> {
    runtime.world.set_relation_to(key, actor_argument("actor", actor)?.id(), relation);
    runtime.world.ai_mut(key).into_iter().for_each(|ai| ai.prune(exists));
    Ok(())
}
