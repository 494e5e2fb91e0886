//! Hiding spots, and searches that look in them.

use proptest::prelude::*;

use crate::play::every_sense;
use crate::searches::{Hunt, SEARCH, open_floor};
use crate::sim::*;

const LOCKER: ObjectId = ObjectId(5000);

fn add_spot(sim: &mut Sim, id: ObjectId, position: Vec3) {
    sim.world
        .set_hiding_spot(id, Some(HidingSpot { space: SpaceId(0), position, front: Vec3::NEG_Z }));
}

/// Five lockers in a row against a wall, with their backs to their own fronts.
fn lockers() -> [(ObjectId, Vec3); 5] {
    [0, 1, 2, 3, 4].map(|it| (ObjectId(LOCKER.0 + it), vec3(2.0 * it as f32 - 4.0, 0.0, -9.6)))
}

/// A guard who has been told of a target between itself and the lockers.
fn locker_room() -> Hunt {
    let mut hunt = Hunt::new(Profile::stealth_guard(), open_floor(), vec3(0.0, 0.0, -5.0));
    hunt.sim.add_partition([-9.0, -10.0], [9.0, -10.0]);
    for (id, position) in lockers() {
        add_spot(&mut hunt.sim, id, position);
        hunt.sim.add_wall(position + Vec3::Z * 0.2, vec3(0.8, 2.0, 1.0));
    }
    hunt.mesh = crate::house::mesh_of(vec![hunt.sim.floor_region(14.0)]);
    hunt
}

impl Hunt {
    fn hide_in(&mut self, (spot, position): (ObjectId, Vec3)) {
        self.sim.body(self.target).position = position;
        assert!(self.sim.world.enter_hiding_spot(spot, self.target));
    }

    fn chances(&mut self) -> [f32; 5] {
        lockers().map(|(_, position)| self.search().probability_at(position))
    }

    fn inspect(&mut self, spot: ObjectId) -> Option<ActorId> {
        let Sim { world, level, guard, .. } = &mut self.sim;
        world.inspect_hiding_spot(spot, *guard, |actor| level.position(actor)).unwrap()
    }

    /// Slides the guard toward its point for a tenth of a second. Returns the spot that it is at.
    fn walk(&mut self) -> Option<ObjectId> {
        let (guard, from) = (self.sim.guard, Vec3::from(self.sim.mounts[0].1.translation));
        let point = self.search().next_point(guard)?;
        let yaw = Quat::from_rotation_y((from.x - point.x).atan2(from.z - point.z));
        self.sim.mounts[0].1 =
            Affine3A::from_rotation_translation(yaw, from.move_towards(point, 0.3));
        let actor = self.sim.ai().actor();
        if self.sim.level.bodies.iter().all(|body| body.id != actor) {
            let body = self.sim.body(self.target).clone();
            self.sim.level.bodies.push(crate::level::Body { id: actor, ..body });
        }
        self.sim.body(actor).position = from.move_towards(point, 0.3);
        let spot = self.search().hiding_spot(guard).filter(|_| from.distance(point) < 0.5);
        self.run(0.1);
        spot
    }
}

#[test]
fn sight_echo_and_touch_miss_whoever_is_inside_and_hearing_and_smell_do_not() {
    let mut sim = Sim::new(every_sense());
    let player = sim.add_target(bearing(1.5, 0.0));
    add_spot(&mut sim, LOCKER, bearing(1.5, 0.0));
    assert!(sim.world.enter_hiding_spot(LOCKER, player));
    let readings = |sim: &mut Sim| {
        sim.run(0.5);
        sim.make_sound(player, &SoundType::default());
        sim.world
            .report_contact(
                sim.guard,
                Contact { grip: Grip::Held, ..Contact::bump(player, Vec3::ZERO, 3.0) },
            )
            .unwrap();
        sim.run(0.2);
        ["vision", "echolocation", "touch", "hearing", "smell"]
            .map(|it| sim.check(player, it).reading > 0.0)
    };
    assert_eq!(readings(&mut sim), [false, false, false, true, true]);
    assert_eq!(sim.check(player, "vision").occluder, Some(LOCKER));
    assert_eq!(sim.count(|event| matches!(event, Event::See { .. } | Event::Feel { .. })), 0);
    sim.world.vacate_hiding_spot(LOCKER);
    assert_eq!(readings(&mut sim), [true; 5]);
}

