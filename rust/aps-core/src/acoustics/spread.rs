//! Spreads one sound over the navmesh toward all of its listeners at once.
//!
//! This is A* over the navmesh's corners and points on its long portals, with the range that is left
//! in place of a cost. As in Theta*, a corner is reached straight from the corner before the last
//! where the ground allows, so that only real bends are charged. A gap between two pieces of ground is
//! tried with rays, once crossing it would gain something.

use std::collections::BinaryHeap;

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::closed_gaps::{ClosedGaps, HEIGHTS};
use super::goals::{Goal, Goals};
use super::medium::{Medium, Obstacle};
use super::screen::Screens;
use crate::base::{BodyId, Budget};
use crate::nav::{Gap, Ground, Id, NavMesh, Place, PortalPoint};
use crate::physics::Physics;

/// A sound travels this far above the navmesh.
pub(super) const HEIGHT: Vec3 = Vec3::new(0.0, HEIGHTS[0], 0.0);
/// A gap is tried only if it would gain this share of the range, or at most `MOST_MARGIN` metres.
const MARGIN: f32 = 0.04;
const MOST_MARGIN: f32 = 3.0;
/// Points on a portal are this share of the range apart, and at least `LEAST_SPACING` metres.
const SPACING: f32 = 0.1;
const LEAST_SPACING: f32 = 2.0;
/// A way on the navmesh bends far more than it will once tightened, so each bend counts only this much.
const BEND_WEIGHT: f32 = 0.4;
/// How many distances to listeners and screens can be measured for one unit of budget.
const MEASURES_PER_UNIT: usize = 200;

/// What one step of a spread came to.
pub(super) enum Step {
    Working,
    /// The number of a goal, and the points of the best way to it.
    Reached(usize, Vec<Vec3>),
    Done,
}

/// A point that the sound may pass.
#[derive(Clone, Copy)]
struct Node {
    /// A point in the open air, for rays to be cast through.
    open: Vec3,
    /// Where the sound is reckoned to turn. A level gap is tried square on, but a sound crosses it
    /// at any angle, so all of its nodes turn at its middle.
    point: Vec3,
    /// The ground below. A point in the middle of a gap has none.
    place: Option<Place>,
    role: Role,
    /// The metres that are left here on the best way so far, its direction, and its previous node.
    left: f32,
    heading: Vec3,
    from: usize,
    /// The last node from which the ground was found not to lead straight here.
    hidden_from: Option<usize>,
    is_settled: bool,
    /// The door or pane in this node's gap. The crossing pays for it, since a line to or from the
    /// gap's middle can pass beside its screen.
    paid: Option<BodyId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Corner(Id),
    Portal(PortalPoint),
    Goal(usize),
    Other,
}

enum Work {
    Settle(usize),
    /// Lists the gaps at a polygon, which this node is on.
    FindGaps(Id, usize),
    Cross(Gap, usize),
}

/// A gap with no wall in it at this height, and the first door or pane that is in it there.
struct Crossing {
    gap: Gap,
    height: f32,
    obstacle: Option<Obstacle>,
}

/// Work that can bring at most `left` metres to `point`.
struct Entry {
    point: Vec3,
    left: f32,
    work: Work,
}

pub(super) struct Spread {
    mesh: NavMesh,
    screens: Screens,
    margin: f32,
    spacing: f32,
    goals: Goals,
    nodes: Vec<Node>,
    /// The node of each corner and portal point that has been met.
    known: FxHashMap<Role, usize>,
    /// Each polygon's goals, and the edges of the screens on it.
    others: FxHashMap<Id, SmallVec<[usize; 2]>>,
    polygons_reached: FxHashSet<Id>,
    entries: Vec<Entry>,
    /// Indices of `entries`, by their promise. Positive floats sort by their bits.
    queue: BinaryHeap<(u32, usize)>,
    measures: usize,
}

impl Spread {
    /// Starts above `start`, with `left` metres.
    pub fn new(mesh: &NavMesh, start: Place, left: f32, goals: &[Goal], screens: Screens) -> Self {
        let mut spread = Self {
            mesh: mesh.clone(),
            margin: (MARGIN * left).min(MOST_MARGIN),
            spacing: (SPACING * left).max(LEAST_SPACING),
            goals: Goals::new(goals),
            nodes: Vec::new(),
            known: FxHashMap::default(),
            others: FxHashMap::default(),
            polygons_reached: FxHashSet::default(),
            entries: Vec::new(),
            queue: BinaryHeap::new(),
            measures: 0,
            screens,
        };
        let first = spread.add_node(start.point + HEIGHT, Some(start), Role::Other);
        spread.improve(first, first, left);
        let goals = goals.iter().enumerate().map(|(number, it)| (it.place, Role::Goal(number)));
        let edges = spread.screens.edges().filter_map(|edge| mesh.place_under(edge - HEIGHT));
        for (place, role) in goals.chain(edges.map(|it| (it, Role::Other))).collect::<Vec<_>>() {
            let node = spread.add_node(place.point + HEIGHT, Some(place), role);
            spread.others.entry(place.polygon).or_default().push(node);
        }
        spread
    }

