//! No cheating: what a target does unperceived changes nothing that an AI knows or says. The guards
//! have the presets' near range, stare and floors on damage and health, and are in squads. The target
//! leaves a trail, changes its disguise, carries a torch, hides and dies.

use proptest::prelude::*;

use crate::play::*;
use crate::sim::*;

/// Behind the long wall, well within sight's range.
const HIDEOUT: Vec3 = vec3(0.0, 0.0, -14.0);

/// Enough ticks for the slowest sense to fail once, which is the look that may count.
const ONE_LOOK: u32 = 20;

/// Something that no sense can catch: behind the wall, or far away, and never loud.
fn secret() -> impl Strategy<Value = Vec<Act>> {
    let far = on_the_floor(10.0).prop_map(|offset| offset + Vec3::X * 60.0);
    let act = prop_oneof![
        on_the_floor(2.0).prop_map(|offset| Act::Move(HIDEOUT + offset)),
        far.prop_map(Act::Move),
        (-7.0f32..7.0).prop_map(|speed| Act::Run(Vec3::X * speed)),
        stance().prop_map(Act::Pose),
        (0.0f32..5.0).prop_map(Act::Show),
        change_of_body(),
        change_of_looks(),
        change_of_looks(),
    ];
    prop::collection::vec(act, 6)
}

/// Plays the script, with the first target slipping away to do something secret after each part.
fn play(parts: &[(Script, [Vec<Act>; 2])], world: usize) -> (Vec<Event>, Vec<String>) {
    let (mut sim, targets) = social_stage();
    let (sneak, mut knowledge) = (targets[0], Vec::new());
    let retire = [
        Act::LetGo,
        Act::Move(HIDEOUT),
        Act::Run(Vec3::ZERO),
        Act::Pose(None),
        Act::Show(1.0),
        Act::Grow(1.8),
        Act::Ride(Vec3::ZERO),
        Act::Walk(true),
        Act::Torch(None),
        Act::Dress(""),
        Act::Trespass(false),
        Act::Trail(true),
        Act::Enable(true),
        Act::Die(false),
        Act::Hide(false),
    ];
    let rest = |sim: &mut Sim| {
        retire.iter().for_each(|act| sim.act(sneak, act));
        (0..ONE_LOOK).for_each(|_| sim.tick());
    };
    for (script, secrets) in parts {
        sim.play(&targets, script);
        rest(&mut sim);
        for act in &secrets[world] {
            sim.act(sneak, act);
            if world == 1 {
                sim.make_sound(sneak, &sound(0.3, 3.0, AlertLevel::Whisper));
            }
            sim.run(0.5);
            knowledge.push(sim.shared_knowledge(&targets));
        }
        rest(&mut sim);
        sim.act(sneak, &Act::Move(bearing(5.0, 0.0)));
        sim.run(2.0);
        knowledge.push(sim.shared_knowledge(&targets));
    }
    knowledge.push(format!("{:?}", sim.squad_log));
    (sim.events().cloned().collect(), knowledge)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn two_worlds_that_differ_only_in_secret_give_the_same_beliefs_signals_and_model(
        parts in prop::collection::vec((prop_oneof![script(8), social_script(8)], [secret(), secret()]), 1..4),
    ) {
        let (one, other) = (play(&parts, 0), play(&parts, 1));
        prop_assert!(one.0.iter().any(|event| matches!(event, Event::StateChanged { .. })), "nothing was perceived");
        prop_assert_eq!(one, other);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn an_ai_that_takes_over_a_target_stops_perceiving_it(before in script(30), which in 0..2usize) {
        let (mut sim, targets) = stage();
        sim.play(&targets, &before);
        let actor = targets[which];
        sim.act(actor, &Act::Touch(Grip::Held));
        sim.act(actor, &Act::Sound(2.0, true));
        sim.act(actor, &Act::Hit(10.0));
        sim.world.set_identity(sim.guard, Identity { actor, team: "guards".into(), space: SpaceId(0) });
        sim.run(2.0);
        prop_assert!(sim.mind().belief(actor).is_none_or(|belief| belief.time_since_sensed > 1.8));
    }
}
