//! Searching together, on floors of one-metre tiles.

use aps_core::nav::{Ground, NavMesh};
use proptest::prelude::*;

use crate::house::{mesh_of, tiles};
use crate::sim::*;

pub const SEARCH: ObjectId = ObjectId(9000);
const SIDE: usize = 14;

/// A hunt for a target that is far away, by a guard at the origin.
pub struct Hunt {
    pub sim: Sim,
    pub mesh: NavMesh,
    pub target: ActorId,
    budget: Budget,
    pub ending: Option<bool>,
}

fn floor(corners: impl Iterator<Item = Vec3>, size: f32) -> NavMesh {
    mesh_of(vec![tiles(corners, size)])
}

pub fn open_floor() -> NavMesh {
    floor([vec3(-50.0, 0.0, -50.0)].into_iter(), 100.0)
}

/// The corner of a tile of the maze, which lies ahead of the guard.
fn tile(index: usize) -> Vec3 {
    vec3((index % SIDE) as f32 - 7.0, 0.0, -((index / SIDE) as f32) - 2.0)
}

fn maze() -> impl Strategy<Value = Vec<bool>> {
    prop::collection::vec(prop::bool::weighted(0.65), SIDE * SIDE)
}

impl Hunt {
    pub fn new(profile: Profile, mesh: NavMesh, last_known: Vec3) -> Self {
        let mut sim = Sim::new(profile);
        let target = sim.add_target(Vec3::splat(900.0));
        sim.world.report_target(sim.guard, target, 0.3, last_known).unwrap();
        sim.run(0.1);
        Self::begin(sim, mesh, target)
    }

    pub fn begin(mut sim: Sim, mesh: NavMesh, target: ActorId) -> Self {
        sim.world.searches.entry(SEARCH).or_default().add_searcher(sim.guard);
        sim.world.begin_search(SEARCH, target).unwrap();
        Self { sim, mesh, target, budget: Budget::UNLIMITED, ending: None }
    }

    /// It starts on the middle tile, and each missing tile is a wall.
    fn in_maze(is_open: &[bool]) -> Self {
        let start = SIDE * SIDE / 2 + SIDE / 2;
        let (open, walls): (Vec<_>, _) =
            (0..is_open.len()).partition(|&at| is_open[at] || at == start);
        let mesh = floor(open.into_iter().map(tile), 1.0);
        let mut hunt = Self::new(sighted(|_, _| {}), mesh, tile(start) + vec3(0.5, 0.0, 0.5));
        for wall in walls {
            hunt.sim.add_wall(tile(wall) + vec3(0.5, 0.0, 0.5), vec3(1.0, 3.0, 1.0));
        }
        hunt
    }

    pub fn search(&mut self) -> &mut aps_core::search::Search {
        &mut self.sim.world.searches[&SEARCH]
    }

    pub fn run(&mut self, seconds: f32) {
        let tick = self.sim.ticks_per_second.recip() as f32;
        for _ in 0..(seconds / tick).round() as u32 {
            self.sim.tick();
            let (Sim { world, level, .. }, mut budget) = (&mut self.sim, self.budget);
            let ending = world.advance_search(SEARCH, tick, Some(&self.mesh), level, &mut budget);
            self.ending = self.ending.or(ending);
        }
    }

    pub fn cells(&mut self) -> Vec<(Vec3, f32)> {
        self.search().cells().collect()
    }

    pub fn total(&mut self, counts: impl Fn(Vec3) -> bool) -> f32 {
        self.search().cells().filter(|cell| counts(cell.0)).map(|cell| cell.1).sum()
    }
}

#[test]
fn it_spreads_at_the_targets_speed_whatever_the_tick_rate() {
    for (ticks_per_second, speed) in [(60.0, 3.0), (20.0, 3.0), (60.0, 1.5)] {
        let mut hunt = Hunt::new(Profile::default(), open_floor(), Vec3::ZERO);
        (hunt.sim.ticks_per_second, hunt.search().settings.target_speed) =
            (ticks_per_second, speed);
        hunt.run(6.0);
        // Give or take the cell that it starts in, and the one that it ends in.
        let reach = 6.0 * speed;
        assert_eq!(hunt.total(|at| at.length() > reach + 3.0), 0.0);
        assert!(hunt.total(|at| at.length() > reach / 2.0) > 0.4);
    }
}

