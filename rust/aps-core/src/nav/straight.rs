//! Follows a straight line along the ground, and adds up its cost across regions.

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::NavMesh;
use super::mesh::Place;
use super::polygon::distance_across;
use super::source::Costs;
use crate::base::Budget;

/// A line within this many metres of a portal goes through it, so a line along a border does too.
const SLACK: f32 = 2e-3;
const POLYGONS_PER_UNIT: u32 = 6;
/// Few lines cross more polygons than this.
const USUAL_POLYGONS: usize = 28;

/// Whether the portals that the line crosses lead from one place to the other. Links do not count,
/// nor do portals whose ends `may_cross` refuses.
pub(super) fn is_clear(
    mesh: &NavMesh,
    [from, to]: [Place; 2],
    layers: u32,
    may_cross: impl Fn([Vec3; 2]) -> bool,
    budget: &mut Budget,
) -> bool {
    let mut seen = FxHashSet::with_capacity_and_hasher(USUAL_POLYGONS, FxBuildHasher);
    seen.insert(from.polygon);
    let mut open = SmallVec::<[_; 8]>::from_slice(&[from.polygon]);
    let mut has_arrived = false;
    while !has_arrived && let Some(number) = open.pop() {
        let polygon = mesh.polygon(number);
        has_arrived = number == to.polygon;
        for portal in &polygon.portals {
            if touch([from.point, to.point], portal.ends)
                && mesh.shape(portal.to).layers & layers != 0
                && may_cross(portal.ends)
                && seen.insert(portal.to)
            {
                open.push(portal.to);
            }
        }
    }
    budget.spend(1 + seen.len() as u32 / POLYGONS_PER_UNIT);
    has_arrived
}

/// The point of a portal where a line that touches it does so, as seen from above.
pub(super) fn crossing([from, to]: [Vec3; 2], [a, b]: [Vec3; 2]) -> Vec3 {
    let way = (to - from).xz();
    let along = (from - a).xz().perp_dot(way) / (b - a).xz().perp_dot(way);
    a.lerp(b, if along.is_finite() { along.clamp(0.0, 1.0) } else { 0.5 })
}

/// Whether two segments meet, as seen from above.
fn touch(a: [Vec3; 2], b: [Vec3; 2]) -> bool {
    let sides = |[start, end]: [Vec3; 2], other: [Vec3; 2]| {
        other.map(|point| (end - start).xz().perp_dot((point - start).xz()))
    };
    let straddles = |[left, right]: [f32; 2]| left * right < 0.0;
    // Most portals lie well to one side of the line.
    let across = sides(a, b);
    let nearest = across[0].abs().min(across[1].abs());
    if !straddles(across) && nearest > SLACK * (a[1] - a[0]).xz().length() {
        return false;
    }
    let grazes =
        |line, other: [Vec3; 2]| other.iter().any(|end| distance_across(line, *end) < SLACK);
    (straddles(across) && straddles(sides(b, a))) || grazes(a, b) || grazes(b, a)
}

/// A line at which costs change.
struct CostChange {
    ends: [Vec3; 2],
    /// How much the travel cost rises at the line.
    rise: f32,
    enter: f32,
    before: Option<u32>,
}

/// The costs along the straight paths from one point.
#[derive(Clone, Copy)]
pub(super) struct LineCosts {
    /// The travel cost where the paths start.
    first: f32,
    /// The lowest travel cost on the way.
    pub least: f32,
    last_change: Option<u32>,
}

impl LineCosts {
    pub fn of(travel: f32) -> Self {
        Self { first: travel, least: travel, last_change: None }
    }
}

/// The cost changes of one path search. A map with no costs has none.
#[derive(Default)]
pub(super) struct CostChanges(Vec<CostChange>);

impl CostChanges {
    /// The costs after crossing the line between `ends`, from one region into another.
    pub fn cross(
        &mut self,
        line_costs: LineCosts,
        ends: [Vec3; 2],
        from: Costs,
        to: Costs,
    ) -> LineCosts {
        if from.travel == to.travel && to.enter == 0.0 {
            return line_costs;
        }
        let rise = to.travel - from.travel;
        self.0.push(CostChange { ends, rise, enter: to.enter, before: line_costs.last_change });
        LineCosts {
            least: line_costs.least.min(to.travel),
            last_change: Some(self.0.len() as u32 - 1),
            ..line_costs
        }
    }

    pub fn cost(&self, line_costs: LineCosts, from: Vec3, to: Vec3) -> f32 {
        let change = |number: Option<u32>| Some(&self.0[number? as usize]);
        let (length, way) = (from.distance(to), (to - from).xz());
        let crossed =
            std::iter::successors(change(line_costs.last_change), |last| change(last.before));
        crossed.fold(
            line_costs.first * length,
            |cost, CostChange { ends: [a, b], rise, enter, .. }| {
                let line = (*b - *a).xz();
                let share_before = (*a - from).xz().perp_dot(line) / way.perp_dot(line);
                let share_beyond = if share_before.is_finite() { 1.0 - share_before } else { 0.0 };
                cost + enter + rise * length * share_beyond.clamp(0.0, 1.0)
            },
        )
    }
}
