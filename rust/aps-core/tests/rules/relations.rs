//! Hostile, neutral and friendly actors, and calls for help.

use aps_core::base::limits::Refusal;

use crate::play::every_sense;
use crate::sim::*;

fn among_maids(profile: Profile) -> Sim {
    let mut sim = Sim::new(profile);
    sim.set_relation("maids", Relation::Neutral);
    sim.set_relation("police", Relation::Friendly);
    sim
}

fn shout() -> SoundType {
    SoundType { sound_name: "Shout".into(), is_call: true, ..sound(1.0, 20.0, AlertLevel::Loud) }
}

#[test]
fn a_relation_holds_both_ways_and_teams_are_otherwise_hostile() {
    let mut relations = Relations::default();
    relations.set(&"a".into(), &"b".into(), Relation::Neutral).unwrap();
    let pairs = [("a", "b"), ("b", "a"), ("a", "c"), ("a", "a"), ("", "")];
    use Relation::*;
    assert_eq!(
        pairs.map(|(a, b)| relations.between(a, b)),
        [Neutral, Neutral, Hostile, Friendly, Hostile]
    );
    assert_eq!(relations.set(&"a".into(), &"".into(), Neutral), Err(Refusal::NoTeam));
    let mut set = |number: usize| relations.set(&"a".into(), &number.to_string().into(), Friendly);
    assert!((1..limits::RELATIONS).all(|number| set(number).is_ok()));
    assert_eq!((set(0), set(1)), (Err(Refusal::TooManyRelations), Ok(())));
}

#[test]
fn a_neutral_is_sensed_by_every_sense_and_believed_by_none() {
    let mut sim = among_maids(every_sense());
    sim.custom_sense = |_| 1.0;
    let maid = sim.add_member_of("maids", bearing(2.0, 0.0));
    sim.body(maid).velocity = Vec3::X * 0.3;
    sim.run(0.5);
    sim.make_sound(maid, &sound(2.0, 30.0, AlertLevel::Explosive));
    sim.world.report_contact(sim.guard, Contact::bump(maid, Vec3::ZERO, 3.0)).unwrap();
    sim.report(maid, 1.0);
    sim.hurt(maid, 0.0);
    sim.run(2.0);
    let mut names: Vec<_> = sim.events().map(Event::name).collect();
    names.sort_unstable();
    names.dedup();
    assert_eq!(
        names,
        ["ai_damaged", "ai_feel", "ai_hear", "ai_see", "ai_sense_vibration", "ai_smell"]
    );
    assert!(sim.ai().can_see(maid) && sim.mind().beliefs().is_empty());
    let explanation = sim.world.explain(sim.guard, maid).unwrap();
    assert!(explanation.describe(|_| "Maid".into()).contains("It is neutral."));
}

#[test]
fn a_friend_is_as_a_teammate_and_a_team_can_be_hostile_to_itself() {
    let mut sim = among_maids(Profile::stealth_guard());
    let [officer, rival] =
        ["police", "guards"].map(|team| sim.add_member_of(team, bearing(4.0, 0.0)));
    sim.make_sound(officer, &SoundType::default());
    sim.run(2.0);
    assert_eq!(
        (sim.events().count(), sim.check(officer, "vision").blocker),
        (0, Some(Blocker::OwnTeam))
    );
    sim.set_relation("guards", Relation::Hostile);
    sim.until_state(rival, State::Detected);
}

#[test]
fn a_crowd_of_neutrals_hides_nobody_from_sight_or_hearing() {
    let time_among = |maids: u16, is_heard: bool| {
        let mut sim = among_maids(Profile::stealth_guard());
        let crowd: Vec<_> = (0..maids)
            .map(|it| sim.add_member_of("maids", bearing(3.0, f32::from(it) / 10.0)))
            .collect();
        let thief = sim.add_target(bearing(12.0, if is_heard { 180.0 } else { 20.0 }));
        sim.run(0.1);
        crowd
            .iter()
            .chain([&thief])
            .for_each(|&actor| sim.make_sound(actor, &SoundType::default()));
        sim.until_state(thief, if is_heard { State::Suspected } else { State::Detected })
    };
    for is_heard in [false, true] {
        assert_eq!(time_among(300, is_heard), time_among(0, is_heard));
    }
}

