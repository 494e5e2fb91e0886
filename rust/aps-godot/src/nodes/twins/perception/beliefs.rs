//! What a game can ask about what an AI perceives and believes now.

use aps_core::base::Pose;
use godot::prelude::*;

use super::super::dim::{Spatial, Transform, transform};
use super::super::snapshots::{APSBelief, APSHeardSound};
use super::super::{or_report_error, scene_node};
use super::{APSPerception, actor_id};
use crate::glue::convert::{actors, object};
use crate::glue::engine::is_editor;
use crate::glue::input::{Checked, collect_errors};
use crate::level::{EyeReader, Level};
use crate::resources::APSExplanation;
use crate::resources::enums::{Awareness, State, Threat};
use crate::runtime::{PerceiverSettings, check_in_tree};

#[godot_api(secondary)]
impl APSPerception {
    /// How sure the AI is of the target.
    #[func]
    fn get_state(&self, target: Variant) -> State {
        self.ask_about("APSPerception.get_state", &target, |_, belief| belief.state.into())
    }

    /// The AI's confidence in the target, from 0 to 1.
    #[func]
    fn get_confidence(&self, target: Variant) -> f32 {
        self.ask_about("APSPerception.get_confidence", &target, |_, belief| belief.confidence())
    }

    /// How dangerous the target seems.
    #[func]
    fn get_threat_level(&self, target: Variant) -> Threat {
        self.ask_about("APSPerception.get_threat_level", &target, |_, belief| belief.threat.into())
    }

    /// All that the AI believes about the target, or null if it has no belief.
    #[func]
    fn get_belief_data(&self, target: Variant) -> Option<Gd<APSBelief>> {
        self.ask_about("APSPerception.get_belief_data", &target, |ai, belief| {
            Some(APSBelief::of(ai, belief))
        })
    }

    /// Whether the AI's latest vision or echolocation check found the target, even if the target is
    /// not noticed yet.
    #[func]
    fn can_see(&self, target: Variant) -> bool {
        self.with_runtime("APSPerception.can_see", |runtime, key| {
            let target = actor_id(&target)?;
            Ok(runtime.world.ai(key).is_some_and(|ai| ai.can_see(target)))
        })
    }

    /// The actors that the AI's latest vision or echolocation check found.
    #[func]
    fn get_visible_targets(&self) -> Array<Gd<Spatial>> {
        self.read_ai("APSPerception.get_visible_targets", |ai| actors(ai.visible()))
    }

    /// The sound that the AI heard last, or null if it has heard none. Inside a handler of
    /// `ai_hear`, it is the sound of that signal.
    #[func]
    fn get_last_sound(&self) -> Option<Gd<APSHeardSound>> {
        self.with_runtime("APSPerception.get_last_sound", |runtime, key| {
            let ai = runtime.world.ai_mut_if(key, |ai| ai.last_sound().is_some());
            Ok(ai.and_then(|ai| Some(APSHeardSound::of(ai.last_sound()?, ai.time()))))
        })
    }

    /// The actors whose state is from Suspected to Remembered, in the order that the AI first
    /// sensed them.
    #[func]
    fn get_known_targets(&self) -> Array<Gd<Spatial>> {
        self.read_ai("APSPerception.get_known_targets", |ai| actors(ai.mind().known_actors()))
    }

    /// The AI's beliefs about places, oldest first.
    #[func]
    fn get_place_beliefs(&self) -> Array<Gd<APSBelief>> {
        self.read_ai("APSPerception.get_place_beliefs", |ai| {
            ai.mind().places().map(|place| APSBelief::of(ai, place)).collect()
        })
    }

    /// The known target that has the AI's attention, or null.
    #[func]
    fn get_attention_target(&self) -> Option<Gd<Spatial>> {
        self.read_ai("APSPerception.get_attention_target", |ai| {
            ai.mind().attention().and_then(object)
        })
    }

    /// The AI's awareness, from its highest confidence in any actor.
    #[func]
    fn get_awareness_level(&self) -> Awareness {
        self.read_ai("APSPerception.get_awareness_level", |ai| ai.mind().awareness().into())
    }

    /// For a detection meter: the AI's highest confidence divided by `detect_threshold`, from 0 to
    /// 1. It is 0 while the AI is disabled or out of the tree.
    #[func]
    fn get_detection_progress(&self) -> f32 {
        self.read_ai("APSPerception.get_detection_progress", |ai| ai.detection_progress(None))
    }

    /// For a detection meter: the AI's confidence in one target divided by `detect_threshold`, from
    /// 0 to 1. It is 0 while the AI is disabled or out of the tree.
    #[func]
    fn get_detection_progress_of(&self, target: Variant) -> f32 {
        self.ask_about("APSPerception.get_detection_progress_of", &target, |ai, belief| {
            ai.detection_progress(belief.subject.actor())
        })
    }

    /// The global transform of the eyes. They face its -Z in 3D and its +X in 2D, within the turn
    /// rate limit. They follow a change in the size of the body from the next physics tick at the latest.
    #[func]
    fn get_eye_view_point(&self) -> Transform {
        const CALL: &str = "APSPerception.get_eye_view_point";
        if is_editor() {
            return or_report_error(CALL, || Ok(transform(self.eyes_as_edited()?)));
        }
        self.with_runtime(CALL, |runtime, key| Ok(transform(runtime.view_point(key)?)))
    }

    /// Why the AI does or does not perceive the target. Print the result to read it as sentences.
    #[func]
    fn explain(&self, target: Variant) -> Option<Gd<APSExplanation>> {
        self.with_runtime("APSPerception.explain", |runtime, key| {
            runtime.perceivers.aim_if_stale(key, &mut runtime.world, &mut runtime.level);
            Ok(runtime.world.explain(key, actor_id(&target)?).map(APSExplanation::of))
        })
    }
}

impl APSPerception {
    /// Uses a new `EyeReader`, since an edit can change what a running game would cache.
    fn eyes_as_edited(&self) -> Checked<Pose> {
        let (node, PerceiverSettings { eyes, socket_bone, .. }) =
            (scene_node(self), &self.settings);
        check_in_tree(&node)?;
        let (actor, mut reader) = (node.actor(self.actor.0), EyeReader::default());
        reader.configure(&node, &actor, self.eye_socket.0, eyes);
        // The user may still be typing the bone's name, so a wrong name prints no error.
        let read = || reader.read((&node, &actor), eyes, socket_bone, &mut Level::default());
        Ok(eyes.aim(&collect_errors(read).0?, None))
    }
}
