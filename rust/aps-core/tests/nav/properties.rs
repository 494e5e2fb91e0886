//! What holds on any map.

use std::task::Poll;

use aps_core::base::Budget;
use aps_core::glam::{Quat, Vec3};
use aps_core::nav::{Ground, Link, NavMesh, Region};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::level::*;

const SIDE: usize = 9;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A square of tiles, some missing, cut into triangles and turned about the origin.
#[derive(Debug)]
struct Maze {
    is_open: Vec<bool>,
    turn: Quat,
    is_two_regions: bool,
}

fn mazes() -> impl Strategy<Value = Maze> {
    let yaw = prop_oneof![Just(0.0), 0.0..6.0_f32];
    (vec(prop::bool::weighted(0.8), SIDE * SIDE), yaw, any::<bool>()).prop_map(
        |(mut is_open, yaw, is_two_regions)| {
            // Tiles that touch only at a point would be a passage to brute force.
            let is_pinched = |open: &[bool], it: usize| {
                let [a, b, c, d] = [it, it + 1, it + SIDE, it + SIDE + 1].map(|tile| open[tile]);
                it % SIDE != SIDE - 1 && a == d && b == c && a != b
            };
            while let Some(it) = (0..SIDE * SIDE - SIDE - 1).find(|it| is_pinched(&is_open, *it)) {
                is_open[it..=it + 1].fill(true);
            }
            Maze { is_open, turn: Quat::from_rotation_y(yaw), is_two_regions }
        },
    )
}

fn points() -> impl Strategy<Value = Vec<Vec3>> {
    vec((-1.0..10.0_f32, -1.0..10.0_f32).prop_map(|(x, z)| at(x, z)), 12)
}

impl Maze {
    fn tiles(&self, is_open: bool) -> impl Iterator<Item = [Vec3; 4]> {
        let numbers = (0..SIDE * SIDE).filter(move |it| self.is_open[*it] == is_open);
        numbers.map(|it| tile((it % SIDE) as f32, (it / SIDE) as f32))
    }

    fn mesh(&self) -> NavMesh {
        let half = |is_east| {
            let is_ours = |tile: &[Vec3; 4]| (self.is_two_regions && tile[0].x > 4.0) == is_east;
            let turned = self.tiles(true).filter(is_ours).map(|it| it.map(|at| self.turn * at));
            region(turned.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]))
        };
        mesh([half(false), half(true)], &[])
    }

    fn nearest(&self, point: Vec3) -> Vec3 {
        let on_each = self.tiles(true).map(|tile| point.clamp(tile[0], tile[2]));
        on_each.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap()
    }

    /// Whether each piece of the line between two grid lines is on an open tile.
    fn is_clear(&self, a: Vec3, b: Vec3) -> bool {
        let lines = (0..=SIDE).map(|line| line as f32);
        let cuts = lines.flat_map(|it| [(it - a.x) / (b.x - a.x), (it - a.z) / (b.z - a.z)]);
        let mut cuts: Vec<f32> =
            cuts.filter(|it| *it > 0.0 && *it < 1.0).chain([0.0, 1.0]).collect();
        cuts.sort_by(f32::total_cmp);
        let mut middles = cuts.windows(2).map(|piece| a.lerp(b, piece[0].midpoint(piece[1])));
        middles
            .all(|it| self.tiles(true).any(|tile| it.clamp(tile[0], tile[2]).distance(it) < 1e-5))
    }

    /// Dijkstra's search over every line of sight between the holes' corners.
    fn lengths(&self, from: Vec3, ends: &[Vec3]) -> Vec<f32> {
        let mut lengths = vec![f32::INFINITY; ends.len()];
        let corners = self.tiles(false).flatten().map(|corner| (f32::INFINITY, corner));
        let mut open: Vec<_> = corners.chain([(0.0, from)]).collect();
        while let Some((length, here)) = open.pop() {
            let others = open.iter_mut().map(|(best, there)| (best, *there));
            for (best, there) in others.chain(lengths.iter_mut().zip(ends.iter().copied())) {
                if length + here.distance(there) < *best && self.is_clear(here, there) {
                    *best = length + here.distance(there);
                }
            }
            open.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        lengths
    }
}

fn wild_points() -> impl Strategy<Value = Vec3> {
    let odd = prop::sample::select(vec![f32::NAN, f32::INFINITY, f32::MIN, 1e7, 1e-30]);
    let number = prop_oneof![20 => (0..4).prop_map(|it| it as f32 * 0.2), 1 => odd];
    [number.clone(), number.clone(), number].prop_map(Vec3::from)
}

fn wild_regions() -> impl Strategy<Value = Region> {
    let polygons = vec(vec(0..9_u32, 0..6).prop_map(Into::into), 0..12);
    (vec(wild_points(), 8), polygons).prop_map(|(vertices, polygons)| Region {
        vertices,
        polygons,
        ..tiles(&[])
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn projections_and_walks_match_brute_force(maze in mazes(), points in points()) {
        let mesh = maze.mesh();
        let ends: Vec<Vec3> = points.iter().map(|point| maze.nearest(*point)).collect();
        let from = maze.turn * ends[0];
        let mut paths = mesh.paths_from(from, ALL, f32::INFINITY);
        for ((point, end), shortest) in points.iter().zip(&ends).zip(maze.lengths(ends[0], &ends)) {
            let projected = project(&mesh, maze.turn * *point, 20.0, 1.0).unwrap();
            prop_assert!(projected.distance(maze.turn * *end) < 1e-3);
            let length = ask(&mut *paths, projected).unwrap_or(f32::INFINITY);
            prop_assert!(length == shortest || (length - shortest).abs() < 0.02, "{length} for {shortest} to {end}");
            // A line that cuts a corner by a hair may go either way.
            let is_straight = mesh.is_straight_walk(from, projected, ALL, &mut unlimited());
            prop_assert!(is_straight || !maze.is_clear(ends[0], *end));
            prop_assert!(!is_straight || shortest < from.distance(projected) + 0.01);
        }
    }

    #[test]
    fn budgets_and_earlier_questions_change_no_answer(maze in mazes(), points in points()) {
        let (mesh, from) = (maze.mesh(), maze.turn * points[0]);
        let mut shared = mesh.paths_from(from, ALL, 8.0);
        for to in points.iter().map(|point| maze.turn * *point) {
            let mut tries = (0..10_000).map(|_| shared.length_to(to, &mut Budget::of(1)));
            let alone = ask(&mut *mesh.paths_from(from, ALL, 8.0), to);
            prop_assert_eq!(tries.find(Poll::is_ready), Some(Poll::Ready(alone)));
        }
    }

    #[test]
    fn nonsense_gives_finite_answers_or_none(
        regions in vec(wild_regions(), 0..4),
        [a, b, from, to, sizes] in [(); 5].map(|()| wild_points()),
    ) {
        let mesh = mesh(regions, &[Link { ends: [a, b], is_two_way: true, layers: 1 }]);
        prop_assert!(project(&mesh, from, sizes.x, sizes.y).is_none_or(Vec3::is_finite));
        prop_assert!(ask(&mut *mesh.paths_from(from, ALL, sizes.z), to).is_none_or(f32::is_finite));
        let is_straight = mesh.is_straight_walk(from, to, ALL, &mut unlimited());
        prop_assert!(!is_straight || (from.is_finite() && to.is_finite()));
        let borders = mesh.borders_near(from, sizes.x, &mut unlimited());
        prop_assert!(borders.iter().all(|border| border.outward.is_normalized()));
    }
}
