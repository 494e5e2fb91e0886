//! Sound in seeded houses, against a slow spread over a fine grid that knows no navmesh.

use std::collections::BinaryHeap;

use aps_core::glam::{IVec2, Vec2, Vec3Swizzles, vec2};
use proptest::prelude::RngExt;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::house::*;
use crate::level::DOOR;
use crate::sim::*;

/// A house has `ROOMS` by `ROOMS` rooms, each `ROOM` metres square.
const ROOMS: i32 = 4;
const ROOM: f32 = 4.0;
const REACH: f32 = ROOM * ROOMS as f32 / 2.0;
/// The spacing of the fine grid, in metres.
const FINE: f32 = 0.1;

/// A solid at ear height as seen from above, and its share.
type Block = ([Vec2; 2], f32);

/// Each inner wall is solid, or has a doorway, a shut door or a window. Rooms have poles and tables.
pub fn seeded_house(random: &mut impl RngExt) -> Sim {
    let (mut sim, mut doors) = (Sim::indoors(), Vec::new());
    let lines = (1..ROOMS).flat_map(|line| (0..ROOMS).map(move |room| (line, room)));
    for ((line, room), is_along_x) in lines.flat_map(|it| [(it, true), (it, false)]) {
        let at = |along: f32| {
            let (along, across) = (room as f32 * ROOM + along - REACH, line as f32 * ROOM - REACH);
            if is_along_x { [along, across] } else { [across, along] }
        };
        let (opening, kind) = (random.random_range(0.5..2.5), random.random_range(0..8));
        sim.add_partition(at(0.0), at(opening));
        sim.add_partition(at(opening + 1.0), at(ROOM));
        let filling = [at(opening), at(opening + 1.0)];
        match kind {
            0..2 => _ = sim.add_partition(filling[0], filling[1]),
            2 => {
                let sill = sim.add_partition(filling[0], filling[1]);
                sim.solid(sill).bounds.max.y = 0.9;
            }
            3..5 => doors.push(filling),
            _ => {}
        }
    }
    for size in [vec3(0.3, 3.0, 0.3), vec3(1.4, 0.8, 0.8), vec3(1.0, 3.0, 0.6)].repeat(3) {
        let [x, z] = [(); 2].map(|()| {
            random.random_range(0..ROOMS) as f32 * ROOM + random.random_range(1.5..2.5) - REACH
        });
        sim.add_wall(vec3(x, 0.0, z), size);
    }
    // Half of the doors are baked as walls, and the navmesh runs under the rest.
    let (baked, unbaked) = doors.split_at(doors.len() / 2);
    let hang = |sim: &mut Sim, doors: &[[[f32; 2]; 2]]| {
        for &[from, to] in doors {
            let door = sim.add_partition(from, to);
            sim.solid(door).tag = DOOR;
        }
    };
    hang(&mut sim, baked);
    sim.bake(REACH);
    hang(&mut sim, unbaked);
    sim
}

/// The metres left after a straight line, and whether that crosses a wall.
fn along(blocks: &[Block], left: f32, from: Vec2, to: Vec2) -> (f32, bool) {
    let (step, length) = ((to - from).recip(), from.distance(to));
    let entry = |&([min, max], share): &Block| {
        let (a, b) = ((min - from) * step, (max - from) * step);
        let (enter, leave) = (a.min(b).max_element(), a.max(b).min_element());
        (enter <= leave && (0.0..=1.0).contains(&enter)).then_some((enter * length, share))
    };
    let mut hits: Vec<_> = blocks.iter().filter_map(entry).collect();
    hits.sort_by(|a, b| a.0.total_cmp(&b.0));
    let has_wall = hits.iter().any(|hit| hit.1 < 0.5);
    hits.dedup_by(|next, last| {
        let is_one = next.0 - last.0 <= 0.3;
        last.1 = if is_one { last.1.min(next.1) } else { last.1 };
        is_one
    });
    let pass = |(left, at): (f32, f32), (next, share): (f32, f32)| {
        ((left - next + at).max(0.0) * share, next)
    };
    (hits.into_iter().chain([(length, 1.0)]).fold((left, 0.0), pass).0, has_wall)
}

