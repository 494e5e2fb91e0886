//! One search outward from a point, which measures the shortest walk to any number of others.
//!
//! It is Dijkstra's search over corners. From the start, and from each corner that a walk can bend
//! at, a beam also spreads through the portals, as in Polyanya, and reaches whatever it lights in a
//! straight line. The corners alone decide what can be reached, so rounding in a beam can only make
//! a walk a little longer. A walk is measured in straight lines from bend to bend.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::task::Poll;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::corners::Turn;
use super::index::Place;
use super::polygon::{Portal, distance_across};
use super::wedge::Wedge;
use super::{MAX_OFF_GROUND, NavMesh, Paths};
use crate::Budget;

/// How many steps are taken between looks at the destination and the budget.
const STEPS_PER_ROUND: u32 = 16;
const STEPS_PER_UNIT: u32 = 4;
/// Bounds the work where regions overlap, or where beams are split very finely.
const MOST_BEAMS_PER_POLYGON: usize = 128;

pub(super) struct PathSearch {
    mesh: NavMesh,
    from: Vec3,
    layers: u32,
    max_length: f32,
    /// Unset until the first question, which pays for finding it.
    start: Option<Option<Place>>,
    /// The last destination, so that a resumed question does not pay to find it again.
    asked: Option<(Vec3, Option<Place>)>,
    /// By the least length of any walk that a step leads to. Such floats sort as their bits do.
    queue: BinaryHeap<Reverse<(u32, Step)>>,
    /// That length, for the step being taken. Nothing found from now on is shorter.
    horizon: f32,
    arrivals: FxHashMap<usize, Arrival>,
    beams: Vec<Beam>,
    /// The beams that have crossed each polygon.
    lit: FxHashMap<usize, Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Beam(u32),
    Corner(u32),
}

/// The best walk so far to a corner.
#[derive(Clone, Copy)]
struct Arrival {
    length: f32,
    /// Where it last bent.
    from: Vec2,
}

/// The straight walks from one bend into one polygon.
#[derive(Clone, Copy)]
struct Beam {
    bend: Vec3,
    length_to_bend: f32,
    /// No walk in it is shorter.
    least: f32,
    wedge: Wedge,
    polygon: usize,
    came_from: usize,
}

impl Beam {
    fn length_to(&self, point: Vec3) -> f32 {
        (self.length_to_bend + self.bend.distance(point)).max(self.least)
    }
}

impl PathSearch {
    pub fn new(mesh: NavMesh, from: Vec3, layers: u32, max_length: f32) -> Self {
        Self {
            mesh,
            from,
            layers,
            max_length,
            start: None,
            asked: None,
            queue: BinaryHeap::new(),
            horizon: 0.0,
            arrivals: FxHashMap::default(),
            beams: Vec::new(),
            lit: FxHashMap::default(),
        }
    }

