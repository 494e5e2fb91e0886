//! Follows a straight line along the ground, and adds up its cost across regions.

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::NavMesh;
use super::mesh::Place;
use super::polygon::distance_across;
use super::source::Costs;
use crate::base::Budget;

/// A line that passes this near a portal goes through it, so that one along a border does too.
const SLACK: f32 = 2e-3;
const POLYGONS_PER_UNIT: u32 = 6;

/// Whether the portals that the line crosses lead from one place to the other. Links do not count.
pub(super) fn is_clear(
    mesh: &NavMesh,
    [from, to]: [Place; 2],
    layers: u32,
    budget: &mut Budget,
) -> bool {
    let mut seen = FxHashSet::from_iter([from.polygon]);
    let mut open = vec![from.polygon];
    let mut has_arrived = false;
    while !has_arrived && let Some(number) = open.pop() {
        let polygon = mesh.polygon(number);
        has_arrived = number == to.polygon;
        for portal in &polygon.portals {
            if touch([from.point, to.point], portal.ends)
                && mesh.shape(portal.to).layers & layers != 0
                && seen.insert(portal.to)
            {
                open.push(portal.to);
            }
        }
    }
    budget.spend(1 + seen.len() as u32 / POLYGONS_PER_UNIT);
    has_arrived
}

/// Whether two segments meet, as seen from above.
fn touch(a: [Vec3; 2], b: [Vec3; 2]) -> bool {
    let straddles = |[start, end]: [Vec3; 2], other: [Vec3; 2]| {
        let sides = other.map(|point| (end - start).xz().perp_dot((point - start).xz()));
        sides[0] * sides[1] < 0.0
    };
    let grazes =
        |line, other: [Vec3; 2]| other.iter().any(|end| distance_across(line, *end) < SLACK);
    (straddles(a, b) && straddles(b, a)) || grazes(a, b) || grazes(b, a)
}

/// A line at which costs change.
struct Toll {
    ends: [Vec3; 2],
    /// How much the travel cost rises there.
    rise: f32,
    enter: f32,
    before: Option<u32>,
}

/// The costs along the straight walks from one point.
#[derive(Clone, Copy)]
pub(super) struct Fare {
    /// The travel cost where they start.
    first: f32,
    /// The lowest travel cost on the way.
    pub least: f32,
    last_toll: Option<u32>,
}

impl Fare {
    pub fn of(travel: f32) -> Self {
        Self { first: travel, least: travel, last_toll: None }
    }
}

/// The tolls of one search. A map with no costs has none.
#[derive(Default)]
pub(super) struct Tolls(Vec<Toll>);

impl Tolls {
    /// The fare after crossing the line between `ends`, from one region into another.
    pub fn cross(&mut self, fare: Fare, ends: [Vec3; 2], from: Costs, to: Costs) -> Fare {
        if from.travel == to.travel && to.enter == 0.0 {
            return fare;
        }
        let rise = to.travel - from.travel;
        self.0.push(Toll { ends, rise, enter: to.enter, before: fare.last_toll });
        Fare { least: fare.least.min(to.travel), last_toll: Some(self.0.len() as u32 - 1), ..fare }
    }

    pub fn cost(&self, fare: Fare, from: Vec3, to: Vec3) -> f32 {
        let toll = |number: Option<u32>| Some(&self.0[number? as usize]);
        let (length, way) = (from.distance(to), (to - from).xz());
        let crossed = std::iter::successors(toll(fare.last_toll), |last| toll(last.before));
        crossed.fold(fare.first * length, |cost, Toll { ends: [a, b], rise, enter, .. }| {
            let line = (*b - *a).xz();
            let share_before = (*a - from).xz().perp_dot(line) / way.perp_dot(line);
            let share_beyond = if share_before.is_finite() { 1.0 - share_before } else { 0.0 };
            cost + enter + rise * length * share_beyond.clamp(0.0, 1.0)
        })
    }
}
