//! What a game can tell an AI.

use aps_core::glam::Vec3;
use godot::prelude::*;

use super::super::dim::Vector;
use super::super::target::actor_argument;
use super::{APSPerception, actor_id};
use crate::glue::class::Kind;
use crate::glue::convert::{ToCore, exists};
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::numbers::Share;
use crate::level::nodes::SceneNode;

#[godot_api(secondary)]
impl APSPerception {
    /// Tells the AI that the target is at `location`, as over a radio. On the next tick, the AI's
    /// confidence jumps to at least `confidence`, from 0 to 1.
    #[func]
    fn report_target(&self, target: Variant, confidence: Share, location: Vector) {
        self.report("APSPerception.report_target", &target, confidence, |_| {
            input::vector("location", location)
        });
    }

    /// Calls `report_target` with the target's true position and a `confidence` from 0 to 1.
    #[func]
    fn set_target_confidence(&self, target: Variant, confidence: Share) {
        self.report("APSPerception.set_target_confidence", &target, confidence, |actor| {
            actor.position("target")
        });
    }

    /// Tells the AI about a place, with a `confidence` from 0 to 1. Reports with the same tag
    /// within 2 m are about one place.
    #[func]
    fn report_place(&self, location: Vector, tag: StringName, confidence: Share) {
        self.with_runtime("APSPerception.report_place", |runtime, key| {
            let (location, confidence) =
                (input::vector("location", location)?, confidence.accept("confidence")?);
            runtime
                .world
                .report_place(key, location, &tag.to_core(), confidence)
                .map_err(input::refused)
        })
    }

    /// Drops the belief about the place with this tag within 2 m of `location`.
    #[func]
    fn forget_place(&self, location: Vector, tag: StringName) {
        self.with_runtime("APSPerception.forget_place", |runtime, key| {
            runtime.world.forget_place(key, input::vector("location", location)?, &tag.to_core());
            Ok(())
        })
    }

    /// Drops the belief about a target at once. If the AI can still perceive the target, it notices
    /// the target again. The target's disguises and trail are forgotten too, and evidence can be found
    /// again.
    #[func]
    fn forget_target(&self, target: Variant) {
        self.with_runtime("APSPerception.forget_target", |runtime, key| {
            runtime.world.forget(key, Some(actor_id(&target)?));
            Ok(())
        })
    }

    /// Drops every belief at once, about actors and places alike.
    #[func]
    fn forget_all_targets(&self) {
        self.with_runtime("APSPerception.forget_all_targets", |runtime, key| {
            runtime.world.forget(key, None);
            Ok(())
        })
    }

    /// With `ignored` on, the AI forgets the target and stops perceiving it. With it off, the AI
    /// can perceive the target again.
    #[func]
    fn set_target_ignored(&self, target: Variant, ignored: bool) {
        self.with_runtime("APSPerception.set_target_ignored", |runtime, key| {
            runtime.world.set_ignored(key, actor_id(&target)?, ignored);
            if let Some(ai) = runtime.world.ai_mut(key) {
                ai.prune(exists);
            }
            Ok(())
        })
    }
}

impl APSPerception {
    fn report(
        &self,
        call: &str,
        target: &Variant,
        confidence: Share,
        locate: impl FnOnce(&SceneNode) -> Checked<Vec3>,
    ) {
        self.with_runtime(call, |runtime, key| {
            let actor = actor_argument("target", target)?;
            let (confidence, location) = (confidence.accept("confidence")?, locate(&actor)?);
            if !actor.is_inside_tree() || runtime.level.targets.is_switched_off(actor.id()) {
                // The target has left the game, so a new belief about it would be lost at once.
                return Ok(());
            }
            runtime
                .world
                .report_target(key, actor.id(), confidence, location)
                .map_err(input::refused)
        })
    }
}
