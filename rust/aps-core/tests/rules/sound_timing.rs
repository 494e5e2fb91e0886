//! The budget, the tick rate and the time scale decide when a sound is heard, and never by whom.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::house::*;
use crate::sim::*;
use crate::sound_accuracy::seeded_house;

/// Each listener's loudness for a sound in a seeded house, and the ticks until the last has heard it.
fn listeners(house: usize, range: f32, ticks_per_second: f64, budget: Budget) -> (Vec<f32>, u32) {
    let mut runner = TestRunner::new(seeded(1));
    let mut sim = (0..=house).map(|_| seeded_house(runner.rng())).last().unwrap();
    let mut place =
        || vec3(runner.rng().random_range(-7.0..7.0), 0.0, runner.rng().random_range(-7.0..7.0));
    let keys: Vec<_> = (0..20).map(|_| sim.add_guard(listener(), place(), 0.0)).collect();
    (sim.ticks_per_second, sim.sound_budget) = (ticks_per_second, budget);
    (0..5).for_each(|_| sim.tick());
    let source = place().with_y(EYE_HEIGHT);
    sim.world.emit_sound_at(&sound(1.0, range, AlertLevel::Normal), source, Worlds::All3d);
    let mut last = 0;
    for tick in 1..=400 {
        let before = sim.count(|it| matches!(it, Event::Hear { .. }));
        sim.tick();
        last = if sim.count(|it| matches!(it, Event::Hear { .. })) > before { tick } else { last };
    }
    let loudness = |key| sim.world.ai(key).unwrap().last_sound().map_or(0.0, |it| it.loudness);
    (keys.into_iter().map(loudness).collect(), last)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_same_listeners_hear_as_much_at_any_tick_rate_time_scale_and_budget(
        house in 0usize..6,
        range in prop::sample::select(vec![8.0, 16.0, 40.0, 100.0]),
        ticks_per_second in prop::sample::select(vec![20.0, 60.0, 240.0]),
        time_scale in prop::sample::select(vec![0.1, 1.0, 8.0]),
        budget in prop::sample::select(vec![1, 100, 2000]),
    ) {
        let rate = ticks_per_second / time_scale;
        let (expected, _) = listeners(house, range, 60.0, Budget::UNLIMITED);
        let (_, soonest) = listeners(house, range, rate, Budget::UNLIMITED);
        let (heard, ticks) = listeners(house, range, rate, Budget::of(budget));
        prop_assert!(expected.iter().any(|&it| it > 0.0));
        prop_assert_eq!(heard, expected);
        // A sound that is late for one run of hearing waits for the next.
        let beat = (0.1 * rate) as u32;
        prop_assert!(ticks <= soonest + 60.max(48 + beat), "{ticks} against {soonest}");
    }
}
