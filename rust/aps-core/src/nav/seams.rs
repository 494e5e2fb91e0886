//! Joins one region to the regions around it, by shared edges, bridged gaps and links.

use glam::Vec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::corners::{Corner, Hop, Turn};
use super::edges::{Edge, meeting, span_beside};
use super::mesh::Place;
use super::polygon::{Id, Polygon, nearest_on_segment};
use super::region::RegionMesh;
use super::{Costs, Link, NavMesh};
use crate::base::{Bounds, Budget};

/// The connections from a region to its neighbours. Each neighbour stores its own connections back.
#[derive(Default)]
pub(super) struct Seams {
    /// Polygons that replace the region's own polygons, by index.
    pub polygons: FxHashMap<usize, Polygon>,
    /// Corners that replace the region's own corners, by index. New corners are numbered after the
    /// region's own, even corners in another region where a hop lands.
    pub corners: FxHashMap<usize, Corner>,
    /// Sorted pairs of an island of this region and an island joined to it in either direction.
    pub joined_islands: Vec<[Id; 2]>,
}

/// A free edge, and the slot of its region.
type FreeEdge = (u32, Edge);

struct Stitcher<'a> {
    mesh: &'a NavMesh,
    slot: u32,
    own: &'a RegionMesh,
    seams: Seams,
    corner_count: usize,
}

impl Seams {
    pub fn of(mesh: &NavMesh, slot: u32) -> Self {
        let own = mesh.region(slot);
        let mut stitcher =
            Stitcher { mesh, slot, own, seams: Self::default(), corner_count: own.corners.len() };
        for it in stitcher.polygons_near_neighbours() {
            stitcher.join_polygon(it);
        }
        mesh.links_near(own.bounds).for_each(|(link, costs)| _ = stitcher.add_link(link, costs));
        stitcher.seams.joined_islands.sort_unstable();
        stitcher.seams.joined_islands.dedup();
        stitcher.seams
    }
}

