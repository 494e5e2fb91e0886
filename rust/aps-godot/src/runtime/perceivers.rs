//! The nodes behind the core's AIs.

use std::sync::{Arc, LazyLock};

use aps_core::{
    Ai, AiKey, EyeMount, EyeSettings, Identity, Name, Pose, Profile, Question, SpaceId, prefetch,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::hurting::{DamageWire, check_signal};
use super::{Runtime, stir};
use crate::api::{APSCustomSense, APSPainType, APSProfile, APSQualityProfile};
use crate::glue::convert::ToCore;
use crate::glue::input::{Checked, Complaint};
use crate::glue::node_slot::NodeSlot;
use crate::level::actors::{actor_for, is_adrift, placement};
use crate::level::shapes::Ruler;
use crate::level::socket::{SocketReader, check_in_tree, read_mount};
use crate::level::{is_present, space_of};

/// An actor that gains its damage signal in play is wired to it within about this many ticks.
const SIGNAL_CHECK_TICKS: u64 = 30;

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
    is_adrift: bool,
    /// The tick by which its actor must be checked for a damage signal.
    next_check: u64,
    damage_wire: Option<DamageWire>,
    bad_signal: Complaint,
    bad_health: Complaint,
    pub settings: PerceiverSettings,
    socket: NodeSlot,
    socket_reader: SocketReader,
    bad_socket: Complaint,
    bad_pose: Complaint,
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
            is_adrift: false,
            next_check: 0,
            damage_wire: None,
            bad_signal: Complaint::default(),
            bad_health: Complaint::default(),
            settings: PerceiverSettings::default(),
            socket: NodeSlot::default(),
            socket_reader: SocketReader::default(),
            bad_socket: Complaint::default(),
            bad_pose: Complaint::default(),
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
        perceiver.next_check = 0;
        perceiver.is_adrift = is_adrift(&perceiver.node, &actor);
        if perceiver.socket.0 != socket.0 {
            perceiver.socket_reader = SocketReader::default();
        }
        (perceiver.actor, perceiver.settings, perceiver.socket) = (actor, settings.clone(), socket);
        if let Some(ai) = self.world.ai_mut(key) {
            ai.is_enabled = settings.is_enabled;
            perceiver.apply_profile(key, ai, self.tick);
        }
    }

    pub fn perceiver_entered(&mut self, key: AiKey) {
        self.world.ai_mut(key).into_iter().for_each(Ai::settle);
        self.join_main_loop();
    }

    pub fn view_point(&mut self, key: AiKey) -> Checked<Pose> {
        let (Some(perceiver), Some(ai)) = (self.perceivers.get_mut(key), self.world.ai(key)) else {
            return Ok(Pose::default());
        };
        check_in_tree(&perceiver.node)?;
        let mount = perceiver.mount(&mut self.ruler)?;
        Ok(ai.view_point(&perceiver.settings.eyes, &mount))
    }

    /// Says where each AI is, so that sounds can find it.
    pub(super) fn place_listeners(&mut self) {
        for (key, perceiver) in self.perceivers.iter().filter(|(_, it)| is_present(&it.node)) {
            let anchor = Some(perceiver.placement().origin).filter(|at| at.is_finite());
            if let (Some(ai), Some(anchor)) = (self.world.ai_mut(key), anchor) {
                ai.place(anchor.to_core());
            }
        }
    }

    /// Aims the eyes that are due, and those that turn at a limited rate.
    pub(super) fn aim_eyes(&mut self) {
        let mut checked = None;
        for (index, &key) in self.due.iter().chain(&self.census.turning).enumerate() {
            if let Some(&coming) = self.due.get(index + 2) {
                self.world.ai(coming).into_iter().for_each(Ai::prefetch_eyes);
                self.perceivers.get(coming).into_iter().for_each(prefetch);
            }
            let (Some(perceiver), Some(ai)) =
                (self.perceivers.get_mut(key), self.world.ai_mut(key).filter(|ai| ai.is_awake()))
            else {
                continue;
            };
            // A profile can be edited in place without our being told. One AI after another mostly
            // has the same one.
            let profile = Some(std::ptr::from_ref(ai.profile()));
            if checked != profile {
                perceiver.apply_profile(key, ai, self.tick);
                checked = Some(std::ptr::from_ref(ai.profile()));
                if checked != profile {
                    stir();
                }
            }
            if self.tick >= perceiver.next_check {
                perceiver.next_check = self.tick + SIGNAL_CHECK_TICKS;
                DamageWire::update(&mut perceiver.damage_wire, key, &perceiver.actor, ai.profile());
                let signal = check_signal(&perceiver.damage_wire, ai.profile());
                perceiver.bad_signal.check(|| "APSDamageSense.damage_signal".into(), signal);
            }
            let mount = perceiver.mount(&mut self.ruler);
            if let Some(mount) =
                perceiver.bad_pose.check(|| perceiver.node.get_path().to_string(), mount)
            {
                ai.aim(&perceiver.settings.eyes, &mount);
            }
        }
    }

    /// The due AIs whose senses depend on their actor's health.
    pub(super) fn due_with_health(&self) -> Vec<(AiKey, Gd<Node3D>)> {
        let with_health = |&key: &AiKey| {
            self.world.ai(key)?.profile().pain.as_ref().filter(|pain| pain.use_health)?;
            Some((
                key,
                Some(&self.perceivers.get(key)?.actor).filter(|actor| is_present(actor))?.clone(),
            ))
        };
        self.due.iter().filter(|_| self.census.minds_health).filter_map(with_health).collect()
    }

    pub(super) fn set_asked_health(&mut self, key: AiKey, health: Checked<f32>) {
        if let (Some(perceiver), Some(ai)) = (self.perceivers.get_mut(key), self.world.ai_mut(key))
        {
            ai.set_health(
                perceiver.bad_health.check(|| "get_aps_health".into(), health).unwrap_or(1.0),
            );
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

    /// Whether it may emit signals.
    pub fn is_active(&self) -> bool {
        self.settings.is_enabled && self.node.is_inside_tree()
    }

    fn placement(&self) -> Transform3D {
        placement(&self.node, &self.actor, self.is_adrift)
    }

    pub fn apply_profile(&mut self, key: AiKey, ai: &mut Ai, tick: u64) {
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
        DamageWire::update(&mut self.damage_wire, key, &self.actor, ai.profile());
    }

    fn mount(&mut self, ruler: &mut Ruler) -> Checked<EyeMount> {
        read_mount(&self.node, &self.actor, self.is_adrift, ruler, |facing| {
            let socket = self.socket.get().filter(is_present)?;
            let socket = self.socket_reader.read(&socket, &self.settings.socket_bone, facing);
            self.bad_socket.check(|| "APSPerception.eye_socket_name".into(), socket)
        })
    }
}