/// Theta* with exact lines of sight. Returns the metres left at each point of the grid.
fn brute_force(blocks: &[Block], source: IVec2, range: f32) -> impl Fn(IVec2) -> f32 {
    const OUT: i32 = (REACH / FINE) as i32;
    let index = |at: IVec2| ((at.x + OUT) * (2 * OUT + 1) + at.y + OUT) as usize;
    // The metres left at each point, and the point of the last bend before it.
    let mut best = vec![(0.0f32, source); index(IVec2::splat(OUT)) + 1];
    best[index(source)].0 = range;
    let mut queue = BinaryHeap::from([(range.to_bits(), source.to_array())]);
    while let Some((bits, at)) = queue.pop().map(|(bits, at)| (bits, IVec2::from(at))) {
        let steps = (0..9).map(|step| at + IVec2::new(step % 3 - 1, step / 3 - 1));
        let is_open = |next: &IVec2| {
            let is_in = |([min, max], _): &Block| {
                (point(*next).cmpge(*min) & point(*next).cmple(*max)).all()
            };
            *next != at
                && next.abs().max_element() < OUT - 3
                && !blocks.iter().any(|it| it.1 < 0.5 && is_in(it))
        };
        let is_latest = bits == best[index(at)].0.to_bits();
        for next in steps.filter(|next| is_latest && is_open(next)) {
            for bend in [best[index(at)].1, at] {
                let (left, before) = best[index(bend)];
                if left - point(bend).distance(point(next)) <= best[index(next)].0 + 1e-3 {
                    continue;
                }
                let (came, goes) = ((bend - before).as_vec2(), (next - bend).as_vec2());
                let degrees = came.perp_dot(goes).abs().atan2(came.dot(goes) + 0.0).to_degrees();
                let turned = left * 0.85f32.powf(degrees / 90.0);
                let (left, has_wall) = along(blocks, turned, point(bend), point(next));
                if !has_wall && left > best[index(next)].0 + 1e-3 {
                    best[index(next)] = (left, bend);
                    queue.push((left.to_bits(), next.to_array()));
                }
            }
        }
    }
    move |ear| best[index(ear)].0.max(along(blocks, range, point(source), point(ear)).0)
}

/// Off the round numbers that walls are built on.
fn point(at: IVec2) -> Vec2 {
    at.as_vec2() * FINE + vec2(0.013, 0.017)
}

#[test]
fn loudness_is_within_a_tenth_of_a_brute_force_spread_for_95_percent_of_pairs() {
    // `APS_SEED` tries other houses.
    let seed = std::env::var("APS_SEED").map_or(7, |it| it.parse().unwrap());
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..seeded(1) });
    let (random, mut pairs) = (runner.rng(), Vec::new());
    for range in [8.0, 16.0, 18.0, 40.0].repeat(14) {
        let mut sim = seeded_house(random);
        let solids = sim.level.solids.iter();
        let as_block = |it: &crate::level::Solid| {
            ([it.bounds.min.xz(), it.bounds.max.xz()], if it.tag == DOOR { 0.55 } else { 0.3 })
        };
        let blocks: Vec<Block> =
            solids.clone().filter(|it| it.bounds.max.y > 2.0).map(as_block).collect();
        let bounds: Vec<_> = solids.map(|solid| solid.bounds).collect();
        let at_ear_height = |at: IVec2| point(at).extend(EYE_HEIGHT).xzy();
        let mut places =
            std::iter::repeat_with(|| IVec2::from([(); 2].map(|()| random.random_range(-75..75))))
                .filter(|&at| {
                    bounds.iter().all(|it| !it.holds(at_ear_height(at).with_y(0.5), 0.3))
                });
        let source = places.next().unwrap();
        let ears = places.filter(|&at| point(at).distance(point(source)) < range).take(40);
        let ears: Vec<_> = ears
            .map(|at| (at, sim.add_guard(listener(), at_ear_height(at).with_y(0.0), 0.0)))
            .collect();
        sim.run(0.2);
        sim.hear(at_ear_height(source), range);
        sim.run(0.6);
        let left_at = brute_force(&blocks, source, range);
        for (at, key) in ears {
            let ours = sim.world.ai(key).unwrap().last_sound().map_or(0.0, |it| it.loudness);
            pairs.push((ours, level(left_at(at), range)));
        }
    }
    // A pair that is silent to both says nothing, and a reading under 0.02 does not count in play.
    pairs.retain(|&(ours, theirs)| ours.max(theirs) >= 0.02);
    let off: Vec<_> =
        pairs.iter().filter(|(ours, theirs)| (ours - theirs).abs() > 0.1 * theirs).collect();
    println!("{} of {} audible pairs are over 10% off", off.len(), pairs.len());
    assert!(pairs.len() > 1200 && off.len() * 20 <= pairs.len(), "{off:.3?}");
}
