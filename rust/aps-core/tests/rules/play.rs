//! Random play that works every sense, for the properties of saves and fairness.

use proptest::prelude::*;

use crate::sim::*;

/// Beyond this many metres, only sight and hearing reach.
pub const NEAR: f32 = 9.0;
const LOCKER: ObjectId = ObjectId(5000);

#[derive(Clone, Debug)]
pub enum Act {
    Move(Vec3),
    Run(Vec3),
    Pose(Option<Stance>),
    Show(f32),
    Sound(f32, bool),
    Clatter(Vec3, bool),
    Hit(f32),
    Touch(Grip),
    LetGo,
    Flash,
    Report(f32),
    Note(u8),
    Turn(f32),
    Wind(Vec3),
    /// Takes shapes of this height, with the origin in their middle.
    Grow(f32),
    /// Stands on a belt of this velocity.
    Ride(Vec3),
    Walk(bool),
    /// Lights a torch that shines along this direction, or puts it out.
    Torch(Option<Vec3>),
    Dusk(f32),
    Health(f32),
    Dress(&'static str),
    Trespass(bool),
    /// Starts or stops leaving footprints that smell.
    Trail(bool),
    Shout,
    Relate(Option<Relation>),
    /// Switches the first guard on or off.
    Enable(bool),
    /// Dies, or comes back to life.
    Die(bool),
    /// Gets into the locker, wherever the target is, or out of it.
    Hide(bool),
}

/// Who does what, and the ticks until the next thing.
pub type Script = Vec<(usize, Act, u32)>;

pub fn every_sense() -> Profile {
    let mut profile = Profile::stealth_guard();
    profile.senses = SenseProfile {
        smell: tuned(|_| {}),
        vibration: tuned(|_| {}),
        echolocation: tuned(|echo: &mut EcholocationSettings| echo.sense.max_range = NEAR),
        damage: tuned(|damage: &mut DamageSettings| damage.min_confidence = 0.25),
        pain: tuned(|pain: &mut PainSettings| pain.min_health_factor = 0.6),
        ..profile.senses
    };
    let mut heat = CustomSettings { sense_name: "heat".into(), ..Default::default() };
    heat.sense.max_range = 3.0;
    profile.senses.add_custom(&heat).unwrap();
    profile.belief = BeliefSettings { enable_prediction: true, ..Default::default() };
    profile
}

pub fn on_the_floor(reach: f32) -> impl Strategy<Value = Vec3> {
    (-reach..reach, -reach..reach).prop_map(|(x, z)| vec3(x, 0.0, z))
}

pub fn stance() -> impl Strategy<Value = Option<Stance>> {
    prop::option::of(prop::sample::select(&[Stance::Standing, Stance::Crouched, Stance::Prone][..]))
}

/// What a target can do to its own body, wherever it is.
pub fn change_of_body() -> impl Strategy<Value = Act> {
    prop_oneof![
        (0.4f32..2.4).prop_map(Act::Grow),
        on_the_floor(4.0).prop_map(Act::Ride),
        any::<bool>().prop_map(Act::Walk),
        prop::option::of(on_the_floor(1.0)).prop_map(Act::Torch),
    ]
}

pub fn script(length: usize) -> impl Strategy<Value = Script> {
    let act = prop_oneof![
        on_the_floor(14.0).prop_map(Act::Move),
        on_the_floor(3.0).prop_map(Act::Run),
        stance().prop_map(Act::Pose),
        prop_oneof![Just(0.0), 0.0f32..2.0].prop_map(Act::Show),
        (0.1f32..3.0, any::<bool>()).prop_map(|(loudness, is_loud)| Act::Sound(loudness, is_loud)),
        (on_the_floor(8.0), any::<bool>()).prop_map(|(at, explodes)| Act::Clatter(at, explodes)),
        (1.0f32..60.0).prop_map(Act::Hit),
        prop_oneof![Just(Grip::Brief), Just(Grip::Held)].prop_map(Act::Touch),
        Just(Act::LetGo),
        Just(Act::Flash),
        (0.0f32..=1.0).prop_map(Act::Report),
        (0..4u8).prop_map(Act::Note),
        (-3.0f32..3.0).prop_map(Act::Turn),
        on_the_floor(5.0).prop_map(Act::Wind),
        on_the_floor(2.0).prop_map(Act::Move),
        (0.0f32..=1.0).prop_map(Act::Dusk),
        (0.0f32..=1.0).prop_map(Act::Health),
        change_of_body(),
    ];
    prop::collection::vec((0..3usize, act, prop_oneof![Just(0), 0..12u32, 0..120u32]), 1..length)
}

/// What a target can do to its disguise, its trail, its life and the locker, wherever it is.
pub fn change_of_looks() -> impl Strategy<Value = Act> {
    prop_oneof![
        prop::sample::select(&["", "guards", "maids", "thieves"][..]).prop_map(Act::Dress),
        any::<bool>().prop_map(Act::Trespass),
        any::<bool>().prop_map(Act::Trail),
        prop::bool::weighted(0.3).prop_map(Act::Die),
        prop::bool::weighted(0.4).prop_map(Act::Hide),
    ]
}

/// Like `script`, with disguises, trails, calls and relations too.
pub fn social_script(length: usize) -> impl Strategy<Value = Script> {
    let relation =
        prop::sample::select(&[Relation::Hostile, Relation::Neutral, Relation::Friendly][..]);
    let act = prop_oneof![
        6 => change_of_looks(),
        1 => Just(Act::Shout),
        1 => prop::option::of(relation).prop_map(Act::Relate),
        1 => prop::bool::weighted(0.8).prop_map(Act::Enable),
    ];
    let social = prop::collection::vec((0..3usize, act, 0..60u32), length / 2);
    (script(length), social).prop_map(|(a, b)| [a, b].concat()).prop_shuffle()
}

/// Like `stage`, with the guards and a blind one in two squads, and one player a neutral maid.
pub fn social_stage() -> (Sim, [ActorId; 3]) {
    let (mut sim, targets) = stage();
    sim.add_guard(Profile::default(), vec3(0.0, 0.0, 25.0), 0.0);
    sim.run(0.1);
    sim.add_squad(|_| {});
    sim.add_squad(|it| (it.call_delay, it.call_range, it.call_confidence) = (0.3, 10.0, 0.2));
    let locker = HidingSpot { space: SpaceId(0), position: bearing(6.0, -10.0), front: Vec3::Z };
    sim.world.set_hiding_spot(LOCKER, Some(locker));
    sim.set_relation("maids", Relation::Neutral);
    sim.target(targets[1]).team = "maids".into();
    sim.act(targets[0], &Act::Trail(true));
    (sim, targets)
}

/// Two guards, two players and a clue, with low cover ahead and a long wall past `NEAR`.
pub fn stage() -> (Sim, [ActorId; 3]) {
    let mut sim = Sim::new(every_sense());
    sim.custom_sense = |position| position.x.abs() / 4.0;
    sim.eyes.eye_turn_rate_deg_per_sec = 90.0;
    sim.add_guard(Profile::stealth_guard(), vec3(1.0, 0.0, 1.0), 0.3);
    let targets = [-20.0, 0.0, 20.0].map(|degrees| sim.add_target(bearing(7.0, degrees)));
    sim.target(targets[2]).place_tag = "Clue".into();
    sim.add_wall(vec3(2.0, 0.0, -5.0), vec3(2.0, 1.4, 0.5));
    sim.add_wall(bearing(NEAR + 0.5, 0.0), vec3(40.0, 5.0, 0.5));
    sim.run(0.1);
    (sim, targets)
}

impl Sim {
    pub fn act(&mut self, actor: ActorId, act: &Act) {
        let (guard, position) = (self.guard, self.body(actor).position);
        match *act {
            Act::Move(position) => self.body(actor).position = position,
            Act::Run(velocity) => self.body(actor).velocity = velocity,
            Act::Pose(stance) => self.target(actor).stance = stance,
            Act::Show(visibility) => self.target(actor).visibility_multiplier = visibility,
            Act::Sound(loudness, is_loud) => {
                self.make_sound(
                    actor,
                    &sound(
                        loudness,
                        16.0,
                        if is_loud { AlertLevel::Loud } else { AlertLevel::Normal },
                    ),
                );
            }
            Act::Clatter(at, explodes) => {
                let sound_name = if explodes { "Explosion" } else { "Can" }.into();
                self.world.emit_sound_at(
                    &SoundType { sound_name, ..Default::default() },
                    at,
                    Worlds::All3d,
                );
            }
            Act::Hit(amount) => self.hurt(actor, amount),
            Act::Touch(grip) => self
                .world
                .report_contact(guard, Contact { grip, ..Contact::bump(actor, position, 3.0) })
                .unwrap(),
            Act::LetGo => self.world.ai_mut(guard).unwrap().end_touch(actor),
            Act::Flash => {
                let flash =
                    PainType { sense_effects: vec![("vision".into(), 1.0)], ..Default::default() };
                self.world.report_pain(guard, &"flash".into(), flash, 0.8).unwrap();
            }
            Act::Report(confidence) => self.report(actor, confidence),
            Act::Note(tag) => {
                let note = Note {
                    tag: tag.to_string().into(),
                    number: 1.5,
                    place: position,
                    related_actor: Some(actor),
                };
                let subject = if tag == 0 {
                    MemorySubject::Place(position, "Spot".into())
                } else {
                    MemorySubject::Object(actor)
                };
                self.world.ai_mut(guard).unwrap().remember(subject, note, |_| true);
            }
            Act::Turn(yaw) => self.mounts[0].1 = Affine3A::from_rotation_y(yaw),
            Act::Wind(wind) => self.world.atmosphere.conditions.wind = wind,
            Act::Grow(height) => {
                self.body(actor).bounds = Some(Bounds::centered(vec3(0.6, height, 0.6)))
            }
            Act::Ride(belt) => {
                self.body(actor).floor =
                    Some(Floor { id: ObjectId(0), transform: Affine3A::IDENTITY, belt })
            }
            Act::Walk(is_grounded) => self.target(actor).is_grounded = is_grounded,
            Act::Torch(direction) => {
                self.level.torches.retain(|torch| torch.0 != actor);
                let direction = direction.and_then(Vec3::try_normalize);
                self.level
                    .torches
                    .extend(direction.map(|it| (actor, torch(position + Vec3::Y, it))));
            }
            Act::Dusk(light) => self.world.atmosphere.conditions.ambient_light = light,
            Act::Health(health) => self.world.ai_mut(guard).unwrap().set_health(health),
            Act::Dress(team) => self.target(actor).disguise_team = team.into(),
            Act::Trespass(is_suspicious) => self.target(actor).is_suspicious = is_suspicious,
            Act::Trail(is_on) => {
                let senses = TrailSenses { smell: true, vision: true };
                self.trails.retain(|trail| trail.0 != actor);
                self.trails.extend(
                    is_on.then_some((actor, TrailSettings { senses, ..Default::default() })),
                );
            }
            Act::Shout => {
                self.make_sound(actor, &SoundType { is_call: true, ..Default::default() })
            }
            Act::Relate(relation) => self.world.set_relation_to(guard, actor, relation),
            Act::Enable(is_enabled) => self.world.ai_mut(guard).unwrap().is_enabled = is_enabled,
            Act::Die(is_dead) => {
                self.target(actor).place_tag = if is_dead { "Body" } else { "" }.into()
            }
            Act::Hide(true) => _ = self.world.enter_hiding_spot(LOCKER, actor),
            Act::Hide(false) if self.world.occupant(LOCKER) == Some(actor) => {
                self.world.vacate_hiding_spot(LOCKER)
            }
            Act::Hide(false) => {}
        }
    }

