//! Squads: who is in one, its calls, its alert and its search.

use std::sync::Arc;

use proptest::prelude::*;

use crate::play::on_the_floor;
use crate::searches::{Hunt, SEARCH, open_floor};
use crate::sim::*;

const IN_VIEW: Vec3 = vec3(0.0, 0.0, -5.0);
const GONE: Vec3 = vec3(0.0, 0.0, -500.0);

/// A guard who sees an intruder, and a partner who faces the other way.
struct Post {
    sim: Sim,
    squad: ObjectId,
    partner: AiKey,
    intruder: ActorId,
}

impl Post {
    fn new(tune: impl FnOnce(&mut SquadSettings)) -> Self {
        let mut sim = Sim::new(Profile::stealth_guard());
        let partner = sim.add_guard(Profile::stealth_guard(), Vec3::Z * 10.0, 3.0);
        let (squad, intruder) = (sim.add_squad(tune), sim.add_target(IN_VIEW));
        sim.until_state(intruder, State::Detected);
        Self { sim, squad, partner, intruder }
    }

    fn calls(&self) -> Vec<SquadEvent> {
        let events = self.sim.squad_log.iter().map(|entry| entry.2);
        events.filter(|event| !matches!(event, SquadEvent::AlertChanged { .. })).collect()
    }

    fn alerts(&self) -> Vec<Alert> {
        let alert = |entry: &(_, _, SquadEvent)| match entry.2 {
            SquadEvent::AlertChanged { current, .. } => Some(current),
            _ => None,
        };
        self.sim.squad_log.iter().filter_map(alert).collect()
    }

    fn told(&self) -> Option<&Belief> {
        self.sim.belief_of(self.partner, self.intruder)
    }

    fn squad(&mut self) -> &mut Squad {
        &mut self.sim.world.squads[&self.squad]
    }
}

#[test]
fn a_call_gets_through_after_its_delay_and_repeats_with_no_more_signals() {
    let mut post = Post::new(|_| {});
    let (member, partner, target) = (post.sim.guard, post.partner, post.intruder);
    assert_near(post.sim.until(|sim| sim.state_of(partner, target) == State::Detected), 1.0);
    let told = post.told().unwrap();
    assert_eq!((told.position, told.confidence(), told.last_sense), (IN_VIEW, 0.5, Sense::Report));
    post.sim.body(target).velocity = Vec3::X * 0.3;
    post.sim.run(10.0);
    let (told, truth) = (post.told().unwrap().clone(), post.sim.body(target).position);
    assert!(told.state == State::Detected && told.position.distance(truth) < 0.3 * 0.7);
    let ended = SquadEvent::CallEnded { member, target, got_through: true };
    assert_eq!(post.calls(), [SquadEvent::CallStarted { member, target }, ended]);
    assert_eq!(post.alerts(), [Alert::Suspicious, Alert::Alarmed]);
}

#[test]
fn a_call_reaches_those_in_range_and_a_range_of_zero_is_any() {
    for (range, is_told) in [(9.9, false), (10.1, true), (0.0, true)] {
        let mut post = Post::new(|it| it.call_range = range);
        post.sim.run(3.0);
        assert_eq!(post.told().is_some(), is_told);
    }
}

#[test]
fn a_caller_who_is_stopped_first_tells_nobody() {
    let stops: [fn(&mut Post); 6] = [
        |post| post.sim.world.ai_mut(post.sim.guard).unwrap().is_enabled = false,
        |post| post.sim.world.ai_mut(post.sim.guard).unwrap().is_running = false,
        |post| post.sim.world.remove_ai(post.sim.guard),
        |post| post.sim.world.squads[&post.squad].set_member(post.sim.guard, false),
        |post| post.sim.world.set_ignored(post.sim.guard, post.intruder, true),
        |post| post.sim.remove(post.intruder),
    ];
    for stop in stops {
        let mut post = Post::new(|_| {});
        let (member, target) = (post.sim.guard, post.intruder);
        post.sim.run(0.9);
        stop(&mut post);
        post.sim.run(3.0);
        assert_eq!(
            post.calls()[1..],
            [SquadEvent::CallEnded { member, target, got_through: false }]
        );
        assert_eq!(
            (post.told().is_some(), post.alerts()),
            (false, vec![Alert::Suspicious, Alert::Calm])
        );
    }
}

