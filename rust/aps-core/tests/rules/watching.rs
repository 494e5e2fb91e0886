//! What is recorded of a watched AI, and that watching changes nothing.

use aps_core::ai::Timeline;

use crate::sim::*;

fn name_of(id: ObjectId) -> String {
    format!("#{}", id.0)
}

fn watched() -> Sim {
    let mut sim = Sim::new(Profile::stealth_guard());
    sim.world.ai_mut(sim.guard).unwrap().set_watched(true);
    sim
}

fn timeline(sim: &Sim) -> &Timeline {
    sim.ai().timeline().unwrap()
}

#[test]
fn watching_changes_no_event() {
    let play = |mut sim: Sim| {
        let player = sim.add_target(vec3(-8.0, 0.0, -9.0));
        sim.body(player).velocity = Vec3::X * 2.0;
        sim.add_wall(vec3(0.0, 0.0, -5.0), vec3(3.0, 1.3, 1.0));
        sim.run(20.0);
        (sim.ai().timeline().is_some(), sim.log)
    };
    let (plain, recorded) = (play(Sim::new(Profile::stealth_guard())), play(watched()));
    assert_eq!((plain.0, recorded.0), (false, true));
    assert!(plain.1.len() > 20 && plain.1 == recorded.1);
}

#[test]
fn a_timeline_holds_thirty_seconds_and_is_zero_before_the_belief() {
    let mut sim = watched();
    sim.run(40.0);
    let player = sim.add_dial(0.5);
    sim.run(10.0);
    let series: Vec<_> = timeline(&sim).series(Subject::Actor(player)).collect();
    let (first, last) = (series[0], series[series.len() - 1]);
    assert!((last.0 - first.0 - 30.0).abs() < 0.15, "from {first:?} to {last:?}");
    assert!(series.iter().all(|&(time, level)| time > 40.0 || level == 0.0));
    assert_near(last.1, 0.5);
}

#[test]
fn a_mark_keeps_what_was_read_at_the_time_and_outlasts_a_stream_of_sounds() {
    let mut sim = watched();
    let player = sim.add_dial(0.6);
    sim.until_state(player, State::Detected);
    let detect = Event::Detect { target: player, threat: Threat::Low, sense: Sense::Vision };
    sim.world.record_event(sim.guard, &detect);
    sim.show(player, 0.0);
    sim.run(1.0);
    let step =
        Event::Hear { source: None, location: Vec3::ZERO, loudness: 1.0, sound_name: "".into() };
    (0..500).for_each(|_| sim.world.record_event(sim.guard, &step));
    let first = timeline(&sim).marks().next().unwrap();
    assert_eq!(first.summary(&name_of, &|at| at.to_string()), "#2: vision 0.60");
    assert_eq!(timeline(&sim).marks().count(), 128);
    sim.run(31.0);
    assert_eq!(timeline(&sim).marks().count(), 0);
}

#[test]
fn the_believed_are_explained_first_and_then_the_nearest() {
    let mut sim = watched();
    let teammate = sim.add_target(bearing(1.0, 180.0));
    sim.target(teammate).team = "guards".into();
    let [far, near] = [30.0, 3.0].map(|distance| sim.add_target(bearing(distance, 180.0)));
    let seen = sim.add_target(bearing(10.0, 0.0));
    sim.run(1.0);
    let explained = sim.world.explain_all(sim.guard, 4);
    let verdicts: Vec<_> = explained.iter().map(|it| (it.target, it.verdict(&name_of))).collect();
    let expected = [
        (seen, "vision 0.75"),
        (near, "it is outside the field of view"),
        (far, "it is too far away"),
        (teammate, "it is on the same team, or friendly"),
    ];
    assert_eq!(verdicts, expected.map(|(actor, verdict)| (actor, verdict.to_owned())));
}

#[test]
fn a_mark_about_a_place_has_the_confidence_in_that_place() {
    let mut sim = watched();
    let clue = sim.add_target(bearing(5.0, 0.0));
    sim.target(clue).place_tag = "Clue".into();
    sim.run(3.0);
    let is_about_it = |event: &&Event| matches!(event, Event::PlaceChanged { .. });
    let event = sim.log.iter().map(|entry| &entry.2).find(is_about_it).unwrap();
    sim.world.record_event(sim.guard, event);
    let confidence = timeline(&sim).marks().next().unwrap().confidence();
    assert!(confidence >= sim.ai().profile().belief.suspect_threshold);
}
