//! What is left of an AI that is disabled or pooled, and of a level that has ended.

use crate::house::listener;
use crate::sim::*;

const WAYS_OUT: [fn(&mut Ai); 2] =
    [|ai| ai.is_enabled = false, |ai| (ai.is_running, ai.is_pooled) = (false, true)];

fn clatter(sim: &mut Sim, worlds: Worlds) {
    sim.world.emit_sound_at(&SoundType::default(), ahead(3.0), worlds);
}

fn hearers(sim: &mut Sim) -> Vec<AiKey> {
    sim.log.clear();
    sim.run(0.5);
    sim.log.iter().filter(|it| matches!(it.2, Event::Hear { .. })).map(|it| it.1).collect()
}

#[test]
fn an_ai_out_of_play_has_no_detection_progress_but_a_paused_one_keeps_it() {
    for leave in WAYS_OUT {
        let mut sim = Sim::new(Profile::stealth_guard());
        let target = sim.add_target(bearing(5.0, 0.0));
        sim.until_state(target, State::Detected);
        let ai = sim.world.ai_mut(sim.guard).unwrap();
        ai.is_running = false;
        assert_eq!([None, Some(target)].map(|it| ai.detection_progress(it)), [1.0; 2]);
        leave(ai);
        assert_eq!([None, Some(target)].map(|it| ai.detection_progress(it)), [0.0; 2]);
    }
}

#[test]
fn a_finder_who_leaves_play_before_its_call_gets_through_leaves_the_squad_calm() {
    for leave in WAYS_OUT {
        let mut sim = Sim::new(Profile::stealth_guard());
        sim.add_guard(Profile::stealth_guard(), Vec3::Z * 10.0, 3.0);
        let (squad, body) = (sim.add_squad(|_| {}), sim.add_target(bearing(5.0, 0.0)));
        sim.target(body).place_tag = "Body".into();
        sim.until(|sim| sim.world.squads[&squad].alert() == Alert::Suspicious);
        leave(sim.world.ai_mut(sim.guard).unwrap());
        sim.run(0.2);
        assert_eq!(sim.world.squads[&squad].alert(), Alert::Calm);
    }
}

#[test]
fn an_ai_hears_nothing_from_before_it_came() {
    let mut sim = Sim::new(listener());
    sim.run(0.2);
    clatter(&mut sim, Worlds::All3d);
    sim.add_guard(listener(), Vec3::X, 0.0);
    assert_eq!(hearers(&mut sim), [sim.guard]);
}

#[test]
fn a_sound_ends_with_its_level_but_not_with_older_scenery() {
    for (is_in_the_old_level, ticks) in [(true, 0), (true, 1), (false, 0), (false, 1)] {
        let mut sim = Sim::new(with_senses(SenseProfile {
            hearing: tuned(|it: &mut HearingSettings| it.sense.interval = 0.4),
            ..Default::default()
        }));
        sim.run(0.3);
        let earlier = sim.world.next_era();
        clatter(&mut sim, Worlds::All3d);
        (0..ticks).for_each(|_| sim.tick());
        let era = if is_in_the_old_level { sim.world.next_era() } else { earlier };
        sim.world.end_level(SpaceId(0), era);
        sim.run(0.5);
        assert_eq!(sim.ai().last_sound().is_none(), is_in_the_old_level, "after {ticks} ticks");
    }
}

#[test]
fn marks_end_with_their_level() {
    let mut sim = Sim::new(listener());
    let walker = sim.add_target(Vec3::X * 50.0);
    sim.trails.push((walker, TrailSettings::default()));
    let earlier = sim.world.next_era();
    sim.tick();
    sim.trails.clear();
    let later = sim.world.next_era();
    for (space, era, has_trail) in [(0, earlier, true), (1, later, true), (0, later, false)] {
        sim.world.end_level(SpaceId(space), era);
        assert_eq!(sim.world.has_trail(walker), has_trail);
    }
}

#[test]
fn a_sound_and_a_shift_keep_to_their_world() {
    let mut sim = Sim::new(listener());
    let other = sim.add_guard(listener(), Vec3::X, 0.0);
    let actor = sim.world.ai(other).unwrap().actor();
    sim.world.set_identity(other, Identity { actor, team: "".into(), space: SpaceId(1) });
    sim.run(0.2);
    clatter(&mut sim, Worlds::One(SpaceId(1)));
    assert_eq!(hearers(&mut sim), [other]);
    clatter(&mut sim, Worlds::All3d);
    assert_eq!(hearers(&mut sim).len(), 2);

    sim.world.shift(Worlds::One(SpaceId(1)), Vec3::X);
    sim.world.shift(Worlds::All2d, Vec3::Z);
    let heard_at = |key| sim.world.ai(key).unwrap().last_sound().unwrap().location;
    assert_eq!([sim.guard, other].map(heard_at), [ahead(3.0), ahead(3.0) + Vec3::X]);
}