#[test]
fn a_pause_holds_a_call() {
    for pace in [Pace::Paused, Pace::RunningInPause] {
        let mut post = Post::new(|_| {});
        let (guard, partner, target) = (post.sim.guard, post.partner, post.intruder);
        let pause = |post: &mut Post| {
            for (is_running, pace, seconds) in [(false, pace, 5.0), (true, Pace::Running, 0.0)] {
                post.sim.world.ai_mut(guard).unwrap().is_running = is_running;
                post.squad().pace = pace;
                post.sim.run(seconds);
            }
        };
        pause(&mut post);
        assert_near(post.sim.until(|sim| sim.belief_of(partner, target).is_some()), 1.0);
        pause(&mut post);
        post.sim.run(2.0);
        assert_eq!(post.calls().len(), 2);
    }
}

#[test]
fn a_report_carries_the_time_and_place_of_its_sighting() {
    let mut post = Post::new(|it| it.call_delay = 4.0);
    post.sim.body(post.intruder).position = GONE;
    post.sim.run(4.05);
    let told = post.told().unwrap();
    assert!(told.position == IN_VIEW && (4.0..4.2).contains(&told.time_since_sensed), "{told:?}");
}

#[test]
fn an_old_call_alarms_a_member_who_has_heard_a_step_since_and_leaves_it_its_own_position() {
    let mut post = Post::new(|it| it.call_delay = 2.0);
    let beside_the_partner = vec3(20.0, 0.0, 10.0);
    post.sim.body(post.intruder).position = beside_the_partner;
    post.sim.run(0.5);
    post.sim.make_sound(post.intruder, &sound(1.0, 21.0, AlertLevel::Normal));
    post.sim.run(1.6);
    let told = post.told().unwrap();
    assert_eq!((told.state, told.position), (State::Detected, beside_the_partner));
}

#[test]
fn no_report_starts_a_call_not_even_with_a_faint_sound_to_back_it() {
    let mut sim = Sim::new(Profile::stealth_guard());
    let (squad, intruder) = (sim.add_squad(|_| {}), sim.add_target(Vec3::Z * 8.0));
    for _ in 0..20 {
        sim.report(intruder, 1.0);
        sim.make_sound(intruder, &SoundType::default());
        sim.run(0.3);
    }
    assert!(sim.squad_log.iter().all(|entry| matches!(entry.2, SquadEvent::AlertChanged { .. })));
    assert_eq!(sim.world.squads[&squad].alert(), Alert::Alarmed);
}

#[test]
fn a_call_never_pushes_out_a_target_that_a_member_sees() {
    let mut post = Post::new(|_| {});
    let one_track = sighted(|_, belief| {
        (belief.max_tracked_targets, belief.first_spot_reaction_time) = (1, 0.5)
    });
    post.sim
        .world
        .ai_mut(post.partner)
        .unwrap()
        .set_profile(&Arc::new(one_track), Quality::default());
    let other = post.sim.add_target(vec3(0.0, 0.0, 27.0));
    post.sim.run(5.0);
    assert!(post.sim.state_of(post.partner, other).is_engaged() && post.told().is_none());
    post.sim.remove(other);
    post.sim.run(1.0);
    assert_eq!(post.told().unwrap().state, State::Detected);
    let other = post.sim.add_target(vec3(0.0, 0.0, 27.0));
    post.sim.run(5.0);
    assert!(post.sim.state_of(post.partner, other).is_engaged());
}

#[test]
fn a_call_shares_a_blown_disguise_and_no_other() {
    let mut post = Post::new(|_| {});
    post.sim.set_relation("maids", Relation::Neutral);
    post.sim.target(post.intruder).disguise_team = "maids".into();
    post.sim.run(2.0);
    let in_the_partners_view = Vec3::Z * 15.0;
    for (team, is_known) in [("guards", false), ("maids", true)] {
        post.sim.body(post.intruder).position = GONE;
        post.sim.run(0.5);
        post.sim.target(post.intruder).disguise_team = team.into();
        post.sim.body(post.intruder).position = in_the_partners_view;
        post.sim.run(1.0);
        assert_eq!(post.told().unwrap().position == in_the_partners_view, is_known);
    }
}

