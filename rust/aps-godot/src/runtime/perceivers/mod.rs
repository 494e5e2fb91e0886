//! The nodes behind the core's AIs.

mod damage_signal;
mod touch;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use aps_core::ai::{Ai, Profile};
use aps_core::base::{AiKey, Name, Pose, SpaceId, limits, prefetch};
use aps_core::glam::Vec3;
use aps_core::scene::{EyeMount, EyeSettings, Identity};
use aps_core::world::World;
use damage_signal::DamageListener;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use touch::Sensors;

use super::debugging::Debugging;
use crate::glue::class::edit_count;
use crate::glue::input::{Checked, ErrorOnce};
use crate::glue::kinds::NodeSlot;
use crate::glue::{input, presence};
use crate::resources::{APSPainType, APSProfile, APSQualityProfile};
use crate::scene3d::{EyeReader, Level, SceneNode};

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

static HAS_CHANGED: AtomicBool = AtomicBool::new(true);

/// Flags that an AI was added, removed, paused, resumed or changed. Safe on any thread, at any
/// time.
pub fn mark_changed() {
    HAS_CHANGED.store(true, Ordering::Relaxed);
}

/// A copy of what the tick needs from an `APSPerception`, so that the tick never borrows the node.
pub(super) struct Perceiver {
    node: SceneNode,
    actor: SceneNode,
    settings: PerceiverSettings,
    eyes: EyeReader,
    damage: DamageListener,
    /// The pains that the AI has been told of, by key.
    pains: FxHashMap<Name, Gd<APSPainType>>,
    has_checked_monitoring: bool,
    bad_health: ErrorOnce,
    bad_pose: ErrorOnce,
}

/// Every `APSPerception` that has an AI.
#[derive(Default)]
pub struct Perceivers {
    all: SecondaryMap<AiKey, Perceiver>,
    /// The AIs with work on this tick.
    due: Vec<AiKey>,
    /// The AIs whose eyes turn at a limited rate, or follow movement.
    turning: Vec<AiKey>,
    drawn: Vec<AiKey>,
    sensors: Sensors,
    /// Whether any AI has senses that depend on its health.
    any_uses_health: bool,
    /// The resources' edit count when the AIs were last updated.
    edits: u64,
}

impl Perceivers {
    pub fn add(&mut self, node: SceneNode, world: &mut World, level: &mut Level) -> AiKey {
        let identity =
            Identity { actor: node.id(), team: Name::default(), space: SpaceId::default() };
        let key = world.add_ai(identity, DEFAULT_PROFILE.clone());
        level.pawns.add(node.id());
        let perceiver = Perceiver {
            actor: node.clone(),
            node,
            settings: PerceiverSettings::default(),
            eyes: EyeReader::default(),
            damage: DamageListener::default(),
            pains: FxHashMap::default(),
            has_checked_monitoring: false,
            bad_health: ErrorOnce::default(),
            bad_pose: ErrorOnce::default(),
        };
        self.all.insert(key, perceiver);
        key
    }

    pub fn remove(&mut self, key: AiKey, world: &mut World, level: &mut Level) {
        mark_changed();
        world.remove_ai(key);
        if let Some(perceiver) = self.all.remove(key) {
            level.pawns.remove(perceiver.actor.id());
        }
    }

    /// Applies a node's settings, with its `actor` and its `eye_socket`.
    pub(super) fn configure(
        &mut self,
        key: AiKey,
        (settings, actor, socket): (&PerceiverSettings, NodeSlot, NodeSlot),
        world: &mut World,
        level: &mut Level,
        tick: u64,
    ) {
        let Some(perceiver) = self.all.get_mut(key) else { return };
        mark_changed();
        let (node, actor) = (&perceiver.node, perceiver.node.actor(actor));
        presence::vouch_for(node.id());
        presence::vouch_for(actor.id());
        if actor.id() != perceiver.actor.id() {
            level.pawns.remove(perceiver.actor.id());
            level.pawns.add(actor.id());
        }
        let space = if node.is_inside_tree() { node.space() } else { SpaceId::default() };
        world.set_identity(key, Identity { actor: actor.id(), team: settings.team.clone(), space });
        perceiver.eyes.configure(node, &actor, socket, &settings.eyes);
        (perceiver.actor, perceiver.settings) = (actor, settings.clone());
        if let Some(ai) = world.ai_mut(key) {
            ai.is_enabled = settings.is_enabled;
            perceiver.apply_profile(key, ai, tick);
            perceiver.damage.check_soon();
        }
    }

