//! The nodes behind the core's AIs.

mod damage_signal;
mod perceiver;
mod profiles;
mod touch;

use std::sync::{Mutex, PoisonError};

use aps_core::ai::Ai;
use aps_core::base::{ActorId, AiKey, Name, Pose, SpaceId, prefetch};
use aps_core::glam::Vec3;
use aps_core::scene::Identity;
use aps_core::world::World;
use godot::prelude::*;
use indexmap::IndexSet;
use perceiver::Perceiver;
pub use perceiver::{Configuration, PerceiverSettings, check_in_tree};
use profiles::{DEFAULT_PROFILE, Profiles};
use rustc_hash::FxBuildHasher;
use slotmap::SecondaryMap;
use touch::Sensors;

use super::debugging::Debugging;
use crate::glue::dimension::Dimension;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::multimap::MultiMap;
use crate::level::nodes::SceneNode;
use crate::level::{Level, Locator};
use crate::resources::APSPainType;

/// `add_user_signal` tells nobody, so on each tick this many AIs are checked for a damage signal that
/// their actor has gained.
const SIGNAL_POLLS: usize = 32;

static CHANGED: Mutex<Vec<AiKey>> = Mutex::new(Vec::new());

/// Says that an AI's node has come, gone, paused, resumed or changed. Any thread may, at any time.
pub fn mark_changed(key: AiKey) {
    let mut changed = CHANGED.lock().unwrap_or_else(PoisonError::into_inner);
    if changed.last() != Some(&key) {
        changed.push(key);
    }
}

type Keys = IndexSet<AiKey, FxBuildHasher>;

/// Every `APSPerception` that has an AI.
#[derive(Default)]
pub struct Perceivers {
    all: SecondaryMap<AiKey, Perceiver>,
    keys: Keys,
    /// A locator for each AI that is in the tree.
    locators: SecondaryMap<AiKey, Locator>,
    by_persistent_id: MultiMap<Name, AiKey>,
    by_actor: MultiMap<ActorId, AiKey>,
    profiles: Profiles,
    /// The AIs whose eyes turn at a limited rate, or follow movement.
    turning: Keys,
    drawn: Keys,
    sensors: Sensors,
    next_signal_poll: usize,
    /// How many of the AIs are 2D.
    flat_count: usize,
    /// `APS.difficulty`, once it has been set.
    difficulty: Option<f32>,
    /// The due AIs whose senses depend on their actor's health, each with that actor.
    needing_health: Vec<(AiKey, SceneNode)>,
}

impl Perceivers {
    pub fn add(&mut self, node: SceneNode, world: &mut World, level: &mut Level) -> AiKey {
        let identity =
            Identity { actor: node.id(), team: Name::default(), space: SpaceId::default() };
        let key = world.add_ai(identity, DEFAULT_PROFILE.clone());
        level.pawns.add(node.id());
        self.by_actor.add(node.id(), key);
        self.keys.insert(key);
        self.flat_count += usize::from(node.dimension().is_flat());
        self.all.insert(key, Perceiver::new(node));
        key
    }

    pub fn remove(&mut self, key: AiKey, world: &mut World, level: &mut Level) {
        world.remove_ai(key);
        let Some(perceiver) = self.all.remove(key) else { return };
        level.pawns.remove(perceiver.actor().id());
        self.by_actor.remove(&perceiver.actor().id(), &key);
        self.by_persistent_id.remove(&perceiver.settings().persistent_id, &key);
        self.profiles.leave(key, perceiver.settings());
        self.flat_count -= usize::from(perceiver.node().dimension().is_flat());
        self.locators.remove(key);
        self.sensors.set(key, None);
        for keys in [&mut self.keys, &mut self.turning, &mut self.drawn] {
            keys.swap_remove(&key);
        }
    }

    /// Whether any AI is of this dimension.
    pub(super) fn is_any(&self, dimension: Dimension) -> bool {
        dimension.choose(self.flat_count, self.keys.len() - self.flat_count) > 0
    }

    /// Takes a node's new `control_direction`, and returns whether nothing else has changed.
    pub fn take_aim(&mut self, key: AiKey, configuration: Configuration) -> bool {
        self.all.get_mut(key).is_some_and(|perceiver| perceiver.take_aim(configuration))
    }

    pub(super) fn configure(
        &mut self,
        key: AiKey,
        configuration: Configuration,
        world: &mut World,
        level: &mut Level,
        tick: u64,
    ) {
        let Some(perceiver) = self.all.get_mut(key) else { return };
        let (old_actor, old, new) = (perceiver.actor().id(), perceiver.settings(), configuration.0);
        self.by_persistent_id.rename(key, &old.persistent_id, &new.persistent_id);
        self.profiles.leave(key, old);
        let identity = perceiver.configure(configuration);
        if identity.actor != old_actor {
            level.pawns.remove(old_actor);
            level.pawns.add(identity.actor);
            self.by_actor.remove(&old_actor, &key);
            self.by_actor.add(identity.actor, key);
        }
        world.set_identity(key, identity);
        self.profiles.join(key, new, world, tick);
        if let Some(ai) = world.ai_mut(key) {
            ai.is_enabled = new.is_enabled;
            perceiver.rewire(key, ai.profile());
        }
        mark_changed(key);
    }