impl Stitcher<'_> {
    fn polygons_near_neighbours(&self) -> Vec<usize> {
        let (reach, mut polygons) = (self.mesh.settings().reach(), Vec::new());
        for other in self.mesh.slots_in(self.own.bounds.grown(reach)).filter(|&it| it != self.slot)
        {
            let bounds = self.mesh.region(other).bounds.grown(reach);
            self.own.free_index.visit(bounds, |edge| polygons.push(self.own.free[edge].polygon));
        }
        polygons.sort_unstable();
        polygons.dedup();
        polygons
    }

    fn join_polygon(&mut self, number: usize) {
        self.polygon(number).borders.clear();
        for edge in self.own.free_edges_of(number) {
            let ours = (self.slot, edge);
            let around = self.slots_beside(ours);
            match *self.twins(ours, &around) {
                [_] => {
                    let bridged = self.bridge_gaps(edge, &around);
                    self.polygon(number).add_borders(edge.start, bridged);
                }
                [first, second, ..] if first == ours => self.share(edge, second),
                [first, second, ..] if second == ours => self.share(edge, first),
                // A third edge in the same place is joined to nothing.
                _ => {}
            }
        }
    }

    fn ends(&self, (slot, edge): FreeEdge) -> [Vec3; 2] {
        edge.ends(&self.mesh.region(slot).polygons)
    }

    fn beside(&self, free_edge: FreeEdge) -> Bounds {
        let [a, b] = self.ends(free_edge);
        Bounds { min: a.min(b), max: a.max(b) }.grown(self.mesh.settings().reach())
    }

    fn slots_beside(&self, free_edge: FreeEdge) -> Vec<u32> {
        self.mesh.slots_in(self.beside(free_edge)).collect()
    }

    /// The free edges in the same place as `free_edge`, itself included, in the regions `around`.
    fn twins(&self, free_edge: FreeEdge, around: &[u32]) -> SmallVec<[FreeEdge; 2]> {
        let key = self.mesh.settings().key_of(self.ends(free_edge));
        let twin = |&slot: &u32| Some((slot, *self.mesh.region(slot).free_by_key.get(&key)?));
        around.iter().filter_map(twin).collect()
    }

    fn share(&mut self, edge: Edge, free_edge @ (slot, other): FreeEdge) {
        let (ends, theirs) = (edge.ends(&self.own.polygons), self.mesh.region(slot));
        let ours = self.own.polygons[edge.polygon].corners_of(edge.start);
        let landings = theirs.polygons[other.polygon].corners_of(other.start);
        let beyond = Id::new(slot, other.polygon);
        self.polygon(edge.polygon).add_portal(beyond, ends, ours);
        self.join_islands(edge.polygon, beyond);
        for (from, to) in ours.into_iter().zip(meeting(ends, self.ends(free_edge), landings)) {
            self.hop(from, Hop { to, layers: u32::MAX, costs: theirs.costs });
        }
    }

    /// Returns the spans of the edge that a straight path can continue across.
    fn bridge_gaps(&mut self, edge: Edge, around: &[u32]) -> Vec<[f32; 2]> {
        let (mesh, own_slot, mut spans) = (self.mesh, self.slot, Vec::new());
        let (ends, margin) = (edge.ends(&self.own.polygons), mesh.settings().margin());
        let is_willing = self.own.use_edge_connections;
        for &slot in around.iter().filter(|&&slot| is_willing && slot != own_slot) {
            let theirs = mesh.region(slot);
            let near = theirs.free_index.touching(self.beside((own_slot, edge)));
            for other in near.into_iter().map(|index| (slot, theirs.free[index])) {
                let span = span_beside(ends, self.ends(other), margin);
                let is_joined = span.or(span_beside(self.ends(other), ends, margin)).is_some();
                if is_joined && theirs.use_edge_connections && self.twins(other, around).len() == 1
                {
                    self.join_islands(edge.polygon, Id::new(slot, other.1.polygon));
                    spans.extend(span.filter(|&span| self.bridge(edge, other, span)));
                }
            }
        }
        spans
    }

    /// Returns whether the edges face each other, so that a straight path can continue across.
    fn bridge(&mut self, edge: Edge, free_edge @ (slot, other): FreeEdge, span: [f32; 2]) -> bool {
        let ([a, b], theirs) = (edge.ends(&self.own.polygons), self.mesh.region(slot));
        let (ends, beyond) = (span.map(|share| a.lerp(b, share)), Id::new(slot, other.polygon));
        let corners = ends.map(|point| {
            let landing = nearest_on_segment(self.ends(free_edge), point);
            let to = self.add_corner(Place { polygon: beyond, point: landing });
            let from = self.corner_at(edge.polygon, point);
            self.hop(from, Hop { to, layers: u32::MAX, costs: theirs.costs });
            from
        });
        let outward = self.own.polygons[edge.polygon].outward(edge.start);
        let is_head_on = outward.dot(theirs.polygons[other.polygon].outward(other.start)) < -0.5
            && span[1] > span[0];
        if is_head_on {
            self.polygon(edge.polygon).add_portal(beyond, ends, corners);
        }
        is_head_on
    }

    fn add_link(&mut self, link: &Link, costs: Costs) -> Option<()> {
        let (radius, mut free) = (self.mesh.settings().link_connection_radius, Budget::UNLIMITED);
        // A link connects to the nearest ground, whatever layers that ground is on.
        let [start, end] = link.ends.map(|end| self.mesh.anchor(end, radius, |_| true, &mut free));
        for (from, to, is_open) in [(start?, end?, true), (end?, start?, link.is_two_way)] {
            if from.polygon.region != self.slot {
                continue;
            }
            self.join_islands(from.polygon.index(), to.polygon);
            if is_open {
                let enter = costs.enter + self.mesh.region(to.polygon.region).costs.enter;
                let (from, to) = (self.add_own_corner(from), self.add_corner(to));
                self.hop(from, Hop { to, layers: link.layers, costs: Costs { enter, ..costs } });
            }
        }
        Some(())
    }

    fn join_islands(&mut self, ours: usize, theirs: Id) {
        let islands = [self.own.polygons[ours].island, self.mesh.shape(theirs).island];
        self.seams.joined_islands.push(islands);
    }

    fn hop(&mut self, from: Id, hop: Hop) {
        let own = || self.own.corners[from.index()].clone();
        let corner = self.seams.corners.entry(from.index()).or_insert_with(own);
        corner.turn = Turn::AnyWay;
        if corner.hops.iter().all(|known| known.to != hop.to) {
            corner.hops.push(hop);
        }
    }

    fn corner_at(&mut self, polygon: usize, point: Vec3) -> Id {
        let is_there = |corner: &Id| {
            let added = self.seams.corners.get(&corner.index());
            added.unwrap_or_else(|| &self.own.corners[corner.index()]).position.distance(point)
                < 1e-3
        };
        let known = self.seams.polygons[&polygon].corners.iter().copied().find(is_there);
        known.unwrap_or_else(|| {
            self.add_own_corner(Place { polygon: Id::new(self.slot, polygon), point })
        })
    }

    /// Adds a corner that paths in this region can leave by.
    fn add_own_corner(&mut self, place: Place) -> Id {
        let corner = self.add_corner(place);
        self.polygon(place.polygon.index()).corners.push(corner);
        corner
    }

    fn add_corner(&mut self, Place { polygon, point }: Place) -> Id {
        let corner = Corner::on(polygon, self.mesh.shape(polygon), point);
        self.seams.corners.insert(self.corner_count, corner);
        self.corner_count += 1;
        Id::new(self.slot, self.corner_count - 1)
    }

    fn polygon(&mut self, number: usize) -> &mut Polygon {
        self.seams.polygons.entry(number).or_insert_with(|| self.own.polygons[number].clone())
    }
}
