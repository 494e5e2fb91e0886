//! The nodes behind the core's AIs.

use std::sync::{Arc, LazyLock};

use aps_core::{Ai, AiKey, EyeSettings, Identity, Name, Profile, Question, SpaceId, prefetch};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::aiming::Mount;
use super::damage_signal::DamageListener;
use super::{Runtime, stir};
use crate::api::{APSCustomSense, APSPainType, APSProfile, APSQualityProfile};
use crate::glue::convert::ToCore;
use crate::glue::input::Complaint;
use crate::glue::node_slot::NodeSlot;
use crate::glue::presence;
use crate::level::actors::{actor_for, is_adrift};
use crate::level::{is_present, space_of};

static DEFAULT_PROFILE: LazyLock<Arc<Profile>> =
    LazyLock::new(|| Arc::new(Profile::stealth_guard()));

/// What an `APSPerception` exports.
#[derive(Clone)]
pub struct PerceiverSettings {
    pub profile: Option<Gd<APSProfile>>,
    pub quality: Option<Gd<APSQualityProfile>>,
    pub is_enabled: bool,
    pub team: Name,
    pub persistent_id: Name,
    pub eyes: EyeSettings,
    pub socket_bone: Name,
    pub debug_draw: bool,
}

impl Default for PerceiverSettings {
    fn default() -> Self {
        Self {
            profile: None,
            quality: None,
            is_enabled: true,
            team: Name::default(),
            persistent_id: Name::default(),
            eyes: EyeSettings::default(),
            socket_bone: Name::default(),
            debug_draw: false,
        }
    }
}

/// A copy of what the tick needs from an `APSPerception`, so that it never has to borrow one.
pub(super) struct Perceiver {
    pub node: Gd<Node3D>,
    pub actor: Gd<Node3D>,
    /// The pains that it has been told of, by key.
    pub pains: FxHashMap<Name, Gd<APSPainType>>,
    pub has_checked_monitoring: bool,
    pub damage: DamageListener,
    pub bad_health: Complaint,
    pub settings: PerceiverSettings,
    pub mount: Mount,
}

impl Runtime {
    pub fn add_perceiver(&mut self, node: Gd<Node3D>) -> AiKey {
        let identity =
            Identity { actor: node.to_core(), team: Name::default(), space: SpaceId::default() };
        let key = self.world.add_ai(identity, DEFAULT_PROFILE.clone());
        self.pawns.add(node.to_core());
        let perceiver = Perceiver {
            actor: node.clone(),
            node,
            pains: FxHashMap::default(),
            has_checked_monitoring: false,
            damage: DamageListener::default(),
            bad_health: Complaint::default(),
            settings: PerceiverSettings::default(),
            mount: Mount::default(),
        };
        self.perceivers.insert(key, perceiver);
        key
    }

    pub fn remove_perceiver(&mut self, key: AiKey) {
        stir();
        self.world.remove_ai(key);
        if let Some(perceiver) = self.perceivers.remove(key) {
            self.pawns.remove(perceiver.actor.to_core());
        }
    }

    pub fn configure_perceiver(
        &mut self,
        key: AiKey,
        settings: &PerceiverSettings,
        actor: Option<Gd<Node3D>>,
        socket: NodeSlot,
    ) {
        let Some(perceiver) = self.perceivers.get_mut(key) else { return };
        stir();
        let actor = actor_for(&perceiver.node, actor);
        for node in [&perceiver.node, &actor] {
            presence::vouch_for(node.to_core());
        }
        if actor.to_core() != perceiver.actor.to_core() {
            self.pawns.remove(perceiver.actor.to_core());
            self.pawns.add(actor.to_core());
        }
        let space = if perceiver.node.is_inside_tree() {
            space_of(&perceiver.node)
        } else {
            SpaceId::default()
        };
        self.world.set_identity(
            key,
            Identity { actor: actor.to_core(), team: settings.team.clone(), space },
        );
        perceiver.mount.configure(
            is_adrift(&perceiver.node, &actor),
            socket,
            settings.eyes.use_model_front,
        );
        (perceiver.actor, perceiver.settings) = (actor, settings.clone());
        if let Some(ai) = self.world.ai_mut(key) {
            ai.is_enabled = settings.is_enabled;
            perceiver.apply_profile(key, ai, self.tick);
            perceiver.damage.check_soon();
        }
    }

    pub fn perceiver_entered(&mut self, key: AiKey) {
        self.world.ai_mut(key).into_iter().for_each(Ai::settle);
        self.join_main_loop();
    }

    /// Catches what changes with no word to us, in the AIs that are due: a profile that was edited in
    /// place, or an actor that has gained its damage signal.
    pub(super) fn refresh_the_due(&mut self) {
        // One AI after another mostly has the same profile.
        let mut fresh = std::ptr::null();
        for (place, &key) in self.due.iter().enumerate() {
            if let Some(&coming) = self.due.get(place + 4) {
                self.world.ai(coming).into_iter().for_each(Ai::prefetch_eyes);
                self.perceivers.get(coming).into_iter().for_each(prefetch);
            }
            let (Some(perceiver), Some(ai)) =
                (self.perceivers.get_mut(key), self.world.ai_mut(key))
            else {
                continue;
            };
            if !std::ptr::eq(fresh, ai.profile()) && perceiver.apply_profile(key, ai, self.tick) {
                stir();
            }
            fresh = ai.profile();
            perceiver.damage.check(key, &perceiver.actor, ai.profile(), self.tick);
        }
    }

    /// The sense that can answer a question, and the node to pass to it.
    pub(super) fn custom_sense(
        &self,
        question: &Question,
    ) -> Option<(Gd<APSCustomSense>, Gd<Node3D>)> {
        let perceiver =
            self.perceivers.get(question.ai).filter(|perceiver| is_present(&perceiver.node))?;
        Some((
            perceiver.settings.profile.as_ref()?.bind().custom_sense(question.sense)?,
            perceiver.node.clone(),
        ))
    }
}

impl Perceiver {
    pub fn persistent_id(&self) -> &Name {
        &self.settings.persistent_id
    }

    /// Brings the AI in line with its profile, and says whether that had changed.
    pub fn apply_profile(&mut self, key: AiKey, ai: &mut Ai, tick: u64) -> bool {
        let before = std::ptr::from_ref(ai.profile());
        let quality = self
            .settings
            .quality
            .as_ref()
            .map(|quality| quality.bind().quality)
            .unwrap_or_default();
        match &mut self.settings.profile {
            Some(profile) => ai.set_profile(profile.bind_mut().compiled(tick), quality),
            None => ai.set_profile(&DEFAULT_PROFILE, quality),
        }
        self.damage.rewire(key, &self.actor, ai.profile());
        !std::ptr::eq(before, ai.profile())
    }
}
