//! Sound in rooms.

use aps_core::nav::{Link, MapSource, NavMesh};

use crate::house::*;
use crate::level::DOOR;
use crate::sim::*;

const RANGE: f32 = 16.0;

/// A wall 2 m ahead of the guard, with a doorway from 2 to 3 m to the right.
fn room() -> Sim {
    let mut sim = Sim::indoors();
    sim.add_partition([-20.0, -2.0], [2.0, -2.0]);
    sim.add_partition([3.0, -2.0], [20.0, -2.0]);
    sim
}

fn add_door(sim: &mut Sim) -> ObjectId {
    let door = sim.add_wall(vec3(2.5, 0.0, -2.0), vec3(1.0, 3.0, 0.05));
    door.tag = DOOR;
    door.id
}

#[track_caller]
fn assert_within(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() < tolerance, "got {actual}, expected {expected}");
}

/// The metres that are left after the room's doorway, which turns the sound by 90 degrees.
fn left_by_the_doorway(door: f32) -> f32 {
    let leg = 2.0f32.hypot(1.9);
    (RANGE - leg - 0.1) * door * 0.85f32.powf(93.0 / 90.0) - leg - 0.1
}

#[test]
fn in_the_open_it_is_as_loud_as_with_no_acoustics_and_takes_no_spread() {
    let mut sim = Sim::indoors();
    sim.bake(20.0);
    let casts = sim.level.casts;
    let heard = sim.hear(ahead(4.0), RANGE).unwrap();
    assert_near(heard.loudness, 1.0 - (4.0 / RANGE).powi(2));
    assert_near(heard.distance, 4.0);
    assert_eq!((heard.heard_from, heard.location), (ahead(4.0), ahead(4.0)));
    assert_eq!(
        sim.level.casts - casts,
        3,
        "the line, one beside it, and whether the source is inside a shape"
    );
}

#[test]
fn each_obstacle_on_the_straight_line_multiplies_what_is_left() {
    for (tag, share) in [("", 0.3), (DOOR, 0.55), ("glass", 0.7), ("vault", 0.0)] {
        let mut sim = Sim::indoors();
        sim.acoustics().surface_transmission =
            [("glass".into(), 0.7), ("vault".into(), 0.0)].into();
        sim.add_wall(vec3(0.0, 0.0, -2.0), vec3(9.0, 3.0, 0.2)).tag = tag;
        assert_near(sim.loudness(ahead(4.0), RANGE), level((RANGE - 1.9) * share - 2.1, RANGE));
    }
    let mut sim = Sim::indoors();
    (sim.acoustics().wall_transmission, sim.acoustics().door_transmission) = (0.8, 0.5);
    sim.add_partition([-9.0, -1.0], [9.0, -1.0]);
    sim.add_wall(vec3(0.0, 0.0, -3.0), vec3(9.0, 3.0, 0.2)).tag = DOOR;
    assert_near(
        sim.loudness(ahead(4.0), RANGE),
        level(((RANGE - 0.9) * 0.5 - 2.0) * 0.8 - 1.1, RANGE),
    );
}

#[test]
fn the_senses_multipliers_apply_and_its_wall_absorption_does_not() {
    let mut sim = room();
    let plain = sim.loudness(ahead(4.0), RANGE);
    let hearing =
        tuned(|it: &mut HearingSettings| (it.loudness_multiplier, it.wall_absorption) = (2.0, 9.0));
    let profile = with_senses(SenseProfile { hearing, ..Default::default() }).into();
    sim.world.ai_mut(sim.guard).unwrap().set_profile(&profile, Quality::default());
    sim.world.atmosphere.conditions.weather_modifier = 0.25;
    assert_near(sim.loudness(ahead(4.0), RANGE), plain / 2.0);
}

#[test]
fn a_sound_takes_the_doorway_and_is_heard_from_it() {
    let mut sim = room();
    sim.bake(20.0);
    let heard = sim.hear(ahead(4.0), RANGE).unwrap();
    assert_within(heard.loudness, level(left_by_the_doorway(1.0), RANGE), 0.02);
    assert_within(heard.distance, 2.0 * 2.0f32.hypot(1.9) + 0.2, 0.3);
    assert!(heard.heard_from.with_y(0.0).distance(vec3(2.0, 0.0, -1.9)) < 0.3, "{heard:?}");
    assert_eq!(heard.location, ahead(4.0));

    sim.acoustics().corner_transmission = 1.0;
    assert_within(sim.loudness(ahead(4.0), RANGE), level(RANGE - 5.72, RANGE), 0.02);
}

