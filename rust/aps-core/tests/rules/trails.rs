//! Trails: leaving marks, and following them.

use crate::sim::*;

const FOOTPRINTS: TrailSenses = TrailSenses { smell: false, vision: true };
const FAR_AWAY: Vec3 = vec3(500.0, 0.0, 500.0);

fn dog() -> Profile {
    with_senses(SenseProfile { smell: tuned(|_| {}), ..Default::default() })
}

impl Sim {
    /// Leaves marks at these points, a tick apart, and takes their maker far away.
    fn leave_trail(
        &mut self,
        points: impl IntoIterator<Item = Vec3>,
        settings: TrailSettings,
    ) -> ActorId {
        let (maker, guard) = (self.add_target(FAR_AWAY), self.guard);
        self.world.ai_mut(guard).unwrap().is_running = false;
        for point in points {
            self.world.lay_trail(maker, maker, point, &settings, || None);
            self.tick();
        }
        self.world.ai_mut(guard).unwrap().is_running = true;
        maker
    }

    fn marks_found(&self) -> Vec<Vec3> {
        let location = |event: &Event| match event {
            Event::TrailFound { location, .. } => Some(*location),
            _ => None,
        };
        self.events().filter_map(location).collect()
    }

    /// Walks the guard to its trail point again and again, and returns where it ends up.
    fn follow(&mut self, maker: ActorId) -> Vec3 {
        for _ in 0..200 {
            let here = Vec3::from(self.mounts[0].1.translation);
            let point = self.world.trail_point(self.guard, maker).map_or(here, |it| it.0);
            self.mounts[0].1.translation = here.move_towards(point, 0.3).into();
            self.run(0.1);
        }
        self.mounts[0].1.translation.into()
    }
}

fn line(metres: std::ops::Range<u16>) -> impl Iterator<Item = Vec3> {
    metres.map(|it| Vec3::NEG_Z * f32::from(it))
}

#[test]
fn a_mark_is_left_every_spacing_and_is_signalled_once_with_its_age_and_no_belief() {
    let mut sim = Sim::new(dog());
    let steps = (0..=28u8).map(|it| Vec3::X * f32::from(it) / 10.0);
    let maker = sim.leave_trail(steps, TrailSettings::default());
    sim.run(2.0);
    let [Event::TrailFound { target, location, age }] = sim.events().collect::<Vec<_>>()[..] else {
        panic!("{:?}", sim.log)
    };
    assert_eq!((*target, *location), (maker, Vec3::X * 2.0));
    assert_near(*age, sim.log[0].0 - 20.0 / 60.0);
    assert!(sim.mind().beliefs().is_empty());
}

#[test]
fn walking_to_the_trail_point_follows_a_trail_toward_its_newer_end_and_stops_at_a_gap() {
    let round_a_bend = line(0..12).chain((1..12u8).map(|it| vec3(it.into(), 0.0, -11.0)));
    let backward: Vec<_> = line(0..12).map(|it| it + Vec3::Z * 5.0).collect();
    let cases: [(Vec<_>, _); 3] = [
        (round_a_bend.collect(), vec3(11.0, 0.0, -11.0)),
        (backward.into_iter().rev().collect(), Vec3::Z * 5.0),
        (line(0..8).chain(line(12..20)).collect(), Vec3::NEG_Z * 7.0),
    ];
    for (points, end) in cases {
        let mut sim = Sim::new(dog());
        let maker = sim.leave_trail(points, TrailSettings::default());
        assert_eq!(sim.follow(maker), end);
    }
}

#[test]
fn a_trail_is_followed_down_the_wind_but_not_picked_up_from_there() {
    for (first, end) in [(1, -11.0), (3, 0.0)] {
        let mut sim = Sim::new(dog());
        sim.world.atmosphere.conditions.wind = Vec3::NEG_Z * 8.0;
        let maker = sim.leave_trail(line(first..12), TrailSettings::default());
        assert_eq!(sim.follow(maker).z, end);
    }
}

#[test]
fn marks_end_with_their_lifetime_or_their_maker() {
    for (seconds, is_freed, count) in [(4.5, false, 1), (5.0, false, 0), (0.0, true, 0)] {
        let mut sim = Sim::new(dog());
        sim.mounts[0].1.translation.x = 50.0;
        let maker =
            sim.leave_trail([Vec3::ZERO], TrailSettings { lifetime: 5.0, ..Default::default() });
        sim.run(seconds);
        sim.level.gone.extend(is_freed.then_some(maker));
        sim.mounts[0].1.translation.x = 0.0;
        sim.run(1.0);
        assert_eq!(sim.marks_found().len(), count);
    }
}

#[test]
fn footprints_need_eyes_light_and_a_clear_line() {
    let newest = |profile, senses, light, has_wall: bool| {
        let mut sim = Sim::new(profile);
        sim.world.atmosphere.conditions.ambient_light = light;
        if has_wall {
            sim.add_wall(Vec3::NEG_Z * 6.5, vec3(4.0, 3.0, 0.2));
        }
        sim.leave_trail(line(0..30), TrailSettings { senses, ..Default::default() });
        sim.run(1.0);
        sim.marks_found().last().map(|mark| -mark.z)
    };
    let guard = Profile::stealth_guard;
    // Sight reads 1 - (18.06 / 20)² = 0.18 at 18 m, and under the suspect threshold at 19 m.
    assert_eq!(newest(guard(), FOOTPRINTS, 1.0, false), Some(18.0));
    assert_eq!(newest(guard(), FOOTPRINTS, 1.0, true), Some(6.0));
    assert_eq!(newest(guard(), FOOTPRINTS, 0.0, false), Some(1.0));
    assert_eq!(newest(guard(), TrailSettings::default().senses, 1.0, false), None);
    assert_eq!(newest(dog(), FOOTPRINTS, 1.0, false), None);
}

#[test]
fn a_teammates_trail_is_ignored_even_after_it_has_left_the_game() {
    let mut sim = Sim::new(dog());
    let handler = sim.add_member_of("guards", FAR_AWAY);
    sim.world.lay_trail(handler, handler, Vec3::ZERO, &TrailSettings::default(), || None);
    sim.run(1.0);
    sim.world.remove_actor(handler);
    sim.run(1.0);
    assert_eq!(sim.marks_found(), []);
}

#[test]
fn an_actor_keeps_its_newest_marks_and_those_out_of_reach_cost_an_ai_nothing() {
    let mut sim = Sim::new(dog());
    let count = limits::MARKS as u16;
    sim.leave_trail(line(0..count + 20), TrailSettings { lifetime: 100.0, ..Default::default() });
    sim.run(1.0);
    (sim.visits, sim.level.casts) = (0, 0);
    sim.run(5.0);
    assert_eq!((sim.marks_found(), sim.visits, sim.level.casts), (vec![], 0, 0));
    sim.mounts[0].1.translation.z = -17.0;
    sim.run(1.0);
    assert_eq!(sim.marks_found(), [Vec3::NEG_Z * 20.0]);
}

#[test]
fn marks_and_trail_points_move_with_the_origin() {
    let mut sim = Sim::new(dog());
    let (maker, offset) = (sim.leave_trail(line(0..12), TrailSettings::default()), Vec3::X * 100.0);
    sim.run(1.0);
    sim.world.shift(Worlds::All3d, offset);
    sim.mounts[0].1.shift(offset);
    assert_eq!(sim.follow(maker), offset + Vec3::NEG_Z * 11.0);
}
