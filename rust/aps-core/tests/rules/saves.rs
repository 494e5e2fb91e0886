//! Saving and loading.

use proptest::prelude::*;

use crate::play::*;
use crate::sim::*;

/// A short game that leaves something in every part of a save.
fn eventful() -> (Sim, [ActorId; 3]) {
    let (mut sim, targets) = stage();
    let script = [
        (0, Act::Move(bearing(5.0, 0.0)), 0),
        (0, Act::Run(Vec3::X * 0.3), 150),
        (0, Act::Move(vec3(0.0, 0.0, -14.0)), 60),
        (1, Act::Move(bearing(2.0, 40.0)), 0),
        (1, Act::Touch(Grip::Held), 5),
        (1, Act::Note(0), 0),
        (0, Act::Note(1), 0),
        (1, Act::Sound(1.0, true), 10),
        (0, Act::Clatter(Vec3::X, true), 1),
        (0, Act::Clatter(Vec3::Z, true), 0),
        (0, Act::Flash, 0),
        (1, Act::Hit(30.0), 0),
    ];
    sim.play(&targets, &script);
    (sim, targets)
}

/// A world that has seen nothing, with the game's own state as the game would restore it.
fn fresh_copy_of(original: &mut Sim, targets: &[ActorId]) -> Sim {
    let (mut sim, _) = if original.world.squads.is_empty() { stage() } else { social_stage() };
    let is_enabled = original.ai().is_enabled;
    sim.act(targets[0], &Act::Enable(is_enabled));
    sim.trails.clone_from(&original.trails);
    *sim.world.relations_mut() = Relations::default();
    for &actor in targets {
        *sim.body(actor) = original.body(actor).clone();
        *sim.target(actor) = original.target(actor).clone();
    }
    sim.level.torches.clone_from(&original.level.torches);
    sim.mounts.clone_from(&original.mounts);
    sim.log.clear();
    sim
}

