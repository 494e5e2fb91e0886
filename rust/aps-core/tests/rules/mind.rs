//! Awareness, threat, attention, and who gets a belief at all.

use crate::sim::*;

/// A guard that sees all round, equally well at any distance and angle.
fn all_seeing(max_tracked_targets: u32) -> Sim {
    Sim::new(sighted(|vision, belief| {
        let flat = Some(Curve::sampled(1.0, |_| 1.0));
        (vision.distance_curve, vision.angle_curve) = (flat.clone(), flat);
        (vision.sense.max_range, vision.notice_rate) = (100.0, 1000.0);
        (belief.max_tracked_targets, belief.min_time_in_lost) = (max_tracked_targets, 30.0);
    }))
}

fn add(sim: &mut Sim, distance: f32, reading: f32) -> ActorId {
    let actor = sim.add_target(bearing(distance, 0.0));
    sim.target(actor).visibility_multiplier = reading;
    actor
}

#[test]
fn awareness_threat_and_progress_follow_confidence() {
    // Threat is 0.35 C + 0.15 / 8 + 0.1, and 0.1 more from Detected up.
    let rows = [
        (0.14, Awareness::Unaware, Threat::None, 0.4),
        (0.21, Awareness::Peripheral, Threat::Low, 0.6),
        (0.37, Awareness::Suspicious, Threat::Low, 1.0),
        (0.38, Awareness::Suspicious, Threat::Medium, 1.0),
        (0.84, Awareness::Alerted, Threat::Medium, 1.0),
        (0.86, Awareness::FullyAware, Threat::Medium, 1.0),
    ];
    for (reading, awareness, threat, progress) in rows {
        let mut sim = all_seeing(16);
        add(&mut sim, 5.0, 0.1);
        let actor = add(&mut sim, 5.0, reading);
        sim.run(1.0);
        assert_eq!(
            (sim.mind().awareness(), sim.belief(actor).threat),
            (awareness, threat),
            "at {reading}"
        );
        assert_near(sim.mind().detection_progress(&sim.ai().profile().belief), progress);
    }
}

#[test]
fn attention_stays_two_seconds_and_moves_for_a_lead_of_a_fifth() {
    // Both are beyond 20 m and in view, so only half their confidence tells them apart.
    for (reading, moves) in [(0.69, false), (0.71, true)] {
        let mut sim = all_seeing(16);
        let first = add(&mut sim, 30.0, 0.3);
        sim.until(|sim| sim.mind().attention() == Some(first));
        let rival = add(&mut sim, 30.0, reading);
        sim.run(1.95);
        assert_eq!(sim.mind().attention(), Some(first));
        sim.run(0.1);
        assert_eq!(sim.mind().attention(), Some(if moves { rival } else { first }));
    }
}

#[test]
fn nearness_counts_toward_attention() {
    // 0.2 * (1 - 5.26 / 20) is worth 0.295 of confidence.
    for (far_reading, near_wins) in [(0.59, true), (0.6, false)] {
        let mut sim = all_seeing(16);
        let (near, _far) = (add(&mut sim, 5.0, 0.3), add(&mut sim, 30.0, far_reading));
        sim.run(1.0);
        assert_eq!(sim.mind().attention() == Some(near), near_wins);
    }
}

#[test]
fn attention_leaves_a_lost_target_for_one_at_hand_and_else_stays() {
    let mut sim = all_seeing(16);
    let (first, second) = (add(&mut sim, 5.0, 1.0), add(&mut sim, 30.0, 0.2));
    sim.run(0.5);
    for actor in [first, second] {
        sim.target(actor).visibility_multiplier = 0.0;
        sim.until_state(actor, State::Lost);
        assert_eq!(sim.mind().attention(), Some(second));
    }
    assert_eq!(sim.count(|event| *event == Event::AllClear), 0);
    sim.run(31.0);
    assert_eq!((sim.mind().attention(), sim.count(|event| *event == Event::AllClear)), (None, 1));
}

#[test]
fn a_crowd_never_keeps_out_the_stronger_or_the_reported() {
    let mut sim = all_seeing(3);
    let crowd: Vec<_> = [0.5, 0.4, 0.6, 0.3, 0.4].map(|reading| add(&mut sim, 5.0, reading)).into();
    let known = |sim: &mut Sim| {
        sim.run(1.0);
        sim.mind().known_actors().collect::<Vec<_>>()
    };
    assert_eq!(known(&mut sim), [crowd[2], crowd[0], crowd[1]]);
    let stronger = add(&mut sim, 5.0, 0.45);
    assert_eq!(known(&mut sim), [crowd[2], crowd[0], stronger]);
    let reported = sim.new_id();
    sim.report(reported, 0.2);
    assert_eq!(known(&mut sim), [crowd[2], crowd[0], reported]);
    assert_eq!(sim.count(|event| matches!(event, Event::Forget { .. })), 2);
}

#[test]
fn expired_beliefs_are_bounded() {
    let mut sim = Sim::new(sighted(|_, belief| {
        (belief.default_decay_exponent, belief.max_tracked_targets) = (100.0, 200)
    }));
    for _ in 0..4 {
        for _ in 0..100 {
            let stranger = sim.new_id();
            sim.report(stranger, 1.0);
        }
        sim.run(4.0);
    }
    assert_eq!(sim.mind().beliefs().len(), limits::BELIEFS);
}

#[test]
fn a_target_that_leaves_is_lost_once_if_it_was_at_hand() {
    for (state, losses) in [(State::Tracked, 1), (State::Lost, 0)] {
        let mut sim = all_seeing(16);
        let actor = add(&mut sim, 5.0, 1.0);
        sim.run(1.0);
        sim.target(actor).visibility_multiplier = f32::from(state.is_engaged());
        sim.until_state(actor, state);
        sim.log.clear();
        sim.remove(actor);
        sim.run(1.0);
        assert_eq!(sim.count(|event| matches!(event, Event::Lost { .. })), losses);
        assert_eq!(sim.count(|event| *event == Event::AllClear), 1);
        assert!(sim.mind().beliefs().is_empty());
    }
}

#[test]
fn ais_are_spread_over_the_ticks() {
    let mut sim = Sim::seeing(|_| {});
    sim.add_dial(0.5);
    for _ in 1..900 {
        sim.add_guard(sighted(|_, _| {}), Vec3::ZERO, 0.0);
    }
    sim.run(0.3);
    for _ in 0..9 {
        sim.log.clear();
        sim.tick();
        let looks = sim.count(|event| matches!(event, Event::See { .. }));
        assert!((80..=120).contains(&looks), "{looks}");
    }
}

#[test]
fn a_calm_mind_that_a_lower_threshold_stirs_says_so_at_once() {
    let slow = |suspect_threshold| {
        sighted(|vision, belief| {
            vision.sense.interval = 10.0;
            (belief.update_interval, belief.suspect_threshold) = (0.5, suspect_threshold);
        })
    };
    let mut sim = Sim::new(slow(0.3));
    let target = sim.add_target(bearing(5.0, 180.0));
    sim.report(target, 0.25);
    sim.run(1.0);
    assert_eq!(sim.mind().awareness(), Awareness::Unaware);
    sim.log.clear();
    sim.world.ai_mut(sim.guard).unwrap().set_profile(&slow(0.01).into(), Quality::default());
    for _ in 0..60 {
        sim.tick();
        let changes = sim.count(|event| matches!(event, Event::AwarenessChanged { .. }));
        assert_eq!(changes > 0, sim.mind().awareness() != Awareness::Unaware);
    }
    assert_ne!(sim.mind().awareness(), Awareness::Unaware);
}
