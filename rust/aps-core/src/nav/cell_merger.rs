//! Makes cells from the pieces that a `CellBuilder` has cut, a few pieces at a time.

use glam::{IVec2, Vec2, Vec3};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::NavMesh;
use super::cell_graph::CellGraph;
use super::cells::{Cell, Cells, Exit, Patch, Piece};
use super::islands::{Island, Sets};
use super::polygon::{Id, vector_area};
use crate::base::Budget;

const STEPS_PER_UNIT: usize = 24;

/// Each polygon's part of each square.
pub(super) type Pieces = IndexMap<(Id, IVec2), Piece, FxBuildHasher>;

/// From one piece to another, and the width of the opening. A link has no width.
pub(super) type Way = (usize, usize, Option<f32>);

/// The pieces that touch within a square become one cell.
pub(super) struct CellMerger {
    mesh: NavMesh,
    patch: Patch,
    pieces: Pieces,
    ways: Vec<Way>,
    steps_done: usize,
    touching: Sets,
    /// The cell of each piece, by the piece's index and by its key.
    cell_of_piece: Vec<usize>,
    holders: FxHashMap<(Id, IVec2), usize>,
    cells: Vec<Cell>,
}

impl CellMerger {
    pub fn new(mesh: NavMesh, patch: Patch, pieces: Pieces, ways: Vec<Way>) -> Self {
        Self {
            touching: Sets::of(pieces.len()),
            cell_of_piece: Vec::with_capacity(pieces.len()),
            holders: FxHashMap::with_capacity_and_hasher(pieces.len(), FxBuildHasher),
            cells: Vec::with_capacity(pieces.len()),
            steps_done: 0,
            mesh,
            patch,
            pieces,
            ways,
        }
    }

    /// Does some work, and returns the cells once they are all made.
    pub fn advance(&mut self, budget: &mut Budget) -> Option<Cells> {
        let (ways, pieces) = (self.ways.len(), self.pieces.len());
        while self.steps_done < 2 * ways + pieces {
            if budget.is_spent() {
                return None;
            }
            match self.steps_done {
                step if step < ways => self.unite(self.ways[step]),
                step if step < ways + pieces => self.add_piece(step - ways),
                step => self.add_exit(self.ways[step - ways - pieces]),
            }
            self.steps_done += 1;
            budget.spend(self.steps_done.is_multiple_of(STEPS_PER_UNIT).into());
        }
        let (cells, holders) = (std::mem::take(&mut self.cells), std::mem::take(&mut self.holders));
        Some(Cells {
            mesh: self.mesh.clone(),
            patch: self.patch,
            shift: Vec3::ZERO,
            graph: CellGraph::of(&cells).into(),
            cells,
            holders,
        })
    }

    fn square_of(&self, piece: usize) -> IVec2 {
        self.pieces.keys()[piece].1
    }

    fn unite(&mut self, (from, to, width): Way) {
        if width.is_some() && self.square_of(from) == self.square_of(to) {
            self.touching.unite(from, to);
        }
    }

    fn add_piece(&mut self, number: usize) {
        let key = self.pieces.keys()[number];
        let piece = std::mem::take(&mut self.pieces[number]);
        let known = self.cell_of_piece.get(self.touching.first(number)).copied();
        let holder = known.unwrap_or_else(|| {
            self.cells.push(empty_cell(key.1, self.mesh.island(key.0)));
            self.cells.len() - 1
        });
        self.cell_of_piece.push(holder);
        self.holders.insert(key, holder);
        let (cell, area) = (&mut self.cells[holder], area_of(&piece));
        // The middle of the whole cell may be around a corner, and so off the ground.
        if cell.pieces.iter().all(|other| area_of(other) <= area) {
            cell.center = super::polygon::center_of(&piece);
        }
        cell.area += area;
        cell.pieces.push(piece);
    }

    /// Connections to one neighbour add up to one exit. A link is ignored if the ground joins too.
    fn add_exit(&mut self, (from, to, width): Way) {
        let step = (self.square_of(to) - self.square_of(from)).as_vec2().normalize_or_zero();
        let (from, to) = (self.cell_of_piece[from], self.cell_of_piece[to]);
        if from == to {
            return;
        }
        let exit = Exit {
            to,
            toward: width.map_or(Vec2::ZERO, |_| step),
            width: width.unwrap_or(self.patch.cell_size),
            length: self.cells[from].center.distance(self.cells[to].center),
        };
        let exits = &mut self.cells[from].exits;
        match exits.iter_mut().find(|known| known.to == to) {
            None => exits.push(exit),
            Some(_) if exit.toward == Vec2::ZERO => {}
            Some(known) if known.toward == Vec2::ZERO => *known = exit,
            Some(known) => known.width += exit.width,
        }
    }
}

fn empty_cell(square: IVec2, island: Island) -> Cell {
    let (pieces, exits) = Default::default();
    Cell { center: Vec3::ZERO, square, area: 0.0, island, pieces, exits }
}

fn area_of(piece: &Piece) -> f32 {
    /// Avoids a division by zero for a sliver.
    const LEAST_AREA: f32 = 1e-4;
    vector_area(piece).length().max(LEAST_AREA)
}