#[test]
fn a_door_counts_as_soon_as_it_moves_whether_or_not_it_was_baked() {
    for is_baked in [false, true] {
        let mut sim = room();
        sim.bake(20.0);
        let door = add_door(&mut sim);
        if is_baked {
            sim.bake(20.0);
        }
        for (lift, share) in [(0.0, 0.55), (3.0, 1.0), (-3.0, 0.55)] {
            let bounds = &mut sim.solid(door).bounds;
            *bounds = bounds.transformed(Affine3A::from_translation(Vec3::Y * lift));
            let expected = level(left_by_the_doorway(share), RANGE);
            assert_within(sim.loudness(ahead(4.0), RANGE), expected, 0.03);
        }
    }
}

#[test]
fn a_wall_that_was_baked_and_is_taken_away_lets_the_next_sound_through() {
    let mut sim = room();
    sim.add_partition([2.0, -2.0], [3.0, -2.0]);
    sim.bake(20.0);
    assert_near(sim.loudness(ahead(4.0), RANGE), level((RANGE - 1.9) * 0.3 - 2.1, RANGE));
    sim.level.solids.pop();
    assert_within(sim.loudness(ahead(4.0), RANGE), level(left_by_the_doorway(1.0), RANGE), 0.03);
}

#[test]
fn an_open_doorway_further_off_beats_a_shut_door() {
    let mut sim = Sim::indoors();
    for [from, to] in [[-20.0, -4.0], [-3.0, 2.0], [3.0, 20.0]] {
        sim.add_partition([from, -2.0], [to, -2.0]);
    }
    sim.bake(20.0);
    assert!(sim.hear(ahead(4.0), RANGE).unwrap().heard_from.x > 1.5);
    add_door(&mut sim);
    assert!(sim.hear(ahead(4.0), RANGE).unwrap().heard_from.x < -2.5);
}

#[test]
fn a_pole_a_table_and_a_low_wall_cost_little_whether_or_not_they_were_baked() {
    let sizes = [vec3(0.3, 3.0, 0.3), vec3(2.0, 0.8, 1.0), vec3(40.0, 0.9, 0.3)];
    for (size, is_baked) in sizes.into_iter().flat_map(|size| [(size, false), (size, true)]) {
        let mut sim = Sim::indoors();
        sim.bake(20.0);
        let footstep = vec3(0.0, 0.0, -4.0);
        let open = sim.loudness(footstep, 8.0);
        sim.add_wall(vec3(0.0, 0.0, -2.6), size);
        if is_baked {
            sim.bake(20.0);
        }
        let heard = sim.loudness(footstep, 8.0);
        assert!(heard < open && heard > 0.8 * open, "{size}: {heard} of {open}, baked {is_baked}");
    }
}

#[test]
fn a_sound_crosses_polygons_whose_corners_are_all_out_of_its_range() {
    let mut sim = Sim::indoors();
    let halves = [vec3(-50.0, 0.0, -101.0), vec3(-50.0, 0.0, -1.0)];
    sim.navmesh = Some(mesh_of(vec![tiles(halves.into_iter(), 100.0)]));
    sim.add_wall(vec3(0.0, 0.0, -2.6), vec3(0.3, 3.0, 0.3));
    assert_within(sim.loudness(ahead(4.0), 8.0), 0.75, 0.03);
}

#[test]
fn an_open_window_carries_sound_and_a_glazed_one_less() {
    let mut sim = room();
    sim.add_wall(vec3(2.5, 0.0, -2.0), vec3(1.0, 1.1, 0.2));
    sim.add_wall(vec3(2.5, 2.0, -2.0), vec3(1.0, 1.0, 0.2));
    sim.bake(20.0);
    assert_within(sim.loudness(ahead(4.0), RANGE), level(left_by_the_doorway(1.0), RANGE), 0.03);
    sim.add_wall(vec3(2.5, 1.1, -2.0), vec3(1.0, 0.9, 0.02)).tag = "glass";
    assert_eq!(sim.hear(ahead(4.0), RANGE).unwrap().heard_from, ahead(4.0));
    sim.acoustics().surface_transmission = [("glass".into(), 0.7)].into();
    assert_within(sim.loudness(ahead(4.0), RANGE), level(left_by_the_doorway(0.7), RANGE), 0.03);
}

#[test]
fn a_sound_comes_over_a_balcony_in_both_directions() {
    let (below, above) = (Vec3::ZERO, vec3(0.0, 4.0, 0.0));
    for (guard, source) in [(below, above), (above, below)] {
        let mut sim = Sim::indoors();
        sim.mounts[0].1 = Affine3A::from_translation(guard);
        sim.add_wall(vec3(0.0, 3.8, 0.0), vec3(4.0, 0.2, 4.0));
        let balcony = tiles([vec3(-1.75, 4.0, -1.75)].into_iter(), 3.5);
        sim.navmesh = Some(mesh_of(vec![sim.floor_region(20.0), balcony]));
        let heard = sim.hear(source + Vec3::Y, RANGE).unwrap();
        assert!(heard.loudness > 0.65, "{heard:?}");
        assert_within(heard.heard_from.with_y(0.0).length(), 2.2, 0.5);
    }
}