/// Mends the header's length and checksum, as someone who edits saves would.
fn reseal(bytes: &mut [u8]) {
    let (header, body) = bytes.split_at_mut(16);
    header[8..12].copy_from_slice(&(body.len() as u32).to_le_bytes());
    header[12..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
}

#[test]
fn each_kind_of_bad_save_is_named_and_changes_nothing() {
    let (mut sim, _) = eventful();
    let good = sim.save();
    let edited = |index: usize, value: u8| [&good[..index], &[value], &good[index + 1..]].concat();
    // A list that claims four thousand million entries.
    let mut boastful = [&good[..16], b"\x82\xa5names\xdd\xff\xff\xff\xff"].concat();
    reseal(&mut boastful);
    let cases = [
        (Vec::new(), "empty"),
        (b"[gd_scene]".to_vec(), "not an APS save"),
        (good[..3].to_vec(), "cut off"),
        (good[..good.len() - 1].to_vec(), "cut off"),
        (edited(100, !good[100]), "corrupted"),
        ([&good[..], &[0]].concat(), "corrupted"),
        (boastful, "corrupted"),
        (edited(4, 99), "newer format version 99"),
        (vec![0; limits::SAVE_BYTES + 1], "too large"),
        (sim.world.save_ai(sim.guard, &sim.directory()).unwrap(), "APSPerception.load_state"),
    ];
    for (bytes, cause) in cases {
        let message = sim.load(&bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(sim.save(), good);
    }
}

#[test]
fn a_missing_actor_is_skipped_and_named() {
    let (mut original, targets) = eventful();
    let mut sim = fresh_copy_of(&mut original, &targets);
    sim.remove(targets[1]);
    sim.mounts.pop();
    assert_eq!(
        sim.load(&original.save()).unwrap().missing,
        ["guard 1".into(), targets[1].0.to_string()]
    );
    assert_eq!(sim.mind().known_actors().collect::<Vec<_>>(), [targets[0]]);
}

#[test]
fn the_jump_after_a_load_is_not_movement() {
    let mut sim =
        Sim::new(with_senses(SenseProfile { vibration: tuned(|_| {}), ..Default::default() }));
    let actor = sim.add_target(bearing(3.0, 0.0));
    sim.run(1.0);
    let save = sim.save();
    sim.load(&save).unwrap();
    // Too short to be a teleport at any other time.
    sim.body(actor).position.x += 0.5;
    sim.run(1.0);
    assert_eq!(sim.events().count(), 0);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_loaded_world_goes_on_as_if_it_had_never_stopped(before in script(25), after in script(10)) {
        let (mut original, targets) = stage();
        original.play(&targets, &before);
        let mut copy = fresh_copy_of(&mut original, &targets);
        prop_assert_eq!(copy.load(&original.save()).map(|loaded| loaded.missing), Ok(vec![]));
        prop_assert_eq!(copy.knowledge(&targets), original.knowledge(&targets));

        original.log.clear();
        let [expected, actual] = [original, copy].map(|mut sim| {
            // A jump on the very first tick is the game putting things back, so none is played.
            sim.tick();
            sim.play(&targets, &after);
            sim.run(5.0);
            (sim.log.iter().map(|(_, ai, event)| (*ai, event.clone())).collect::<Vec<_>>(), sim.knowledge(&targets))
        });
        prop_assert_eq!(actual, expected);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn so_does_one_with_squads_relations_disguises_and_trails(before in social_script(25), after in social_script(10)) {
        let (mut original, targets) = social_stage();
        original.play(&targets, &before);
        original.act(targets[0], &Act::Enable(true));
        original.tick();
        let mut copy = fresh_copy_of(&mut original, &targets);
        prop_assert_eq!(copy.load(&original.save()).map(|loaded| loaded.missing), Ok(vec![]));
        prop_assert_eq!(copy.shared_knowledge(&targets), original.shared_knowledge(&targets));

        let [expected, actual] = [original, copy].map(|mut sim| {
            (sim.log, sim.squad_log) = Default::default();
            sim.tick();
            sim.play(&targets, &after);
            sim.run(5.0);
            let calls: Vec<_> = sim.squad_log.iter().map(|entry| (entry.1, entry.2)).collect();
            (sim.events().cloned().collect::<Vec<_>>(), calls, sim.shared_knowledge(&targets))
        });
        prop_assert_eq!(actual, expected);
    }
}

/// A guard that is calling in a disguised player whose trail it has seen, and has a grudge against a maid.
fn gossiping() -> Sim {
    let (mut sim, [player, maid, _]) = social_stage();
    sim.act(maid, &Act::Hit(1.0));
    sim.act(player, &Act::Dress("guards"));
    sim.act(player, &Act::Trespass(true));
    sim.until(|sim| sim.state(player).is_confirmed());
    sim.run(0.5);
    sim
}

/// Loads a save of `gossiping` into a world where nobody can be seen.
fn check_gossiping(bytes: &[u8]) {
    let (mut sim, targets @ [player, maid, _]) = social_stage();
    *sim.world.relations_mut() = Relations::default();
    sim.trails.clear();
    sim.act(player, &Act::Dress("guards"));
    targets.into_iter().for_each(|actor| sim.act(actor, &Act::Show(0.0)));
    assert_eq!(sim.load(bytes).unwrap().missing, [""; 0]);
    let [guard, partner, blind] = [0, 1, 2].map(|index| sim.mounts[index].0);
    let relations = [guard, partner].map(|key| sim.world.relation_to(key, maid).unwrap());
    assert_eq!(relations, [Relation::Hostile, Relation::Neutral]);
    assert!(sim.world.knows_disguise(guard, player) && !sim.world.knows_disguise(blind, player));
    assert_eq!(sim.world.trail_point(guard, player).unwrap().0, bearing(7.0, -20.0));
    sim.run(0.6);
    assert!(sim.state_of(blind, player).is_confirmed() && sim.world.knows_disguise(blind, player));
    assert_eq!(sim.count(|event| matches!(event, Event::TrailFound { .. })), 0);
}

#[test]
fn a_save_keeps_relations_disguises_calls_and_trails() {
    let bytes = gossiping().save();
    check_gossiping(&bytes);
}

#[test]
fn the_golden_save_keeps_them_too() {
    check_gossiping(include_bytes!("golden/version_5.save"));
}

#[test]
fn an_older_save_leaves_the_games_relations_and_calms_its_squads() {
    let mut sim = gossiping();
    sim.load(VERSION_1).unwrap();
    assert_eq!(sim.world.relations_mut().between("maids", "guards"), Relation::Neutral);
    assert!(sim.world.squads.values().all(|squad| squad.alert() == Alert::Calm));
}

proptest! {
    #![proptest_config(seeded(2400))]

    #[test]
    fn a_damaged_save_is_refused_whole_or_else_is_safe_to_play(
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), Just(0x7f), Just(0xff)]), 1..3),
        is_resealed in prop::bool::weighted(0.9),
        is_social: bool,
    ) {
        static SAVES: std::sync::LazyLock<[Vec<u8>; 2]> = std::sync::LazyLock::new(|| [eventful().0.save(), gossiping().save()]);
        let good = &SAVES[usize::from(is_social)];
        let mut bytes = good.clone();
        for (index, value) in edits {
            *index.get_mut(&mut bytes) = value;
        }
        if is_resealed {
            reseal(&mut bytes);
        }
        let (mut sim, _) = if is_social { social_stage() } else { stage() };
        let before = sim.save();
        match sim.load(&bytes) {
            Err(_) => prop_assert_eq!(sim.save(), before),
            Ok(_) => {
                prop_assert!(is_resealed || bytes == *good);
                sim.run(0.5);
                let is_sane = |belief: &Belief| (0.0..=1.0).contains(&belief.confidence()) && belief.position.is_finite();
                prop_assert!(sim.mind().beliefs().iter().all(is_sane), "{:?}", sim.mind());
            }
        }
    }
}

