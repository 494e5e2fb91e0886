//! Each row of the state table.

use State::*;

use crate::sim::*;

/// A guard with a target in this state, and an empty log.
fn in_state(
    state: State,
    tune: impl FnOnce(&mut VisionSettings, &mut BeliefSettings),
) -> (Sim, ActorId) {
    let mut sim = Sim::new(sighted(tune));
    let dial = sim.add_dial(match state {
        Suspected => 0.25,
        Detected => 0.5,
        _ => 0.8,
    });
    sim.run(20.0);
    if !state.is_engaged() {
        sim.show(dial, 0.0);
    }
    sim.until_state(dial, state);
    sim.log.clear();
    (sim, dial)
}

/// The states entered when the reading changes for good.
fn after(state: State, reading: f32) -> Vec<State> {
    let (mut sim, dial) = in_state(state, |_, _| {});
    sim.show(dial, reading);
    sim.run(30.0);
    sim.story()
}

/// Hides the target, and runs to the first update that misses it.
fn hide(sim: &mut Sim, dial: ActorId) {
    sim.show(dial, 0.0);
    sim.until(|sim| sim.belief(dial).time_since_sensed > 0.0);
}

#[test]
fn undetected_and_expired_rise_to_suspected_at_the_threshold() {
    for (reading, story) in [(0.149, vec![]), (0.151, vec![Suspected])] {
        let mut sim = Sim::seeing(|_| {});
        sim.add_dial(reading);
        sim.run(30.0);
        assert_eq!(sim.story(), story);
        assert_eq!(after(Expired, reading), story);
    }
}

#[test]
fn suspected_rises_to_detected_at_the_threshold() {
    assert_eq!(after(Suspected, 0.349), []);
    assert_eq!(after(Suspected, 0.351), [Detected]);
}

#[test]
fn detected_rises_to_tracked_at_the_threshold_after_half_a_second() {
    assert_eq!(after(Detected, 0.599), []);
    assert_eq!(after(Detected, 0.601), [Tracked]);
    let mut sim = Sim::seeing(|_| {});
    let dial = sim.add_dial(1.0);
    sim.until_state(dial, Detected);
    assert_near(sim.until_state(dial, Tracked), 0.5);
}

#[test]
fn detected_and_tracked_are_cut_to_lost_after_the_grace_time() {
    for state in [Detected, Tracked] {
        let (mut sim, dial) = in_state(state, |_, _| {});
        hide(&mut sim, dial);
        assert_near(sim.until_state(dial, Lost), 0.3);
        assert_eq!(sim.story(), [Lost]);
        assert_eq!(sim.count(|event| matches!(event, Event::SightLost { .. })), 1);
    }
}

#[test]
fn within_the_grace_time_the_state_holds() {
    let (mut sim, dial) = in_state(Tracked, |vision, _| vision.sense.grace_time = 5.0);
    hide(&mut sim, dial);
    sim.run(4.9);
    assert!(sim.confidence(dial) < 0.02);
    assert_eq!(sim.story(), []);
}

#[test]
fn with_no_cut_it_steps_down_and_announces_neither_step() {
    let (mut sim, dial) = in_state(Tracked, |vision, _| {
        (vision.sense.direct_cut, vision.sense.decay_multiplier) = (false, 1.0)
    });
    hide(&mut sim, dial);
    assert_near(sim.until_state(dial, Detected), 0.3);
    // 0.8 * exp(-0.3 t) falls under 0.31 at 3.16 s, and 0.4 s of that has gone.
    assert_near(sim.until_state(dial, Lost), 2.8);
    assert_eq!(sim.story(), [Detected, Suspected, Lost]);
    assert_eq!(sim.count(|event| matches!(event, Event::Detect { .. } | Event::Suspect { .. })), 0);
}

#[test]
fn tracked_falls_to_detected_four_hundredths_below() {
    assert_eq!(after(Tracked, 0.561), []);
    assert_eq!(after(Tracked, 0.559), [Detected]);
}

#[test]
fn detected_falls_to_suspected_four_hundredths_below() {
    assert_eq!(after(Detected, 0.311), []);
    assert_eq!(after(Detected, 0.309), [Suspected]);
}

#[test]
fn suspected_is_lost_when_silent() {
    assert_eq!(after(Suspected, 0.0), [Lost, Remembered, Expired]);
}

