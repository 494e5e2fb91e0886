//! A patch of navmesh cut into cells of about one size, joined only where the ground is.

use std::sync::Arc;
use std::task::Poll;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cell_graph::{CellGraph, Walks};
use super::islands::Island;
use super::polygon::Id;
use super::{Ground, NavMesh, Paths};
use crate::base::{Bounds, Budget, Shift};

/// A point more than this many metres from the ground is in no cell.
const OFF_GROUND: f32 = 1.5;
/// Keeps the grid's lines off the round coordinates that levels are built on.
const GRID_OFFSET: f32 = 0.11;

/// The ground in one square of a grid. Two floors, or the two sides of a wall, are two cells.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    /// A point on the ground, near the cell's middle.
    pub center: Vec3,
    pub square: IVec2,
    pub area: f32,
    pub island: Island,
    /// The convex pieces that the cell is made of.
    pub pieces: SmallVec<[Piece; 2]>,
    pub exits: SmallVec<[Exit; 4]>,
}

impl Cell {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.pieces.iter().flatten().copied())
            .unwrap_or(Bounds::near(self.center, Vec3::ZERO))
    }
}

/// The vertices of a convex shape.
pub(crate) type Piece = SmallVec<[Vec3; 5]>;

/// A connection to another cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub to: usize,
    /// The exit's direction as a horizontal unit vector, or zero for a link.
    pub toward: Vec2,
    pub width: f32,
    pub length: f32,
}

pub(crate) struct Cells {
    pub(super) mesh: NavMesh,
    /// The patch as it was when the cells were cut.
    pub(super) patch: Patch,
    /// How far origin shifts have moved the cells from `mesh` and `patch`.
    pub shift: Vec3,
    pub(super) cells: Vec<Cell>,
    pub graph: Arc<CellGraph>,
    /// The cell that holds each polygon's part of each square.
    pub(super) holders: FxHashMap<(Id, IVec2), usize>,
}

/// Which ground to cut up, and how finely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patch {
    pub center: Vec3,
    pub radius: f32,
    pub cell_size: f32,
    pub layers: u32,
}

impl Patch {
    pub fn square_of(&self, point: Vec3) -> IVec2 {
        self.in_squares(point).floor().as_ivec2()
    }

    /// The lowest corner of square (0, 0).
    pub fn corner(&self) -> Vec3 {
        Vec3::new(1.0, 0.0, 1.0) * GRID_OFFSET * self.cell_size
    }

    /// About how many cells this patch of a navmesh has, without cutting them.
    pub fn count_cells(&self, mesh: &NavMesh) -> u64 {
        let disc = std::f32::consts::PI * self.radius.powi(2);
        let polygons =
            mesh.polygons_near(self.center, self.radius).into_iter().map(|it| mesh.shape(it));
        let areas =
            polygons.filter(|it| it.layers & self.layers != 0).map(|it| it.area().min(disc));
        (areas.sum::<f32>() / self.cell_size.powi(2)).ceil() as u64
    }

    /// Converts a point to grid coordinates, in squares.
    pub(super) fn in_squares(&self, point: Vec3) -> Vec2 {
        point.xz() / self.cell_size - GRID_OFFSET
    }
}

/// A path search that can stop when the budget is spent, and go on later.
pub(crate) struct WalkCheck {
    paths: Box<dyn Paths>,
    to: Vec3,
}

impl WalkCheck {
    /// Whether there is a walk.
    pub fn advance(&mut self, budget: &mut Budget) -> Poll<bool> {
        self.paths.length_to(self.to, budget).map(|length| length.is_some())
    }
}

impl std::ops::Deref for Cells {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.cells
    }
}

impl Shift for Cells {
    fn shift(&mut self, offset: Vec3) {
        self.shift += offset;
        for cell in &mut self.cells {
            cell.center += offset;
            cell.pieces.iter_mut().flatten().for_each(|vertex| *vertex += offset);
        }
    }
}

impl Cells {
    pub fn patch(&self) -> Patch {
        Patch { center: self.patch.center + self.shift, ..self.patch }
    }

    /// Whether cutting this patch out of this mesh would give these cells.
    pub fn are_cut_from(&self, mesh: &NavMesh, patch: Patch) -> bool {
        let near = |mesh: &NavMesh| mesh.revision_near(patch.center, patch.radius);
        (self.patch, self.shift) == (patch, Vec3::ZERO)
            && (self.mesh.revision() == mesh.revision() || near(&self.mesh) == near(mesh))
    }

    /// Starts a path search for whether a walk leads from a point to a cell, by ground outside the
    /// patch if need be.
    pub fn check_walk(&self, from: Vec3, cell: usize) -> WalkCheck {
        let (from, to) = (from - self.shift, self[cell].center - self.shift);
        let longest = 2.0 * from.distance(to) + 4.0 * self.patch.radius;
        WalkCheck { paths: self.mesh.paths_from(from, self.patch.layers, longest), to }
    }

    /// A cell's middle. Reading many is quicker here than through the cells themselves.
    pub fn center(&self, cell: usize) -> Vec3 {
        self.graph.center(cell) + self.shift
    }

    /// The point itself, or on a grid the middle of the game's own cell.
    pub fn standing_point(&self, point: Vec3) -> Vec3 {
        self.mesh.cell_center(point - self.shift).map_or(point, |it| it + self.shift)
    }

    /// How enclosed a cell is, from 0 in the open to 1 with no exit.
    pub fn shelter(&self, cell: usize) -> f32 {
        let open: f32 = self[cell].exits.iter().map(|exit| exit.width).sum();
        (1.0 - open / (4.0 * self.patch.cell_size)).max(0.0)
    }

    /// The cell that a point on or just off the ground is in.
    pub fn at(&self, point: Vec3) -> Option<usize> {
        self.within(point, OFF_GROUND)
    }

    /// The cell of the nearest ground, if that is within `radius` and part of the patch.
    pub fn within(&self, point: Vec3, radius: f32) -> Option<usize> {
        self.ground_within(point, radius).map(|(cell, _)| cell)
    }

    /// Like `within`, with the nearest point of that ground.
    pub fn ground_within(&self, point: Vec3, radius: f32) -> Option<(usize, Vec3)> {
        let mut free = Budget::UNLIMITED;
        let place = self.mesh.locate(point - self.shift, radius, self.patch.layers, &mut free)?;
        let cell = self.holders.get(&(place.polygon, self.patch.square_of(place.point)))?;
        Some((*cell, place.point + self.shift))
    }

    pub fn walks_from(&self, starts: &[usize], budget: &mut Budget) -> Walks {
        self.walks_within(starts, f32::MAX, budget)
    }

    /// The paths of up to `limit` metres from the nearest of several cells.
    pub fn walks_within(&self, starts: &[usize], limit: f32, budget: &mut Budget) -> Walks {
        self.graph.walks(starts, limit, budget)
    }
}