#[test]
fn members_come_from_the_team_and_from_the_game_and_are_the_searchers() {
    let mut post = Post::new(|it| it.search = Some(SEARCH));
    let (guard, partner, dog) = (post.sim.guard, post.partner, post.sim.add_target(GONE));
    let identity = Identity { actor: dog, team: "".into(), space: SpaceId(0) };
    let key = post.sim.world.add_ai(identity, Arc::default());
    let check = |post: &mut Post, expected: &[AiKey]| {
        post.sim.world.list_members();
        assert_eq!(post.squad().members().collect::<Vec<_>>(), expected);
        assert_eq!(post.sim.world.searches[&SEARCH].searchers().collect::<Vec<_>>(), expected);
    };
    check(&mut post, &[guard, partner]);
    post.sim.target(dog).team = "guards".into();
    check(&mut post, &[guard, partner, key]);
    post.squad().set_member(guard, false);
    post.squad().set_member(key, true);
    check(&mut post, &[partner, key]);
    post.squad().settings.team = "".into();
    check(&mut post, &[key]);
    post.sim.world.remove_squad(post.squad);
    assert_eq!(post.sim.world.searches[&SEARCH].searchers().count(), 0);
}

#[test]
fn the_search_begins_when_the_last_member_loses_the_target() {
    let mut post = Post::new(|it| it.search = Some(SEARCH));
    let (partner, target) = (post.partner, post.intruder);
    post.sim.run(2.0);
    post.sim.body(target).position = GONE;
    post.sim.until(|sim| sim.world.searches[&SEARCH].is_searching());
    assert_eq!(
        post.sim.log.iter().rfind(|it| it.2.name() == "ai_lost").map(|it| (it.0, it.1)),
        Some((post.sim.time as f32, partner))
    );
    assert_eq!(post.sim.world.searches[&SEARCH].target(), Some(target));
    assert_eq!(post.sim.world.searches[&SEARCH].next_point(partner), Some(IN_VIEW));
    post.sim.run(20.0);
    post.sim.world.searches[&SEARCH].stop();
    post.sim.run(0.1);
    assert_eq!(post.alerts(), [Alert::Suspicious, Alert::Alarmed, Alert::Searching, Alert::Calm]);
}

#[test]
fn with_no_search_a_squad_is_searching_while_a_member_has_just_lost_the_target() {
    let mut post = Post::new(|_| {});
    for position in [IN_VIEW, GONE, IN_VIEW] {
        post.sim.body(post.intruder).position = position;
        post.sim.run(6.0);
    }
    post.sim.body(post.intruder).position = GONE;
    post.sim.run(20.0);
    use Alert::*;
    assert_eq!(post.alerts(), [Suspicious, Alarmed, Searching, Alarmed, Searching, Calm]);
}

#[test]
fn a_squad_that_is_switched_off_ends_its_calls_and_keeps_none_for_later() {
    let mut post = Post::new(|_| {});
    let (member, target) = (post.sim.guard, post.intruder);
    post.squad().pace = Pace::Off;
    post.sim.run(3.0);
    post.sim.body(target).position = GONE;
    post.sim.run(3.0);
    post.squad().pace = Pace::Running;
    post.sim.run(3.0);
    assert_eq!(post.calls()[1..], [SquadEvent::CallEnded { member, target, got_through: false }]);
    assert!(post.told().is_none());
}

#[test]
fn a_call_does_not_tell_of_a_death_that_nobody_saw() {
    let mut post = Post::new(|_| {});
    post.sim.body(post.intruder).position = GONE;
    post.sim.target(post.intruder).place_tag = "Body".into();
    post.sim.run(2.0);
    assert!(post.told().is_some());
    assert_eq!(post.sim.count(|event| matches!(event, Event::PlaceChanged { .. })), 0);
}

#[test]
fn squads_that_share_a_search_keep_each_others_members_on_it() {
    let mut post = Post::new(|it| it.search = Some(SEARCH));
    let other = post.sim.add_squad(|it| it.search = Some(SEARCH));
    post.sim.tick();
    post.sim.world.squads[&other].set_member(post.partner, false);
    post.sim.tick();
    post.sim.world.remove_squad(other);
    assert_eq!(post.sim.world.searches[&SEARCH].searchers().count(), 2);
}

#[test]
fn a_load_undoes_a_change_of_members() {
    let mut post = Post::new(|_| {});
    let (bytes, guard, partner) = (post.sim.save(), post.sim.guard, post.partner);
    post.squad().set_member(guard, false);
    post.sim.load(&bytes).unwrap();
    post.sim.tick();
    assert_eq!(post.squad().members().collect::<Vec<_>>(), [guard, partner]);
}