    pub(super) fn get(&self, key: AiKey) -> Option<&Perceiver> {
        self.all.get(key)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (AiKey, &Perceiver)> {
        self.all.iter()
    }

    pub(super) fn sensors(&self) -> &Sensors {
        &self.sensors
    }

    /// The AIs that are drawn for debugging.
    pub(super) fn drawn(&self) -> &[AiKey] {
        &self.drawn
    }

    pub(super) fn due_count(&self) -> usize {
        self.due.len()
    }

    /// Where an AI's actor is.
    pub fn actor_position(&self, key: AiKey) -> Option<Vec3> {
        self.all.get(key)?.actor.position("").ok()
    }

    pub(super) fn view_point(
        &mut self,
        key: AiKey,
        world: &World,
        level: &mut Level,
    ) -> Checked<Pose> {
        let (Some(perceiver), Some(ai)) = (self.all.get_mut(key), world.ai(key)) else {
            return Ok(Pose::default());
        };
        check_in_tree(&perceiver.node)?;
        let mount = perceiver.read_mount(level)?;
        Ok(ai.view_point(&perceiver.settings.eyes, &mount))
    }

    pub fn inflict(
        &mut self,
        key: AiKey,
        pain: Gd<APSPainType>,
        amount: f32,
        world: &mut World,
    ) -> Checked<()> {
        let name = APSPainType::key(&pain);
        world.report_pain(key, &name, pain.bind().compile(), amount).map_err(input::refused)?;
        if let (Some(perceiver), Some(ai)) = (self.all.get_mut(key), world.ai(key)) {
            // A pain's resource is kept for as long as a signal may have to pass it.
            if perceiver.pains.len() > 2 * limits::PAINS {
                perceiver.pains.retain(|name, _| ai.pain_level(name) > 0.0);
            }
            perceiver.pains.insert(name, pain);
        }
        Ok(())
    }

    /// Updates each AI from its node, but only after `mark_changed` or an edit to a resource.
    /// Polling every node on every tick would cost more than the senses do.
    pub(super) fn update_changed(
        &mut self,
        world: &mut World,
        level: &mut Level,
        debugging: &Debugging,
        tick: u64,
    ) {
        let edits = edit_count();
        let was_edited = std::mem::replace(&mut self.edits, edits) != edits;
        if !(HAS_CHANGED.swap(false, Ordering::Relaxed) || was_edited) {
            return;
        }
        (self.turning, self.drawn, self.sensors, self.any_uses_health) = Default::default();
        let mut freed = Vec::new();
        for (key, perceiver) in &mut self.all {
            let node = &perceiver.node;
            let Some(ai) = world.ai_mut(key).filter(|_| node.is_alive()) else {
                freed.push(key);
                continue;
            };
            let is_present = node.is_present();
            ai.is_running = is_present && node.can_process();
            let is_drawn = perceiver.settings.debug_draw || debugging.overlay.shows(node.id());
            ai.set_watched(is_drawn || debugging.is_attached());
            self.drawn.extend(is_drawn.then_some(key));
            self.turning.extend(perceiver.settings.eyes.need_every_tick().then_some(key));
            // An AI that is out of the tree gets its profile as it comes back.
            if was_edited && is_present {
                perceiver.apply_profile(key, ai, tick);
            }
            self.any_uses_health |= ai.profile().senses.pain.is_some();
            if let Some(touch) = &ai.profile().senses.touch
                && touch.auto_wire_touch_events
                && ai.is_awake()
                && perceiver.actor.is_present()
            {
                self.sensors.add(perceiver.actor.id(), key, touch.auto_wire_overlap_as_grab);
                perceiver.warn_unless_monitoring();
            }
        }
        freed.into_iter().for_each(|key| self.remove(key, world, level));
    }

    /// Tells the core where each AI is, so that sounds can reach the AI.
    pub(super) fn place_listeners(&self, world: &mut World) {
        for (key, perceiver) in self.all.iter().filter(|(_, it)| it.node.is_present()) {
            let anchor = perceiver.eyes.anchor(&perceiver.node, &perceiver.actor);
            if let Some(ai) = world.ai_mut(key).filter(|_| anchor.is_finite()) {
                ai.place(anchor);
            }
        }
    }

    /// Starts the core's tick, and prepares the AIs that are due.
    pub(super) fn begin_tick(
        &mut self,
        seconds: f64,
        world: &mut World,
        level: &mut Level,
        tick: u64,
    ) {
        self.due = world.begin_tick(seconds).to_vec();
        self.poll_due(world, tick);
        self.aim_eyes(world, level);
    }

    /// The due AIs whose senses depend on their actor's health, each with that actor.
    pub(super) fn due_with_health(&self, world: &World) -> Vec<(AiKey, SceneNode)> {
        let with_health = |&key: &AiKey| {
            world.ai(key)?.profile().senses.pain.as_ref().filter(|pain| pain.use_health)?;
            Some((key, Some(&self.all.get(key)?.actor).filter(|actor| actor.is_present())?.clone()))
        };
        self.due.iter().filter(|_| self.any_uses_health).filter_map(with_health).collect()
    }

    /// Stores the health that an actor's script returned.
    pub(super) fn set_health(&mut self, key: AiKey, health: Checked<f32>, world: &mut World) {
        if let (Some(perceiver), Some(ai)) = (self.all.get_mut(key), world.ai_mut(key)) {
            ai.set_health(
                perceiver.bad_health.check(|| "get_aps_health".into(), health).unwrap_or(1.0),
            );
        }
    }

    /// Polls for changes that send no notification: a profile that was edited in place, or an actor
    /// that has gained its damage signal.
    fn poll_due(&mut self, world: &mut World, tick: u64) {
        // Consecutive AIs usually share a profile, so the last checked profile is skipped.
        let mut fresh = std::ptr::null();
        for (place, &key) in self.due.iter().enumerate() {
            if let Some(&coming) = self.due.get(place + 4)
                && let (Some(perceiver), Some(ai)) = (self.all.get(coming), world.ai(coming))
            {
                prefetch(perceiver);
                prefetch(ai);
            }
            let (Some(perceiver), Some(ai)) = (self.all.get_mut(key), world.ai_mut(key)) else {
                continue;
            };
            if !std::ptr::eq(fresh, ai.profile()) && perceiver.apply_profile(key, ai, tick) {
                mark_changed();
            }
            fresh = ai.profile();
            perceiver.damage.check(key, &perceiver.actor, ai.profile(), tick);
        }
    }

    /// Aims the eyes of the AIs that are due, and of the AIs in `turning`.
    fn aim_eyes(&mut self, world: &mut World, level: &mut Level) {
        for &key in self.due.iter().chain(&self.turning) {
            let ai = world.ai_mut(key).filter(|ai| ai.is_awake());
            let (Some(perceiver), Some(ai)) = (self.all.get_mut(key), ai) else { continue };
            let mount = perceiver.read_mount(level);
            let path = || perceiver.node.get_path().to_string();
            if let Some(mut mount) = perceiver.bad_pose.check(path, mount) {
                if perceiver.settings.eyes.follow_movement() {
                    mount.floor = level.floor_under(ai.actor(), mount.origin);
                }
                ai.aim(&perceiver.settings.eyes, &mount);
            }
        }
    }
}

impl Perceiver {
    /// The `APSPerception`.
    pub fn node(&self) -> &SceneNode {
        &self.node
    }