#[test]
fn a_spot_holds_one_actor_and_an_actor_is_in_one_spot() {
    let mut sim = Sim::seeing(|_| {});
    let ([first, second], other) = ([1.0, 2.0].map(|it| sim.add_target(Vec3::X * it)), ObjectId(1));
    [LOCKER, other].into_iter().for_each(|id| add_spot(&mut sim, id, Vec3::X));
    let mut enter = |spot, actor| sim.world.enter_hiding_spot(spot, actor);
    assert_eq!(
        [enter(LOCKER, first), enter(LOCKER, first), enter(LOCKER, second)],
        [true, true, false]
    );
    assert!(enter(other, first));
    assert_eq!([LOCKER, other].map(|spot| sim.world.occupant(spot)), [None, Some(first)]);
    sim.world.set_hiding_spot(other, None);
    assert_eq!(sim.world.occupant(other), None);
}

#[test]
fn an_ai_that_was_watching_loses_the_target_to_the_spot_and_one_that_was_not_knows_nothing() {
    let sonar = with_senses(SenseProfile { echolocation: tuned(|_| {}), ..Default::default() });
    for (profile, is_watching) in
        [(sighted(|_, _| {}), true), (sonar, true), (sighted(|_, _| {}), false)]
    {
        let mut sim = Sim::new(profile);
        let player = sim.add_target(bearing(3.0, 0.0));
        add_spot(&mut sim, LOCKER, bearing(3.5, 0.0));
        sim.until(|sim| sim.state(player).is_confirmed());
        if !is_watching {
            sim.mounts[0].1 = Affine3A::from_rotation_y(3.0);
            sim.until(|sim| !sim.ai().can_see(player));
        }
        sim.world.enter_hiding_spot(LOCKER, player);
        let (reason, _) = sim.until_lost(player);
        let expected = if is_watching { LossReason::Occluded } else { LossReason::OutOfRange };
        assert_eq!(
            (reason, sim.belief(player).loss.unwrap().cover),
            (expected, is_watching.then_some(LOCKER))
        );
    }
}

#[test]
fn a_search_goes_first_to_the_spot_that_the_target_was_seen_to_enter() {
    let mut hunt = locker_room();
    let (player, guard, locker) = (hunt.target, hunt.sim.guard, lockers()[4]);
    hunt.sim.body(player).position = locker.1 + Vec3::Z * 1.5;
    hunt.sim.until(|sim| sim.state(player).is_confirmed());
    hunt.hide_in(locker);
    hunt.sim.until_lost(player);
    hunt.sim.world.begin_search(SEARCH, player).unwrap();
    hunt.run(0.5);
    assert!(hunt.chances()[4] > 0.85, "{:?}", hunt.chances());
    assert_eq!(hunt.search().hiding_spot(guard), Some(locker.0));
    let point = hunt.search().next_point(guard).unwrap();
    assert!(point.distance(locker.1) < 1.1 && point.z > -9.9, "{point}");
}

#[test]
fn looking_leaves_a_spots_probability_and_only_an_inspection_clears_it() {
    let mut hunt = locker_room();
    hunt.run(0.5);
    let at_first = hunt.chances();
    assert!(at_first.iter().all(|&chance| chance > 0.05), "{at_first:?}");
    hunt.run(10.0);
    assert!(hunt.chances().iter().zip(at_first).all(|(&now, then)| now >= then));
    assert_eq!(hunt.inspect(lockers()[1].0), None);
    hunt.run(1.0);
    assert_eq!(hunt.chances().map(|chance| chance > 0.0), [true, false, true, true, true]);
    assert_near(hunt.total(|_| true), 1.0);
}

