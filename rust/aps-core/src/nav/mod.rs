//! The navmesh, as queries and searches need it. "Ground" here means walkable navmesh.

mod atlas;
mod cell_builder;
mod cell_graph;
mod cell_merger;
mod cells;
mod copy;
mod corners;
mod edges;
mod gaps;
mod graph;
mod index;
mod islands;
mod mesh;
mod paths;
mod perch;
mod polygon;
mod region;
mod seams;
mod source;
mod straight;
mod wedge;

use std::task::Poll;

pub(crate) use cell_builder::CellBuilder;
pub(crate) use cell_graph::{CellGraph, Walks};
pub(crate) use cells::{Cell, Cells, Patch, WalkCheck};
pub use copy::MapCopy;
pub(crate) use gaps::{Gap, GapFinder, GapId};
use glam::Vec3;
pub(crate) use graph::PortalPoint;
pub(crate) use index::Index;
pub(crate) use mesh::Place;
pub use mesh::{MAX_OFF_GROUND, NavMesh, fresh_revision};
pub(crate) use paths::PathSearch;
pub(crate) use polygon::Id;
pub use source::{Costs, Link, MapSettings, MapSource, Region};

use crate::base::Budget;

/// How far a point may be moved to put it on the ground, in metres.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// Horizontally.
    pub across: f32,
    /// Up or down.
    pub vertical: f32,
}

impl Reach {
    /// Whether a point may be moved by this much.
    pub fn allows(&self, shift: Vec3) -> bool {
        // Rounding must not lose a point that is already on the ground.
        const SLACK: f32 = 1e-3;
        shift.with_y(0.0).length() <= self.across + SLACK && shift.y.abs() <= self.vertical + SLACK
    }
}

/// A segment of the ground's border, with nothing walkable joined to its far side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Border {
    /// The segment's two ends.
    pub ends: [Vec3; 2],
    /// The horizontal unit vector that points away from the ground.
    pub outward: Vec3,
}

/// One navigation map at one moment. Only regions and links that share a bit with `layers` count.
/// Each call pays its own cost from `budget`.
pub trait Ground {
    /// A number that differs between any two maps, and between any two states of one map.
    fn revision(&self) -> u64;

    /// A number that changes with the ground within `radius` of `center`, as seen from above.
    fn revision_near(&self, _center: Vec3, _radius: f32) -> u64 {
        self.revision()
    }

    /// The map's polygons, or `None` if the map is known only through the engine's server.
    fn mesh(&self) -> Option<&NavMesh> {
        None
    }

    /// If the ground is a grid of cells, the middle of the cell that is nearest to a point.
    fn cell_center(&self, _point: Vec3) -> Option<Vec3> {
        None
    }

    /// The nearest point on the ground, if one is within reach.
    fn project(&self, point: Vec3, reach: Reach, layers: u32, budget: &mut Budget) -> Option<Vec3>;

    /// Whether a straight line on the ground joins the points nearest to `from` and to `to`.
    fn is_straight_walk(&self, from: Vec3, to: Vec3, layers: u32, budget: &mut Budget) -> bool;

    /// Starts one path search from the point nearest `from`, to be shared by many destinations.
    fn paths_from(&self, from: Vec3, layers: u32, max_length: f32) -> Box<dyn Paths>;

    /// The borders, on any layer, that may pass within `radius` of `center` as seen from above, in
    /// a repeatable order. Ground that is known only through the engine's server has none.
    fn borders_near(&self, center: Vec3, radius: f32, budget: &mut Budget) -> Vec<Border>;
}

/// A path search that expands only as far as its destinations need.
pub trait Paths {
    /// The length of the cheapest path to the point nearest `to`, or `None` if that is longer than
    /// the search's `max_length` or if `to` is far from any ground. `Pending` means that the budget
    /// ran out after some progress. The answer does not depend on budgets or on earlier calls.
    fn length_to(&mut self, to: Vec3, budget: &mut Budget) -> Poll<Option<f32>>;

    /// Like `length_to`, but gives the path's points, from its start to its end.
    fn route_to(&mut self, to: Vec3, budget: &mut Budget) -> Poll<Option<Vec<Vec3>>>;
}