    fn start(&mut self, mesh: &NavMesh, budget: &mut Budget) -> Option<Place> {
        if self.start.is_none() {
            let start = mesh.locate(self.from, f32::INFINITY, self.layers, budget);
            if let Some(Place { polygon, point }) = start {
                let eye = mesh.polygon(polygon).just_inside(point);
                self.shine(point, Wedge::all_round(eye), polygon);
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

    fn best_so_far(&self, Place { polygon, point }: Place) -> f32 {
        let beams = self.lit.get(&polygon).into_iter().flatten();
        let straight = beams
            .map(|beam| &self.beams[*beam as usize])
            .filter(|beam| beam.wedge.holds(point))
            .map(|beam| beam.length_to(point));
        let by_corners = self.mesh.polygon(polygon).corners.iter().filter_map(|corner| {
            let rest = self.mesh.corner(*corner).position.distance(point);
            Some(self.arrivals.get(corner)?.length + rest)
        });
        straight.chain(by_corners).fold(f32::INFINITY, f32::min)
    }

    /// Takes the next step, unless it cannot lead to a walk shorter than `best`.
    fn step(&mut self, mesh: &NavMesh, best: f32) -> bool {
        let Some(&Reverse((least, step))) = self.queue.peek() else { return false };
        if f32::from_bits(least) >= best {
            return false;
        }
        self.queue.pop();
        self.horizon = f32::from_bits(least);
        match step {
            Step::Beam(beam) => self.spread(mesh, beam),
            Step::Corner(corner) => self.leave(mesh, corner as usize),
        }
        true
    }

    fn spread(&mut self, mesh: &NavMesh, number: u32) {
        let beam = self.beams[number as usize];
        let lit = self.lit.entry(beam.polygon).or_default();
        if lit.len() >= MOST_BEAMS_PER_POLYGON {
            return;
        }
        lit.push(number);
        let polygon = mesh.polygon(beam.polygon);
        for &corner in &polygon.corners {
            let position = mesh.corner(corner).position;
            if beam.wedge.holds(position) {
                self.reach(corner, beam.length_to(position), beam.bend);
            }
        }
        for portal in polygon.portals.iter().filter(|portal| portal.to != beam.came_from) {
            if let Some((wedge, stretch)) = beam.wedge.through(portal.ends)
                && mesh.polygon(portal.to).layers & self.layers != 0
                && !self.is_outrun(&beam, portal, stretch)
            {
                let least = beam.length_to_bend + distance_across(stretch, beam.bend);
                let least = least.max(self.horizon);
                self.push(Beam {
                    least,
                    wedge,
                    polygon: portal.to,
                    came_from: beam.polygon,
                    ..beam
                });
            }
        }
    }

    /// Whether the whole stretch is sooner reached by way of one of the portal's ends.
    fn is_outrun(&self, beam: &Beam, portal: &Portal, [right, left]: [Vec3; 2]) -> bool {
        [(0, left), (1, right)].into_iter().any(|(end, far)| {
            self.arrivals.get(&portal.corners[end]).is_some_and(|arrival| {
                arrival.length + portal.ends[end].distance(far) + 0.02 < beam.length_to(far)
            })
        })
    }

    fn leave(&mut self, mesh: &NavMesh, number: usize) {
        let horizon = self.horizon;
        let is_latest = |arrival: &&Arrival| arrival.length == horizon;
        let Some(&arrival) = self.arrivals.get(&number).filter(is_latest) else { return };
        let corner = mesh.corner(number);
        let layers = self.layers;
        let is_open = |to: usize| mesh.polygon(mesh.corner(to).polygons[0]).layers & layers != 0;
        let hops = corner.hops.iter().filter(|hop| hop.layers & layers != 0 && is_open(hop.to));
        let beside = corner.polygons.iter().flat_map(|polygon| &mesh.polygon(*polygon).corners);
        for next in beside.copied().chain(hops.map(|hop| hop.to)) {
            let length = horizon + corner.position.distance(mesh.corner(next).position);
            self.reach(next, length, corner.position);
        }
        let wedge = match (corner.turn, (corner.eye - arrival.from).try_normalize()) {
            (Turn::Never, _) => return,
            (Turn::Round(obstacle), Some(ahead)) => Wedge::between(corner.eye, ahead, obstacle),
            _ => Wedge::all_round(corner.eye),
        };
        for &polygon in &corner.polygons {
            self.shine(corner.position, wedge, polygon);
        }
    }

    fn shine(&mut self, bend: Vec3, wedge: Wedge, polygon: usize) {
        let least = self.horizon;
        self.push(Beam { bend, length_to_bend: least, least, wedge, polygon, came_from: polygon });
    }

    fn push(&mut self, beam: Beam) {
        if beam.least <= self.max_length {
            self.queue.push(Reverse((beam.least.to_bits(), Step::Beam(self.beams.len() as u32))));
            self.beams.push(beam);
        }
    }

    fn reach(&mut self, corner: usize, length: f32, from: Vec3) {
        let is_better = |known: &Arrival| length < known.length;
        if length <= self.max_length && self.arrivals.get(&corner).is_none_or(is_better) {
            self.arrivals.insert(corner, Arrival { length, from: from.xz() });
            self.queue.push(Reverse((length.to_bits(), Step::Corner(corner as u32))));
        }
    }
}

impl Paths for PathSearch {
    fn length_to(&mut self, to: Vec3, budget: &mut Budget) -> Poll<Option<f32>> {
        let mesh = self.mesh.clone();
        let (Some(start), Some(end)) = (self.start(&mesh, budget), self.destination(to, budget))
        else {
            return Poll::Ready(None);
        };
        // Without this, one point on top of a crate would flood the whole level.
        if mesh.polygon(start.polygon).island != mesh.polygon(end.polygon).island
            || start.point.distance(end.point) > self.max_length
        {
            return Poll::Ready(None);
        }
        loop {
            let best = self.best_so_far(end);
            let steps = (0..STEPS_PER_ROUND).take_while(|_| self.step(&mesh, best)).count() as u32;
            if steps == 0 {
                return Poll::Ready((best.is_finite() && best <= self.max_length).then_some(best));
            }
            budget.spend(steps.div_ceil(STEPS_PER_UNIT));
            if budget.is_spent() {
                return Poll::Pending;
            }
        }
    }
}
