//! Disguises: what they fool, and what blows them.

use crate::play::every_sense;
use crate::sim::*;

const OUT_OF_SIGHT: Vec3 = vec3(0.0, 0.0, 30.0);

/// A guard, and a spy in its uniform who has stood this far ahead for five seconds.
fn meeting(profile: Profile, metres: f32) -> (Sim, ActorId) {
    let mut sim = Sim::new(profile);
    let spy = sim.add_target(bearing(metres, 0.0));
    sim.target(spy).disguise_team = "guards".into();
    sim.run(5.0);
    (sim, spy)
}

/// Takes the spy out of sight until it is lost, and brings it back in this disguise for three seconds.
fn come_back_as(sim: &mut Sim, spy: ActorId, team: &str) {
    sim.body(spy).position = OUT_OF_SIGHT;
    sim.run(1.0);
    sim.target(spy).disguise_team = team.into();
    sim.run(1.0);
    sim.body(spy).position = bearing(6.0, 10.0);
    sim.run(3.0);
}

#[test]
fn a_disguise_fools_every_sense_but_smell_and_the_ai_still_looks() {
    let mut profile = every_sense();
    profile.senses.smell = None;
    let (mut sim, spy) = meeting(profile, 1.0);
    sim.custom_sense = |_| 1.0;
    sim.body(spy).velocity = Vec3::X * 0.3;
    sim.make_sound(spy, &SoundType::default());
    sim.world.report_contact(sim.guard, Contact::bump(spy, Vec3::ZERO, 3.0)).unwrap();
    sim.run(1.0);
    assert!(sim.ai().can_see(spy) && sim.mind().beliefs().is_empty());
    assert_eq!(sim.world.relation_to(sim.guard, spy), Some(Relation::Hostile));
    assert!(
        sim.world
            .explain(sim.guard, spy)
            .unwrap()
            .verdict(&|_| "".into())
            .starts_with("disguised as guards;")
    );

    let (sim, spy) = meeting(every_sense(), 1.0);
    assert!(sim.state(spy).is_confirmed() && sim.world.knows_disguise(sim.guard, spy));
}

#[test]
fn a_disguise_works_only_if_its_team_is_not_hostile() {
    for (relation, is_detected) in
        [(Relation::Hostile, true), (Relation::Neutral, false), (Relation::Friendly, false)]
    {
        let mut sim = Sim::new(Profile::stealth_guard());
        sim.set_relation("cooks", relation);
        let spy = sim.add_target(bearing(5.0, 0.0));
        sim.target(spy).disguise_team = "cooks".into();
        sim.run(3.0);
        assert_eq!(sim.state(spy).is_confirmed(), is_detected);
    }
}

#[test]
fn a_hit_or_a_loud_sound_in_plain_view_blows_a_disguise_for_good() {
    for is_hit in [true, false] {
        let (mut sim, spy) = meeting(every_sense(), 6.0);
        match is_hit {
            true => sim.hurt(spy, 50.0),
            false => sim.make_sound(spy, &sound(2.0, 30.0, AlertLevel::Loud)),
        }
        // A footstep on the same tick must not hide the shot.
        sim.make_sound(spy, &SoundType::default());
        sim.run(20.0);
        assert_eq!(sim.state(spy), State::Tracked);
    }
}

#[test]
fn a_report_gives_a_position_and_does_not_say_who_is_in_the_uniform() {
    let (mut sim, spy) = meeting(Profile::stealth_guard(), 6.0);
    sim.report(spy, 0.5);
    sim.until_state(spy, State::Lost);
    assert_eq!(sim.belief(spy).position, Vec3::ZERO);
}

#[test]
fn acting_suspiciously_is_forgiven_unless_it_gets_the_wearer_detected() {
    for (state, end) in [(State::Suspected, State::Lost), (State::Detected, State::Tracked)] {
        let (mut sim, spy) = meeting(Profile::stealth_guard(), 6.0);
        sim.target(spy).is_suspicious = true;
        sim.until_state(spy, state);
        sim.target(spy).is_suspicious = false;
        sim.run(3.0);
        assert_eq!(sim.state(spy), end);
    }
}

#[test]
fn an_officer_sees_through_a_disguise_within_its_range() {
    let mut officer = Profile::stealth_guard();
    officer.belief.see_through_disguise_range = 4.0;
    for (metres, state) in [(4.1, State::Undetected), (3.9, State::Tracked)] {
        let (sim, spy) = meeting(officer.clone(), metres);
        assert_eq!(sim.state(spy), state);
    }
}

