//! Finding bodies and clues.

use crate::sim::*;

fn add_body(sim: &mut Sim, position: Vec3) -> ActorId {
    let body = sim.add_member_of("guards", position);
    sim.target(body).place_tag = "Body".into();
    body
}

fn found_by(sim: &Sim, key: AiKey) -> Vec<ActorId> {
    let own = sim.log.iter().filter(|entry| entry.1 == key).map(|entry| &entry.2);
    own.filter(|event| event.name() == "ai_evidence_found").filter_map(Event::actor).collect()
}

#[test]
fn each_ai_finds_each_of_two_bodies_side_by_side_once_and_on_detecting_it() {
    let mut sim = Sim::new(Profile::stealth_guard());
    let other = sim.add_guard(Profile::stealth_guard(), Vec3::X, 0.0);
    let bodies = [0.0, 5.0].map(|degrees| add_body(&mut sim, bearing(6.0, degrees)));
    sim.until(|sim| !found_by(sim, sim.guard).is_empty());
    assert_eq!(sim.mind().places().map(|place| place.state).collect::<Vec<_>>(), [State::Detected]);
    let first = Event::EvidenceFound {
        evidence: bodies[0],
        tag: "Body".into(),
        location: bearing(6.0, 0.0),
    };
    assert!(sim.log.iter().any(|entry| (entry.1, &entry.2) == (sim.guard, &first)));
    for yaw in [3.0, 0.0] {
        sim.mounts[0].1 = Affine3A::from_rotation_y(yaw);
        sim.run(40.0);
    }
    assert_eq!([sim.guard, other].map(|key| found_by(&sim, key)), [bodies; 2]);
    sim.world.forget(sim.guard, Some(bodies[1]));
    sim.run(1.0);
    assert_eq!(found_by(&sim, sim.guard), [bodies[0], bodies[1], bodies[1]]);
}

#[test]
fn a_report_finds_nothing_and_nor_does_a_glimpse_in_the_dark() {
    let mut sim = Sim::new(Profile::stealth_guard());
    sim.world.atmosphere.conditions.ambient_light = 0.0;
    let body = add_body(&mut sim, bearing(6.0, 0.0));
    sim.world.report_target(sim.guard, body, 1.0, bearing(6.0, 0.0)).unwrap();
    sim.run(1.0);
    assert!(sim.ai().can_see(body) && sim.mind().places().any(|place| place.state.is_confirmed()));
    assert_eq!(found_by(&sim, sim.guard), []);
}

#[test]
fn a_squad_is_told_of_a_body_as_a_place_and_only_once() {
    let mut sim = Sim::new(Profile::stealth_guard());
    let (other, squad) =
        (sim.add_guard(Profile::stealth_guard(), Vec3::X, 3.0), sim.add_squad(|_| {}));
    let body = add_body(&mut sim, bearing(6.0, 0.0));
    sim.run(3.0);
    let place = sim.world.ai(other).unwrap().mind().places().next().unwrap();
    assert_eq!(
        (place.tag.as_str(), place.position, place.state),
        ("Body", bearing(6.0, 0.0), State::Detected)
    );
    assert_eq!(
        (found_by(&sim, other), sim.world.squads[&squad].alert()),
        (vec![], Alert::Suspicious)
    );
    sim.mounts[1].1 = Affine3A::IDENTITY;
    sim.run(3.0);
    assert_eq!(found_by(&sim, other), [body]);
    assert_eq!(
        sim.squad_log.iter().filter(|it| matches!(it.2, SquadEvent::CallStarted { .. })).count(),
        1
    );
}

#[test]
fn a_body_that_stays_in_view_keeps_a_squad_suspicious_for_twenty_seconds() {
    let mut sim = Sim::new(Profile::stealth_guard());
    sim.add_squad(|_| {});
    add_body(&mut sim, bearing(6.0, 0.0));
    for yaw in [0.0, 3.0, 0.0] {
        sim.mounts[0].1 = Affine3A::from_rotation_y(yaw);
        sim.run(25.0);
    }
    let alerts = sim.squad_log.iter().filter(|it| matches!(it.2, SquadEvent::AlertChanged { .. }));
    let [rise, fall] = Vec::from_iter(alerts.map(|it| it.0))[..] else {
        panic!("{:?}", sim.squad_log)
    };
    assert!((fall - rise - 20.0).abs() < 0.05);
}

#[test]
fn a_body_is_called_in_again_if_a_member_was_out_of_range() {
    let mut sim = Sim::new(Profile::stealth_guard());
    sim.add_guard(Profile::stealth_guard(), Vec3::X * 50.0, 0.0);
    sim.add_squad(|_| {});
    add_body(&mut sim, bearing(6.0, 0.0));
    sim.run(3.0);
    sim.mounts[1].1 = Affine3A::IDENTITY;
    sim.run(3.0);
    assert_eq!(
        sim.squad_log.iter().filter(|it| matches!(it.2, SquadEvent::CallStarted { .. })).count(),
        2
    );
}
