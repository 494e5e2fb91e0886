//! Perches, which are crates and roofs that no path leads to, and the ground around them.

use glam::{IVec2, Vec3, Vec3Swizzles};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::islands::Island;
use super::{Cells, Ground, MAX_OFF_GROUND, NavMesh, Reach};
use crate::base::Budget;

/// The ground is at least this many metres lower than a perch.
const LEAST_DROP: f32 = 0.3;
/// An actor on a perch is within this many metres of the perch's navmesh, if it has any.
const ON_PERCH: f32 = 1.0;
/// A query looks this many metres around a perch for the ground.
const AROUND: f32 = 25.0;
/// An actor that jumps off a perch lands within one or two squares of this many metres from it.
const JUMP: f32 = 1.5;

impl NavMesh {
    /// The nearest ground below a floor that no path leads down from. The ground is the island that
    /// `walker` stands on, if that is below, and otherwise the largest island nearby.
    pub(crate) fn ground_below(
        &self,
        floor: Vec3,
        walker: Vec3,
        layers: u32,
        budget: &mut Budget,
    ) -> Option<Vec3> {
        let top = self.locate(floor, ON_PERCH, layers, budget);
        let perch = top.map(|top| self.island(top.polygon));
        let height = top.map_or(floor.y, |top| top.point.y);
        let walkers = self.island_at(walker, layers, budget);

        // The area and the nearest point of each island that is lower.
        let mut islands = IndexMap::<Island, (f32, Vec3)>::new();
        let mut perch_area = 0.0;
        let near = self.polygons_near(floor, AROUND);
        budget.spend(1 + near.len() as u32 / 8);
        for id in near {
            let (polygon, island) = (self.shape(id), self.island(id));
            let point = polygon.nearest(floor);
            if polygon.layers & layers == 0 {
                continue;
            } else if Some(island) == perch {
                perch_area += polygon.area();
            } else if point.y < height - LEAST_DROP {
                let (area, nearest) = islands.entry(island).or_insert((0.0, point));
                *area += polygon.area();
                if point.distance(floor) < nearest.distance(floor) {
                    *nearest = point;
                }
            }
        }
        let widest = || islands.values().max_by(|a, b| a.0.total_cmp(&b.0));
        let under_walker = walkers.and_then(|island| islands.get(&island));
        under_walker.or_else(|| widest().filter(|it| it.0 > perch_area)).map(|ground| ground.1)
    }

    /// The point of the ground nearest to `goal` that a walk from `walker` may lead to.
    pub(crate) fn nearest_reachable(
        &self,
        walker: Vec3,
        goal: Vec3,
        layers: u32,
        budget: &mut Budget,
    ) -> Option<Vec3> {
        let island = self.island_at(walker, layers, budget)?;
        let place = self.locate(goal, MAX_OFF_GROUND, layers, budget);
        place.filter(|it| self.island(it.polygon) == island).map(|it| it.point).or_else(|| {
            let near = self.polygons_near(goal, AROUND);
            budget.spend(1 + near.len() as u32 / 8);
            let own = near
                .into_iter()
                .filter(|&it| self.shape(it).layers & layers != 0 && self.island(it) == island);
            own.map(|it| self.shape(it).nearest(goal)).min_by_key(|it| it.distance(goal).to_bits())
        })
    }

    /// Whether `to` is over the ground, and a straight walk from near `from` leads there.
    pub(crate) fn is_open_between(&self, from: Vec3, to: Vec3, layers: u32) -> bool {
        let (reach, free) = (Reach { across: 0.05, vertical: 1.5 }, &mut Budget::of_setting(0));
        self.project(to, reach, layers, free)
            .is_some_and(|to| self.is_straight_walk(from, to, layers, free))
    }

    /// Every point of the ground over or under `point` that a walk from `walker` may lead to.
    pub(crate) fn floors_at(
        &self,
        walker: Vec3,
        point: Vec3,
        layers: u32,
    ) -> impl Iterator<Item = Vec3> {
        let island = self.island_at(walker, layers, &mut Budget::of_setting(0));
        let is_own =
            move |&it: &_| self.shape(it).layers & layers != 0 && Some(self.island(it)) == island;
        self.polygons_near(point, 0.0)
            .into_iter()
            .filter(is_own)
            .filter_map(move |it| self.shape(it).plumb(point))
    }

    fn island_at(&self, point: Vec3, layers: u32, budget: &mut Budget) -> Option<Island> {
        Some(self.island(self.locate(point, MAX_OFF_GROUND, layers, budget)?.polygon))
    }
}

impl Cells {
    /// The reachable cells where an actor that jumped off `cell` would land. Empty if one of the
    /// `walkers` can reach `cell` itself.
    pub fn landings(&self, cell: usize, walkers: &[Vec3], budget: &mut Budget) -> Vec<usize> {
        let is_reachable = self.reachable_by(walkers, budget);
        if is_reachable[cell] {
            return Vec::new();
        }
        let square_of = |point: Vec3| (point.xz() / JUMP).floor().as_ivec2();
        let (mut covered, mut beside) = (FxHashSet::default(), FxHashSet::default());
        let perch = self.walks_from(&[cell], budget).order;
        for top in perch.into_iter().filter(|&it| !is_reachable[it]).map(|it| &self[it]) {
            covered.insert(self.patch.square_of(top.center));
            let steps = (0..9).map(|index| IVec2::new(index % 3 - 1, index / 3 - 1));
            beside.extend(steps.map(|step| square_of(top.center) + step));
        }
        let is_landing = |&number: &usize| {
            let ground = &self[number];
            is_reachable[number]
                && ground.center.y < self[cell].center.y - LEAST_DROP
                && beside.contains(&square_of(ground.center))
                // Nobody jumps through a floor to the storey below.
                && !covered.contains(&self.patch.square_of(ground.center))
        };
        (0..self.len()).filter(is_landing).collect()
    }

    /// For each cell, whether any of the `walkers` can get there. A walker outside the patch is
    /// assumed to reach all of its island.
    fn reachable_by(&self, walkers: &[Vec3], budget: &mut Budget) -> Vec<bool> {
        let (mut starts, mut islands) = (Vec::new(), Vec::new());
        for &walker in walkers {
            match self.within(walker, MAX_OFF_GROUND) {
                Some(cell) => starts.push(cell),
                None => islands.extend(self.mesh.island_at(
                    walker - self.shift,
                    self.patch.layers,
                    budget,
                )),
            }
        }
        starts.sort_unstable();
        starts.dedup();
        let lengths = self.walks_from(&starts, budget).lengths;
        let cells = self.iter().zip(lengths);
        cells.map(|(cell, length)| length.is_finite() || islands.contains(&cell.island)).collect()
    }
}
