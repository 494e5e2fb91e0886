//! The corners that are the nodes of a path search.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::{SmallVec, smallvec};

use super::Costs;
use super::edges::{Edges, meeting};
use super::islands::Sets;
use super::polygon::{Id, Polygon};
use super::region::UNITS_PER_PASS;
use crate::base::Pace;

/// A vertex of one region, or the end of a link or a bridge (an edge connection across a gap).
#[derive(Clone)]
pub(super) struct Corner {
    pub position: Vec3,
    /// Where straight lines from the corner begin, as seen from above.
    pub eye: Vec2,
    pub turn: Turn,
    /// The polygons that the corner belongs to. They are all in one region.
    pub polygons: SmallVec<[Id; 4]>,
    pub hops: Vec<Hop>,
}

/// How a shortest path may bend at a corner.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Never,
    /// Only around the obstacle that lies in this direction.
    Round(Vec2),
    AnyWay,
}

/// A step to a corner of another region, or along a link.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub to: Id,
    pub layers: u32,
    /// `enter` includes the cost of entering the region that the hop leads to.
    pub costs: Costs,
}

impl Corner {
    /// The end of a bridge or link, at a point on a polygon.
    pub fn on(id: Id, polygon: &Polygon, position: Vec3) -> Self {
        let eye = polygon.just_inside(position);
        Self { position, eye, turn: Turn::AnyWay, polygons: smallvec![id], hops: Vec::new() }
    }
}

/// Merges the vertices at the ends of a region's shared edges into corners, and gives each polygon
/// its corners. Polygons that only touch at a vertex are not joined.
pub(super) async fn weld(
    region: u32,
    polygons: &mut [Polygon],
    edges: &Edges,
    pace: &mut Pace,
) -> Vec<Corner> {
    let mut count = 0;
    for polygon in polygons.iter_mut() {
        polygon.corners =
            (count..count + polygon.vertices.len()).map(|it| Id::new(0, it)).collect();
        count += polygon.vertices.len();
        pace.spend(UNITS_PER_PASS).await;
    }
    let mut sets = Sets::of(count);
    for pair in &edges.shared {
        let [ours, theirs] = pair.map(|edge| polygons[edge.polygon].corners_of(edge.start));
        let theirs = meeting(pair[0].ends(polygons), pair[1].ends(polygons), theirs);
        (0..2).for_each(|end| sets.unite(ours[end].index(), theirs[end].index()));
        pace.spend(UNITS_PER_PASS).await;
    }
    let (mut corners, mut welded) = (Vec::new(), vec![0; count]);
    for (number, polygon) in polygons.iter_mut().enumerate() {
        for (corner, &position) in polygon.corners.iter_mut().zip(&polygon.vertices) {
            let first = sets.first(corner.index());
            if first == corner.index() {
                welded[first] = corners.len();
                corners.push(Corner {
                    position,
                    eye: position.xz(),
                    turn: Turn::Never,
                    polygons: SmallVec::new(),
                    hops: Vec::new(),
                });
            }
            *corner = Id::new(region, welded[first]);
            corners[welded[first]].polygons.push(Id::new(region, number));
        }
        pace.spend(2.0 * UNITS_PER_PASS).await;
    }
    find_turns(&mut corners, polygons, edges);
    corners
}

/// Marks the corners where an obstacle sticks out into the ground.
fn find_turns(corners: &mut [Corner], polygons: &[Polygon], edges: &Edges) {
    // For each corner, the sum of its free edges' directions, and of their outward normals.
    let mut sums = vec![(Vec2::ZERO, Vec2::ZERO); corners.len()];
    for &edge in &edges.free {
        let (polygon, [a, b]) = (&polygons[edge.polygon], edge.ends(polygons));
        let (along, outward) = ((b - a).xz().normalize_or_zero(), polygon.outward(edge.start));
        for (corner, away) in polygon.corners_of(edge.start).into_iter().zip([along, -along]) {
            sums[corner.index()].0 += away;
            sums[corner.index()].1 += outward;
        }
    }
    for (corner, (away, outward)) in corners.iter_mut().zip(sums) {
        // At the tip of a wall with no thickness, the normals cancel.
        if away.dot(outward) > 1e-4 || (away.length() > 1.9 && corner.polygons.len() > 2) {
            corner.turn = Turn::Round((away + outward).normalize_or_zero());
        }
    }
}
