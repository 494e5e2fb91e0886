//! An AI that holds the beliefs of an AI on another machine.

use aps_core::belief::Audience;

use crate::sim::*;

#[test]
fn a_mirror_holds_what_it_is_given_whatever_happens_until_it_is_told_to_sense_again() {
    let mut sim = Sim::new(Profile::stealth_guard());
    let (copy, actor) = (
        sim.add_guard(Profile::stealth_guard(), Vec3::ZERO, 0.0),
        sim.add_target(bearing(5.0, 0.0)),
    );
    sim.world.set_mirror(copy, Some(Mirror::default()));
    sim.until_state(actor, State::Tracked);
    let mirror = sim.ai().mirror(&Audience::default());
    assert_eq!((mirror.beliefs[0].position, mirror.attention), (bearing(5.0, 0.0), Some(actor)));
    sim.world.set_mirror(copy, Some(mirror.clone()));

    sim.body(actor).position = bearing(3.0, 0.0);
    sim.make_sound(actor, &SoundType::default());
    sim.world.report_target(copy, actor, 1.0, Vec3::ZERO).unwrap();
    sim.world.forget(copy, None);
    sim.run(2.0);
    assert_eq!(sim.world.ai(copy).unwrap().mirror(&Audience::default()), mirror);
    assert!(sim.log.iter().all(|entry| entry.1 != copy));

    sim.world.set_mirror(copy, None);
    assert!(sim.belief_of(copy, actor).is_none());
    sim.until(|sim| sim.state_of(copy, actor) == State::Tracked);
    assert_eq!(sim.belief_of(copy, actor).unwrap().position, bearing(3.0, 0.0));
}

#[test]
fn a_mirrors_eyes_still_turn_at_their_rate() {
    let mut sim = Sim::new(Profile::stealth_guard());
    sim.eyes.eye_turn_rate_deg_per_sec = 90.0;
    sim.tick();
    sim.world.set_mirror(sim.guard, Some(Mirror::default()));
    let mount = EyeMount { node: Affine3A::from_rotation_y(3.0), ..Default::default() };
    let ai = sim.world.ai_mut(sim.guard).unwrap();
    ai.give_mirror_eyes_time(0.5);
    ai.aim(&sim.eyes, &mount);
    assert_near(
        ai.view_point(&sim.eyes, &mount).forward().angle_between(Vec3::NEG_Z).to_degrees() / 45.0,
        1.0,
    );
}

#[test]
fn a_hidden_actor_leaves_no_trace_in_a_mirror() {
    let mut sim = Sim::new(Profile::stealth_guard());
    let blank = sim.ai().mirror(&Audience::default());
    let spy = sim.add_target(bearing(3.0, 0.0));
    sim.until_state(spy, State::Tracked);
    let audience = Audience { hidden: vec![spy], ..Audience::default() };
    assert_eq!(sim.ai().mirror(&audience), blank);

    let other = sim.add_target(bearing(12.0, 10.0));
    sim.until_state(other, State::Suspected);
    let mirror = sim.ai().mirror(&audience);
    assert_eq!(
        (sim.mind().attention(), sim.mind().awareness()),
        (Some(spy), Awareness::FullyAware)
    );
    assert_eq!((mirror.attention, mirror.awareness), (Some(other), Awareness::Peripheral));
    assert_eq!(mirror.beliefs.iter().map(|it| it.actor).collect::<Vec<_>>(), [other]);
}

#[test]
fn a_mirror_is_in_play_only_while_its_original_is() {
    let mut sim = Sim::new(Profile::stealth_guard());
    let copy = sim.add_guard(Profile::stealth_guard(), Vec3::ZERO, 0.0);
    for is_enabled in [true, false, true] {
        sim.world.ai_mut(sim.guard).unwrap().is_enabled = is_enabled;
        sim.world.set_mirror(copy, Some(sim.ai().mirror(&Audience::default())));
        assert_eq!(sim.world.ai(copy).unwrap().is_in_play(), is_enabled);
    }
}
