//! A target whose position is set only now and then, as over a network.

use crate::sim::*;

/// The believed speeds of a target that walks at 4 m/s, and is placed after each of these many ticks.
fn speeds(sim: &mut Sim, actor: ActorId, gaps: impl Iterator<Item = u16>) -> Vec<f32> {
    let mut speeds = Vec::new();
    for gap in gaps {
        sim.body(actor).position.x += 4.0 * f32::from(gap) / 60.0;
        for _ in 0..gap {
            sim.tick();
            speeds.extend(sim.mind().belief(actor).map(|belief| belief.velocity.x));
        }
    }
    speeds
}

fn watching() -> (Sim, ActorId) {
    let mut sim = Sim::seeing(|it| (it.sense.interval, it.sense.max_range) = (0.0, 100.0));
    let actor = sim.add_target(bearing(30.0, -20.0));
    sim.run(1.0);
    (sim, actor)
}

#[test]
fn its_speed_is_steady_at_any_rate_from_five_a_second() {
    for gap in 1..=12 {
        let (mut sim, actor) = watching();
        let speeds = speeds(&mut sim, actor, std::iter::repeat_n(gap, 180 / usize::from(gap)));
        assert!(speeds[45..].iter().all(|speed| (speed - 4.0).abs() < 0.01), "{gap}: {speeds:?}");
    }
}

#[test]
fn jitter_never_makes_it_seem_to_stop_or_to_sprint() {
    let (mut sim, actor) = watching();
    let speeds = speeds(&mut sim, actor, [12, 14, 10, 12, 15, 9, 12].into_iter().cycle().take(21));
    assert!(speeds[45..].iter().all(|speed| (3.2..4.8).contains(speed)), "{speeds:?}");
}

#[test]
fn it_stops_sets_off_at_its_pace_and_can_teleport() {
    let (mut sim, actor) = watching();
    speeds(&mut sim, actor, std::iter::repeat_n(12, 5));
    sim.run(0.3);
    assert_eq!(sim.belief(actor).velocity, Vec3::ZERO);
    assert_near(*speeds(&mut sim, actor, [12].into_iter()).last().unwrap(), 4.0);
    sim.body(actor).position.x += 10.0;
    sim.run(0.15);
    assert_eq!(sim.belief(actor).velocity, Vec3::ZERO);
}
