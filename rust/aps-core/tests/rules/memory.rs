//! What an AI keeps: the loss, long-term strength, episodes, habits and notes.

use crate::sim::*;

fn guard(tune: impl FnOnce(&mut MemorySettings)) -> (Sim, ActorId) {
    let mut profile = sighted(|vision, belief| {
        (vision.half_angle_deg, vision.angle_curve) = (180.0, Some(Curve::sampled(1.0, |_| 1.0)));
        (belief.enable_prediction, belief.min_time_in_lost) = (true, 1.0);
    });
    tune(&mut profile.memory);
    let mut sim = Sim::new(profile);
    let actor = sim.add_dial(0.0);
    (sim, actor)
}

fn vanish(sim: &mut Sim, actor: ActorId) {
    sim.show(actor, 0.0);
    sim.until_state(actor, State::Lost);
}

/// Shows the actor here until it has been Tracked for a second, and then loses it.
fn escape_at(sim: &mut Sim, actor: ActorId, position: Vec3) {
    sim.body(actor).position = position;
    sim.run(0.2);
    sim.show(actor, 0.75);
    sim.until_state(actor, State::Tracked);
    sim.run(1.0);
    vanish(sim, actor);
}

fn model(sim: &Sim, actor: ActorId) -> &PlayerModel {
    sim.ai().player_model(actor).unwrap()
}

#[test]
fn a_loss_gives_the_direction_a_prediction_and_a_growing_radius() {
    let (mut sim, actor) = guard(|_| {});
    sim.body(actor).velocity = Vec3::X * 2.0;
    escape_at(&mut sim, actor, bearing(8.0, -30.0));
    let settings = sim.ai().profile().belief.clone();
    let belief = sim.belief(actor);
    assert!(belief.loss.unwrap().direction.abs_diff_eq(Vec3::X, 1e-3));
    assert!(
        (belief.predicted_position(&settings) - belief.position).abs_diff_eq(Vec3::X * 3.0, 1e-2)
    );
    assert_eq!(belief.predicted_position(&BeliefSettings::default()), belief.position);
    for (seconds, radius) in [(0.0, 0.0), (4.0, 2.0), (20.0, 5.0)] {
        sim.run(seconds);
        assert_near(sim.belief(actor).uncertainty_radius(&settings), radius);
    }
}

#[test]
fn long_term_strength_builds_by_two_hundredths_and_fades_by_one() {
    let halving = Some(Curve::sampled(10.0, |seconds| 1.0 - seconds / 20.0));
    for (curve, left) in [(None, (-0.3f32).exp()), (halving, 0.5 * (-0.2f32).exp())] {
        let (mut sim, actor) = guard(|memory| memory.long_term_decay_curve = curve);
        sim.show(actor, 0.5);
        sim.until(|sim| sim.ai().long_term_strength(actor) > 0.0);
        sim.run(9.9);
        assert_near(sim.ai().long_term_strength(actor), 0.2);
        sim.run(60.0);
        sim.show(actor, 0.0);
        sim.until(|sim| sim.belief(actor).time_since_sensed > 0.0);
        sim.run(29.9);
        assert_eq!(sim.state(actor), State::Expired);
        assert_near(sim.ai().long_term_strength(actor), left);
    }
}

#[test]
fn an_episode_holds_how_the_encounter_ended() {
    let (mut sim, actor) = guard(|_| {});
    escape_at(&mut sim, actor, bearing(5.0, 0.0));
    let first = sim.ai().episodes(actor)[0];
    // A second in view, up to 0.2 s until the look that misses, and 0.3 s of grace.
    assert!((1.35..=1.65).contains(&first.duration), "{first:?}");
    assert!((sim.ai().time() - first.time_stamp).abs() < 0.02);
    assert_eq!(
        (first.how_lost, first.state_when_lost),
        (LossReason::SensorDropout, State::Tracked)
    );
    assert_eq!(
        (first.location_when_lost, first.look_direction, first.flee_direction),
        (bearing(5.0, 0.0), Vec3::NEG_Z, Vec3::ZERO)
    );

    sim.run(20.0);
    sim.body(actor).position = bearing(10.0, 0.0);
    sim.show(actor, 0.9);
    sim.until_state(actor, State::Tracked);
    sim.show(actor, 0.33);
    sim.run(10.0);
    vanish(&mut sim, actor);
    let [second, older] = sim.ai().episodes(actor) else { panic!() };
    assert_eq!((second.state_when_lost, *older), (State::Detected, first));
    assert_eq!((second.threat_when_lost, second.peak_threat_level), (Threat::Low, Threat::Medium));
    assert_near(second.engagement_duration, first.duration + second.duration);
}

