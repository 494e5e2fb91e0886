//! Guards in seeded houses and yards, with a scripted player.

use aps_core::guard::{self, GuardEvent, Post, Task};
use proptest::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::sim::*;

const REACH: f32 = 14.0;
const TICKS: f64 = 20.0;

fn profile() -> Profile {
    with_senses(SenseProfile {
        vision: tuned(|_| {}),
        hearing: tuned(|_| {}),
        ..Default::default()
    })
}

struct Site {
    sim: Sim,
    random: Pcg32,
    guards: Vec<ObjectId>,
    player: ActorId,
    /// Each change of task, with its time and its guard.
    changes: Vec<(f64, ObjectId, Task)>,
}

impl Site {
    /// Odd seeds make a house of four rooms, and even seeds a yard of crates.
    fn new(seed: u64, count: usize, has_squad: bool) -> Self {
        let mut sim = Sim::new(profile());
        sim.ticks_per_second = TICKS;
        let player = sim.add_target(Vec3::X * 500.0);
        let mut site = Self {
            sim,
            random: Pcg32::seed_from_u64(seed),
            guards: Vec::new(),
            player,
            changes: Vec::new(),
        };
        for side in [-1.0, 1.0].into_iter().filter(|_| seed % 2 == 1) {
            let door = 7.0 + site.spread(4.0).round();
            for [from, to] in [[0.0, door - 1.0], [door + 1.0, REACH]] {
                site.sim.add_partition([side * from, 0.0], [side * to, 0.0]);
                site.sim.add_partition([0.0, side * from], [0.0, side * to]);
            }
        }
        for _ in 0..if seed % 2 == 1 { 0 } else { 8 } {
            let at = site.open_ground().round();
            site.sim.add_wall(at, vec3(2.0, 2.5, 2.0));
        }
        site.sim.bake(REACH);
        for index in 0..count {
            let at = site.open_ground();
            let key =
                if index == 0 { site.sim.guard } else { site.sim.add_guard(profile(), at, 0.0) };
            site.sim.mounts[index].1.translation = at.into();
            let posts = (0..index % 3 * 2)
                .map(|_| Post { position: site.open_ground(), facing: Some(Vec3::X) })
                .collect();
            let id = site.sim.new_id();
            site.sim.world.guards.add(id, key).route.posts = posts;
            site.guards.push(id);
        }
        if has_squad {
            site.sim.add_squad(|_| {});
        }
        site
    }

    fn spread(&mut self, most: f32) -> f32 {
        (self.random.next_u32() as f32 / u32::MAX as f32 * 2.0 - 1.0) * most
    }

    fn open_ground(&mut self) -> Vec3 {
        loop {
            let point = vec3(self.spread(REACH - 2.0), 0.0, self.spread(REACH - 2.0));
            if self.sim.level.solids.iter().all(|it| !it.bounds.holds(point + Vec3::Y, 1.6)) {
                return point;
            }
        }
    }

    fn run(&mut self, seconds: f32) {
        let step = TICKS.recip() as f32;
        for _ in 0..(seconds / step) as u32 {
            self.sim.tick();
            let Sim { world, level, mounts, navmesh, time, .. } = &mut self.sim;
            for id in Vec::from_iter(world.searches.keys().copied()) {
                world.advance_search(id, step, navmesh.as_ref(), level, &mut Budget::of_setting(0));
            }
            for id in world.begin_guards(step) {
                let mount = &mut mounts[self.guards.iter().position(|&it| it == id).unwrap()].1;
                let (feet, facing) =
                    (mount.translation.into(), mount.transform_vector3(Vec3::NEG_Z));
                let body = guard::Body { feet, facing, radius: 0.3, ..Default::default() };
                if let Some(it) =
                    world.run_guard(id, body, navmesh.as_ref(), step, level, &mut Budget::of(400))
                {
                    let turn = Quat::from_rotation_y(f32::atan2(-it.facing.x, -it.facing.z));
                    *mount = Affine3A::from_rotation_translation(turn, feet + it.velocity * step);
                }
            }
            while let Some((id, event)) = world.guards.next_event() {
                if let GuardEvent::TaskChanged { current, .. } = event {
                    self.changes.push((*time, id, current));
                }
            }
        }
    }

    /// The player turns up here and there, makes a noise, and is gone.
    fn intrude(&mut self, visits: u32) {
        for _ in 0..visits {
            (self.sim.body(self.player).position, self.sim.body(self.player).velocity) =
                (self.open_ground(), Vec3::X * 0.3);
            self.sim.make_sound(self.player, &sound(1.0, 15.0, AlertLevel::Normal));
            let stay = 2.5 + self.spread(2.4);
            self.run(stay);
        }
        self.sim.body(self.player).velocity = Vec3::ZERO;
    }

    fn places(&self) -> Vec<Affine3A> {
        self.sim.mounts.iter().map(|it| it.1).collect()
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn guards_never_twitch_and_all_go_back_to_patrol(seed: u64, count in 1..=8usize, has_squad: bool) {
        let mut site = Site::new(seed, count, has_squad);
        site.intrude(6);
        site.sim.body(site.player).position = Vec3::X * 500.0;
        site.run(120.0);
        prop_assert!(!site.changes.is_empty());
        for &id in &site.guards {
            let own: Vec<_> = site.changes.iter().filter(|it| it.1 == id).collect();
            prop_assert_eq!(site.sim.world.guards.get(id).unwrap().task(), Task::Patrol, "{:?}", own);
            prop_assert!(own.windows(3).all(|it| it[2].0 - it[0].0 >= 3.0), "{own:?}");
        }
    }

    #[test]
    fn a_noise_draws_one_guard(seed: u64, count in 1..=8usize, has_squad: bool) {
        let mut site = Site::new(seed, count, has_squad);
        site.run(2.0);
        let at = Vec3::from(site.sim.mounts[0].1.translation).lerp(site.open_ground(), 0.1);
        site.sim.world.emit_sound_at(&sound(1.5, 30.0, AlertLevel::Normal), at, Worlds::All3d);
        site.run(40.0);
        let drawn = site.changes.iter().filter(|it| it.2 == Task::Investigate).count();
        prop_assert_eq!(drawn, 1, "{:?}", site.changes);
    }

    #[test]
    fn where_guards_walk_does_not_depend_on_where_an_unsensed_player_is(seed: u64, count in 1..=4usize, has_squad: bool) {
        let play = |way: Vec3| {
            let mut site = Site::new(seed, count, has_squad);
            site.intrude(3);
            site.sim.body(site.player).position = Vec3::Y * 300.0;
            site.run(1.0);
            site.sim.body(site.player).velocity = way;
            Vec::from_iter((0..30).map(|_| { site.run(1.0); site.places() }))
        };
        prop_assert_eq!(play(Vec3::X), play(Vec3::NEG_Z * 3.0));
    }
}
