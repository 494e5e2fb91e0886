//! Touch, damage and pain.

use ContactType::*;

use crate::sim::*;

fn tender(tune: impl FnOnce(&mut Profile)) -> (Sim, ActorId) {
    let mut profile = with_senses(SenseProfile {
        touch: tuned(|_| {}),
        damage: tuned(|it: &mut DamageSettings| it.min_confidence = 0.0),
        pain: tuned(|it: &mut PainSettings| it.min_health_factor = 0.0),
        ..Default::default()
    });
    tune(&mut profile);
    let mut sim = Sim::new(profile);
    let actor = sim.add_target(bearing(10.0, 0.0));
    sim.run(0.2);
    (sim, actor)
}

fn feel(sim: &mut Sim, contacts: &[Contact]) -> f32 {
    for &contact in contacts {
        sim.world.report_contact(sim.guard, contact).unwrap();
    }
    sim.tick();
    sim.confidence(contacts[0].instigator)
}

fn pain(effects: &[(&str, f32)]) -> PainType {
    PainType {
        sense_effects: effects.iter().map(|&(sense, share)| (sense.into(), share)).collect(),
        ..Default::default()
    }
}

#[test]
fn bumps_and_blows_are_from_four_tenths_to_one() {
    let strength = |contact: fn(ActorId, Vec3, f32) -> Contact, size| {
        let (mut sim, actor) = tender(|_| {});
        feel(&mut sim, &[contact(actor, Vec3::ZERO, size)])
    };
    assert_eq!([1.0, 3.0, 9.0].map(|speed| strength(Contact::bump, speed)), [0.4, 0.5, 1.0]);
    assert_eq!([1.0, 7.0, 20.0].map(|impulse| strength(Contact::blow, impulse)), [0.4, 0.7, 1.0]);
}

#[test]
fn the_highest_ranking_contact_of_a_tick_sets_the_confidence() {
    for (low, high) in [(Bump, Collision), (Collision, Grab), (Grab, Explosion)] {
        let (mut sim, actor) = tender(|_| {});
        let contacts = [(low, 0.9), (high, 0.5), (low, 0.8)]
            .map(|(kind, strength)| Contact::new(actor, Vec3::ZERO, kind, strength));
        assert_near(feel(&mut sim, &contacts), 0.5);
        assert_eq!(sim.count(|event| matches!(event, Event::Feel { .. })), 3);
    }
}

#[test]
fn a_held_contact_builds_by_three_tenths_a_second_up_to_a_half() {
    let (mut sim, actor) = tender(|_| {});
    feel(&mut sim, &[Contact { grip: Grip::Held, ..Contact::new(actor, Vec3::ZERO, Grab, 0.2) }]);
    sim.run(1.0);
    assert!((0.47..=0.51).contains(&sim.confidence(actor)), "{}", sim.confidence(actor));
    sim.run(5.0);
    assert_near(sim.confidence(actor), 0.7);
    sim.world.ai_mut(sim.guard).unwrap().end_touch(actor);
    sim.run(0.1);
    assert_near(sim.decay_of(actor), (-0.6f32).exp());
    assert_eq!(sim.until_lost(actor).0, LossReason::SensorDropout);
}

#[test]
fn a_touch_has_half_a_second_of_grace_and_outranks_sight_of_part_of_a_target() {
    let (mut sim, actor) = tender(|_| {});
    feel(&mut sim, &[Contact::new(actor, Vec3::X, Bump, 0.3)]);
    assert!((0.5..=0.7).contains(&sim.until_lost(actor).1));

    let (mut sim, actor) = tender(|profile| profile.senses.vision = Some(bare_vision()));
    sim.add_wall(bearing(9.8, 0.0), vec3(4.0, 1.35, 0.1));
    sim.run(1.0);
    feel(&mut sim, &[Contact::new(actor, Vec3::X, Bump, 0.3)]);
    assert_eq!(sim.belief(actor).position, Vec3::X);
}

#[test]
fn two_hits_of_twenty_five_suspect_and_then_detect() {
    let (mut sim, actor) = tender(|_| {});
    for (confidence, state) in [(0.25, State::Suspected), (0.5, State::Detected)] {
        sim.hurt(actor, 25.0);
        sim.tick();
        assert_eq!((sim.confidence(actor), sim.state(actor)), (confidence, state));
        sim.run(0.2);
        assert_near(sim.decay_of(actor), (-0.15f32).exp());
    }
}