#[test]
fn a_loss_that_fades_through_suspected_writes_no_episode() {
    let (mut sim, actor) = guard(|_| {});
    sim.report(actor, 1.0);
    sim.run(30.0);
    sim.show(actor, 0.2);
    sim.until_state(actor, State::Suspected);
    vanish(&mut sim, actor);
    assert_eq!((sim.ai().episodes(actor), model(&sim, actor).engagement_count), (&[][..], 0));
}

#[test]
fn the_last_five_episodes_and_hiding_places_outlive_the_belief() {
    let (mut sim, actor) = guard(|_| {});
    let spots = [-9.0, -6.0, -3.0, 0.0, 3.0, 6.0, 4.5].map(|x| vec3(x, 0.0, -3.0));
    for (index, spot) in spots.into_iter().enumerate() {
        assert_eq!(
            sim.ai()
                .player_model(actor)
                .is_some_and(|model| model.has_enough_data(&Default::default())),
            index >= 3
        );
        escape_at(&mut sim, actor, spot);
    }
    sim.until_state(actor, State::Expired);
    let lost_at: Vec<_> =
        sim.ai().episodes(actor).iter().map(|episode| episode.location_when_lost.x).collect();
    assert_eq!(lost_at, [4.5, 6.0, 3.0, 0.0, -3.0]);
    let hides: Vec<_> =
        model(&sim, actor).recent_hide_locations.iter().map(|spot| spot.x).collect();
    assert_eq!(hides, [4.5, 0.0, -3.0, -6.0]);

    let ai = sim.world.ai_mut(sim.guard).unwrap();
    ai.clear_episodes(actor);
    assert_eq!(
        (ai.episodes(actor).len(), ai.player_model(actor).unwrap().engagement_count),
        (0, 7)
    );
    ai.reset_player_model(actor);
    assert_eq!(ai.player_model(actor), Some(&PlayerModel::default()));
}

#[test]
fn a_row_of_pillars_is_one_escape() {
    for (merge_time, encounters) in [(0.0, 4), (3.0, 2)] {
        let (mut sim, actor) = guard(|memory| memory.encounter_merge_time = merge_time);
        for (x, hidden_for) in [(0.0, 1.0), (3.0, 2.0), (6.0, 3.0), (-6.0, 0.0)] {
            escape_at(&mut sim, actor, vec3(x, 0.0, -3.0));
            sim.run(hidden_for);
        }
        let (episodes, model) = (sim.ai().episodes(actor), model(&sim, actor));
        assert_eq!(
            (episodes.len(), model.engagement_count as usize, model.recent_hide_locations.len()),
            (encounters, encounters, encounters)
        );
        assert_eq!(episodes[1].location_when_lost.x, 6.0);
        assert_near(
            episodes.iter().map(|episode| episode.duration).sum(),
            episodes[0].engagement_duration,
        );
    }
}

#[test]
fn posture_decides_crouching_and_speed_decides_only_without_one() {
    let ratios = |stance, speed: f32| {
        let (mut sim, actor) = guard(|_| {});
        sim.target(actor).stance = stance;
        sim.body(actor).velocity = Vec3::X * speed;
        escape_at(&mut sim, actor, vec3(-speed, 0.0, -2.0));
        let model = model(&sim, actor);
        [model.crouch_ratio(), model.walk_ratio(), model.sprint_ratio()]
    };
    let (crouching, walking, sprinting) = ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]);
    assert_eq!(
        [0.0, 1.1, 1.3, 4.9, 5.1].map(|speed| ratios(None, speed)),
        [crouching, crouching, walking, walking, sprinting]
    );
    assert_eq!(ratios(Some(Stance::Standing), 0.0), walking);
    assert_eq!(
        [Stance::Crouched, Stance::Prone].map(|stance| ratios(Some(stance), 2.0)),
        [crouching; 2]
    );
}

