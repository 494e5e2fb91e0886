//! How confidence rises, holds and fades.

use crate::sim::*;

/// Runs to the next change in confidence, and returns the new value.
fn step(sim: &mut Sim, actor: ActorId) -> f32 {
    let before = sim.confidence(actor);
    sim.until(|sim| sim.confidence(actor) != before);
    sim.confidence(actor)
}

/// A guard that has settled on a reading.
fn settled(
    reading: f32,
    tune: impl FnOnce(&mut VisionSettings, &mut BeliefSettings),
) -> (Sim, ActorId) {
    let mut sim = Sim::new(sighted(tune));
    let dial = sim.add_dial(reading);
    sim.run(20.0);
    assert_near(sim.confidence(dial), reading.min(1.0));
    (sim, dial)
}

#[test]
fn vision_notices_slowly_and_then_confirms_fast() {
    let mut sim = Sim::seeing(|_| {});
    let dial = sim.add_dial(0.8);
    assert_near(step(&mut sim, dial), 0.8 * (1.0 - (-0.07f32).exp()));
    assert_near(step(&mut sim, dial), 0.8 * (1.0 - (-0.14f32).exp()));
    sim.until_state(dial, State::Detected);
    let gap = 0.8 - sim.confidence(dial);
    assert_near(step(&mut sim, dial), 0.8 - gap * (-0.7f32).exp());
}

#[test]
fn a_reading_counts_from_two_hundredths() {
    let mut sim = Sim::seeing(|_| {});
    let (faint, enough) = (sim.add_dial(0.019), sim.add_dial(0.021));
    sim.run(20.0);
    assert!(sim.mind().belief(faint).is_none());
    assert_near(sim.confidence(enough), 0.021);
}

#[test]
fn a_second_sense_adds_a_tenth_and_the_sum_stops_at_one() {
    for (seen, expected) in [(0.3, 0.6), (0.0, 0.5)] {
        let (mut sim, dial) = settled(seen, |_, _| {});
        sim.report(dial, 0.5);
        assert_near(step(&mut sim, dial), expected);
    }
    settled(1.3, |_, _| {});
}

#[test]
fn it_holds_above_a_weaker_reading_and_then_decays_toward_it() {
    let (mut sim, dial) = settled(0.9, |_, _| {});
    sim.show(dial, 0.4);
    sim.run(1.0);
    assert_near(sim.confidence(dial), 0.9);
    let waited = sim.until(|sim| sim.confidence(dial) < 0.89);
    assert!(waited <= 0.25, "{waited}");
    assert_near(sim.confidence(dial), 0.4 + 0.5 * (-0.09f32).exp());
}

#[test]
fn a_negative_delay_holds_for_ever() {
    let (mut sim, dial) = settled(0.9, |_, belief| belief.confidence_reduce_delay = -1.0);
    sim.show(dial, 0.4);
    sim.run(60.0);
    assert_near(sim.confidence(dial), 0.9);
}

#[test]
fn it_decays_during_the_grace_time_by_the_sense_that_led() {
    let (mut sim, dial) = settled(0.9, |_, _| {});
    sim.show(dial, 0.0);
    assert_near(step(&mut sim, dial), 0.9 * (-0.3 * 3.0 * 0.1f32).exp());
    assert_eq!(sim.state(dial), State::Tracked);
    sim.report(dial, 1.0);
    assert_near(step(&mut sim, dial), 1.0);
    sim.run(0.2);
    assert_near(sim.decay_of(dial), (-0.3f32).exp());
}

#[test]
fn a_decay_curve_gives_the_share_left_and_the_exponent_finishes_the_job() {
    let (mut sim, dial) =
        settled(0.8, |_, belief| belief.decay_curve = Some(Curve::sampled(2.0, |t| 1.0 - t / 4.0)));
    sim.show(dial, 0.0);
    assert_near(step(&mut sim, dial), 0.8 * 0.975);
    sim.run(1.9);
    assert_near(sim.confidence(dial), 0.4);
    sim.run(1.0);
    assert_near(sim.confidence(dial), 0.4 * (-0.9f32).exp());
}

#[test]
fn an_unknown_target_must_be_sensed_for_the_reaction_time() {
    let first_counts = |reaction_time| {
        let mut sim =
            Sim::new(sighted(|_, belief| belief.first_spot_reaction_time = reaction_time));
        let dial = sim.add_dial(0.8);
        sim.until(|sim| sim.confidence(dial) > 0.0)
    };
    // The first update already counts for its 0.1 s.
    assert_near(first_counts(1.0) - first_counts(0.0), 0.9);

    let mut sim = Sim::new(sighted(|_, belief| belief.first_spot_reaction_time = 1.0));
    let dial = sim.add_dial(0.0);
    for _ in 0..5 {
        sim.show(dial, 0.8);
        sim.run(0.6);
        sim.show(dial, 0.0);
        sim.run(1.0);
    }
    assert_eq!(sim.story(), []);
    sim.report(dial, 0.2);
    assert!(sim.until_state(dial, State::Suspected) <= 0.11);
}

#[test]
fn the_refresh_bonus_comes_once_a_loss() {
    let (mut sim, dial) = settled(0.8, |_, belief| belief.min_time_in_lost = 100.0);
    sim.show(dial, 0.0);
    sim.run(20.0);
    sim.show(dial, 0.03);
    assert_near(step(&mut sim, dial), 0.03 * (1.0 - (-0.7f32).exp()) + 0.1);
    sim.show(dial, 0.0);
    sim.run(20.0);
    sim.show(dial, 0.03);
    sim.run(2.0);
    assert_near(sim.confidence(dial), 0.03);
    assert_eq!(sim.state(dial), State::Lost);
}

#[test]
fn telegraph_comes_again_only_after_falling_below_half() {
    let (mut sim, dial) = settled(0.3, |_, _| {});
    let mut telegraphs_after = |reading| {
        sim.show(dial, reading);
        sim.run(20.0);
        sim.show(dial, 0.3);
        sim.run(20.0);
        sim.count(|event| matches!(event, Event::Telegraph { .. }))
    };
    assert_eq!((telegraphs_after(0.13), telegraphs_after(0.12)), (1, 2));
}

#[test]
fn a_report_counts_at_once_and_for_one_update_and_never_moves_a_target_in_view() {
    let mut sim = Sim::new(sighted(|_, belief| belief.update_interval = 2.0));
    let (hidden, seen) = (sim.add_dial(0.0), sim.add_dial(0.5));
    sim.run(3.0);
    for actor in [hidden, seen] {
        sim.world.report_target(sim.guard, actor, 0.7, Vec3::X).unwrap();
    }
    sim.tick();
    assert_near(sim.confidence(hidden), 0.7);
    assert_eq!(sim.belief(hidden).position, Vec3::X);
    assert_eq!(sim.belief(seen).position, bearing(10.0, 0.0));
    assert!(step(&mut sim, hidden) < 0.7);
}