    /// Connects an AI's damage signal, if its actor now has that.
    fn rewire(&mut self, key: AiKey, world: &World) {
        if let (Some(perceiver), Some(ai)) = (self.all.get_mut(key), world.ai(key)) {
            perceiver.rewire(key, ai.profile());
        }
    }

    /// Has every AI updated on the next tick, as after a change to which are drawn.
    pub fn mark_all_changed(&self) {
        self.keys.iter().copied().for_each(mark_changed);
    }

    pub fn set_difficulty(&mut self, difficulty: f32) {
        if self.difficulty.replace(difficulty).unwrap_or(1.0) != difficulty {
            self.mark_all_changed();
        }
    }

    /// The AI of an actor, or else of a part of that actor, such as a pivot.
    pub(super) fn key_in(&self, actor: &SceneNode) -> Option<AiKey> {
        let is_part = |it: &(AiKey, &Perceiver)| {
            it.1.node().is_present() && actor.is_ancestor_of(&it.1.node().to_node())
        };
        let of_part =
            || (!actor.is_level()).then(|| self.all.iter().find(is_part)).flatten().map(|it| it.0);
        self.by_actor.get(&actor.id()).first().copied().or_else(of_part)
    }

    /// Has an AI's guard aim eyes that do not turn with the body, or with `None` let go of them.
    pub(super) fn steer_eyes(&mut self, key: AiKey, gaze: Option<Vec3>) {
        self.all.get_mut(key).into_iter().for_each(|it| it.steer_eyes(gaze));
    }

    pub(super) fn get(&self, key: AiKey) -> Option<&Perceiver> {
        self.all.get(key)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (AiKey, &Perceiver)> {
        self.all.iter()
    }

    pub(super) fn of_actor(&self, actor: ActorId) -> impl Iterator<Item = &Perceiver> {
        self.by_actor.get(&actor).iter().filter_map(|&key| self.all.get(key))
    }

    pub(super) fn with_persistent_id(&self, id: &Name) -> impl Iterator<Item = &Perceiver> {
        self.by_persistent_id.get(id).iter().filter_map(|&key| self.all.get(key))
    }

    pub(super) fn sensors(&self) -> &Sensors {
        &self.sensors
    }

    /// The AIs that are drawn for debugging.
    pub(super) fn drawn(&self) -> Vec<AiKey> {
        self.drawn.iter().copied().collect()
    }

    pub fn node_of(&self, key: AiKey) -> Option<Gd<Node>> {
        Some(self.get(key)?.node()).filter(|node| node.is_alive()).map(SceneNode::to_node)
    }

    pub fn actor_position(&self, key: AiKey) -> Option<Vec3> {
        self.all.get(key)?.actor().position("").ok()
    }

    pub(super) fn view_point(
        &mut self,
        key: AiKey,
        world: &mut World,
        level: &mut Level,
    ) -> Checked<Pose> {
        match (self.all.get_mut(key), world.ai_mut(key)) {
            (Some(perceiver), Some(ai)) => perceiver.view_point(ai, level),
            _ => Ok(Pose::default()),
        }
    }

    /// Aims the eyes of an AI that has been idle, since they are still where the AI last worked.
    pub fn aim_if_stale(&mut self, key: AiKey, world: &mut World, level: &mut Level) {
        if let (Some(perceiver), Some(ai)) = (self.all.get_mut(key), world.ai_mut(key))
            && ai.needs_aim()
            && !perceiver.settings().eyes.need_every_tick()
            && perceiver.node().is_present()
        {
            perceiver.aim(ai, level);
        }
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
            perceiver.keep_pain(name, pain, ai);
        }
        Ok(())
    }

    /// Updates the AIs whose nodes or profiles have changed. Asking every node on every tick would cost
    /// more than their senses do.
    pub(super) fn update_changed(
        &mut self,
        world: &mut World,
        level: &mut Level,
        debugging: &Debugging,
        tick: u64,
    ) {
        self.profiles.poll(world, tick);
        let mut changed =
            std::mem::take(&mut *CHANGED.lock().unwrap_or_else(PoisonError::into_inner));
        changed.extend(self.profiles.take_changed());
        changed.sort_unstable();
        changed.dedup();
        for key in changed {
            match (self.all.get(key), world.ai_mut(key)) {
                (Some(perceiver), Some(ai)) if perceiver.node().is_alive() => {
                    self.update(key, ai, debugging)
                }
                _ => self.remove(key, world, level),
            }
        }
    }

