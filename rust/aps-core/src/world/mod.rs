//! Every AI and target, and the tick that runs them.

mod commands;
mod cones;
mod contacts;
mod coverage;
mod evidence;
mod guards;
mod hiding;
mod levels;
mod noises;
mod ray_limit;
mod recent_sounds;
mod shifting;
mod shots;
mod squads;
mod tactics;
mod tick;
mod trails;
mod travelling;

use std::collections::VecDeque;
use std::sync::Arc;

use contacts::OngoingContacts;
use glam::Vec3;
pub(crate) use noises::{Noise, Noises};
pub use ray_limit::RayLimit;
pub use recent_sounds::RecentSounds;
use rustc_hash::FxHashSet;
use travelling::TravellingSounds;

use crate::ai::{Ai, Ais, Profile};
use crate::base::{ActorId, AiKey, Era, Grid, ObjectId, SpaceId, Workers};
use crate::guard::Guards;
use crate::model::{Event, Explanation, Relation, Stature};
use crate::query::{Claims, CoverCache};
use crate::scene::{
    Atmosphere, Floor, Identity, Lamps, Registry, Relations, SETTLING_TICKS, Scene, Surroundings,
    TargetSettings,
};
use crate::search::Searches;
use crate::senses::vision::VisionSettings;
use crate::squad::Squads;

/// Every AI and target.
///
/// A tick is [`begin_tick`](Self::begin_tick), the host aiming the eyes,
/// [`carry_sounds`](Self::carry_sounds), [`sense`](Self::sense),
/// the answers to its questions, [`resolve`](Self::resolve), and then
/// [`next_event`](Self::next_event) and [`next_squad_event`](Self::next_squad_event) until none is left,
/// and [`end_tick`](Self::end_tick).
/// Between any two of these steps the host
/// may run scripts, which may change anything. If there are no questions, `sense` may have done
/// `resolve`'s belief updates already.
#[derive(Default)]
pub struct World {
    /// Light, weather and wind.
    pub atmosphere: Atmosphere,
    /// Who has reserved which cover or slot.
    pub claims: Claims,
    /// How many rays a tick may cast.
    pub rays: RayLimit,
    /// The teams that search together.
    pub searches: Searches,
    /// The teams that share what they detect.
    pub squads: Squads,
    /// The AIs that decide where to walk.
    pub guards: Guards,
    /// The seed of the last search that made a random choice.
    pub seed: u32,
    /// Set this to record sounds, for drawing.
    pub recent_sounds: Option<RecentSounds>,
    /// The threads that do work which takes several ticks.
    pub workers: Workers,
    pub(crate) cover: CoverCache,
    pub(crate) lamps: Lamps,
    /// How many lamps and targets had arrived when torches were last measured, unless all is in daylight.
    torches_measured_for: Option<u64>,
    pub(crate) noises: Noises,
    pub(crate) travelling: TravellingSounds,
    /// The index of the squad that gave the last event.
    next_squad: usize,
    /// Whether each squad knows in which worlds its team has other squads.
    are_squads_placed: bool,
    listeners: Grid,
    contacts: OngoingContacts,
    pub(crate) ais: Ais,
    pub(crate) registry: Registry,
    pub(crate) tick: u64,
    pub(crate) era: Era,
    /// Ticks until rays can be trusted again, after a shift of the origin.
    settling: u8,
    /// How many idle AIs had a scan due on this tick, and nobody near.
    idle_scans: usize,
    /// The AIs with work this tick, in the order that they were added.
    due: Vec<AiKey>,
    /// The due AIs have already updated their beliefs on this tick.
    is_resolved: bool,
    /// The actors that have left the game since the last tick.
    removed: FxHashSet<ActorId>,
    /// The AIs whose `Lost` events have been delivered on this tick, each with the target.
    just_lost: Vec<(AiKey, ActorId)>,
    pub(crate) outbox: VecDeque<(AiKey, Event)>,
}

impl World {
    /// Adds an AI.
    pub fn add_ai(&mut self, identity: Identity, profile: Arc<Profile>) -> AiKey {
        let key = self.ais.add(identity.clone(), profile);
        self.registry.add_ai(key, identity.actor, &identity.team);
        self.begin_level_for(key);
        key
    }

    /// Removes an AI. Its waiting events are never delivered.
    pub fn remove_ai(&mut self, key: AiKey) {
        if let Some(ai) = self.ais.remove(key) {
            self.registry.remove_ai(key, ai.actor());
        }
    }

    /// Changes an AI's actor, team or world.
    pub fn set_identity(&mut self, key: AiKey, identity: Identity) {
        let Some(ai) = self.ais.get_mut(key) else { return };
        self.registry.remove_ai(key, ai.actor());
        self.registry.add_ai(key, identity.actor, &identity.team);
        ai.set_identity(identity);
    }

