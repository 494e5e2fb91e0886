//! The words that tests are written in.
//!
//! A [`Sim`] starts with one guard at the origin, facing -Z, with its eyes level with a standing
//! target's head. Distances along the floor are therefore exact.

use std::sync::Arc;
use std::task::Poll;

pub use aps_core::ai::*;
pub use aps_core::base::*;
pub use aps_core::belief::*;
pub use aps_core::glam::{Affine3A, Quat, Vec3, vec3};
pub use aps_core::memory::*;
pub use aps_core::model::*;
use aps_core::nav::NavMesh;
pub use aps_core::physics::*;
pub use aps_core::save::*;
pub use aps_core::scene::*;
pub use aps_core::senses::{
    custom::*, damage::*, echolocation::*, hearing::*, pain::*, smell::*, touch::*, vibration::*,
    vision::*, *,
};
pub use aps_core::squad::*;
pub use aps_core::world::*;
use proptest::test_runner::{Config, RngSeed};

use crate::level::{Body, Level, Solid};

pub const EYE_HEIGHT: f32 = 1.62;

pub struct Sim {
    pub world: World,
    pub level: Level,
    pub guard: AiKey,
    /// Every event, with its time and AI.
    pub log: Vec<(f32, AiKey, Event)>,
    /// Every squad's events, with their times.
    pub squad_log: Vec<(f32, ObjectId, SquadEvent)>,
    /// The targets that are leaving a trail.
    pub trails: Vec<(ActorId, TrailSettings)>,
    pub time: f64,
    pub ticks_per_second: f64,
    pub eyes: EyeSettings,
    pub mounts: Vec<(AiKey, Affine3A)>,
    /// What every custom sense reads of a target at this position.
    pub custom_sense: fn(Vec3) -> f32,
    /// Called as each event is delivered.
    pub on_event: fn(&World, AiKey, &Event),
    /// How many times the eyes of any guard have been aimed.
    pub visits: usize,
    /// What sound spreads over, in a world with acoustics.
    pub navmesh: Option<NavMesh>,
    pub sound_budget: Budget,
    next_id: u64,
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 1e-3, "got {actual}, expected {expected}");
}

/// The point on the floor this far away, and this many degrees to the right of -Z.
pub fn bearing(distance: f32, degrees: f32) -> Vec3 {
    Quat::from_rotation_y(-degrees.to_radians()) * Vec3::NEG_Z * distance
}

/// The point this far straight ahead of the guard's ears.
pub fn ahead(distance: f32) -> Vec3 {
    vec3(0.0, EYE_HEIGHT, -distance)
}

/// Where a target must stand for its middle to be at that point.
pub fn level_with_eyes(distance: f32) -> Vec3 {
    ahead(distance) - Vec3::Y * 0.9
}

/// Default settings, after `tune`.
pub fn tuned<T: Default>(tune: impl FnOnce(&mut T)) -> Option<T> {
    let mut settings = T::default();
    tune(&mut settings);
    Some(settings)
}

pub fn sound(base_loudness: f32, max_range: f32, alert_level: AlertLevel) -> SoundType {
    SoundType { base_loudness, max_range, alert_level, ..Default::default() }
}

