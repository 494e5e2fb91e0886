//! One search outward from a point, which measures the cheapest path to any number of other points.
//!
//! This is Dijkstra's search over corners. From the start, and from each corner that a path can
//! bend at, a fan of straight lines also spreads through the portals, as in Polyanya. The corners
//! alone decide what can be reached, so rounding in a fan can only make a path a little longer. A
//! path is measured in straight lines from bend to bend. Its cost is its length, unless regions or
//! links have costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::task::Poll;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::corners::Turn;
use super::mesh::Place;
use super::polygon::{Id, Portal, distance_across};
use super::straight::{CostChanges, LineCosts};
use super::wedge::Wedge;
use super::{Costs, MAX_OFF_GROUND, NavMesh, Paths};
use crate::base::Budget;

/// How many steps are taken between checks of the destination and the budget.
const STEPS_PER_ROUND: u32 = 16;
const STEPS_PER_UNIT: u32 = 4;
/// Limits the work where regions overlap, or where fans are split very finely.
const MOST_FANS_PER_POLYGON: u32 = 128;
/// Most searches reach about this many corners and polygons.
const USUAL_SIZE: usize = 400;
/// With costs, a short path may lose to a cheaper path up to this many metres over `max_length`.
const LONGEST_DETOUR: f32 = 100.0;

