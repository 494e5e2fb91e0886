//! What must hold for any profile and any history.

use proptest::prelude::*;

use crate::sim::*;

/// Something that happens to one of three targets, and the seconds until the next thing.
#[derive(Clone, Debug)]
enum Act {
    Show(f32),
    Move(Vec3),
    Run(Vec3),
    Report(f32),
    Forget,
}

type History = Vec<(usize, Act, f32)>;

fn history() -> impl Strategy<Value = History> {
    let flat = |reach: f32| (-reach..reach, -reach..reach).prop_map(|(x, z)| vec3(x, 0.0, z));
    let act = prop_oneof![
        prop_oneof![Just(0.0), 0.0f32..3.0].prop_map(Act::Show),
        flat(15.0).prop_map(Act::Move),
        flat(6.0).prop_map(Act::Run),
        (0.0f32..=1.0).prop_map(Act::Report),
        Just(Act::Forget),
    ];
    prop::collection::vec((0..3usize, act, 0.0f32..1.5), 1..25)
}

/// Any profile that can fade, with its thresholds in any order.
fn profile() -> impl Strategy<Value = Profile> {
    let time = || prop_oneof![Just(0.0), 0.0f32..2.0];
    let thresholds = prop::array::uniform4(prop_oneof![Just(0.001), Just(1.0), 0.001f32..1.0]);
    let curve = prop::option::of((0.1f32..3.0, -1.0f32..2.0));
    (thresholds, prop::array::uniform7(time()), any::<bool>(), curve, 1..4u32).prop_map(
        |(thresholds, times, cut, curve, room)| {
            sighted(|vision, belief| {
                [
                    belief.suspect_threshold,
                    belief.detect_threshold,
                    belief.track_threshold,
                    belief.memory_expire_threshold,
                ] = thresholds;
                [
                    belief.update_interval,
                    belief.min_track_duration,
                    belief.min_time_in_lost,
                    belief.min_time_remembered,
                    belief.first_spot_reaction_time,
                    vision.sense.interval,
                    vision.sense.grace_time,
                ] = times;
                (vision.sense.direct_cut, belief.max_tracked_targets) = (cut, room);
                belief.decay_curve =
                    curve.map(|(end, slope)| Curve::sampled(end, |t| 1.0 - slope * t));
            })
        },
    )
}

fn play(sim: &mut Sim, history: &History, mut each_tick: impl FnMut(&Sim)) -> [ActorId; 3] {
    let targets = [-20.0, 0.0, 20.0].map(|degrees| sim.add_target(bearing(8.0, degrees)));
    sim.add_wall(vec3(2.0, 0.0, -5.0), vec3(2.0, 1.4, 0.5));
    for (index, act, seconds) in history {
        let target = targets[*index];
        match *act {
            Act::Show(reading) => sim.show(target, reading),
            Act::Move(position) => sim.body(target).position = position,
            Act::Run(velocity) => sim.body(target).velocity = velocity,
            Act::Report(confidence) => sim.report(target, confidence),
            Act::Forget => sim.world.forget(sim.guard, Some(target)),
        }
        for _ in 0..(seconds * 60.0) as u32 {
            sim.tick();
            each_tick(sim);
        }
    }
    targets
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn confidence_stays_between_zero_and_one(profile in profile(), history in history()) {
        play(&mut Sim::new(profile), &history, |sim| {
            assert!(sim.mind().beliefs().iter().all(|belief| (0.0..=1.0).contains(&belief.confidence())));
        });
    }

    #[test]
    fn no_history_sticks(profile in profile(), history in history()) {
        let mut sim = Sim::new(profile);
        for target in play(&mut sim, &history, |_| {}) {
            sim.show(target, 0.0);
        }
        sim.run(60.0);
        prop_assert!(sim.mind().beliefs().iter().all(|belief| belief.state == State::Expired));
        prop_assert_eq!((sim.mind().attention(), sim.mind().awareness()), (None, Awareness::Unaware));
    }

    #[test]
    fn no_history_loops_once_the_world_stands_still(profile in profile(), history in history()) {
        let mut sim = Sim::new(profile);
        for target in play(&mut sim, &history, |_| {}) {
            sim.body(target).velocity = Vec3::ZERO;
        }
        sim.run(60.0);
        sim.log.clear();
        sim.run(10.0);
        prop_assert_eq!(sim.events().find(|event| !matches!(event, Event::See { .. })), None);
    }

    #[test]
    fn each_change_of_state_starts_where_the_last_ended(profile in profile(), history in history()) {
        let mut sim = Sim::new(profile);
        for actor in play(&mut sim, &history, |_| {}) {
            sim.tick();
            let mut state = State::Undetected;
            for event in sim.events() {
                if let Event::StateChanged { target, previous, current } = *event && target == actor {
                    prop_assert!(previous == state || (!previous.is_known() && !state.is_known()));
                    state = current;
                }
            }
            prop_assert_eq!(state.is_known(), sim.state(actor).is_known());
        }
    }

    #[test]
    fn detection_time_agrees_at_any_tick_rate(distance in 1.0f32..13.0, degrees in -15.0f32..15.0, others in 0..20) {
        let times = [30.0, 60.0, 120.0].map(|rate| {
            let mut sim = Sim::seeing(|_| {});
            sim.ticks_per_second = rate;
            for _ in 0..others {
                sim.guard = sim.add_guard(sighted(|_, _| {}), Vec3::ZERO, 0.0);
            }
            let target = sim.add_target(bearing(distance, degrees));
            sim.until_state(target, State::Detected)
        });
        prop_assert!(times.iter().all(|time| (time - times[2]).abs() < 1.0 / 30.0), "{:?}", times);
    }
}