    pub fn actor(&self) -> &SceneNode {
        &self.actor
    }

    pub fn settings(&self) -> &PerceiverSettings {
        &self.settings
    }

    /// The resource behind one of the AI's pains.
    pub fn pain(&self, key: &Name) -> Option<Gd<APSPainType>> {
        self.pains.get(key).cloned().or_else(|| APSPainType::already_loaded(key))
    }

    /// Applies the current profile to the AI. Returns whether the profile had changed.
    fn apply_profile(&mut self, key: AiKey, ai: &mut Ai, tick: u64) -> bool {
        let before = std::ptr::from_ref(ai.profile());
        let quality =
            self.settings.quality.as_ref().map(|it| it.bind().quality).unwrap_or_default();
        match &mut self.settings.profile {
            Some(profile) => ai.set_profile(profile.bind_mut().compiled(tick), quality),
            None => ai.set_profile(&DEFAULT_PROFILE, quality),
        }
        self.damage.rewire(key, &self.actor, ai.profile());
        !std::ptr::eq(before, ai.profile())
    }

    fn read_mount(&mut self, level: &mut Level) -> Checked<EyeMount> {
        let PerceiverSettings { eyes, socket_bone, .. } = &self.settings;
        self.eyes.read((&self.node, &self.actor), eyes, socket_bone, level)
    }

    fn warn_unless_monitoring(&mut self) {
        if !self.has_checked_monitoring && self.actor.is_numb_rigid_body() {
            godot_warn!(
                "APSTouchSense: {} cannot feel what it runs into; turn on its contact_monitor and set max_contacts_reported above 0.",
                self.actor.get_path()
            );
        }
        self.has_checked_monitoring = true;
    }
}

/// Refuses an `APSPerception` that is out of the tree.
pub fn check_in_tree(node: &Node) -> Checked<()> {
    let problem = "the APSPerception is not in the scene tree, so it has no position";
    node.is_inside_tree().then_some(()).ok_or_else(|| problem.into())
}