#[test]
fn a_last_known_position_in_plain_view_does_not_scatter_it() {
    let last_known = bearing(3.0, 0.0);
    let short_sighted = sighted(|vision, _| vision.sense.max_range = 6.0);
    let mut hunt = Hunt::new(short_sighted, open_floor(), last_known);
    hunt.run(4.0);
    assert_near(hunt.total(|at| at.distance(last_known) < 4.0 * 3.0 + 3.0), 1.0);
}

#[test]
fn it_leans_the_way_that_the_target_was_going() {
    let mut sim = Sim::seeing(|_| {});
    let target = sim.add_target(bearing(5.0, 0.0));
    sim.body(target).velocity = Vec3::X * 2.0;
    sim.until_state(target, State::Lost);
    let last_known = sim.belief(target).position;
    sim.world.ai_mut(sim.guard).unwrap().set_profile(&Default::default(), Quality::default());
    let mut hunt = Hunt::begin(sim, open_floor(), target);
    hunt.run(3.0);
    let onward = hunt.total(|at| at.x > last_known.x + 1.0);
    assert!(onward > 2.5 * hunt.total(|at| at.x < last_known.x - 1.0));
}

#[test]
fn it_leans_toward_where_the_target_hid_before() {
    let (haunt, last_known) = (vec3(0.0, 0.0, -11.0), vec3(0.0, 0.0, -2.0));
    let near_the_haunt = |remembers: bool| {
        let mut sim = Sim::seeing(|_| {});
        let target = sim.add_target(haunt);
        for spot in [haunt, last_known] {
            sim.body(target).position = spot;
            sim.until_state(target, State::Tracked);
            sim.body(target).position = Vec3::splat(900.0);
            sim.until_state(target, State::Lost);
        }
        let ai = sim.world.ai_mut(sim.guard).unwrap();
        ai.set_profile(&Default::default(), Quality::default());
        if !remembers {
            ai.reset_player_model(target);
        }
        let mut hunt = Hunt::begin(sim, open_floor(), target);
        hunt.run(5.0);
        assert_near(hunt.total(|_| true), 1.0);
        hunt.total(|at| at.distance(haunt) < 3.0)
    };
    assert!(near_the_haunt(true) > 0.15 && near_the_haunt(false) < 0.05);
}

#[test]
fn a_half_seen_target_keeps_the_search_going_and_a_detected_one_ends_it() {
    let mut hunt = Hunt::new(sighted(|_, _| {}), open_floor(), bearing(30.0, 0.0));
    let (target, spot) = (hunt.target, bearing(10.0, 0.0));
    hunt.sim.body(target).position = spot;
    hunt.sim.show(target, 0.25);
    hunt.run(20.0);
    let guard = hunt.sim.guard;
    assert_eq!(hunt.ending, None);
    assert!(hunt.search().next_point(guard).unwrap().distance(spot) < 3.0);
    hunt.sim.show(target, 0.7);
    hunt.run(2.0);
    assert_eq!(hunt.ending, Some(true));
}