#[test]
fn a_searcher_who_does_not_inspect_moves_on_after_three_seconds_and_does_not_come_back() {
    let mut hunt = locker_room();
    let mut stays = Vec::<(ObjectId, f32)>::new();
    while hunt.ending.is_none() {
        match (hunt.walk(), stays.last_mut()) {
            (Some(spot), Some(stay)) if stay.0 == spot => stay.1 += 0.1,
            (spot, _) => stays.extend(spot.map(|spot| (spot, 0.1))),
        }
        assert!(hunt.ending.is_some() || hunt.sim.time < 1.0 || hunt.chances()[0] > 0.0);
    }
    assert_eq!(stays.len(), 5, "{stays:?}");
    assert!(stays.iter().all(|stay| (2.3..3.3).contains(&stay.1)), "{stays:?}");
}

#[test]
fn a_search_finds_the_target_in_any_locker_and_until_then_is_the_same_whichever_it_is() {
    let story = |locker: (ObjectId, Vec3)| {
        let (mut hunt, mut chapters) = (locker_room(), Vec::new());
        hunt.hide_in(locker);
        while hunt.walk().is_none_or(|spot| hunt.inspect(spot).is_none()) {
            assert_eq!(hunt.ending, None);
            chapters.push((hunt.cells(), hunt.chances()));
        }
        hunt.run(0.1);
        assert_eq!(hunt.ending, Some(true));
        assert!(hunt.sim.state(hunt.target).is_confirmed());
        assert_eq!(hunt.sim.world.occupant(locker.0), None);
        chapters
    };
    let stories = lockers().map(story);
    let longest = stories.iter().max_by_key(|story| story.len()).unwrap();
    assert!(stories.iter().all(|story| longest.starts_with(story)));
}

#[test]
fn two_searchers_take_different_spots_and_nobody_is_sent_to_one_that_cannot_be_reached() {
    let mut hunt = locker_room();
    let partner = hunt.sim.add_guard(Profile::stealth_guard(), Vec3::ZERO, 0.0);
    let (guard, walled_in) = (hunt.sim.guard, vec3(11.0, 0.0, 0.0));
    hunt.search().add_searcher(partner);
    for [from, to] in
        [[[10.5, -2.0], [10.5, 2.0]], [[10.5, -2.0], [15.0, -2.0]], [[10.5, 2.0], [15.0, 2.0]]]
    {
        hunt.sim.add_partition(from, to);
    }
    add_spot(&mut hunt.sim, ObjectId(1), walled_in);
    hunt.mesh = crate::house::mesh_of(vec![hunt.sim.floor_region(14.0)]);
    // They never move, so they would count as stuck if they asked any sooner.
    hunt.run(10.0);
    [guard, partner].into_iter().for_each(|key| _ = hunt.search().next_point(key));
    hunt.run(2.0);
    let [mine, theirs] = [guard, partner].map(|key| hunt.search().hiding_spot(key));
    assert!(mine.is_some() && theirs.is_some() && mine != theirs);
    assert_eq!(hunt.search().probability_at(walled_in), 0.0);
}

#[test]
fn inspecting_turns_a_teammate_out_and_detects_nobody() {
    let mut hunt = locker_room();
    hunt.sim.world.forget(hunt.sim.guard, None);
    hunt.sim.target(hunt.target).team = "guards".into();
    hunt.hide_in(lockers()[0]);
    assert_eq!(hunt.inspect(LOCKER), Some(hunt.target));
    hunt.run(0.5);
    assert_eq!(
        (hunt.sim.state(hunt.target), hunt.sim.world.occupant(LOCKER)),
        (State::Undetected, None)
    );
}