/// A spot light of energy 1 and range 20.
pub fn torch(position: Vec3, direction: Vec3) -> Lamp {
    Lamp {
        space: SpaceId(0),
        position,
        brightness: 1.0,
        range: 20.0,
        attenuation: 1.0,
        shadow_opacity: 1.0,
        beam: Some(Beam { direction, half_angle_deg: 30.0, attenuation: 1.0 }),
        glow: None,
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn with_senses(senses: SenseProfile) -> Profile {
    Profile { senses, ..Profile::default() }
}

/// Vision with the rules of plain view off, so that a reading is the bare product of its factors.
pub fn bare_vision() -> VisionSettings {
    VisionSettings { min_angle_factor: 0.0, near_range: 0.0, stare_time: 0.0, ..Default::default() }
}

/// A profile with bare vision alone, after `tune`.
pub fn sighted(tune: impl FnOnce(&mut VisionSettings, &mut BeliefSettings)) -> Profile {
    let (mut vision, mut belief) = (bare_vision(), BeliefSettings::default());
    tune(&mut vision, &mut belief);
    Profile {
        senses: SenseProfile { vision: Some(vision), ..Default::default() },
        belief,
        ..Profile::default()
    }
}

impl Sim {
    pub fn new(profile: Profile) -> Self {
        let mut sim = Self {
            world: World::default(),
            level: Level::default(),
            guard: AiKey::default(),
            log: Vec::new(),
            squad_log: Vec::new(),
            trails: Vec::new(),
            time: 0.0,
            ticks_per_second: 60.0,
            eyes: EyeSettings { eye_height_offset: EYE_HEIGHT, ..Default::default() },
            mounts: Vec::new(),
            custom_sense: |_| 0.0,
            on_event: |_, _, _| {},
            visits: 0,
            navmesh: None,
            sound_budget: Budget::UNLIMITED,
            next_id: 0,
        };
        sim.world.workers = Workers::new(0);
        sim.guard = sim.add_guard(profile, Vec3::ZERO, 0.0);
        sim
    }

    pub fn seeing(tune: impl FnOnce(&mut VisionSettings)) -> Self {
        Self::new(sighted(|vision, _| tune(vision)))
    }

    pub fn new_id(&mut self) -> ObjectId {
        self.next_id += 1;
        ObjectId(self.next_id)
    }

    pub fn add_guard(&mut self, profile: Profile, at: Vec3, yaw: f32) -> AiKey {
        let identity = Identity { actor: self.new_id(), team: "guards".into(), space: SpaceId(0) };
        let key = self.world.add_ai(identity, Arc::new(profile));
        self.mounts
            .push((key, Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), at)));
        key
    }

    pub fn add_target(&mut self, position: Vec3) -> ActorId {
        let id = self.new_id();
        self.level.bodies.push(Body {
            id,
            position,
            velocity: Vec3::ZERO,
            samples: Vec::new(),
            bounds: None,
            floor: None,
        });
        self.world.enter_target(id, SpaceId(0), position);
        id
    }

    /// A box that stands on the floor at this point.
    pub fn add_wall(&mut self, at: Vec3, size: Vec3) -> &mut Solid {
        let bounds = Bounds::centered(size)
            .transformed(Affine3A::from_translation(at + Vec3::Y * size.y / 2.0));
        let id = self.new_id();
        self.level.solids.push(Solid { id, bounds, tag: "", pawn: None });
        self.level.solids.last_mut().unwrap()
    }

    pub fn body(&mut self, actor: ActorId) -> &mut Body {
        self.level.bodies.iter_mut().find(|body| body.id == actor).unwrap()
    }

    pub fn target(&mut self, actor: ActorId) -> &mut TargetSettings {
        self.world.target_settings_mut(actor).unwrap()
    }

    pub fn tick(&mut self) {
        let seconds = self.ticks_per_second.recip();
        self.time += seconds;
        for body in &mut self.level.bodies {
            body.position += body.velocity * seconds as f32;
            self.world.move_target(body.id, body.position, body.floor, seconds as f32);
        }
        self.world.age_trails(seconds as f32, |actor| !self.level.gone.contains(&actor));
        let floors = self.level.bodies.iter().filter_map(|body| body.floor);
        self.world.carry_trails(|id| Some(floors.clone().find(|it| it.id == id)?.transform));
        for (actor, settings) in self.trails.clone() {
            let position = self.body(actor).position;
            let floor = self.body(actor).floor.map(|it| (it.id, it.transform));
            self.world.lay_trail(actor, actor, position, &settings, || floor);
        }
        let node_of = |key| self.mounts.iter().find(|mount| mount.0 == key).map(|mount| mount.1);
        let locate = |keys: &[AiKey]| {
            keys.iter().map(|&key| Some(node_of(key)?.translation.into())).collect()
        };
        let mut aimed = self.world.begin_tick(seconds, &locate).to_vec();
        if self.eyes.need_every_tick() {
            aimed = self.mounts.iter().map(|mount| mount.0).collect();
        }
        self.visits += aimed.len();
        for key in aimed {
            let node = node_of(key).unwrap();
            let mount = EyeMount { node, origin: node.translation.into(), ..Default::default() };
            self.world.ai_mut(key).unwrap().aim(&self.eyes, &mount);
        }
        let mut budget = self.sound_budget;
        let mesh_of = |_| Poll::Ready(self.navmesh.as_ref());
        self.world.carry_sounds(mesh_of, &mut self.level, &mut budget);
        for (key, question) in self.world.sense(&mut self.level) {
            let strength = (self.custom_sense)(self.body(question.target).position);
            self.world.answer(key, question, strength);
        }
        self.world.resolve();
        while let Some((key, event)) = self.world.next_event() {
            (self.on_event)(&self.world, key, &event);
            self.log.push((self.time as f32, key, event));
        }
        while let Some((squad, event)) = self.world.next_squad_event() {
            self.squad_log.push((self.time as f32, squad, event));
        }
    }

    /// A squad of every guard.
    pub fn add_squad(&mut self, tune: impl FnOnce(&mut SquadSettings)) -> ObjectId {
        let id = self.new_id();
        let settings = &mut self.world.squads.entry(id).or_default().settings;
        settings.team = "guards".into();
        tune(settings);
        id
    }

    pub fn set_relation(&mut self, team: &str, relation: Relation) {
        self.world.relations_mut().set(&"guards".into(), &team.into(), relation).unwrap();
    }

    pub fn add_member_of(&mut self, team: &str, position: Vec3) -> ActorId {
        let actor = self.add_target(position);
        self.target(actor).team = team.into();
        actor
    }

    /// Another guard's belief.
    pub fn belief_of(&self, key: AiKey, actor: ActorId) -> Option<&Belief> {
        self.world.ai(key)?.mind().belief(actor)
    }

    pub fn state_of(&self, key: AiKey, actor: ActorId) -> State {
        self.belief_of(key, actor).map(|belief| belief.state).unwrap_or_default()
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(f64::from(seconds) * self.ticks_per_second).round() as u32 {
            self.tick();
        }
    }

    /// Runs until the condition holds, and returns how long that took.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> f32 {
        let began = self.time;
        while !holds(self) {
            assert!(self.time - began < 120.0, "waited in vain; the story was {:?}", self.story());
            self.tick();
        }
        (self.time - began) as f32
    }

    #[track_caller]
    pub fn until_state(&mut self, actor: ActorId, state: State) -> f32 {
        self.until(|sim| sim.state(actor) == state)
    }

    pub fn ai(&self) -> &Ai {
        self.world.ai(self.guard).unwrap()
    }

    pub fn mind(&self) -> &Mind {
        self.ai().mind()
    }

    #[track_caller]
    pub fn belief(&self, actor: ActorId) -> &Belief {
        self.mind().belief(actor).expect("no belief")
    }

    pub fn state(&self, actor: ActorId) -> State {
        self.state_of(self.guard, actor)
    }

    pub fn confidence(&self, actor: ActorId) -> f32 {
        self.mind().belief(actor).map_or(0.0, Belief::confidence)
    }

    /// A sense's latest try at the actor.
    pub fn check(&self, actor: ActorId, sense: &str) -> Check {
        self.world.explain(self.guard, actor).unwrap().check(sense).unwrap().clone()
    }

    pub fn report(&mut self, actor: ActorId, confidence: f32) {
        self.world.report_target(self.guard, actor, confidence, Vec3::ZERO).unwrap();
    }

    /// Makes a sound at the height of the guard's ears.
    pub fn make_sound(&mut self, actor: ActorId, kind: &SoundType) {
        let origin = self.body(actor).position;
        self.world.emit_sound(
            kind,
            origin.with_y(EYE_HEIGHT),
            SoundMaker { actor, origin, space: SpaceId(0) },
        );
    }

    pub fn hurt(&mut self, actor: ActorId, amount: f32) {
        let instigator_position = Some(self.body(actor).position);
        let hit = Damage {
            instigator: Some(actor),
            instigator_position,
            amount,
            damage_type: "".into(),
            hit_location: Vec3::ZERO,
        };
        self.world.report_damage(self.guard, hit).unwrap();
    }

    pub fn remove(&mut self, actor: ActorId) {
        self.level.gone.push(actor);
        self.world.remove_actor(actor);
    }

    /// Runs until the actor is lost. Returns why, and how long after it was last sensed.
    #[track_caller]
    pub fn until_lost(&mut self, actor: ActorId) -> (LossReason, f32) {
        self.until(|sim| sim.belief(actor).loss.is_some());
        (self.belief(actor).loss.unwrap().reason, self.belief(actor).time_since_sensed)
    }

    /// The share of confidence that is kept over the next second.
    pub fn decay_of(&mut self, actor: ActorId) -> f32 {
        let before = self.confidence(actor);
        self.run(1.0);
        self.confidence(actor) / before
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.log.iter().map(|entry| &entry.2)
    }

    pub fn count(&self, matches: impl Fn(&Event) -> bool) -> usize {
        self.events().filter(|event| matches(event)).count()
    }

    /// Each state entered, in order.
    pub fn story(&self) -> Vec<State> {
        let entered = |event: &Event| match event {
            Event::StateChanged { current, .. } => Some(*current),
            _ => None,
        };
        self.events().filter_map(entered).collect()
    }

    /// A target 10 m ahead, whose reading is set with `show`.
    pub fn add_dial(&mut self, reading: f32) -> ActorId {
        let actor = self.add_target(bearing(10.0, 0.0));
        self.show(actor, reading);
        actor
    }

    pub fn show(&mut self, dial: ActorId, reading: f32) {
        self.target(dial).visibility_multiplier = reading / 0.75;
    }
}