/// Never replace this file: it stands for the saves that players hold. A new format version adds
/// its own beside it.
const VERSION_1: &[u8] = include_bytes!("golden/version_1.save");

#[test]
fn the_golden_saves_open_whole() {
    check_eventful(VERSION_1);
    check_eventful(include_bytes!("golden/version_8.save"));
}

fn check_eventful(bytes: &[u8]) {
    let (mut sim, [sneak, grabber, _]) = stage();
    assert_eq!(sim.load(bytes).unwrap().missing, [""; 0]);
    assert_eq!((sim.state(sneak), sim.state(grabber)), (State::Lost, State::Tracked));
    assert_eq!(sim.belief(sneak).position.z, -5.0);
    assert_eq!(sim.ai().episodes(sneak)[0].how_lost, LossReason::OutOfRange);
    assert_eq!(sim.ai().player_model(sneak).unwrap().engagement_count, 1);
    assert_eq!(sim.ai().pain_level(&"flash".into()), 0.8);
    let store = sim.world.ai_mut(sim.guard).unwrap().store(|_| true);
    assert_eq!(
        (store.subject_count(), store.recall(&MemorySubject::Object(sneak))[0].note.number),
        (2, 1.5)
    );
    sim.log.clear();
    sim.run(0.2);
    assert_eq!(sim.count(|event| matches!(event, Event::Damaged { amount: 30.0, .. })), 1);
    assert!(sim.count(|event| matches!(event, Event::Hear { source: None, .. })) >= 2);
    assert_eq!(sim.count(|event| matches!(event, Event::Vibration { source: None, .. })), 2);
}

const VERSION_3: &[u8] = include_bytes!("golden/version_3.save");

#[test]
fn the_golden_save_keeps_a_stare_a_stature_a_heading_and_a_ride() {
    let (mut sim, [far, rider, _]) = stage();
    sim.level.solids.clear();
    sim.eyes.eye_direction_mode = EyeDirection::Movement;
    sim.mounts[0].1 = Affine3A::from_rotation_y(3.0);
    assert_eq!(sim.load(VERSION_3).unwrap().missing, [""; 0]);
    assert_eq!(sim.belief(far).stature.map(|stature| stature.feet), Some(-0.5));

    let moves = [(far, bearing(18.0, 0.0)), (rider, sim.belief(rider).position)];
    moves.into_iter().for_each(|(actor, to)| sim.act(actor, &Act::Move(to)));
    sim.act(rider, &Act::Ride(Vec3::Y * 0.5));
    sim.act(rider, &Act::Run(Vec3::Y * 0.5));
    sim.run(1.0);
    assert_near(sim.check(far, "vision").reading, 0.4);
    assert_near(sim.check(rider, "vision").factor(Factor::Motion).unwrap(), 1.0);
}

#[test]
fn a_save_never_makes_an_ai_perceive_itself() {
    let sociable = sighted(|_, belief| belief.perceive_own_team = true);
    let mut sim = Sim::new(sociable.clone());
    let other = sim.add_guard(sociable, Vec3::X, 0.0);
    let actor = sim.world.ai(other).unwrap().actor();
    sim.run(0.5);
    sim.report(actor, 1.0);
    let directory = sim.directory();
    let bytes = sim.world.save_ai(sim.guard, &directory).unwrap();
    sim.world.load_ai(other, &bytes, &directory).unwrap();
    sim.run(0.5);
    assert!(sim.mind().belief(actor).is_some());
    assert!(sim.world.ai(other).unwrap().mind().belief(actor).is_none());
}