#[test]
fn suspected_falls_to_undetected_under_half_the_threshold() {
    assert_eq!(after(Suspected, 0.076), []);
    assert_eq!(after(Suspected, 0.074), [Undetected]);
}

#[test]
fn lost_and_remembered_are_found_again_at_either_threshold() {
    for (state, time_in_lost) in [(Lost, 100.0), (Remembered, 0.0)] {
        for (reported, story) in [(0.04, vec![]), (0.06, vec![Suspected]), (0.26, vec![Detected])] {
            let (mut sim, dial) = in_state(state, |_, belief| {
                (belief.min_time_in_lost, belief.min_time_remembered) = (time_in_lost, 100.0)
            });
            sim.run(20.0);
            // The refresh bonus adds 0.1.
            sim.report(dial, reported);
            sim.run(0.1);
            assert_eq!(sim.story(), story);
            assert_eq!(
                sim.count(|event| matches!(event, Event::Detect { .. } | Event::Suspect { .. })),
                story.len()
            );
        }
    }
}

#[test]
fn lost_becomes_remembered_under_the_threshold_and_after_its_time() {
    // 0.8 * exp(-0.9 t) falls under 0.15 at 1.86 s, and 0.4 s of that has gone.
    for (least, expected) in [(0.0, 1.5), (8.0, 8.0)] {
        let (mut sim, dial) = in_state(Lost, |_, belief| {
            (belief.min_time_in_lost, belief.min_time_remembered) = (least, 1.0)
        });
        assert_near(sim.until_state(dial, Remembered), expected);
        let age = sim.events().find_map(|event| {
            if let Event::Remember { age, .. } = event { Some(*age) } else { None }
        });
        assert_near(age.unwrap(), expected + 0.4);
    }
}

#[test]
fn remembered_expires_when_silent_and_faded_and_after_its_time() {
    // It falls under 0.05 at 3.08 s, and 1.9 s of that has gone.
    for (least, expected) in [(0.0, 1.2), (20.0, 20.0)] {
        let (mut sim, dial) = in_state(Remembered, |_, belief| belief.min_time_remembered = least);
        assert_near(sim.until_state(dial, Expired), expected);
        assert_eq!(sim.count(|event| matches!(event, Event::Forget { .. })), 1);
    }
    let (mut sim, dial) = in_state(Remembered, |_, belief| belief.memory_refresh_bonus = 0.0);
    sim.show(dial, 0.03);
    sim.run(30.0);
    assert_eq!(sim.story(), []);
}

#[test]
fn one_update_may_take_several_steps_in_a_fixed_order() {
    let mut sim = Sim::new(sighted(|_, belief| belief.min_track_duration = 0.0));
    let target = sim.add_dial(0.0);
    sim.report(target, 1.0);
    sim.until_state(target, Tracked);
    let changed = |previous, current| Event::StateChanged { target, previous, current };
    let (location, sense) = (Vec3::ZERO, Sense::Report);
    let expected = [
        Event::Telegraph { target, confidence: 1.0 },
        changed(Undetected, Suspected),
        Event::Suspect { target, location, sense },
        changed(Suspected, Detected),
        Event::Detect { target, threat: Threat::Medium, sense },
        changed(Detected, Tracked),
        Event::Track { target, predicted: location, confidence: 1.0 },
        Event::ThreatChanged { target, level: Threat::Medium },
        Event::AwarenessChanged { previous: Awareness::Unaware, current: Awareness::FullyAware },
        Event::AttentionChanged { previous: None, current: Some(target) },
    ];
    assert_eq!(sim.events().cloned().collect::<Vec<_>>(), expected);
}

#[test]
fn a_direct_cut_sense_keeps_the_loss_for_two_seconds() {
    for (delay, story, reason) in
        [(1.5, Lost, LossReason::Occluded), (2.5, Detected, LossReason::SensorDropout)]
    {
        let (mut sim, dial) = in_state(Tracked, |_, _| {});
        sim.add_wall(bearing(5.0, 0.0), vec3(4.0, 3.0, 0.2));
        for _ in 0..(delay * 10.0) as u32 {
            sim.report(dial, 1.0);
            sim.run(0.1);
        }
        assert_eq!(
            sim.count(|event| matches!(
                event,
                Event::SightLost { reason: LossReason::Occluded, .. }
            )),
            1
        );
        sim.until_state(dial, Lost);
        assert_eq!((sim.story()[0], sim.belief(dial).loss.unwrap().reason), (story, reason));
    }
}