    /// An AI as it was when it last worked. Its clock, and the ages of its expired beliefs, may be
    /// behind.
    pub fn ai(&self, key: AiKey) -> Option<&Ai> {
        self.ais.get(key)
    }

    /// An AI, brought up to date.
    pub fn ai_mut(&mut self, key: AiKey) -> Option<&mut Ai> {
        self.ais.get_mut(key)
    }

    /// An AI, brought up to date, if `is_wanted` holds for it. Otherwise an idle AI stays idle.
    pub fn ai_mut_if(
        &mut self,
        key: AiKey,
        is_wanted: impl FnOnce(&Ai) -> bool,
    ) -> Option<&mut Ai> {
        self.ais.get_mut_if(key, is_wanted)
    }

    /// Whether an object that shows an AI may sleep, because the AI has nothing in mind. If so,
    /// [`take_woken`](Self::take_woken) gives that object once the AI believes anything, leaves or
    /// enters play, is removed, or changes its actor or how well it sees.
    pub fn let_sleep(&mut self, sleeper: ObjectId, key: AiKey) -> bool {
        self.ais.let_sleep(sleeper, key)
    }

    /// The sleepers that have been woken since the last call.
    pub fn take_woken(&mut self) -> Vec<ObjectId> {
        self.ais.take_woken()
    }

    /// The relations between teams.
    pub fn relations_mut(&mut self) -> &mut Relations {
        &mut self.registry.relations
    }

    /// How an AI stands toward an actor.
    pub fn relation_to(&self, key: AiKey, actor: ActorId) -> Option<Relation> {
        Some(self.ais.get(key)?.regard(actor, &self.registry).relation)
    }

    /// Whether an AI would recognise a target in the disguise that the target now wears.
    pub fn knows_disguise(&self, key: AiKey, actor: ActorId) -> bool {
        self.ais.get(key).zip(self.registry.target(actor)).is_some_and(|(ai, target)| {
            ai.findings().disguises.contains(actor, &target.settings.disguise_team)
        })
    }

    /// Says that lamps may have been added, removed or moved since the tick began.
    pub fn expire_lamps(&mut self) {
        self.lamps.expire();
    }

    /// Makes an actor perceivable, or says that it has just been put back in the level.
    pub fn enter_target(&mut self, actor: ActorId, space: SpaceId, position: Vec3) {
        let target = self.registry.add_target(actor);
        (target.space, target.position, target.settling) = (space, position, SETTLING_TICKS);
    }

    /// A target's settings, to change.
    pub fn target_settings_mut(&mut self, actor: ActorId) -> Option<&mut TargetSettings> {
        self.registry.settings_mut(actor)
    }

    /// Sets a target's position and floor, after `seconds` more of the target's own time.
    pub fn move_target(
        &mut self,
        actor: ActorId,
        position: Vec3,
        floor: Option<Floor>,
        seconds: f32,
    ) {
        if let Some(target) = self.registry.target_mut(actor) {
            target.position = position;
            target.footing.record(&target.motion, position, floor, seconds);
            target.motion.record(position, seconds);
        }
    }

    /// The targets that have just moved, each with its velocity, and whether it moves in strides that
    /// skip ticks.
    pub fn movers(&self) -> impl Iterator<Item = (ActorId, Vec3, bool)> {
        let movers = self.registry.targets().filter(|target| target.motion.rest == Some(0.0));
        movers.map(|it| (it.actor, it.motion.velocity(), it.motion.strides.has_just_moved()))
    }

    /// Takes an actor out of the game. Every AI that perceived the actor loses it.
    pub fn remove_actor(&mut self, actor: ActorId) {
        self.registry.remove_target(actor);
        self.removed.insert(actor);
    }

    /// The light at each point, from 0 to 1, as the vision paired with the point would measure it
    /// on a target's middle there.
    pub fn light_levels<'a>(
        &mut self,
        scene: &mut dyn Scene,
        space: SpaceId,
        points: impl IntoIterator<Item = (Vec3, &'a VisionSettings)>,
    ) -> Vec<f32> {
        self.lamps.expire_details();
        let mut around = Surroundings::new(scene, &self.atmosphere, &mut self.lamps, self.tick);
        let measure = |(point, vision): (_, &VisionSettings)| {
            vision.light_meter(true).at(space, point, &mut around)
        };
        points.into_iter().map(measure).collect()
    }

    /// The current heights of a target's feet and head.
    pub fn stature_of(&mut self, scene: &mut dyn Scene, actor: ActorId) -> Option<Stature> {
        Some(self.registry.target_mut(actor)?.figure(scene, self.tick).stature)
    }

    /// The AIs that perceive for an actor.
    pub fn ais_of(&self, actor: ActorId) -> impl Iterator<Item = AiKey> {
        self.registry.ais_of(actor)
    }

    /// Why an AI does or does not perceive a target.
    pub fn explain(&self, key: AiKey, target: ActorId) -> Option<Explanation> {
        Some(self.ais.get(key)?.explain(target, &self.registry))
    }
}