    /// Where these AIs' nodes are, between ticks, when any of them may have left the tree.
    pub(super) fn locate(&self, keys: &[AiKey]) -> Vec<Option<Vec3>> {
        keys.iter().map(|&key| self.locators.get(key)?.position_if_present()).collect()
    }

    /// Starts the core's tick, and prepares the AIs that are due.
    pub(super) fn begin_tick(
        &mut self,
        seconds: f64,
        world: &mut World,
        level: &mut Level,
        tick: u64,
    ) {
        let locate = |keys: &[AiKey]| {
            // All are found first, so that the processor can wait for many at once.
            let locators: Vec<_> = keys.iter().map(|&key| self.locators.get(key)).collect();
            locators.into_iter().map(|locator| locator?.position()).collect()
        };
        let due = world.begin_tick(seconds, &locate).to_vec();
        for (place, &key) in due.iter().enumerate() {
            if let Some(coming) = due.get(place + 2).and_then(|&coming| self.all.get(coming)) {
                prefetch(coming);
            }
            let Some(perceiver) = self.all.get_mut(key) else { continue };
            self.profiles.check(perceiver.settings(), world, tick);
            let Some(ai) = world.ai_mut(key) else { continue };
            perceiver.aim(ai, level);
            if ai.profile().senses.pain.as_ref().is_some_and(|pain| pain.use_health)
                && perceiver.actor().is_present()
            {
                self.needing_health.push((key, perceiver.actor().clone()));
            }
        }
        for &key in &self.turning {
            if let (Some(perceiver), Some(ai)) = (self.all.get_mut(key), world.ai_mut(key)) {
                ai.give_mirror_eyes_time(seconds);
                perceiver.aim(ai, level);
            }
        }
        self.poll_signals(world);
    }

    /// The due AIs whose senses depend on their actor's health, each with that actor.
    pub(super) fn take_needing_health(&mut self) -> Vec<(AiKey, SceneNode)> {
        std::mem::take(&mut self.needing_health)
    }

    /// The running AIs whose eyes follow a property, each with its actor and that property.
    pub(super) fn needing_facing(&mut self) -> Vec<(AiKey, SceneNode, StringName)> {
        let ask = |&key: &AiKey| {
            let perceiver = self.all.get_mut(key)?;
            let property = perceiver.facing_property()?;
            Some((key, perceiver.actor().clone(), property))
        };
        self.turning.iter().filter_map(ask).collect()
    }

    pub(super) fn set_facing(&mut self, key: AiKey, value: &Variant) {
        self.all.get_mut(key).into_iter().for_each(|it| it.set_facing(value));
    }

    pub(super) fn set_health(&mut self, key: AiKey, health: Checked<f32>, world: &mut World) {
        if let (Some(perceiver), Some(ai)) = (self.all.get_mut(key), world.ai_mut(key)) {
            perceiver.set_health(health, ai);
        }
    }

    fn update(&mut self, key: AiKey, ai: &mut Ai, debugging: &Debugging) {
        let perceiver = &mut self.all[key];
        let (node, settings) = (perceiver.node(), perceiver.settings());
        let is_present = node.is_present();
        ai.sharpness = self.difficulty.unwrap_or(1.0) * settings.alertness;
        ai.is_running = is_present && node.can_process();
        ai.is_pooled = !ai.is_running && (!is_present || node.is_process_disabled());
        let is_drawn = settings.debug_draw || debugging.overlay.shows(node.id());
        ai.set_watched(is_drawn || debugging.is_attached());
        let turns = settings.eyes.need_every_tick() && ai.is_running && ai.is_enabled;
        for (keys, belongs) in [(&mut self.drawn, is_drawn), (&mut self.turning, turns)] {
            _ = if belongs { keys.insert(key) } else { keys.swap_remove(&key) };
        }
        if is_present {
            self.locators.insert(key, perceiver.locator());
            perceiver.rewire(key, ai.profile());
        } else {
            self.locators.remove(key);
        }
        let touch = ai.profile().senses.touch.as_ref().filter(|touch| {
            touch.auto_wire_touch_events && ai.is_awake() && perceiver.actor().is_present()
        });
        self.sensors
            .set(key, touch.map(|it| (perceiver.actor().id(), it.auto_wire_overlap_as_grab)));
        if touch.is_some() {
            perceiver.warn_unless_monitoring();
        }
    }

    fn poll_signals(&mut self, world: &World) {
        let count = self.keys.len();
        for _ in 0..SIGNAL_POLLS.min(count) {
            self.next_signal_poll = (self.next_signal_poll + 1) % count;
            let key = self.keys[self.next_signal_poll];
            if let Some(perceiver) =
                self.all.get_mut(key).filter(|_| self.locators.contains_key(key))
            {
                perceiver.poll_signal(key, world);
            }
        }
    }
}