#[test]
fn a_searcher_who_cannot_reach_the_probability_stays_put_and_one_from_afar_comes_in() {
    let islands = floor([vec3(-2.0, 0.0, -2.0), vec3(10.0, 0.0, 10.0)].into_iter(), 4.0);
    for (mesh, comes) in [(islands, false), (open_floor(), true)] {
        let mut hunt = Hunt::new(Profile::default(), mesh, vec3(12.0, 0.0, 12.0));
        hunt.search().settings.max_range = 5.0;
        hunt.run(2.0);
        let guard = hunt.sim.guard;
        let point = hunt.search().next_point(guard).unwrap();
        assert!(if comes {
            point.distance(vec3(12.0, 0.0, 12.0)) < 6.0
        } else {
            point == Vec3::ZERO
        });
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn it_adds_up_to_one_and_goes_only_where_a_walk_leads(is_open in maze(), units in 5u32..500) {
        let mut hunt = Hunt::in_maze(&is_open);
        hunt.budget = Budget::of(units);
        let start = hunt.sim.belief(hunt.target).position;
        let mut paths = hunt.mesh.paths_from(start, 1, f32::INFINITY);
        for _ in 0..8 {
            hunt.run(1.0);
            let total = hunt.total(|_| true);
            prop_assert!(total == 0.0 || (total - 1.0).abs() < 1e-3, "{total}");
        }
        let cells = hunt.cells();
        prop_assert!(!cells.is_empty() || hunt.ending.is_some());
        for (at, _) in cells.into_iter().filter(|cell| cell.1 > 0.0) {
            let mut budget = Budget::UNLIMITED;
            prop_assert!(matches!(paths.length_to(at, &mut budget), std::task::Poll::Ready(Some(_))));
        }
    }

    #[test]
    fn it_reaches_everywhere_that_a_walk_leads(is_open in maze()) {
        let mut hunt = Hunt::in_maze(&is_open);
        let guard = hunt.sim.guard;
        hunt.sim.world.ai_mut(guard).unwrap().set_profile(&Default::default(), Quality::default());
        hunt.search().settings.target_speed = 100.0;
        hunt.run(10.0);
        let mut paths = hunt.mesh.paths_from(hunt.sim.belief(hunt.target).position, 1, f32::INFINITY);
        for (at, _) in hunt.cells().into_iter().filter(|cell| cell.1 == 0.0) {
            let mut budget = Budget::UNLIMITED;
            prop_assert_eq!(paths.length_to(at, &mut budget), std::task::Poll::Ready(None));
        }
    }

    #[test]
    fn it_is_the_same_wherever_the_unperceived_target_goes(
        is_open in maze(),
        moves in prop::collection::vec(0..SIDE * SIDE, 6),
    ) {
        let story = |does_move: bool| {
            let mut hunt = Hunt::in_maze(&is_open);
            let (guard, target) = (hunt.sim.guard, hunt.target);
            hunt.sim.target(target).visibility_multiplier = 0.0;
            let chapter = |&to: &usize| {
                if does_move {
                    hunt.sim.body(target).position = tile(to);
                }
                hunt.run(0.5);
                (hunt.cells(), hunt.search().next_point(guard))
            };
            moves.iter().map(chapter).collect::<Vec<_>>()
        };
        prop_assert!(story(true) == story(false));
    }

    #[test]
    fn a_save_keeps_each_cells_probability(is_open in maze()) {
        let mut hunt = Hunt::in_maze(&is_open);
        hunt.run(2.0);
        let guard = hunt.sim.guard;
        hunt.sim.world.ai_mut(guard).unwrap().is_enabled = false;
        hunt.search().settings.target_speed = 0.0;
        hunt.run(0.5);
        let (before, bytes) = (hunt.cells(), hunt.sim.save());
        hunt.search().stop();
        hunt.sim.load(&bytes).unwrap();
        hunt.run(0.1);
        let after = hunt.cells();
        prop_assert_eq!(before.len(), after.len());
        prop_assert!(before.iter().zip(after).all(|(old, new)| (old.1 - new.1).abs() < 1e-5));
    }
}

#[test]
fn a_wide_search_keeps_near_its_budget_even_for_a_searcher_who_cannot_walk_there() {
    // The guard stands on a wide floor of small tiles, and the target was lost on an island.
    let tiles =
        (0..80 * 80).map(|at| vec3((at % 80) as f32, 0.0, (at / 80) as f32) * 2.0 - Vec3::X);
    let pillars_left_out = tiles.enumerate().filter(|(at, _)| at % 7 != 3).map(|(_, tile)| tile);
    let island = vec3(-30.0, 0.0, -30.0);
    let ragged = floor(pillars_left_out.chain([island]), 2.0);
    let one_polygon = floor([vec3(-500.0, 0.0, -500.0)].into_iter(), 1000.0);
    for mesh in [ragged, one_polygon] {
        let mut hunt = Hunt::new(Profile::default(), mesh, island + vec3(1.0, 0.0, 1.0));
        hunt.search().settings.max_range = 400.0;
        let (allowance, mut most) = (Budget::of(1000), 0);
        for _ in 0..300 {
            hunt.sim.tick();
            let (Sim { world, level, .. }, mut budget) = (&mut hunt.sim, allowance);
            world.advance_search(SEARCH, 1.0 / 60.0, Some(&hunt.mesh), level, &mut budget);
            most = most.max(budget.spent_since(allowance));
        }
        assert!(!hunt.cells().is_empty());
        assert!(most < 4000, "one tick spent {most}");
    }
}
