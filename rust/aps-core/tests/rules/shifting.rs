//! A floating origin: shifting the world moves every position that an AI holds, and nothing else.

use proptest::prelude::*;

use crate::play::*;
use crate::sim::*;

/// The stage's custom sense reads x, so that stays.
const OFFSET: Vec3 = vec3(0.0, 32.0, -128.0);

fn shift(sim: &mut Sim) {
    sim.world.shift(Worlds::All3d, OFFSET);
    sim.mounts.iter_mut().for_each(|mount| mount.1.shift(OFFSET));
    sim.level.lamps.iter_mut().for_each(|lamp| lamp.position += OFFSET);
    sim.level.torches.iter_mut().for_each(|torch| torch.1.position += OFFSET);
    for body in &mut sim.level.bodies {
        body.position += OFFSET;
        body.floor.shift(OFFSET);
    }
    for solid in &mut sim.level.solids {
        solid.bounds = solid.bounds.transformed(Affine3A::from_translation(OFFSET));
    }
}

/// The words and the numbers of a debug text, with `offset` taken off each vector that is a position.
fn parse(text: &str, offset: Vec3) -> (Vec<&str>, Vec<f32>) {
    let tokens = text.split(|it: char| !(it.is_alphanumeric() || "_.-".contains(it)));
    let (mut words, mut numbers, mut shifts) = (Vec::<&str>::new(), Vec::new(), Vec::new());
    for token in tokens.filter(|token| !token.is_empty()) {
        if let Ok(number) = token.parse::<f32>() {
            numbers.push(number - shifts.pop().unwrap_or(0.0));
            continue;
        }
        let is_a_way = |name: &&str| name.ends_with("direction") || *name == "velocity";
        if token == "Vec3" && !words.last().is_some_and(is_a_way) {
            shifts = vec![offset.z, offset.y, offset.x];
        }
        words.push(token);
    }
    (words, numbers)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_shifted_world_plays_on_as_one_that_stayed(script in script(30), seconds in 0.0f32..3.0) {
        let [stayed, shifted] = [false, true].map(|is_shifted| {
            let (mut sim, targets) = stage();
            sim.play(&targets, &script);
            sim.log.clear();
            if is_shifted {
                shift(&mut sim);
            }
            let at_once = sim.knowledge(&targets);
            sim.run(seconds);
            format!("{at_once} {} {:?}", sim.knowledge(&targets), sim.log)
        });
        let (stayed, shifted) = (parse(&stayed, Vec3::ZERO), parse(&shifted, OFFSET));
        prop_assert_eq!(stayed.0, shifted.0);
        for (one, other) in stayed.1.into_iter().zip(shifted.1) {
            prop_assert!((one - other).abs() < 0.02, "{one} became {other}");
        }
    }
}