    pub fn play(&mut self, targets: &[ActorId], script: &[(usize, Act, u32)]) {
        for (index, act, ticks) in script {
            self.act(targets[*index], act);
            (0..*ticks).for_each(|_| self.tick());
        }
    }

    /// All that a game could ask of the first guard, as text.
    pub fn knowledge(&mut self, targets: &[ActorId]) -> String {
        let ai = self.world.ai_mut(self.guard).unwrap();
        let pasts: Vec<_> = targets
            .iter()
            .map(|&actor| {
                (ai.episodes(actor), ai.player_model(actor), ai.long_term_strength(actor))
            })
            .collect();
        let known = format!("{:#?} {pasts:#?} {:?}", ai.mind(), ai.visible().collect::<Vec<_>>());
        format!("{known} {:#?}", self.world.ai_mut(self.guard).unwrap().store(|_| true))
    }

    /// Like `knowledge`, with every guard's beliefs and trail points, and the squads' alerts and calls.
    pub fn shared_knowledge(&mut self, targets: &[ActorId]) -> String {
        let mut text = self.knowledge(targets);
        self.world.list_members();
        for (key, _) in self.mounts.clone() {
            text += &format!("{:?}", self.world.ai_mut(key).unwrap().mind());
            let points: Vec<_> =
                targets.iter().map(|&it| self.world.trail_point(key, it)).collect();
            let squads = self.world.squad_lines(key, &|id| id.0.to_string());
            text += &format!("{points:?} {squads:?}");
        }
        text
    }