#[test]
fn a_search_ends_when_its_target_is_no_longer_hostile() {
    let mut hunt = Hunt::new(Profile::stealth_guard(), open_floor(), IN_VIEW);
    hunt.run(1.0);
    hunt.sim.world.set_relation_to(hunt.sim.guard, hunt.target, Some(Relation::Neutral));
    hunt.run(0.1);
    assert_eq!(hunt.ending, Some(false));
}

/// A squad's delay, range, confidence and members.
type Plan = (f32, f32, f32, Vec<bool>);

/// Five guards in these places, in these squads, and an intruder who is out of sight.
fn garrison(guards: &[(Vec3, f32)], plans: &[Plan]) -> (Sim, ActorId) {
    let mut sim = Sim::new(Profile::stealth_guard());
    guards.iter().for_each(|&(at, yaw)| _ = sim.add_guard(Profile::stealth_guard(), at, yaw));
    for (delay, range, confidence, members) in plans {
        let squad = sim.add_squad(|it| {
            (it.call_delay, it.call_range, it.call_confidence) = (*delay, *range, *confidence)
        });
        for (&(key, _), &is_member) in sim.mounts.iter().zip(members) {
            sim.world.squads[&squad].set_member(key, is_member);
        }
    }
    let intruder = sim.add_target(GONE);
    (sim, intruder)
}

fn guards() -> impl Strategy<Value = Vec<(Vec3, f32)>> {
    prop::collection::vec((on_the_floor(20.0), -3.0f32..3.0), 4)
}

fn plans() -> impl Strategy<Value = Vec<Plan>> {
    let (delay, range) =
        (prop_oneof![Just(0.0), 0.0f32..6.0], prop_oneof![Just(0.0), 0.0f32..40.0]);
    let members = prop::collection::vec(prop::bool::weighted(0.7), 5);
    prop::collection::vec((delay, range, 0.1f32..=1.0, members), 1..5)
}

/// Where the intruder stands in turn, for how many ticks, and whether it makes a noise there.
fn tour() -> impl Strategy<Value = Vec<(Vec3, u32, bool)>> {
    prop::collection::vec((on_the_floor(20.0), 10..150u32, any::<bool>()), 4..12)
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn with_no_new_perception_every_squad_returns_to_calm(guards in guards(), plans in plans(), tour in tour()) {
        let (mut sim, intruder) = garrison(&guards, &plans);
        for (position, ticks, is_noisy) in [(IN_VIEW, 90, false)].into_iter().chain(tour) {
            sim.body(intruder).position = position;
            sim.make_sound(intruder, &sound(f32::from(is_noisy), 20.0, AlertLevel::Loud));
            (0..ticks).for_each(|_| sim.tick());
        }
        sim.body(intruder).position = GONE;
        sim.run(1.5);
        let before = sim.squad_log.len();
        // The longest delay, a report's grace, its decay, and the time that a guard stays Lost.
        sim.run(6.0 + 3.0 + 7.0 + 8.0);
        prop_assert!(sim.world.squads.values().all(|squad| squad.alert() == Alert::Calm));
        prop_assert!(sim.squad_log[before..].iter().all(|it| !matches!(it.2, SquadEvent::CallStarted { .. })), "an echo");
        let count = |name: &str| sim.squad_log.iter().filter(|it| format!("{:?}", it.2).starts_with(name)).count();
        prop_assert_eq!(count("CallStarted"), count("CallEnded"));
    }

    #[test]
    fn no_report_replaces_fresher_knowledge(guards in guards(), plans in plans(), tour in tour()) {
        let (mut sim, intruder) = garrison(&guards, &plans);
        let mut newest = [0; 5];
        for (stop, &(position, ticks, is_noisy)) in tour.iter().enumerate() {
            sim.body(intruder).position = position;
            for tick in 0..ticks + 20 {
                if tick == 15 && is_noisy {
                    sim.make_sound(intruder, &SoundType::default());
                }
                sim.tick();
                for (&(key, _), newest) in sim.mounts.iter().zip(&mut newest) {
                    let Some(belief) = sim.belief_of(key, intruder) else {
                        *newest = 0;
                        continue;
                    };
                    let believed = tour[..=stop].iter().position(|it| it.0 == belief.position).unwrap();
                    prop_assert!(believed >= *newest, "back from stop {newest} to {believed}");
                    *newest = believed;
                }
            }
        }
    }
}