#[test]
fn a_search_from_a_place_ends_on_finding_anyone_hostile() {
    let mut sim = Sim::new(sighted(|_, belief| belief.perceive_own_team = true));
    let (friend, stranger) =
        (sim.add_target(bearing(4.0, 0.0)), sim.add_target(Vec3::splat(900.0)));
    sim.target(friend).team = "guards".into();
    sim.until_state(friend, State::Tracked);
    let (mut hunt, body) = (Hunt::begin(sim, open_floor(), friend), vec3(9.0, 0.0, 9.0));
    hunt.search().begin_at(body).unwrap();
    hunt.run(1.0);
    assert_eq!(
        (hunt.ending, hunt.search().is_searching(), hunt.search().target()),
        (None, true, None)
    );
    assert_near(hunt.total(|at| at.distance(body) < 6.0), 1.0);
    hunt.sim.body(stranger).position = bearing(5.0, 10.0);
    hunt.run(2.0);
    assert_eq!(hunt.ending, Some(true));
}

#[test]
fn a_stale_sighting_gives_no_spot_away() {
    for is_frozen in [true, false] {
        let mut hunt = locker_room();
        let (player, guard) = (hunt.target, hunt.sim.guard);
        hunt.sim.body(player).position =
            lockers()[4].1 + Vec3::Z * if is_frozen { 1.5 } else { 5.0 };
        hunt.sim.until(|sim| sim.state(player).is_confirmed());
        hunt.sim.world.ai_mut(guard).unwrap().is_running = !is_frozen;
        hunt.hide_in(lockers()[4]);
        hunt.sim.world.ai_mut(guard).unwrap().is_running = true;
        hunt.sim.until_lost(player);
        hunt.sim.world.begin_search(SEARCH, player).unwrap();
        hunt.run(0.5);
        assert!(hunt.chances()[4] < 0.15, "{:?}", hunt.chances());
    }
}

#[test]
fn a_spot_that_was_found_empty_is_not_given_away_again_by_a_clue_near_it() {
    let mut hunt = locker_room();
    let (player, (spot, position)) = (hunt.target, lockers()[4]);
    hunt.sim.body(player).position = position + Vec3::Z * 1.5;
    hunt.sim.until(|sim| sim.state(player).is_confirmed());
    hunt.hide_in((spot, position));
    hunt.sim.until_lost(player);
    hunt.sim.body(player).position = Vec3::splat(900.0);
    hunt.sim.world.vacate_hiding_spot(spot);
    hunt.sim.world.begin_search(SEARCH, player).unwrap();
    hunt.run(0.02);
    assert_eq!(hunt.inspect(spot), None);
    hunt.run(0.5);
    assert_eq!(hunt.chances()[4], 0.0, "an inspection just after the search began counts");
    hunt.sim.world.report_target(hunt.sim.guard, player, 0.3, position + Vec3::Z * 2.5).unwrap();
    hunt.run(0.5);
    assert!((0.01..0.15).contains(&hunt.chances()[4]), "{:?}", hunt.chances());
}

#[test]
fn a_spot_is_searched_once_its_room_is_unlocked() {
    for is_locked_at_first in [true, false] {
        let mut hunt = locker_room();
        let open = hunt.mesh.clone();
        hunt.sim.add_partition([-15.0, -7.0], [15.0, -7.0]);
        let locked = crate::house::mesh_of(vec![hunt.sim.floor_region(14.0)]);
        hunt.run(if is_locked_at_first { 0.0 } else { 0.5 });
        hunt.mesh = locked;
        hunt.run(1.0);
        hunt.mesh = open;
        while hunt.walk().is_none() {
            assert_eq!(hunt.ending, None);
        }
    }
}