    pub fn save(&mut self) -> Vec<u8> {
        let directory = self.directory();
        self.world.save(&directory).unwrap()
    }

    pub fn load(&mut self, bytes: &[u8]) -> Result<Loaded, SaveError> {
        let directory = self.directory();
        self.world.load(bytes, &directory)
    }

    pub fn directory(&self) -> Directory {
        Directory {
            ais: self.mounts.iter().map(|mount| mount.0).collect(),
            gone: self.level.gone.clone(),
        }
    }
}

/// Names things by their numbers.
pub struct Directory {
    ais: Vec<AiKey>,
    gone: Vec<ObjectId>,
}

impl ObjectNames for Directory {
    fn name_of(&self, object: ObjectId) -> Option<String> {
        (!self.gone.contains(&object)).then(|| object.0.to_string())
    }

    fn find(&self, name: &str) -> Option<(ObjectId, SpaceId)> {
        name.parse()
            .ok()
            .map(ObjectId)
            .filter(|object| !self.gone.contains(object))
            .map(|object| (object, SpaceId(0)))
    }
}

impl Names for Directory {
    fn ais(&self) -> Vec<(AiKey, String)> {
        self.ais.iter().enumerate().map(|(index, &key)| (key, format!("guard {index}"))).collect()
    }
}