    /// The obstacles that the spread began with, and those that it has found in gaps.
    pub fn screens(&self) -> &Screens {
        &self.screens
    }

    /// Does one piece of work. The caller pays for the rays.
    pub fn step(
        &mut self,
        medium: &Medium,
        gaps: &mut ClosedGaps,
        physics: &mut dyn Physics,
        budget: &mut Budget,
    ) -> Step {
        budget.spend((self.measures / MEASURES_PER_UNIT) as u32);
        self.measures %= MEASURES_PER_UNIT;
        let Some((promised, index)) = self.queue.pop().filter(|_| !self.goals.is_empty()) else {
            return Step::Done;
        };
        // The goal that the entry was nearest to may have been reached since.
        let promise = self.promise(self.entries[index].point, self.entries[index].left);
        if promise != Some(promised) {
            self.queue.extend(promise.map(|promise| (promise, index)));
            return Step::Working;
        }
        match self.entries[index].work {
            Work::Settle(node) if self.nodes[node].is_settled => {}
            Work::Settle(node) => return self.settle(node, medium, budget),
            Work::FindGaps(polygon, node) => {
                for &gap in gaps.finder.at(&self.mesh, polygon, budget) {
                    let left =
                        self.most_left_at(node, gap.points(HEIGHT.y)[1]) - gap.length() / 2.0;
                    self.push(gap.to.point + HEIGHT, left - self.margin, Work::Cross(gap, node));
                }
            }
            Work::Cross(gap, node) if !self.is_reached_with(gap.to, self.entries[index].left) => {
                let key = (self.mesh.revision(), &gap);
                if let Some((height, obstacles)) = gaps.try_crossing(key, medium, physics) {
                    obstacles.iter().for_each(|&obstacle| self.screens.add(obstacle, physics));
                    let crossing = Crossing { gap, height, obstacle: obstacles.first().copied() };
                    self.cross(crossing, node, medium, budget);
                }
            }
            Work::Cross(..) => {}
        }
        Step::Working
    }

    fn settle(&mut self, node: usize, medium: &Medium, budget: &mut Budget) -> Step {
        let (mesh, Node { point, place, role, left, .. }) = (self.mesh.clone(), self.nodes[node]);
        self.nodes[node].is_settled = true;
        budget.spend(1);
        let polygons = match role {
            Role::Goal(number) => {
                self.goals.remove(number);
                return Step::Reached(number, self.way_to(node));
            }
            Role::Corner(corner) => mesh.polygons_at(corner),
            Role::Portal((sides, _)) => sides.into_iter().collect(),
            Role::Other => place.map(|place| place.polygon).into_iter().collect(),
        };
        for polygon in polygons {
            for (role, place) in points_of(&mesh, polygon, self.spacing, (point, left)) {
                let known = self.known.get(&role).copied();
                let next = known.unwrap_or_else(|| {
                    self.known.insert(role, self.nodes.len());
                    self.add_node(place.point + HEIGHT, Some(place), role)
                });
                self.reach(next, node, medium, budget);
            }
            for next in self.others.get(&polygon).cloned().unwrap_or_default() {
                self.reach(next, node, medium, budget);
            }
            if self.polygons_reached.insert(polygon) {
                self.push(point, left - self.margin, Work::FindGaps(polygon, node));
            }
        }
        Step::Working
    }

    /// Tries to reach `node` from `beside`, which shares a polygon with it, or from the node before.
    fn reach(&mut self, node: usize, beside: usize, medium: &Medium, budget: &mut Budget) {
        let Node { point, place, left: best, hidden_from, is_settled, .. } = self.nodes[node];
        if is_settled || self.most_left_at(beside, point) <= best {
            return;
        }
        let before = self.nodes[beside].from;
        let (bent, cut) = (self.left_at(beside, node, medium), self.left_at(before, node, medium));
        if let (Some(from), Some(to)) = (self.nodes[before].place, place)
            && cut > bent.max(best)
            && hidden_from != Some(before)
        {
            if self.mesh.is_even_between([from, to], budget) {
                return self.improve(node, before, cut);
            }
            self.nodes[node].hidden_from = Some(before);
        }
        if bent > best {
            self.improve(node, beside, bent);
        }
    }

