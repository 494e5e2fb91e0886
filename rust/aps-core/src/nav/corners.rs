//! Builds what a search walks over: corners, the hops between them, and portals.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::{SmallVec, smallvec};

use super::index::Place;
use super::joins::{Bridge, Edge, Joins};
use super::polygon::{Polygon, Portal, nearest_on_segment};
use super::sets::Sets;

/// A vertex of one region, or the end of a bridge or link.
pub(super) struct Corner {
    pub position: Vec3,
    /// Where lines of sight from it begin, as seen from above.
    pub eye: Vec2,
    pub turn: Turn,
    /// The polygons that it belongs to. They are all in one region.
    pub polygons: SmallVec<[usize; 4]>,
    pub hops: Vec<Hop>,
}

/// How a shortest walk may bend at a corner.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Never,
    /// Only round the obstacle that lies in this direction.
    Round(Vec2),
    AnyWay,
}

/// A step to a corner of another region, or along a link.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub to: usize,
    pub layers: u32,
}

/// Adds corners and portals to polygons.
pub(super) struct Weaver<'a> {
    polygons: &'a mut [Polygon],
    corners: Vec<Corner>,
    islands: Sets,
}

impl<'a> Weaver<'a> {
    pub fn new(polygons: &'a mut [Polygon], joins: &Joins) -> Self {
        let mut weaver = Self { islands: Sets::of(polygons.len()), polygons, corners: Vec::new() };
        weaver.weld(joins);
        weaver.find_turns(joins);
        for &[a, b] in &joins.shared {
            weaver.share(a, b);
            weaver.share(b, a);
        }
        for bridge in &joins.bridges {
            weaver.bridge(bridge);
        }
        weaver
    }

    pub fn link(&mut self, ends: [Place; 2], is_two_way: bool, layers: u32) {
        let [start, end] = ends.map(|place| self.add_corner(place));
        self.hop(start, end, layers);
        if is_two_way {
            self.hop(end, start, layers);
        }
    }

    pub fn finish(mut self) -> Vec<Corner> {
        for (number, polygon) in self.polygons.iter_mut().enumerate() {
            polygon.island = self.islands.first(number);
        }
        self.corners
    }

    /// Makes one corner of the vertices that shared edges bring together. Polygons that merely
    /// touch are not joined, and regions stay apart because their layers may differ.
    fn weld(&mut self, joins: &Joins) {
        let mut count = 0;
        for polygon in self.polygons.iter_mut() {
            polygon.corners = (count..count + polygon.vertices.len()).collect();
            count += polygon.vertices.len();
        }
        let mut sets = Sets::of(count);
        for &[a, b] in joins.shared.iter() {
            if self.polygons[a.polygon].region == self.polygons[b.polygon].region {
                for (ours, theirs) in self.meeting(a, b) {
                    sets.unite(ours, theirs);
                }
            }
        }
        let mut welded = vec![0; count];
        for (number, polygon) in self.polygons.iter_mut().enumerate() {
            for (corner, &position) in polygon.corners.iter_mut().zip(&polygon.vertices) {
                let first = sets.first(*corner);
                if first == *corner {
                    welded[first] = self.corners.len();
                    self.corners.push(Corner {
                        position,
                        eye: position.xz(),
                        turn: Turn::Never,
                        polygons: SmallVec::new(),
                        hops: Vec::new(),
                    });
                }
                *corner = welded[first];
                self.corners[*corner].polygons.push(number);
            }
        }
    }

    /// Marks the corners where an obstacle juts into the ground.
    fn find_turns(&mut self, joins: &Joins) {
        // For each corner, the sum of its free edges' directions, and of their outward normals.
        let mut sums = vec![(Vec2::ZERO, Vec2::ZERO); self.corners.len()];
        for &edge in &joins.free {
            let [a, b] = edge.ends(self.polygons);
            let along = (b - a).xz().normalize_or_zero();
            let outward = self.polygons[edge.polygon].outward(edge.start);
            for (corner, away) in self.corners_of(edge).into_iter().zip([along, -along]) {
                sums[corner].0 += away;
                sums[corner].1 += outward;
            }
        }
        for (corner, (away, outward)) in self.corners.iter_mut().zip(sums) {
            // At the tip of a wall with no thickness, the normals cancel.
            if away.dot(outward) > 1e-4 || (away.length() > 1.9 && corner.polygons.len() > 2) {
                corner.turn = Turn::Round((away + outward).normalize_or_zero());
            }
        }
    }

    fn share(&mut self, from: Edge, to: Edge) {
        self.islands.unite(from.polygon, to.polygon);
        self.add_portal(from, to, from.ends(self.polygons), self.corners_of(from));
        for (ours, theirs) in self.meeting(from, to) {
            if ours != theirs {
                self.hop(ours, theirs, u32::MAX);
            }
        }
    }

    fn bridge(&mut self, bridge: &Bridge) {
        let [a, b] = bridge.from.ends(self.polygons);
        let ends = bridge.span.map(|share| a.lerp(b, share));
        let corners = ends.map(|point| {
            let landing = nearest_on_segment(bridge.to.ends(self.polygons), point);
            let ours = self.corner_at(Place { polygon: bridge.from.polygon, point });
            let theirs = self.corner_at(Place { polygon: bridge.to.polygon, point: landing });
            self.hop(ours, theirs, u32::MAX);
            ours
        });
        if bridge.is_head_on {
            self.add_portal(bridge.from, bridge.to, ends, corners);
        }
    }

    fn add_portal(&mut self, from: Edge, to: Edge, mut ends: [Vec3; 2], mut corners: [usize; 2]) {
        let polygon = &mut self.polygons[from.polygon];
        if !polygon.winds_left {
            ends.reverse();
            corners.reverse();
        }
        polygon.portals.push(Portal { to: to.polygon, ends, corners });
    }

    fn hop(&mut self, from: usize, to: usize, layers: u32) {
        self.islands.unite(self.corners[from].polygons[0], self.corners[to].polygons[0]);
        self.corners[from].hops.push(Hop { to, layers });
        self.corners[from].turn = Turn::AnyWay;
        self.corners[to].turn = Turn::AnyWay;
    }

    fn corner_at(&mut self, place: Place) -> usize {
        let is_there = |corner: &usize| self.corners[*corner].position.distance(place.point) < 1e-3;
        let known = self.polygons[place.polygon].corners.iter().copied().find(is_there);
        known.unwrap_or_else(|| self.add_corner(place))
    }

    fn add_corner(&mut self, place: Place) -> usize {
        let polygon = &mut self.polygons[place.polygon];
        polygon.corners.push(self.corners.len());
        self.corners.push(Corner {
            position: place.point,
            eye: polygon.just_inside(place.point),
            turn: Turn::AnyWay,
            polygons: smallvec![place.polygon],
            hops: Vec::new(),
        });
        self.corners.len() - 1
    }

    fn corners_of(&self, edge: Edge) -> [usize; 2] {
        let polygon = &self.polygons[edge.polygon];
        [polygon.corners[edge.start], polygon.corners[polygon.next(edge.start)]]
    }

    /// The corners that meet at each end of a shared edge.
    fn meeting(&self, a: Edge, b: Edge) -> [(usize, usize); 2] {
        let ([a0, a1], [b0, b1]) = (a.ends(self.polygons), b.ends(self.polygons));
        let (ours, mut theirs) = (self.corners_of(a), self.corners_of(b));
        if (a1 - a0).dot(b1 - b0) <= 0.0 {
            theirs.reverse();
        }
        [(ours[0], theirs[0]), (ours[1], theirs[1])]
    }
}
