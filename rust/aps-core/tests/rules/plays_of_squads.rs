//! Squads of mixed presets, who walk where their search sends them, against a player who runs, hides,
//! changes clothes and dies.

use proptest::prelude::*;

use crate::level::Body;
use crate::play::on_the_floor;
use crate::searches::SEARCH;
use crate::sim::*;

const REACH: f32 = 15.0;
const LOCKERS: [Vec3; 3] = [vec3(-10.0, 0.0, -12.0), vec3(10.0, 0.0, 8.0), vec3(0.0, 0.0, 12.0)];
const TICK: f32 = 0.05;

#[derive(Clone, Debug)]
enum Deed {
    /// Goes to a place at this speed, with footsteps.
    Run(Vec3, f32),
    Hide(usize),
    Dress(&'static str),
    Wait,
    Die,
}

/// The guard, the soldier, the dog, the zombie and the blind creature, as their presets have them.
fn preset(kind: usize) -> Profile {
    let mut profile = Profile::stealth_guard();
    let Profile { senses, belief, .. } = &mut profile;
    let vision = senses.vision.as_mut().unwrap();
    match kind {
        0 => {}
        1 => {
            (vision.sense.max_range, vision.notice_rate) = (35.0, 1.5);
            (belief.min_time_in_lost, belief.min_time_remembered) = (12.0, 45.0);
        }
        2 => {
            (vision.sense.max_range, vision.half_angle_deg, vision.sense.weight) =
                (15.0, 80.0, 0.6);
            senses.smell =
                tuned(|it: &mut SmellSettings| (it.sense.max_range, it.sense.weight) = (12.0, 1.5));
            (belief.min_time_in_lost, belief.min_time_remembered) = (10.0, 30.0);
        }
        3 => {
            (vision.sense.max_range, vision.sense.weight) = (12.0, 0.4);
            senses.vibration = tuned(|it: &mut VibrationSettings| it.sense.grace_time = 1.0);
            (belief.min_time_in_lost, belief.min_time_remembered) = (4.0, 0.0);
        }
        _ => {
            (senses.vision, senses.vibration, senses.echolocation) =
                (None, tuned(|_| {}), tuned(|_| {}));
            (belief.min_time_in_lost, belief.min_time_remembered) = (6.0, 15.0);
        }
    }
    profile
}

struct Play {
    sim: Sim,
    squad: ObjectId,
    player: ActorId,
    ticks: u32,
}

impl Play {
    fn new(guards: &[(usize, Vec3, f32)], walls: &[(Vec3, bool)]) -> Self {
        let mut sim = Sim::new(preset(guards[0].0));
        sim.ticks_per_second = TICK.recip().into();
        guards[1..].iter().for_each(|&(kind, at, yaw)| _ = sim.add_guard(preset(kind), at, yaw));
        for &(at, is_along_x) in walls {
            sim.add_wall(at, if is_along_x { vec3(6.0, 3.0, 0.3) } else { vec3(0.3, 3.0, 6.0) });
        }
        sim.bake(REACH);
        for (number, position) in (0..).zip(LOCKERS) {
            let spot = HidingSpot { space: SpaceId(0), position, front: Vec3::NEG_Z };
            sim.world.set_hiding_spot(ObjectId(5000 + number), Some(spot));
        }
        let player = sim.add_target(bearing(6.0, 0.0));
        sim.trails.push((player, TrailSettings::default()));
        for (key, mount) in sim.mounts.clone() {
            let (id, position) = (sim.world.ai(key).unwrap().actor(), mount.translation.into());
            let body = Body { id, position, ..sim.body(player).clone() };
            sim.level.bodies.push(body);
        }
        sim.set_relation("staff", Relation::Neutral);
        let squad = sim.add_squad(|it| it.search = Some(SEARCH));
        Self { sim, squad, player, ticks: 0 }
    }

    fn act(&mut self, deed: &Deed, seconds: f32) {
        let (player, is_dead) = (self.player, self.sim.target(self.player).is_place());
        match *deed {
            _ if is_dead => {}
            Deed::Run(to, speed) => self.run_to(to, speed),
            Deed::Hide(locker) => {
                self.run_to(LOCKERS[locker], 6.0);
                self.sim.world.enter_hiding_spot(ObjectId(5000 + locker as u64), player);
            }
            Deed::Dress(team) => self.sim.target(player).disguise_team = team.into(),
            Deed::Wait => {}
            Deed::Die => self.sim.target(player).place_tag = "Body".into(),
        }
        (0..(seconds / TICK) as u32).for_each(|_| self.tick());
    }

