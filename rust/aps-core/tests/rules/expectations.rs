//! Deaths, scents, hairlines, torches and alerts, with worked values.

use crate::play::{Act, social_stage};
use crate::searches::{Hunt, open_floor};
use crate::sim::*;

const LOCKER: ObjectId = ObjectId(5000);
const DECK: ObjectId = ObjectId(6000);

fn nose() -> Profile {
    let smell = tuned(|it: &mut SmellSettings| it.sense.max_range = 10.0);
    with_senses(SenseProfile { smell, ..Default::default() })
}

#[test]
fn through_a_wall_a_scent_gives_a_confidence_halfway_from_suspicion_to_detection() {
    let mut sim = Sim::new(nose());
    let player = sim.add_target(level_with_eyes(3.0));
    sim.add_wall(bearing(2.0, 0.0), vec3(9.0, 4.0, 0.2));
    sim.run(20.0);
    assert_near(sim.check(player, "smell").reading, 1.0);
    assert_near(sim.confidence(player), 0.25);
}

#[test]
fn a_lingering_scent_does_not_tell_of_a_death() {
    let mut sim = Sim::new(nose());
    let player = sim.add_target(level_with_eyes(3.0));
    sim.run(5.0);
    sim.body(player).position = bearing(50.0, 0.0);
    sim.run(0.5);
    sim.act(player, &Act::Die(true));
    sim.run(5.0);
    assert!(sim.state(player).is_confirmed());
    assert_eq!(sim.mind().places().count(), 0);
}

#[test]
fn an_enemy_that_was_dead_in_the_save_is_noticed_if_it_now_lives() {
    let mut sim = Sim::new(Profile::stealth_guard());
    let enemy = sim.add_target(bearing(5.0, 0.0));
    sim.act(enemy, &Act::Die(true));
    sim.until(|sim| sim.count(|it| matches!(it, Event::EvidenceFound { .. })) == 1);
    let save = sim.save();
    sim.act(enemy, &Act::Die(false));
    sim.load(&save).unwrap();
    assert!(sim.until_state(enemy, State::Tracked) < 3.0);
}

#[test]
fn a_level_hairline_hides_a_head_and_a_slit_of_ten_centimetres_does_not() {
    for (gap, is_seen) in [(0.02, false), (0.1, true)] {
        let mut sim = Sim::new(Profile::stealth_guard());
        let player = sim.add_target(bearing(6.0, 0.0));
        sim.add_wall(bearing(5.0, 0.0), vec3(9.0, EYE_HEIGHT - gap / 2.0, 0.1));
        sim.add_wall(vec3(0.0, EYE_HEIGHT + gap / 2.0, -5.0), vec3(9.0, 2.0, 0.1));
        sim.run(1.0);
        assert_eq!(sim.ai().can_see(player), is_seen);
    }
}

#[test]
fn a_beam_is_noticed_though_its_carrier_is_far_out_of_range() {
    let mut sim = Sim::seeing(|_| {});
    sim.world.atmosphere.conditions.ambient_light = 0.0;
    let player = sim.add_target(vec3(-30.0, 0.0, -10.0));
    let lamp = Lamp { brightness: 3.0, range: 1000.0, ..torch(ahead(10.0).with_x(-30.0), Vec3::X) };
    sim.level.torches.push((player, lamp));
    sim.add_wall(vec3(0.2, 0.0, -10.0), vec3(0.2, 3.0, 1.0));
    sim.run(15.0);
    let places: Vec<_> = sim.mind().places().collect();
    assert_eq!((places.len(), places[0].tag.as_str()), (1, "Light"));
    assert!(places[0].position.abs_diff_eq(ahead(10.0), 0.01));
    // The light at 30 m is 0.1, which stands out by 0.1 / 0.15. The distance factor is 0.75.
    assert!((places[0].confidence() - 0.5).abs() < 0.02);
}

#[test]
fn a_save_keeps_where_a_searcher_was_stuck() {
    let mut hunt = Hunt::new(Profile::default(), open_floor(), bearing(15.0, 0.0));
    let guard = hunt.sim.guard;
    hunt.search().next_point(guard);
    hunt.run(4.0);
    let first = hunt.search().next_point(guard).unwrap();
    hunt.run(2.0);
    let save = hunt.sim.save();
    hunt.sim.load(&save).unwrap();
    hunt.search().next_point(guard);
    hunt.run(2.0);
    assert!(hunt.search().next_point(guard).unwrap().angle_between(first) > 0.5);
}

/// A player on a deck, who has hit the first guard, and has just left the locker that the guard saw it enter.
fn stowaway() -> (Sim, [ActorId; 3]) {
    let (mut sim, targets @ [player, ..]) = social_stage();
    sim.world.clear_trail(player, sim.world.era());
    sim.body(player).floor =
        Some(Floor { id: DECK, transform: Affine3A::IDENTITY, belt: Vec3::ZERO });
    sim.act(player, &Act::Hit(1.0));
    sim.run(2.0);
    assert!(sim.world.enter_hiding_spot(LOCKER, player));
    sim.run(0.3);
    sim.act(player, &Act::Dress("maids"));
    sim.world.vacate_hiding_spot(LOCKER);
    (sim, targets)
}

fn check_stowaway(save: &[u8]) {
    let (mut sim, [player, ..]) = social_stage();
    sim.trails.clear();
    sim.act(player, &Act::Dress("maids"));
    assert_eq!(sim.load(save).unwrap().missing, [""; 0]);
    let transform = Affine3A::from_translation(Vec3::X);
    sim.body(player).floor = Some(Floor { id: DECK, transform, belt: Vec3::ZERO });
    sim.run(0.3);
    assert!(sim.world.knows_disguise(sim.guard, player));
    let mark = sim.world.trail_point(sim.guard, player).unwrap().0;
    assert!(mark.abs_diff_eq(bearing(7.0, -20.0) + Vec3::X, 1e-4));
    sim.world.forget(sim.guard, Some(player));
    sim.act(player, &Act::Move(bearing(90.0, 0.0)));
    sim.run(3.0);
    assert!(sim.world.squads.values().all(|squad| squad.alert() == Alert::Alarmed));
}

#[test]
fn a_save_keeps_a_marks_floor_a_steady_alert_and_who_is_stepping_out_of_a_spot() {
    check_stowaway(&stowaway().0.save());
}

#[test]
fn the_golden_save_keeps_them_too() {
    check_stowaway(include_bytes!("golden/version_7.save"));
}