    /// Adds the way across a gap, from the best of the nodes that are settled on its polygon.
    fn cross(&mut self, crossing: Crossing, first: usize, medium: &Medium, budget: &mut Budget) {
        let Crossing { gap, height, obstacle } = crossing;
        let [from, over, to] = gap.points(height);
        let add = |spread: &mut Self, open, place| {
            let node = spread.add_node(open, place, Role::Other);
            spread.nodes[node].point = if gap.is_level() { over } else { open };
            spread.nodes[node].paid = obstacle.map(|it| it.hit.body);
            node
        };
        let mut last = add(self, from, Some(gap.from));
        let corners = self.nodes_around(gap.from).filter(|&it| self.nodes[it].is_settled);
        for beside in corners.chain([first]).collect::<SmallVec<[_; 8]>>() {
            self.reach(last, beside, medium, budget);
        }
        self.nodes[last].is_settled = true;
        let share = obstacle.map_or(1.0, |it| it.share);
        for (point, place, share) in [(over, None, share), (to, Some(gap.to), 1.0)] {
            let node = add(self, point, place);
            let left = self.left_at(last, node, medium) * share;
            self.improve(node, last, left);
            last = node;
        }
    }

    /// Whether the ground brings at least `left` metres to a place already.
    fn is_reached_with(&self, place: Place, left: f32) -> bool {
        let mut corners = self.nodes_around(place).map(|node| &self.nodes[node]);
        corners.any(|node| node.left - node.point.distance(place.point + HEIGHT) >= left)
    }

    /// The nodes that have been met on a place's polygon.
    fn nodes_around(&self, place: Place) -> impl Iterator<Item = usize> {
        let points =
            points_of(&self.mesh, place.polygon, self.spacing, (place.point, self.spacing));
        points.filter_map(|(role, _)| self.known.get(&role).copied())
    }

    /// The metres that are left at one node, on the straight line from another.
    fn left_at(&mut self, from: usize, to: usize, medium: &Medium) -> f32 {
        const TURN_MEASURES: usize = 12;
        self.measures += TURN_MEASURES + self.screens.len();
        let (from, to) = (&self.nodes[from], &self.nodes[to]);
        let share = medium.settings.turn_share(from.heading, to.point - from.point, BEND_WEIGHT);
        self.screens.carry(from.left * share, [from.point, to.point], [from.paid, to.paid])
    }

    /// No way from this node, or straight from the node before it, brings more to `point`.
    fn most_left_at(&self, node: usize, point: Vec3) -> f32 {
        let unbent = |node: &Node| node.left - node.point.distance(point);
        unbent(&self.nodes[node]).max(unbent(&self.nodes[self.nodes[node].from]))
    }

    /// The most that any goal could get of `left` metres at a point, if that is of use to the goal.
    fn promise(&mut self, point: Vec3, left: f32) -> Option<u32> {
        const ENTRY_MEASURES: usize = 10;
        self.measures += ENTRY_MEASURES + self.goals.measures();
        self.goals.most_left(point - HEIGHT, left).map(f32::to_bits)
    }

    fn add_node(&mut self, point: Vec3, place: Option<Place>, role: Role) -> usize {
        let from = self.nodes.len();
        self.nodes.push(Node {
            open: point,
            point,
            heading: Vec3::ZERO,
            place,
            role,
            left: 0.0,
            from,
            hidden_from: None,
            is_settled: false,
            paid: None,
        });
        from
    }

    fn improve(&mut self, node: usize, from: usize, left: f32) {
        let (before, point) = (self.nodes[from], self.nodes[node].point);
        let heading = if point == before.point { before.heading } else { point - before.point };
        self.nodes[node] = Node { left, heading, from, ..self.nodes[node] };
        self.push(point, left, Work::Settle(node));
    }

    fn push(&mut self, point: Vec3, left: f32, work: Work) {
        if let Some(promise) = self.promise(point, left) {
            self.queue.push((promise, self.entries.len()));
            self.entries.push(Entry { point, left, work });
        }
    }

    fn way_to(&self, end: usize) -> Vec<Vec3> {
        let before = |&node: &usize| Some(self.nodes[node].from).filter(|&from| from != node);
        let nodes = std::iter::successors(Some(end), before);
        let in_the_open = |node: usize| match self.nodes[node] {
            Node { open, role: Role::Corner(corner), .. } => open + self.mesh.step_inward(corner),
            Node { open, .. } => open,
        };
        let mut points: Vec<_> = nodes.map(in_the_open).collect();
        points.reverse();
        points
    }
}

/// A polygon's corners, and the points on its portals that are within about `reach` of a point.
fn points_of(
    mesh: &NavMesh,
    polygon: Id,
    spacing: f32,
    reach: (Vec3, f32),
) -> impl Iterator<Item = (Role, Place)> {
    let on_portals =
        mesh.portal_points(polygon, spacing, reach).map(|(it, at)| (Role::Portal(it), at));
    mesh.corners_of(polygon).map(|(corner, at)| (Role::Corner(corner), at)).chain(on_portals)
}