#[test]
fn a_link_carries_sound_only_where_a_ray_passes() {
    for is_walled in [false, true] {
        let mut sim = Sim::indoors();
        // The line between the two islands' middles is blocked, and the link is to its right.
        sim.add_partition([-20.0, -6.0], [if is_walled { 20.0 } else { 1.0 }, -6.0]);
        let islands = [vec3(-2.0, 0.0, -2.0), vec3(-2.0, 0.0, -14.0)];
        let ends = [vec3(1.8, 0.0, -1.8), vec3(1.8, 0.0, -10.2)];
        let links = vec![Link { ends, is_two_way: false, layers: 1 }];
        let regions = vec![tiles(islands.into_iter(), 4.0)];
        sim.navmesh = Some(NavMesh::build(&MapSource { regions, links, ..Default::default() }));
        assert_eq!(sim.hear(ahead(12.0), RANGE).is_some(), !is_walled);
    }
}

#[test]
fn a_source_against_a_wall_does_not_start_from_the_nearer_ground_behind_it() {
    let mut sim = Sim::indoors();
    sim.add_partition([-20.0, -2.0], [2.0, -2.0]);
    sim.add_wall(vec3(0.0, 0.0, -2.7), vec3(3.0, 0.7, 1.2));
    sim.bake(20.0);
    let heard = sim.hear(vec3(0.0, 1.0, -2.15), RANGE).unwrap();
    assert!(heard.heard_from.x > 1.9 && heard.distance > 4.5, "{heard:?}");
}

#[test]
fn with_the_location_hidden_beliefs_and_signals_get_the_doorway() {
    let mut sim = room();
    sim.bake(20.0);
    sim.acoustics().reveals_location = false;
    let player = sim.add_target(vec3(0.0, 0.0, -4.0));
    sim.body(player).velocity = Vec3::NEG_X;
    for _ in 0..3 {
        sim.make_sound(player, &sound(2.0, RANGE, AlertLevel::Loud));
        sim.run(0.4);
    }
    let heard = sim.ai().last_sound().unwrap();
    assert!(heard.heard_from.x > 1.9 && heard.location == heard.heard_from);
    assert_eq!(
        (sim.belief(player).position, sim.belief(player).velocity),
        (heard.location, Vec3::ZERO)
    );
    let gives_it_away = |event: &Event| match event {
        Event::Hear { location, .. } | Event::Suspect { location, .. } => location.x < 1.9,
        _ => false,
    };
    assert_eq!((sim.state(player).is_confirmed(), sim.count(gives_it_away)), (true, 0));
}

#[test]
fn explain_names_what_muffled_a_sound_even_if_nothing_got_through() {
    let mut sim = room();
    sim.bake(20.0);
    let (wall, player) = (sim.level.solids[0].id, sim.add_target(vec3(0.0, 0.0, -4.0)));
    let check = |sim: &mut Sim, range| {
        sim.make_sound(player, &sound(1.0, range, AlertLevel::Normal));
        sim.run(0.2);
        sim.check(player, "hearing")
    };
    let silent = check(&mut sim, 5.0);
    assert_eq!((silent.blocker, silent.occluder), (Some(Blocker::Occluded), Some(wall)));
    let round = check(&mut sim, RANGE);
    assert_eq!((round.occluder, round.factor(Factor::Walls)), (Some(wall), Some(1.0)));
    assert!(round.factor(Factor::Corners).unwrap() < 0.95);
    let door = add_door(&mut sim);
    assert_eq!(check(&mut sim, RANGE).occluder, Some(door));
}

#[test]
fn the_last_sound_is_that_of_the_signal_that_is_being_delivered() {
    let mut sim = Sim::new(listener());
    sim.on_event = |world, key, event| {
        if let Event::Hear { location, .. } = event {
            assert_eq!(world.ai(key).unwrap().last_sound().unwrap().location, *location);
        }
    };
    sim.run(0.2);
    assert!(sim.ai().last_sound().is_none());
    for distance in [3.0, 6.0, 9.0] {
        sim.world.emit_sound_at(&SoundType::default(), ahead(distance), Worlds::All3d);
    }
    sim.until(|sim| sim.count(|event| matches!(event, Event::Hear { .. })) == 3);
    sim.run(2.0);
    let ai = sim.world.ai_mut(sim.guard).unwrap();
    assert_near(ai.last_sound().unwrap().age(ai.time()), 2.0);
    assert_near(ai.last_sound().unwrap().distance, 9.0);
}