#[test]
fn a_neutral_who_hurts_an_ai_becomes_hostile_to_that_ai_alone() {
    let mut sim = among_maids(every_sense());
    let other = sim.add_guard(every_sense(), Vec3::X, 0.0);
    let maid = sim.add_member_of("maids", bearing(5.0, 0.0));
    sim.hurt(maid, 10.0);
    sim.run(3.0);
    assert_eq!(
        [sim.guard, other].map(|key| sim.state_of(key, maid)),
        [State::Tracked, State::Undetected]
    );
    sim.world.set_relation_to(sim.guard, maid, None);
    assert_eq!(sim.world.relation_to(sim.guard, maid), Some(Relation::Neutral));
    assert_eq!(sim.state(maid), State::Undetected);
}

#[test]
fn a_truce_ends_a_chase_without_a_loss() {
    for relation in [Relation::Neutral, Relation::Friendly] {
        let mut sim = Sim::new(Profile::stealth_guard());
        let rebel = sim.add_member_of("rebels", bearing(5.0, 0.0));
        sim.world
            .report_contact(
                sim.guard,
                Contact { grip: Grip::Held, ..Contact::bump(rebel, Vec3::ZERO, 3.0) },
            )
            .unwrap();
        sim.until_state(rebel, State::Tracked);
        sim.set_relation("rebels", relation);
        sim.run(2.0);
        assert_eq!(sim.story()[3..], [State::Undetected]);
        assert_eq!((sim.mind().attention(), sim.count(|it| *it == Event::AllClear)), (None, 1));
    }
}

#[test]
fn an_ais_own_relation_overrules_the_teams_but_never_hides_a_body() {
    let mut sim = Sim::new(Profile::stealth_guard());
    let traitor = sim.add_member_of("guards", bearing(5.0, 180.0));
    let friend = sim.add_target(bearing(5.0, 0.0));
    sim.world.set_relation_to(sim.guard, traitor, Some(Relation::Hostile));
    sim.world.set_relation_to(sim.guard, friend, Some(Relation::Friendly));
    sim.run(2.0);
    sim.make_sound(traitor, &SoundType::default());
    sim.run(0.5);
    assert_eq!([traitor, friend].map(|it| sim.state(it)), [State::Suspected, State::Undetected]);
    sim.target(friend).place_tag = "Body".into();
    sim.until(|sim| sim.mind().places().any(|place| place.state.is_confirmed()));
}

#[test]
fn friends_and_neutrals_learn_a_place_from_a_call_and_enemies_learn_of_the_caller() {
    for team in ["guards", "police", "maids", "rebels"] {
        let mut sim = among_maids(Profile::stealth_guard());
        let caller = sim.add_member_of(team, bearing(8.0, 180.0));
        sim.run(0.1);
        sim.make_sound(caller, &shout());
        sim.run(0.5);
        assert_eq!(
            sim.count(|it| matches!(it, Event::Hear { source, .. } if *source == Some(caller))),
            1
        );
        let [belief] = sim.mind().beliefs() else { panic!("{team}: {:?}", sim.mind()) };
        assert_eq!(belief.position, bearing(8.0, 180.0));
        assert_eq!(
            (belief.is_place(), belief.tag == "Shout"),
            (team != "rebels", team != "rebels")
        );
        assert!(belief.state.is_confirmed());
    }
}

#[test]
fn a_call_in_the_friendly_category_reaches_friends_but_not_its_maker_or_an_ai_that_ignores_it() {
    let mut sim = among_maids(Profile::stealth_guard());
    let actors = ["guards", "guards", "rebels"].map(|team| sim.add_member_of(team, Vec3::Z * 5.0));
    let myself = SoundMaker { actor: sim.ai().actor(), origin: Vec3::ZERO, space: SpaceId(0) };
    sim.world.set_ignored(sim.guard, actors[1], true);
    sim.run(0.1);
    let call = SoundType { category: SoundCategory::Friendly, ..shout() };
    actors.into_iter().for_each(|actor| sim.make_sound(actor, &call));
    sim.world.emit_sound(&call, Vec3::ZERO, myself);
    sim.run(0.5);
    let heard = sim.events().filter(|event| event.name() == "ai_hear").map(Event::actor);
    assert_eq!(heard.collect::<Vec<_>>(), [Some(actors[0])]);
}

#[test]
fn the_last_step_of_a_neutral_that_is_freed_alarms_nobody() {
    let mut sim = among_maids(Profile::stealth_guard());
    let maid = sim.add_member_of("maids", Vec3::Z * 3.0);
    sim.run(0.1);
    sim.make_sound(maid, &SoundType::default());
    sim.remove(maid);
    sim.run(0.5);
    assert_eq!(sim.events().map(Event::name).collect::<Vec<_>>(), ["ai_hear"]);
}
