//! Seeded plays with every sense, which must give the events that they gave when they were recorded.

use std::fmt::Write;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::play::{every_sense, script, stage};
use crate::sim::*;

const PLAYS: u32 = 40;

/// Each play's events, ray count and saves, as text.
fn transcripts() -> Vec<[String; 2]> {
    let mut random = TestRunner::new(seeded(PLAYS));
    let play = |number| {
        let (mut sim, targets) = stage();
        // These guards walk past everyone else, so that they have nobody near for part of the play.
        for side in [-1.0, 1.0] {
            sim.add_guard(every_sense(), vec3(40.0 * side, 0.0, -3.0), side);
            sim.add_guard(sighted(|_, _| {}), vec3(30.0 * side, 0.0, 2.0), 0.0);
        }
        sim.world.rays.limit = if number % 8 == 7 { 6 } else { 0 };
        let mut saves = String::new();
        for act in script(80).new_tree(&mut random).unwrap().current().chunks(1) {
            for (_, mount) in &mut sim.mounts[2..] {
                mount.translation.x -= 2.0 * mount.translation.x.signum();
            }
            sim.play(&targets, act);
            writeln!(saves, "{:08x}", crc32fast::hash(&sim.save())).unwrap();
        }
        sim.remove(targets[0]);
        sim.run(5.0);
        let events = sim.log.iter().map(|entry| format!("{entry:.3?}\n")).collect();
        [events, format!("{} rays\n{saves}{:?}\n", sim.level.casts, sim.log)]
    };
    (0..PLAYS).map(play).collect()
}

fn checksums(transcripts: &[[String; 2]]) -> String {
    let line = |[events, _]: &[String; 2]| {
        format!("{} events, {:08x}\n", events.lines().count(), crc32fast::hash(events.as_bytes()))
    };
    transcripts.iter().map(line).collect()
}

/// Other platforms round some sines and exponentials differently.
#[test]
#[cfg_attr(not(all(target_os = "linux", target_arch = "x86_64")), ignore)]
fn the_plays_give_their_recorded_events() {
    let transcripts = transcripts();
    if let Some(path) = std::env::var_os("APS_TRANSCRIPT") {
        std::fs::write(path, transcripts.as_flattened().concat()).unwrap();
    }
    assert_eq!(checksums(&transcripts), include_str!("golden/plays.txt"));
}