    fn run_to(&mut self, to: Vec3, speed: f32) {
        (0..3).for_each(|locker| self.sim.world.vacate_hiding_spot(ObjectId(5000 + locker)));
        while self.sim.body(self.player).position != to {
            let body = self.sim.body(self.player);
            body.position = body.position.move_towards(to, speed * TICK);
            if self.ticks.is_multiple_of(8) {
                let level = if speed > 4.0 { AlertLevel::Loud } else { AlertLevel::Normal };
                self.sim.make_sound(self.player, &sound(0.3 * speed, 2.5 * speed, level));
            }
            self.tick();
        }
    }

    fn tick(&mut self) {
        self.ticks += 1;
        self.sim.tick();
        let Sim { world, level, navmesh, .. } = &mut self.sim;
        world.advance_search(SEARCH, TICK, navmesh.as_ref(), level, &mut Budget::of(900));
        (0..self.sim.mounts.len()).for_each(|guard| self.walk(guard));
        self.check_the_dead_are_left_alone();
    }

    /// Slides a guard to its search's point, or to a target that it detects or suspects.
    fn walk(&mut self, guard: usize) {
        let (key, mount) = self.sim.mounts[guard];
        let belief = self.sim.belief_of(key, self.player).filter(|it| it.state.is_engaged());
        let (lead, search) = (belief.map(|it| it.position), &mut self.sim.world.searches[&SEARCH]);
        let Some(goal) = search.next_point(key).or(lead) else { return };
        let spot = search.hiding_spot(key).filter(|_| search.is_at_hiding_spot(key));
        let Sim { world, level, .. } = &mut self.sim;
        spot.map(|spot| world.inspect_hiding_spot(spot, key, |it| level.position(it)).unwrap());
        let from = Vec3::from(mount.translation);
        if from.distance(goal) > 1.0 {
            let yaw = Quat::from_rotation_y((from.x - goal.x).atan2(from.z - goal.z));
            let to = from.move_towards(goal, 2.5 * TICK);
            self.sim.mounts[guard].1 = Affine3A::from_rotation_translation(yaw, to);
            let actor = self.sim.world.ai(key).unwrap().actor();
            self.sim.body(actor).position = to;
        }
    }

    fn check_the_dead_are_left_alone(&self) {
        let is_find = |it: &&(f32, AiKey, Event)| matches!(it.2, Event::EvidenceFound { .. });
        let is_recent = |it: &&(f32, AiKey, Event)| self.sim.time as f32 - it.0 < 3.0;
        for (_, key, _) in self.sim.log.iter().rev().take_while(is_recent).filter(is_find) {
            assert!(!self.sim.state_of(*key, self.player).is_known());
            assert_ne!(self.sim.world.searches[&SEARCH].target(), Some(self.player));
        }
    }

    fn is_over(&self) -> bool {
        let has_found = |&(key, _): &(AiKey, _)| {
            let is_seen = self.sim.world.ai(key).unwrap().can_see(self.player);
            is_seen && self.sim.state_of(key, self.player).is_confirmed()
        };
        let search = &self.sim.world.searches[&SEARCH];
        (self.sim.world.squads[&self.squad].alert() == Alert::Calm && !search.is_searching())
            || self.sim.mounts.iter().any(has_found)
    }
}

fn deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        6 => (on_the_floor(REACH), prop_oneof![Just(1.5), Just(6.0)]).prop_map(|it| Deed::Run(it.0, it.1)),
        3 => (0..LOCKERS.len()).prop_map(Deed::Hide),
        3 => prop::sample::select(&["", "staff", "guards"][..]).prop_map(Deed::Dress),
        2 => Just(Deed::Wait),
        1 => Just(Deed::Die),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_play_ends_calm_or_with_the_player_found_and_its_alert_is_steady(
        guards in prop::collection::vec((0..5usize, on_the_floor(12.0), -3.0f32..3.0), 1..5),
        walls in prop::collection::vec((on_the_floor(8.0), any::<bool>()), 2..8),
        deeds in prop::collection::vec((deed(), 0.0f32..6.0), 2..10),
        escapes in any::<bool>(),
    ) {
        let mut play = Play::new(&guards, &walls);
        deeds.iter().for_each(|(deed, seconds)| play.act(deed, *seconds));
        if escapes {
            play.act(&Deed::Run(Vec3::X * 70.0, 6.0), 0.0);
        }
        let began = play.sim.time;
        while !play.is_over() {
            prop_assert!(play.sim.time - began < 150.0, "{:?}", play.sim.squad_log);
            play.tick();
        }
        let changes = play.sim.squad_log.iter().filter(|it| matches!(it.2, SquadEvent::AlertChanged { .. }));
        for three in changes.collect::<Vec<_>>().windows(3) {
            prop_assert!(three[2].0 - three[0].0 > 5.0 - TICK, "{three:?}");
        }
    }
}