#[test]
fn an_encounter_that_peaks_at_detected_rolls_into_the_next() {
    let (mut sim, actor) = guard(|_| {});
    for (stance, reading, state) in
        [(Stance::Crouched, 0.45, State::Detected), (Stance::Standing, 0.9, State::Tracked)]
    {
        assert_eq!(
            sim.ai().player_model(actor).cloned().unwrap_or_default(),
            PlayerModel::default()
        );
        sim.target(actor).stance = Some(stance);
        sim.show(actor, reading);
        sim.until_state(actor, State::Detected);
        sim.run(if stance == Stance::Crouched { 30.0 } else { 10.0 });
        assert_eq!(sim.state(actor), state);
        vanish(&mut sim, actor);
    }
    assert_eq!(model(&sim, actor).engagement_count, 1);
    assert!((model(&sim, actor).crouch_ratio() - 0.75).abs() < 0.01);
}

#[test]
fn an_escape_is_stealthy_past_107_degrees() {
    let (mut sim, actor) = guard(|_| {});
    for degrees in [0.0, 106.0, -109.0, 50.0] {
        escape_at(&mut sim, actor, bearing(5.0, degrees));
    }
    assert_eq!(
        (model(&sim, actor).stealth_ratio(), model(&sim, actor).aggression_ratio()),
        (0.25, 0.75)
    );
    assert_eq!(PlayerModel::default().aggression_ratio(), 0.0);
}

#[test]
fn a_model_that_is_switched_off_learns_nothing() {
    let (mut sim, actor) = guard(|memory| memory.enable_player_behavior_model = false);
    escape_at(&mut sim, actor, bearing(5.0, 0.0));
    assert_eq!((model(&sim, actor), sim.ai().episodes(actor).len()), (&PlayerModel::default(), 1));
}

fn write(sim: &mut Sim, subject: u64, tag: &str) {
    let note = Note { tag: tag.into(), number: sim.time, ..Default::default() };
    sim.world.ai_mut(sim.guard).unwrap().remember(
        MemorySubject::Object(ObjectId(subject)),
        note,
        |_| true,
    );
}

fn recall(sim: &mut Sim, subject: u64) -> Vec<(String, u32)> {
    let memories = sim
        .world
        .ai_mut(sim.guard)
        .unwrap()
        .store(|_| true)
        .recall(&MemorySubject::Object(ObjectId(subject)));
    memories.iter().map(|memory| (memory.note.tag.to_string(), memory.count)).collect()
}

#[test]
fn writing_a_tag_again_counts_up_and_brings_it_to_the_front() {
    let (mut sim, _) = guard(|_| {});
    ["red", "armed", "red"].into_iter().for_each(|tag| write(&mut sim, 7, tag));
    assert_eq!(recall(&mut sim, 7), [("red".into(), 2), ("armed".into(), 1)]);
}

#[test]
fn the_store_keeps_32_subjects_of_16_tags_for_300_seconds() {
    let (mut sim, _) = guard(|_| {});
    (0..32).chain([0, 32]).for_each(|subject| write(&mut sim, subject, "seen"));
    assert_eq!([0, 1, 2].map(|subject| recall(&mut sim, subject).len()), [1, 0, 1]);

    sim.run(200.0);
    (0..16).for_each(|tag| write(&mut sim, 0, &tag.to_string()));
    assert_eq!(recall(&mut sim, 0).last(), Some(&("0".into(), 1)));
    sim.run(99.9);
    assert_eq!(recall(&mut sim, 2).len(), 1);
    sim.run(0.2);
    assert_eq!([0, 2].map(|subject| recall(&mut sim, subject).len()), [16, 0]);
}

#[test]
fn what_an_ai_holds_stays_bounded_however_many_come_and_go() {
    let mut sim = Sim::new(crate::play::every_sense());
    let mut sizes = Vec::new();
    for round in 0..6 {
        for _ in 0..300 {
            let actor = sim.add_target(bearing(2.0, 0.0));
            sim.hurt(actor, 90.0);
            sim.make_sound(actor, &sound(1.0, 20.0, AlertLevel::Loud));
            write(&mut sim, actor.0, "seen");
            sim.run(0.05);
            sim.remove(actor);
            sim.level.bodies.clear();
        }
        sim.run(10.0);
        sim.level.gone.clear();
        sizes.extend((round > 0).then(|| sim.save().len()));
    }
    assert!(sizes.iter().all(|size| size.abs_diff(sizes[0]) < sizes[0] / 100), "{sizes:?}");
}
