//! What a game can ask about an AI's present beliefs.

use godot::prelude::*;

use super::{APSPerception, actor_id};
use crate::api::enums::{Awareness, State, Threat};
use crate::api::snapshots::{APSBelief, APSExplanation};
use crate::glue::convert::{actors, object};

#[godot_api(secondary)]
impl APSPerception {
    /// How sure the AI is of the target.
    #[func]
    fn get_state(&self, target: Variant) -> State {
        self.ask_about("APSPerception.get_state", &target, |_, belief| belief.state.into())
    }

    /// Its confidence in the target, from 0 to 1.
    #[func]
    fn get_confidence(&self, target: Variant) -> f32 {
        self.ask_about("APSPerception.get_confidence", &target, |_, belief| belief.confidence())
    }

    /// How dangerous the target seems.
    #[func]
    fn get_threat_level(&self, target: Variant) -> Threat {
        self.ask_about("APSPerception.get_threat_level", &target, |_, belief| belief.threat.into())
    }

    /// All that it believes about the target, or null if it believes nothing.
    #[func]
    fn get_belief_data(&self, target: Variant) -> Option<Gd<APSBelief>> {
        self.ask_about("APSPerception.get_belief_data", &target, |ai, belief| {
            Some(APSBelief::of(ai, belief))
        })
    }

    /// Whether its latest look or echo found the target, noticed yet or not.
    #[func]
    fn can_see(&self, target: Variant) -> bool {
        self.act("APSPerception.can_see", |runtime, key| {
            let target = actor_id(&target)?;
            Ok(runtime.world.ai(key).is_some_and(|ai| ai.can_see(target)))
        })
    }

    /// The actors that its latest look or echo found.
    #[func]
    fn get_visible_targets(&self) -> Array<Gd<Node3D>> {
        self.ask("APSPerception.get_visible_targets", |ai| actors(ai.visible()))
    }

    /// The actors from Suspected to Remembered, in the order that it first sensed them.
    #[func]
    fn get_known_targets(&self) -> Array<Gd<Node3D>> {
        self.ask("APSPerception.get_known_targets", |ai| actors(ai.mind().known_actors()))
    }

    /// Its beliefs about places, oldest first.
    #[func]
    fn get_place_beliefs(&self) -> Array<Gd<APSBelief>> {
        self.ask("APSPerception.get_place_beliefs", |ai| {
            ai.mind().places().map(|place| APSBelief::of(ai, place)).collect()
        })
    }

    /// The known target that it has its mind on, or null.
    #[func]
    fn get_attention_target(&self) -> Option<Gd<Node3D>> {
        self.ask("APSPerception.get_attention_target", |ai| ai.mind().attention().and_then(object))
    }

    /// How stirred it is by the actor that it is surest of.
    #[func]
    fn get_awareness_level(&self) -> Awareness {
        self.ask("APSPerception.get_awareness_level", |ai| ai.mind().awareness().into())
    }

    /// For a meter: its highest confidence over `detect_threshold`, from 0 to 1.
    #[func]
    fn get_detection_progress(&self) -> f32 {
        self.ask("APSPerception.get_detection_progress", |ai| {
            ai.mind().detection_progress(&ai.profile().belief)
        })
    }

    /// The same for one target, from 0 to 1.
    #[func]
    fn get_detection_progress_of(&self, target: Variant) -> f32 {
        self.ask_about("APSPerception.get_detection_progress_of", &target, |ai, belief| {
            ai.profile().belief.progress(belief.confidence())
        })
    }

    /// Why it does or does not perceive the target. Print the result to read it as sentences.
    #[func]
    fn explain(&self, target: Variant) -> Option<Gd<APSExplanation>> {
        self.act("APSPerception.explain", |runtime, key| {
            Ok(runtime.world.explain(key, actor_id(&target)?).map(APSExplanation::of))
        })
    }
}