#[test]
fn a_hundred_damage_is_full_detection_and_a_critical_threat() {
    let (mut sim, actor) = tender(|_| {});
    sim.hurt(actor, 100.0);
    sim.tick();
    // 0.35 + 0.3 + 0.15 / 8 + 0.2
    assert_eq!((sim.confidence(actor), sim.belief(actor).threat), (1.0, Threat::Critical));
    sim.run(7.9);
    assert_eq!((sim.state(actor), sim.belief(actor).threat), (State::Detected, Threat::High));
    let (reason, silence) = sim.until_lost(actor);
    assert!(reason == LossReason::SensorDropout && (8.0..=8.2).contains(&silence), "{silence}");
}

#[test]
fn the_total_is_cleared_when_the_belief_expires() {
    let (mut sim, actor) = tender(|_| {});
    for _ in 0..2 {
        sim.hurt(actor, 25.0);
        sim.tick();
        assert_eq!(sim.confidence(actor), 0.25);
        sim.until_state(actor, State::Expired);
    }
}

#[test]
fn a_hit_too_light_to_be_suspected_is_cleared_once_it_has_faded() {
    let (mut sim, actor) = tender(|_| {});
    sim.hurt(actor, 14.0);
    sim.run(60.0);
    sim.hurt(actor, 2.0);
    sim.tick();
    assert_near(sim.confidence(actor), 0.02);
}

#[test]
fn without_auto_confidence_a_hit_is_only_announced() {
    let (mut sim, actor) = tender(|profile| {
        profile.senses.damage =
            tuned(|damage: &mut DamageSettings| damage.auto_confidence_from_damage = false)
    });
    sim.hurt(actor, 100.0);
    sim.run(1.0);
    assert!(matches!(sim.events().collect::<Vec<_>>()[..], [Event::Damaged { .. }]));
}

#[test]
fn a_crowd_never_keeps_out_one_who_hits_or_touches() {
    let (mut sim, _) = tender(|profile| {
        (profile.senses.vision, profile.belief.max_tracked_targets) = (tuned(|_| {}), 2)
    });
    sim.add_dial(0.9);
    let (attacker, toucher) = (sim.add_dial(0.0), sim.add_dial(0.0));
    sim.run(3.0);
    sim.hurt(attacker, 20.0);
    feel(&mut sim, &[Contact::bump(toucher, Vec3::ZERO, 0.0)]);
    sim.run(0.3);
    assert_eq!(sim.mind().known_actors().collect::<Vec<_>>(), [toucher, attacker]);
}

#[test]
fn pain_adds_up_to_its_limit_and_fades_in_a_straight_line() {
    let (mut sim, _) = tender(|_| {});
    let level_after = |sim: &mut Sim, key: &str, kind: PainType, amount, seconds| {
        sim.world.report_pain(sim.guard, &key.into(), kind, amount).unwrap();
        sim.run(seconds);
        sim.ai().pain_level(&key.into())
    };
    assert_near(level_after(&mut sim, "burn", pain(&[]), 0.7, 1.0), 0.5);
    assert_near(level_after(&mut sim, "burn", pain(&[]), 0.7, 0.0), 1.0);
    assert_near(
        level_after(&mut sim, "cut", PainType { amount_override: 0.3, ..pain(&[]) }, 0.9, 0.0),
        0.3,
    );
}

#[test]
fn pains_and_health_multiply_but_health_spares_touch_and_damage() {
    let (mut sim, seen) = tender(|profile| profile.senses.vision = Some(bare_vision()));
    let (attacker, toucher) = (sim.add_dial(0.0), sim.add_dial(0.0));
    sim.world.ai_mut(sim.guard).unwrap().set_health(0.5);
    for (key, effects) in
        [("a", [("vision", 0.8), ("touch", 0.4)]), ("b", [("vision", 0.4), ("smell", 1.0)])]
    {
        sim.world
            .report_pain(
                sim.guard,
                &key.into(),
                PainType { decay_rate: 0.0, ..pain(&effects) },
                0.5,
            )
            .unwrap();
    }
    sim.run(0.3);
    assert_near(sim.check(seen, "vision").reading, 0.75 * 0.5 * 0.6 * 0.8);
    sim.hurt(attacker, 50.0);
    assert_near(feel(&mut sim, &[Contact::new(toucher, Vec3::ZERO, Bump, 1.0)]), 0.8);
    assert_near(sim.confidence(attacker), 0.5);
}