#[test]
fn a_searcher_that_never_asks_where_to_go_takes_no_spot_from_the_team() {
    let mut hunt = locker_room();
    let camera = hunt.sim.add_guard(sighted(|_, _| {}), lockers()[2].1 + Vec3::Z * 1.5, 0.0);
    let body = hunt.sim.body(hunt.target).clone();
    let (id, position) =
        (hunt.sim.world.ai(camera).unwrap().actor(), lockers()[2].1 + Vec3::Z * 1.5);
    hunt.sim.level.bodies.push(crate::level::Body { id, position, ..body });
    hunt.search().add_searcher(camera);
    let mut visited = Vec::new();
    while hunt.ending.is_none() {
        visited.extend(hunt.walk().inspect(|&spot| _ = hunt.inspect(spot)));
    }
    assert!(lockers().iter().all(|locker| visited.contains(&locker.0)), "{visited:?}");
}

#[test]
fn a_searcher_across_a_wall_from_a_spot_is_not_at_it_and_keeps_its_errand() {
    let mut hunt = Hunt::new(Profile::stealth_guard(), open_floor(), vec3(0.0, 0.0, -1.2));
    hunt.sim.add_partition([-6.0, -0.5], [6.0, -0.5]);
    let spot = HidingSpot { space: SpaceId(0), position: vec3(0.0, 0.0, -1.2), front: Vec3::X };
    hunt.sim.world.set_hiding_spot(LOCKER, Some(spot));
    hunt.mesh = crate::house::mesh_of(vec![hunt.sim.floor_region(14.0)]);
    let guard = hunt.sim.guard;
    hunt.search().next_point(guard);
    hunt.run(6.0);
    assert!(hunt.search().next_point(guard).unwrap().length() < 1.5);
    assert_eq!(hunt.search().hiding_spot(guard), Some(LOCKER));
    assert!(!hunt.search().is_at_hiding_spot(guard));
}

/// A search from a place that has inspected one locker, while the target is in another.
fn half_searched() -> Hunt {
    let mut hunt = locker_room();
    hunt.hide_in(lockers()[3]);
    hunt.sim.world.forget(hunt.sim.guard, None);
    hunt.search().begin_at(vec3(1.0, 0.0, -6.0)).unwrap();
    hunt.run(1.0);
    hunt.inspect(LOCKER);
    hunt
}

/// Loads a save of `half_searched`.
fn check_half_searched(bytes: &[u8]) {
    let mut hunt = locker_room();
    hunt.sim.body(hunt.target).position = lockers()[3].1;
    assert_eq!(hunt.sim.load(bytes).unwrap().missing, [""; 0]);
    hunt.run(0.3);
    assert_eq!(hunt.sim.world.occupant(lockers()[3].0), Some(hunt.target));
    assert_eq!((hunt.search().is_searching(), hunt.search().target()), (true, None));
    assert_eq!(hunt.chances().map(|chance| chance > 0.05), [false, true, true, true, true]);
}

#[test]
fn a_save_keeps_who_is_hiding_and_what_a_search_from_a_place_has_inspected() {
    let bytes = half_searched().sim.save();
    check_half_searched(&bytes);
}

#[test]
fn the_golden_save_keeps_them_too() {
    check_half_searched(include_bytes!("golden/version_4.save"));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_probability_adds_up_to_one_wherever_spots_come_and_go(
        changes in prop::collection::vec((0..8u64, prop::option::of(crate::play::on_the_floor(13.0))), 1..12),
    ) {
        let mut hunt = locker_room();
        for (number, position) in changes {
            let spot = position.map(|position| HidingSpot { space: SpaceId(0), position, front: Vec3::X });
            hunt.sim.world.set_hiding_spot(ObjectId(LOCKER.0 + number), spot);
            hunt.run(0.3);
            prop_assert!((hunt.total(|_| true) - 1.0).abs() < 1e-3);
            let guard = hunt.sim.guard;
            prop_assert!(spot.is_some() || hunt.search().hiding_spot(guard) != Some(ObjectId(LOCKER.0 + number)));
        }
    }
}