#[test]
fn with_no_budget_a_sound_is_late_and_as_loud() {
    let mut sim = room();
    sim.bake(20.0);
    let expected = sim.loudness(ahead(4.0), RANGE);
    sim.sound_budget = Budget::of(0);
    sim.log.clear();
    sim.world.emit_sound_at(&sound(1.0, RANGE, AlertLevel::Normal), ahead(4.0), Worlds::All3d);
    let waited = sim.until(|sim| sim.count(|it| matches!(it, Event::Hear { .. })) == 1);
    assert!((0.24..1.0).contains(&waited), "{waited}");
    assert_eq!(sim.ai().last_sound().unwrap().loudness, expected);
}

#[test]
fn a_baked_wall_that_loses_its_collision_lets_the_next_sound_round() {
    let mut sim = room();
    let door = sim.add_partition([2.0, -2.0], [3.0, -2.0]);
    sim.bake(20.0);
    assert_near(sim.loudness(ahead(4.0), RANGE), level((RANGE - 1.9) * 0.3 - 2.1, RANGE));
    sim.level.solids.retain(|solid| solid.id != door);
    assert_within(sim.loudness(ahead(4.0), RANGE), level(left_by_the_doorway(1.0), RANGE), 0.03);
}

#[test]
fn a_static_shape_is_a_door_if_it_has_a_doors_size_and_stands_across_the_navmesh() {
    for (size, is_baked, share) in [
        (vec3(1.0, 2.1, 0.1), false, 0.55),
        (vec3(1.0, 2.1, 0.1), true, 0.3),
        (vec3(8.0, 2.1, 0.1), false, 0.3),
        (vec3(1.0, 2.1, 0.8), false, 0.3),
    ] {
        let mut sim = Sim::indoors();
        sim.acoustics().corner_transmission = 0.0;
        sim.bake(20.0);
        sim.add_wall(vec3(0.0, 0.0, -2.0), size);
        if is_baked {
            sim.bake(20.0);
        }
        let near = 2.0 - size.z / 2.0;
        let expected = level((RANGE - near) * share - (4.0 - near), RANGE);
        assert_near(sim.loudness(ahead(4.0), RANGE), expected);
    }
}

#[test]
fn a_sound_inside_a_solid_locker_is_muffled() {
    let mut sim = Sim::indoors();
    sim.add_wall(vec3(0.0, 0.0, -4.0), vec3(0.6, 2.0, 0.6));
    assert_near(sim.loudness(ahead(4.0), RANGE), level((RANGE - 0.3) * 0.3 - 3.7, RANGE));
}

#[test]
fn a_small_budget_gives_the_same_way() {
    let heard = [Budget::UNLIMITED, Budget::of(60)].map(|budget| {
        let mut sim = room();
        sim.bake(20.0);
        add_door(&mut sim);
        sim.sound_budget = budget;
        sim.hear(ahead(4.0), RANGE).map(|it| (it.loudness, it.heard_from))
    });
    assert_eq!(heard[0], heard[1]);
}

#[test]
fn a_flood_of_sounds_is_bounded_and_the_loudest_still_takes_the_doorway() {
    let mut sim = room();
    sim.bake(20.0);
    for index in 0..10_000 {
        let loudness = if index == 7000 { 3.0 } else { 1.0 };
        sim.world.emit_sound_at(
            &sound(loudness, RANGE, AlertLevel::Normal),
            ahead(4.0),
            Worlds::All3d,
        );
    }
    sim.run(0.5);
    let heard =
        |least| sim.count(|it| matches!(it, Event::Hear { loudness, .. } if *loudness > least));
    assert_eq!((heard(0.0), heard(2.0)), (limits::NOISES_HEARD, 1));
    assert!(sim.level.casts < 100 * limits::TRAVELLING_SOUNDS, "{}", sim.level.casts);
}

#[test]
fn a_sound_on_its_way_outlasts_a_save_and_a_shift_of_the_origin() {
    let mut sim = room();
    sim.bake(20.0);
    let expected = sim.loudness(ahead(4.0), RANGE);
    sim.sound_budget = Budget::of(1);
    sim.world.emit_sound_at(&sound(2.0, RANGE, AlertLevel::Normal), ahead(4.0), Worlds::All3d);
    sim.tick();
    let bytes = sim.save();

    let mut copy = room();
    copy.bake(20.0);
    copy.load(&bytes).unwrap();
    assert_eq!(copy.ai().last_sound().unwrap().loudness, expected);
    for offset in [Vec3::X, Vec3::NEG_X] {
        copy.world.shift(Worlds::All3d, offset * 64.0);
    }
    copy.run(0.2);
    assert_near(copy.ai().last_sound().unwrap().loudness, 2.0 * expected);
}
