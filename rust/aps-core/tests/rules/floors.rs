//! Floors: those that move, those between storeys, and coming back down to one.

use crate::sim::*;

/// Carries a target past the guard on a deck that goes at 8 m/s, for a third of a second. The rider
/// is moved `lag` ticks after the deck. Returns the sim, and the most that was felt.
fn ride(walk: Vec3, lag: usize) -> (Sim, ActorId, f32) {
    let vibration =
        tuned(|it: &mut VibrationSettings| (it.sense.interval, it.sense.max_range) = (0.0, 1e4));
    let vision = tuned(|it: &mut VisionSettings| it.sense.interval = 0.0);
    let mut sim = Sim::new(with_senses(SenseProfile { vibration, vision, ..Default::default() }));
    let target = sim.add_target(vec3(-2.0, 0.0, -10.0));
    let mut deck = Floor { id: sim.new_id(), transform: Affine3A::IDENTITY, belt: Vec3::ZERO };
    sim.body(target).floor = Some(deck);
    sim.run(0.5);
    let mut most = 0.0f32;
    for tick in 0..20 {
        deck.transform.translation.x += 8.0 / 60.0;
        sim.body(target).floor = Some(deck);
        sim.body(target).velocity = walk + Vec3::X * if tick >= lag { 8.0 } else { 0.0 };
        sim.tick();
        most = most.max(sim.check(target, "vibration").reading);
    }
    (sim, target, most)
}

#[test]
fn speed_is_against_the_floor_and_believed_velocity_is_in_the_world() {
    for (walk, lag, speed) in [(0.0, 0, 0.0), (0.0, 1, 0.0), (3.0, 0, 3.0), (-8.0, 0, 6.0)] {
        let (sim, target, felt) = ride(Vec3::X * walk, lag);
        assert!((felt - speed / 6.0).abs() < 0.01, "walking at {walk} is felt as {felt}");
        assert_near(
            sim.check(target, "vision").factor(Factor::Motion).unwrap(),
            1.0 + 0.05 * speed,
        );
        assert_near(sim.belief(target).velocity.x, 8.0 + walk);
    }
}

#[test]
fn standing_on_a_belt_is_no_sprint() {
    let sprint_ratio = |belt| {
        let mut sim = Sim::seeing(|vision| vision.sense.max_range = 200.0);
        let target = sim.add_target(bearing(5.0, 0.0));
        sim.body(target).velocity = Vec3::NEG_Z * 7.0;
        sim.body(target).floor =
            Some(Floor { id: ObjectId(0), transform: Affine3A::IDENTITY, belt });
        sim.until_state(target, State::Tracked);
        sim.show(target, 0.0);
        sim.until_state(target, State::Lost);
        sim.ai().player_model(target).unwrap().sprint_ratio()
    };
    assert_eq!([Vec3::ZERO, Vec3::NEG_Z * 7.0].map(sprint_ratio), [1.0, 0.0]);
}

#[test]
fn a_walker_is_predicted_without_its_vertical_speed() {
    for (is_grounded, rise) in [(true, 0.0), (false, 1.5)] {
        let mut sim = Sim::new(sighted(|_, belief| belief.enable_prediction = true));
        let target = sim.add_target(bearing(10.0, 0.0));
        sim.target(target).is_grounded = is_grounded;
        sim.body(target).velocity = vec3(2.0, 1.0, 0.0);
        sim.run(1.0);
        let belief = sim.belief(target);
        let ahead = belief.predicted_position(&sim.ai().profile().belief) - belief.position;
        assert!(ahead.distance(vec3(3.0, rise, 0.0)) < 0.01, "{ahead}");
        assert_near(belief.velocity.y, 1.0);
    }
}

#[test]
fn a_one_sided_floor_muffles_the_steps_on_it_from_below() {
    let mut sim =
        Sim::new(with_senses(SenseProfile { hearing: tuned(|_| {}), ..Default::default() }));
    let floor = sim.add_wall(Vec3::Y * 2.999, vec3(20.0, 0.001, 20.0)).id;
    sim.level.one_sided.push(floor);
    let (actor, origin) = (sim.add_target(Vec3::Y * 3.0), vec3(0.0, 3.0, -2.0));
    sim.run(0.5);
    let maker = SoundMaker { actor, origin, space: SpaceId(0) };
    sim.world.emit_sound(&SoundType::default(), origin, maker);
    sim.run(0.2);
    assert_near(sim.check(actor, "hearing").factor(Factor::Walls).unwrap(), (-0.4f32).exp());
}