pub(crate) struct PathSearch {
    mesh: NavMesh,
    from: Vec3,
    layers: u32,
    max_length: f32,
    /// Paths longer than this are not followed.
    longest: f32,
    /// Unset until the first `length_to`, which pays for locating the start.
    start: Option<Option<Place>>,
    /// The last destination, so that a resumed `length_to` does not pay to locate it again.
    asked: Option<(Vec3, Option<Place>)>,
    /// Steps, by the lowest cost of any path from them. Non-negative floats sort by their bits.
    queue: BinaryHeap<Reverse<(u32, PathStep)>>,
    /// The lowest cost of the current step. No path found from now on is cheaper.
    horizon: f32,
    arrivals: FxHashMap<Id, BestWalk>,
    cost_changes: CostChanges,
    fans: Vec<Fan>,
    /// The last fan that has crossed each polygon, and how many have.
    fans_in: FxHashMap<Id, (u32, u32)>,
    /// No path goes through a narrow gap at one of these points.
    avoided: Vec<Vec3>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PathStep {
    Fan(u32),
    Corner(Id),
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Walk {
    cost: f32,
    length: f32,
}

/// The best path so far to a corner.
#[derive(Clone, Copy)]
struct BestWalk {
    walk: Walk,
    /// The path's last bend.
    from: Vec2,
    /// The corner at that bend, unless it is the start.
    previous: Option<Id>,
}

/// The straight paths from one bend into one polygon.
#[derive(Clone, Copy)]
struct Fan {
    bend: Vec3,
    /// The corner at the bend, unless it is the start.
    corner: Option<Id>,
    to_bend: Walk,
    line_costs: LineCosts,
    /// No path in the fan is cheaper than this.
    least: f32,
    wedge: Wedge,
    polygon: Id,
    came_from: Id,
    /// The fan that crossed the polygon before this one did.
    earlier: u32,
}

impl Walk {
    const NONE: Self = Self { cost: f32::INFINITY, length: f32::INFINITY };

    fn on_by(self, metres: f32, travel_cost: f32) -> Self {
        Self { cost: self.cost + metres * travel_cost, length: self.length + metres }
    }
}

impl PathSearch {
    pub fn new(mesh: NavMesh, from: Vec3, layers: u32, max_length: f32) -> Self {
        Self {
            longest: max_length + if mesh.has_costs() { LONGEST_DETOUR } else { 0.0 },
            mesh,
            from,
            layers,
            max_length,
            start: None,
            asked: None,
            queue: BinaryHeap::new(),
            horizon: 0.0,
            arrivals: FxHashMap::with_capacity_and_hasher(USUAL_SIZE, FxBuildHasher),
            cost_changes: CostChanges::default(),
            fans: Vec::new(),
            avoided: Vec::new(),
            fans_in: FxHashMap::with_capacity_and_hasher(USUAL_SIZE, FxBuildHasher),
        }
    }

    /// Keeps paths out of the narrow gaps at these points.
    pub fn avoiding(self, avoided: Vec<Vec3>) -> Self {
        Self { avoided, ..self }
    }

    /// Whether all of these corners are at one avoided gap.
    fn is_avoided(&self, corners: &[Vec3]) -> bool {
        const METRES: f32 = 1.6;
        self.avoided.iter().any(|gap| corners.iter().all(|it| it.distance(*gap) < METRES))
    }

    fn start(&mut self, mesh: &NavMesh, budget: &mut Budget) -> Option<Place> {
        if self.start.is_none() {
            let start = mesh.locate(self.from, f32::INFINITY, self.layers, budget);
            if let Some(Place { polygon, point }) = start {
                let eye = mesh.shape(polygon).just_inside(point);
                self.start_fan(point, None, Walk::default(), Wedge::all_round(eye), polygon);
            }
            self.start = Some(start);
        }
        self.start.flatten()
    }

    fn destination(&mut self, to: Vec3, budget: &mut Budget) -> Option<Place> {
        if self.asked.is_none_or(|(asked, _)| asked != to) {
            self.asked = Some((to, self.mesh.locate(to, MAX_OFF_GROUND, self.layers, budget)));
        }
        self.asked?.1
    }

    fn walk_in(&self, fan: &Fan, point: Vec3) -> Walk {
        let cost = fan.to_bend.cost + self.cost_changes.cost(fan.line_costs, fan.bend, point);
        Walk { cost: cost.max(fan.least), length: fan.to_bend.length + fan.bend.distance(point) }
    }

    /// The best path so far to a place, and the corner at its last bend.
    fn best_so_far(&self, Place { polygon, point }: Place) -> (Walk, Option<Id>) {
        let (last, count) = self.fans_in.get(&polygon).copied().unwrap_or_default();
        let fans = std::iter::successors(self.fans.get(last as usize), |fan| {
            self.fans.get(fan.earlier as usize)
        });
        let straight = fans
            .take(count as usize)
            .filter(|fan| fan.wedge.holds(point))
            .map(|fan| (self.walk_in(fan, point), fan.corner));
        let polygon = self.mesh.polygon(polygon);
        let by_corners = polygon.corners.iter().filter_map(|corner| {
            let walk = self.arrivals.get(corner)?.walk;
            let metres = self.mesh.corner(*corner).position.distance(point);
            Some((walk.on_by(metres, polygon.costs.travel), Some(*corner)))
        });
        straight
            .chain(by_corners)
            .fold((Walk::NONE, None), |best, it| if it.0 < best.0 { it } else { best })
    }

    /// Takes the next step, unless it cannot lead to a path cheaper than `best`.
    fn step(&mut self, mesh: &NavMesh, best: f32) -> bool {
        let Some(&Reverse((least, step))) = self.queue.peek() else { return false };
        if f32::from_bits(least) >= best {
            return false;
        }
        self.queue.pop();
        self.horizon = f32::from_bits(least);
        match step {
            PathStep::Fan(fan) => self.spread(mesh, fan),
            PathStep::Corner(corner) => self.leave(mesh, corner),
        }
        true
    }

    fn spread(&mut self, mesh: &NavMesh, number: u32) {
        let fan = self.fans[number as usize];
        let (last, count) = self.fans_in.entry(fan.polygon).or_default();
        if *count >= MOST_FANS_PER_POLYGON {
            return;
        }
        self.fans[number as usize].earlier = std::mem::replace(last, number);
        *count += 1;
        let polygon = mesh.polygon(fan.polygon);
        for &corner in &polygon.corners {
            let position = mesh.corner(corner).position;
            if fan.wedge.holds(position) {
                self.reach(corner, self.walk_in(&fan, position), fan.bend, fan.corner);
            }
        }
        for portal in polygon.portals.iter().filter(|portal| portal.to != fan.came_from) {
            let Some((wedge, stretch)) = fan.wedge.through(portal.ends) else { continue };
            let (beyond, metres) =
                (mesh.region(portal.to.region), distance_across(stretch, fan.bend));
            if beyond.layers & self.layers == 0
                || fan.to_bend.length + metres > self.longest
                || self.is_avoided(&portal.ends)
                || self.is_outrun(&fan, portal, stretch, polygon.costs)
            {
                continue;
            }
            let least = (fan.to_bend.cost + metres * fan.line_costs.least).max(self.horizon);
            let line_costs = match portal.to.region == fan.polygon.region {
                true => fan.line_costs,
                false => self.cost_changes.cross(
                    fan.line_costs,
                    portal.ends,
                    polygon.costs,
                    beyond.costs,
                ),
            };
            self.push(Fan {
                least,
                line_costs,
                wedge,
                polygon: portal.to,
                came_from: fan.polygon,
                ..fan
            });
        }
    }

    /// Whether the whole segment is cheaper to reach through one of the portal's ends.
    fn is_outrun(
        &self,
        fan: &Fan,
        portal: &Portal,
        [right, left]: [Vec3; 2],
        costs: Costs,
    ) -> bool {
        [(0, left), (1, right)].into_iter().any(|(end, far)| {
            self.arrivals.get(&portal.corners[end]).is_some_and(|arrival| {
                let by_end = arrival.walk.on_by(portal.ends[end].distance(far), costs.travel);
                by_end.cost + 0.02 < self.walk_in(fan, far).cost
            })
        })
    }

    fn leave(&mut self, mesh: &NavMesh, id: Id) {
        let is_latest = |arrival: &&BestWalk| arrival.walk.cost == self.horizon;
        let Some(&arrival) = self.arrivals.get(&id).filter(is_latest) else { return };
        let (corner, layers) = (mesh.corner(id), self.layers);
        let region_of = |corner: Id| mesh.region(mesh.corner(corner).polygons[0].region);
        let hops = corner.hops.iter();
        let hops =
            hops.filter(|hop| hop.layers & layers != 0 && region_of(hop.to).layers & layers != 0);
        let within = Costs { enter: 0.0, ..region_of(id).costs };
        let beside = corner.polygons.iter().flat_map(|polygon| &mesh.polygon(*polygon).corners);
        for (next, costs) in beside.map(|&it| (it, within)).chain(hops.map(|it| (it.to, it.costs)))
        {
            let metres = corner.position.distance(mesh.corner(next).position);
            let walk = arrival.walk.on_by(metres, costs.travel);
            self.reach(
                next,
                Walk { cost: walk.cost + costs.enter, ..walk },
                corner.position,
                Some(id),
            );
        }
        let wedge = match (corner.turn, (corner.eye - arrival.from).try_normalize()) {
            (Turn::Never, _) => return,
            (Turn::Round(obstacle), Some(ahead)) => Wedge::between(corner.eye, ahead, obstacle),
            _ => Wedge::all_round(corner.eye),
        };
        for &polygon in &corner.polygons {
            self.start_fan(corner.position, Some(id), arrival.walk, wedge, polygon);
        }
    }

    fn start_fan(
        &mut self,
        bend: Vec3,
        corner: Option<Id>,
        to_bend: Walk,
        wedge: Wedge,
        polygon: Id,
    ) {
        let (line_costs, least) =
            (LineCosts::of(self.mesh.region(polygon.region).costs.travel), self.horizon);
        self.push(Fan {
            bend,
            corner,
            to_bend,
            line_costs,
            least,
            wedge,
            polygon,
            came_from: polygon,
            earlier: 0,
        });
    }

    fn push(&mut self, fan: Fan) {
        self.queue.push(Reverse((fan.least.to_bits(), PathStep::Fan(self.fans.len() as u32))));
        self.fans.push(fan);
    }

    fn reach(&mut self, corner: Id, walk: Walk, from: Vec3, previous: Option<Id>) {
        let is_better = |known: &BestWalk| walk.cost < known.walk.cost;
        let is_avoided =
            !self.avoided.is_empty() && self.is_avoided(&[self.mesh.corner(corner).position]);
        if !is_avoided
            && walk.length <= self.longest
            && self.arrivals.get(&corner).is_none_or(is_better)
        {
            self.arrivals.insert(corner, BestWalk { walk, from: from.xz(), previous });
            self.queue.push(Reverse((walk.cost.to_bits(), PathStep::Corner(corner))));
        }
    }
}

impl Paths for PathSearch {
    fn route_to(&mut self, to: Vec3, budget: &mut Budget) -> Poll<Option<Vec<Vec3>>> {
        self.length_to(to, budget).map(|length| {
            let (start, end) = (self.start??, length.and(self.asked?.1)?);
            let bends = std::iter::successors(self.best_so_far(end).1, |it| {
                self.arrivals.get(it)?.previous
            });
            let bends = bends.take(self.arrivals.len()).map(|it| self.mesh.corner(it).position);
            let mut points: Vec<_> =
                [end.point].into_iter().chain(bends).chain([start.point]).collect();
            points.reverse();
            Some(points)
        })
    }

    fn length_to(&mut self, to: Vec3, budget: &mut Budget) -> Poll<Option<f32>> {
        let mesh = self.mesh.clone();
        let (Some(start), Some(end)) = (self.start(&mesh, budget), self.destination(to, budget))
        else {
            return Poll::Ready(None);
        };
        // Without this, one point on top of a crate would make the search cover the whole level.
        if mesh.island(start.polygon) != mesh.island(end.polygon)
            || start.point.distance(end.point) > self.max_length
        {
            return Poll::Ready(None);
        }
        loop {
            let (best, _) = self.best_so_far(end);
            let steps =
                (0..STEPS_PER_ROUND).take_while(|_| self.step(&mesh, best.cost)).count() as u32;
            if steps == 0 {
                let is_found = best.cost.is_finite() && best.length <= self.max_length;
                return Poll::Ready(is_found.then_some(best.length));
            }
            budget.spend(steps.div_ceil(STEPS_PER_UNIT));
            if budget.is_spent() {
                return Poll::Pending;
            }
        }
    }
}
