//! What a game can ask about an AI's past with a target.

use aps_core::ai::Ai;
use aps_core::base::ActorId;
use godot::prelude::*;

use super::super::snapshots::{APSEpisode, APSPlayerModel};
use super::{APSPerception, actor_id};

#[godot_api(secondary)]
impl APSPerception {
    /// How the AI's last five encounters with the target ended, newest first.
    #[func]
    fn get_recent_episodes(&self, target: Variant) -> Array<Gd<APSEpisode>> {
        self.with_actor("APSPerception.get_recent_episodes", &target, |ai, actor| {
            ai.episodes(actor).iter().map(|episode| APSEpisode::of(ai, episode)).collect()
        })
    }

    /// How the AI's last encounter with the target ended, or null.
    #[func]
    fn get_last_episode(&self, target: Variant) -> Option<Gd<APSEpisode>> {
        self.with_actor("APSPerception.get_last_episode", &target, |ai, actor| {
            Some(APSEpisode::of(ai, ai.episodes(actor).first()?))
        })
    }

    /// Deletes the AI's episodes with the target.
    #[func]
    fn clear_episodes(&self, target: Variant) {
        self.with_actor("APSPerception.clear_episodes", &target, Ai::clear_episodes)
    }

    /// The strength of the AI's long-term memory of the target, from 0 to 1. It grows by 0.02 for
    /// each second that the target is sensed, and then fades by about 1% a second. APS itself never
    /// acts on this value.
    #[func]
    fn get_long_term_memory_strength(&self, target: Variant) -> f32 {
        self.with_actor("APSPerception.get_long_term_memory_strength", &target, |ai, actor| {
            ai.long_term_strength(actor)
        })
    }

    /// What the AI has learned of how the target plays, or null if the AI has never sensed the
    /// target.
    #[func]
    fn get_player_behavior_model(&self, target: Variant) -> Option<Gd<APSPlayerModel>> {
        self.with_actor("APSPerception.get_player_behavior_model", &target, |ai, actor| {
            Some(APSPlayerModel::of(ai, ai.player_model(actor)?))
        })
    }

    /// Deletes what the AI has learned of how the target plays.
    #[func]
    fn reset_player_behavior_model(&self, target: Variant) {
        self.with_actor(
            "APSPerception.reset_player_behavior_model",
            &target,
            Ai::reset_player_model,
        )
    }
}

impl APSPerception {
    fn with_actor<T: Default>(
        &self,
        call: &str,
        target: &Variant,
        body: impl FnOnce(&mut Ai, ActorId) -> T,
    ) -> T {
        self.change(call, |ai| Ok(body(ai, actor_id(target)?)))
    }
}
