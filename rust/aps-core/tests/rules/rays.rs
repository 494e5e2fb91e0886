//! Saving rays changes no result, and a limit on them delays work fairly.

use proptest::prelude::*;

use crate::play::on_the_floor;
use crate::sim::*;

/// Twenty guards in a row, who each see one target with five rays.
fn crowd(limit: u32) -> (Sim, ActorId) {
    let mut sim = Sim::seeing(|_| {});
    for index in 1..20 {
        sim.add_guard(sighted(|_, _| {}), Vec3::X * index as f32 / 10.0, 0.0);
    }
    sim.world.rays.limit = limit;
    let target = sim.add_target(bearing(6.0, 0.0));
    (sim, target)
}

#[test]
fn a_target_behind_a_box_costs_one_ray_and_not_five() {
    let rays = |hides_its_shapes| {
        let mut sim = Sim::seeing(|vision| vision.sense.interval = 0.0);
        sim.level.hides_its_shapes = hides_its_shapes;
        sim.add_wall(bearing(3.0, 0.0), vec3(4.0, 3.0, 0.5));
        sim.add_target(bearing(6.0, 0.0));
        sim.run(1.0);
        sim.level.casts = 0;
        sim.tick();
        sim.level.casts
    };
    assert_eq!((rays(false), rays(true)), (1, 5));
}

#[test]
fn a_limit_holds_on_average_and_every_guard_gets_its_turn() {
    let (mut sim, target) = crowd(4);
    sim.run(20.0);
    let allowed = 4 * 20 * 60;
    assert!((allowed - 20..=allowed + 6).contains(&sim.level.casts), "{}", sim.level.casts);
    let looks =
        |key| sim.log.iter().filter(|it| it.1 == key && matches!(it.2, Event::See { .. })).count();
    for &(key, _) in &sim.mounts {
        assert!((47..=49).contains(&looks(key)), "{}", looks(key));
        assert_eq!(sim.world.ai(key).unwrap().mind().belief(target).unwrap().state, State::Tracked);
    }
}

#[test]
fn a_limit_that_is_not_reached_changes_nothing() {
    let [free, limited] = [0, 100].map(|limit| {
        let (mut sim, _) = crowd(limit);
        sim.run(3.0);
        sim.log
    });
    assert!(free == limited);
}

#[test]
fn no_sound_is_dropped_for_want_of_rays() {
    let mut sim = Sim::new(Profile::stealth_guard());
    (1..20).for_each(|_| _ = sim.add_guard(Profile::stealth_guard(), Vec3::ZERO, 0.0));
    sim.world.rays.limit = 1;
    let target = sim.add_target(bearing(6.0, 0.0));
    for _ in 0..3 {
        sim.run(0.1);
        sim.make_sound(target, &sound(1.0, 15.0, AlertLevel::Normal));
    }
    sim.run(10.0);
    assert_eq!(sim.count(|event| matches!(event, Event::Hear { .. })), 3 * 20);
}

#[test]
fn queries_and_searches_get_a_quarter_of_the_limit() {
    let capped = |limit, budget| crowd(limit).0.world.rays.cap(budget);
    assert_eq!([capped(0, 0), capped(0, 900), capped(100, 0), capped(100, 40)], [0, 900, 100, 40]);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn knowing_the_boxes_changes_no_event(
        boxes in prop::collection::vec((on_the_floor(9.0), 0.1f32..4.0, 0.5f32..3.0, 0.1f32..2.0), 1..14),
        start in on_the_floor(9.0),
        end in on_the_floor(9.0),
    ) {
        let play = |hides_its_shapes| {
            let mut sim = Sim::seeing(|vision| vision.half_angle_deg = 170.0);
            sim.level.hides_its_shapes = hides_its_shapes;
            boxes.iter().for_each(|&(at, x, y, z)| _ = sim.add_wall(at, vec3(x, y, z)));
            let target = sim.add_target(start);
            sim.body(target).velocity = (end - start) / 6.0;
            sim.run(6.0);
            sim.log
        };
        prop_assert!(play(false) == play(true));
    }
}

#[test]
fn a_look_casts_one_ray_backward_and_none_in_a_level_without_one_sided_faces() {
    let rays = |has_one_sided_faces: bool| {
        let mut sim = Sim::seeing(|vision| vision.sense.interval = 0.0);
        let far = sim.add_wall(Vec3::Z * 50.0, Vec3::ONE).id;
        sim.level.one_sided.extend(has_one_sided_faces.then_some(far));
        sim.add_target(bearing(6.0, 0.0));
        sim.run(1.0);
        sim.level.casts = 0;
        sim.tick();
        sim.level.casts
    };
    assert_eq!((rays(false), rays(true)), (5, 6));
}