#[test]
fn a_change_of_clothes_in_plain_view_fools_nobody_and_one_in_the_dark_does() {
    for (before, light, is_seen) in [("", 1.0, true), ("maids", 1.0, true), ("", 0.0, false)] {
        let mut sim = Sim::new(Profile::stealth_guard());
        sim.set_relation("maids", Relation::Neutral);
        sim.world.atmosphere.conditions.ambient_light = light;
        let spy = sim.add_target(bearing(8.0, 0.0));
        sim.target(spy).disguise_team = before.into();
        sim.until(|sim| sim.ai().can_see(spy));
        sim.run(0.2);
        sim.target(spy).disguise_team = "guards".into();
        sim.run(0.5);
        sim.world.atmosphere.conditions.ambient_light = 1.0;
        sim.run(3.0);
        assert_eq!(sim.state(spy).is_confirmed(), is_seen, "{before} in a light of {light}");
    }
}

#[test]
fn a_disguise_put_on_out_of_sight_leaves_the_held_belief_as_it_was() {
    let story = |comes_back: bool| {
        let mut sim = Sim::new(Profile::stealth_guard());
        let spy = sim.add_target(bearing(5.0, 0.0));
        sim.until_state(spy, State::Tracked);
        sim.body(spy).position = OUT_OF_SIGHT;
        sim.target(spy).disguise_team = "guards".into();
        sim.run(1.0);
        if comes_back {
            sim.body(spy).position = bearing(3.0, 20.0);
        }
        sim.run(3.0);
        let belief = sim.belief(spy);
        (belief.state, belief.position, belief.confidence(), belief.loss)
    };
    assert_eq!(story(true), story(false));
}

#[test]
fn a_blown_disguise_is_known_until_the_belief_expires_and_a_fresh_one_works() {
    let (mut sim, spy) = meeting(Profile::stealth_guard(), 6.0);
    sim.set_relation("maids", Relation::Neutral);
    sim.target(spy).is_suspicious = true;
    sim.until_state(spy, State::Detected);
    sim.target(spy).is_suspicious = false;
    come_back_as(&mut sim, spy, "maids");
    assert_eq!(sim.state(spy), State::Lost);
    come_back_as(&mut sim, spy, "guards");
    assert_eq!(sim.state(spy), State::Tracked);
    sim.body(spy).position = OUT_OF_SIGHT;
    sim.until_state(spy, State::Expired);
    come_back_as(&mut sim, spy, "guards");
    assert_eq!(sim.state(spy), State::Expired);
}

#[test]
fn no_disguise_helps_whoever_is_found_in_a_locker() {
    let (mut sim, spy) = meeting(Profile::stealth_guard(), 1.0);
    let spot = HidingSpot { space: SpaceId(0), position: bearing(1.0, 0.0), front: Vec3::Z };
    sim.world.set_hiding_spot(ObjectId(99), Some(spot));
    sim.world.enter_hiding_spot(ObjectId(99), spy);
    sim.world.inspect_hiding_spot(ObjectId(99), sim.guard, |_| Some(spot.position)).unwrap();
    sim.run(5.0);
    assert_eq!(sim.state(spy), State::Tracked);
}

#[test]
fn one_light_stab_blows_a_disguise_from_the_front_or_from_behind() {
    for (profile, yaw) in [(Profile::stealth_guard(), 0.0), (every_sense(), 3.0)] {
        let senses = SenseProfile { smell: None, echolocation: None, ..profile.senses.clone() };
        let (mut sim, spy) = meeting(Profile { senses, ..profile }, 1.5);
        sim.mounts[0].1 = Affine3A::from_rotation_y(yaw);
        sim.run(1.0);
        sim.hurt(spy, 5.0);
        sim.run(0.3);
        sim.mounts[0].1 = Affine3A::IDENTITY;
        sim.run(3.0);
        assert_eq!(sim.state(spy), State::Tracked);
    }
}

#[test]
fn an_ai_that_was_switched_off_has_not_seen_the_change() {
    let (mut sim, spy) = meeting(Profile::stealth_guard(), 5.0);
    sim.set_relation("maids", Relation::Neutral);
    sim.world.ai_mut(sim.guard).unwrap().is_enabled = false;
    sim.run(1.0);
    sim.target(spy).disguise_team = "maids".into();
    sim.world.ai_mut(sim.guard).unwrap().is_enabled = true;
    sim.run(3.0);
    assert_eq!(sim.state(spy), State::Undetected);
}
