//! Cuts a patch of navmesh into cells, a few polygons at a time.

use glam::{IVec2, Vec3};

use super::NavMesh;
use super::cell_merger::{CellMerger, Pieces, Way};
use super::cells::{Cells, Patch, Piece};
use super::polygon::{Id, Portal};
use crate::base::Budget;

/// Rounding must not lose a corner that lies on a line of the grid. This is in squares.
const SLACK: f32 = 1e-3;

pub(crate) struct CellBuilder {
    mesh: NavMesh,
    patch: Patch,
    /// The regions whose polygons have yet to be listed, last first.
    unlisted: Vec<u32>,
    uncut: Vec<Id>,
    /// The columns of one polygon that have yet to be cut into squares, last first.
    columns: Vec<(Id, i32, Piece)>,
    pieces: Pieces,
    /// The polygons whose neighbours have yet to be found.
    unjoined: Vec<Id>,
    ways: Vec<Way>,
    merger: Option<CellMerger>,
}

impl CellBuilder {
    pub fn begin(mesh: &NavMesh, patch: Patch) -> Self {
        let mut unlisted = mesh.regions_near(patch.center, patch.radius);
        unlisted.reverse();
        let (uncut, columns, pieces, unjoined, ways) = Default::default();
        Self {
            mesh: mesh.clone(),
            patch,
            unlisted,
            uncut,
            columns,
            pieces,
            unjoined,
            ways,
            merger: None,
        }
    }

    pub fn patch(&self) -> Patch {
        self.patch
    }

    /// Does some work, and returns the cells once they are all made.
    pub fn advance(&mut self, budget: &mut Budget) -> Option<Cells> {
        while !budget.is_spent() {
            let before = self.pieces.len() + self.ways.len();
            if let Some(region) = self.unlisted.pop() {
                self.list(region, budget);
            } else if !self.columns.is_empty() || !self.uncut.is_empty() {
                self.cut();
            } else if let Some(polygon) = self.unjoined.pop() {
                self.join(polygon);
            } else {
                let (pieces, ways) =
                    (std::mem::take(&mut self.pieces), std::mem::take(&mut self.ways));
                let start = || CellMerger::new(self.mesh.clone(), self.patch, pieces, ways);
                return self.merger.get_or_insert_with(start).advance(budget);
            }
            budget.spend(1 + (self.pieces.len() + self.ways.len() - before) as u32 / 6);
        }
        None
    }

    fn list(&mut self, region: u32, budget: &mut Budget) {
        const POLYGONS_PER_UNIT: usize = 16;
        /// What joining a region to its neighbours costs, for each polygon along one of its sides.
        const SEAM: usize = 10;
        let Patch { center, radius, layers, .. } = self.patch;
        let mut polygons = self.mesh.polygons_of(region, center, radius);
        budget.spend(
            (SEAM * (1 + polygons.len().isqrt()) + polygons.len() / POLYGONS_PER_UNIT) as u32,
        );
        self.mesh.seams(region);
        polygons.retain(|&polygon| self.mesh.shape(polygon).layers & layers != 0);
        self.unjoined.extend(&polygons);
        self.uncut.extend(polygons);
    }

    /// Cuts the next polygon, or a few columns of a large one.
    fn cut(&mut self) {
        const MOST_COLUMNS: usize = 8;
        let middle = self.patch.in_squares(self.patch.center);
        let reach = self.patch.radius / self.patch.cell_size;
        if self.columns.is_empty()
            && let Some(polygon) = self.uncut.pop()
        {
            let columns = self.slices(&self.mesh.shape(polygon).vertices, 0, middle.x, reach);
            self.columns.extend(columns.into_iter().rev().map(|(x, column)| (polygon, x, column)));
        }
        for _ in 0..MOST_COLUMNS {
            let Some((polygon, x, column)) = self.columns.pop() else { return };
            let half_chord = (reach.powi(2) - (x as f32 + 0.5 - middle.x).powi(2)).max(0.0).sqrt();
            for (z, piece) in self.slices(&column, 1, middle.y, half_chord) {
                let square = IVec2::new(x, z);
                let number = self.pieces.len();
                for axis in 0..2 {
                    let behind = (polygon, square - IVec2::AXES[axis]);
                    if let Some(other) = self.pieces.get_index_of(&behind) {
                        let width = Some(self.width_on_line(&piece, axis, square[axis]));
                        self.ways.extend([(number, other, width), (other, number, width)]);
                    }
                }
                self.pieces.insert((polygon, square), piece);
            }
        }
    }

    /// A shape's part of each row or column of squares that is within `reach` of `middle`.
    fn slices(&self, shape: &[Vec3], axis: usize, middle: f32, reach: f32) -> Vec<(i32, Piece)> {
        let along = |point: Vec3| self.patch.in_squares(point)[axis];
        let span = shape.iter().map(|&corner| along(corner));
        let first = span.clone().fold(f32::MAX, f32::min).max(middle - reach).floor() as i32;
        let last = span.fold(f32::MIN, f32::max).min(middle + reach).floor() as i32;
        let slice = |line: i32| {
            let past_the_start = clip(shape, |point| along(point) - line as f32);
            (line, clip(&past_the_start, |point| line as f32 + 1.0 - along(point)))
        };
        (first..=last).map(slice).filter(|(_, slice)| !slice.is_empty()).collect()
    }

    fn width_on_line(&self, piece: &[Vec3], axis: usize, line: i32) -> f32 {
        let corners = piece.iter().map(|&corner| self.patch.in_squares(corner));
        let on_line = corners.filter(|corner| corner[axis] - (line as f32) < SLACK);
        let across = on_line.map(|corner| corner[1 - axis]);
        let width = across.clone().fold(f32::MIN, f32::max) - across.fold(f32::MAX, f32::min);
        width.max(0.0) * self.patch.cell_size
    }

    fn join(&mut self, number: Id) {
        let (mesh, layers) = (self.mesh.clone(), self.patch.layers);
        let polygon = mesh.polygon(number);
        polygon.portals.iter().for_each(|portal| self.join_across(number, portal));
        for corner in polygon.corners.iter().map(|&corner| mesh.corner(corner)) {
            for hop in corner.hops.iter().filter(|hop| hop.layers & layers != 0) {
                let landing = mesh.corner(hop.to);
                self.add_way(
                    (number, corner.position),
                    (landing.polygons[0], landing.position),
                    None,
                );
            }
        }
    }

    /// Joins the pieces on either side of a portal, square by square.
    fn join_across(&mut self, polygon: Id, portal: &Portal) {
        let [start, end] = portal.ends.map(|end| self.patch.in_squares(end));
        let (middle, reach) =
            (self.patch.in_squares(self.patch.center), self.patch.radius / self.patch.cell_size);
        let low = start.min(end).max(middle - reach - 1.0).ceil().as_ivec2();
        let high = start.max(end).min(middle + reach + 1.0).floor().as_ivec2();
        let crossings = |axis: usize| {
            let share = move |line: i32| (line as f32 - start[axis]) / (end[axis] - start[axis]);
            (low[axis]..=high[axis]).map(share).filter(|share| share.is_finite())
        };
        let mut cuts: Vec<f32> = crossings(0).chain(crossings(1)).chain([0.0, 1.0]).collect();
        cuts.sort_by(f32::total_cmp);
        for pair in cuts.windows(2) {
            let point = portal.ends[0].lerp(portal.ends[1], pair[0].midpoint(pair[1]));
            let width = (pair[1] - pair[0]) * portal.ends[0].distance(portal.ends[1]);
            let beyond = self.mesh.shape(portal.to).nearest(point);
            self.add_way((polygon, point), (portal.to, beyond), Some(width));
        }
    }

    fn add_way(&mut self, from: (Id, Vec3), to: (Id, Vec3), width: Option<f32>) {
        let piece =
            |(polygon, point)| self.pieces.get_index_of(&(polygon, self.patch.square_of(point)));
        self.ways.extend(piece(from).zip(piece(to)).map(|(from, to)| (from, to, width)));
    }
}

/// The part of a convex shape where `depth` is not negative.
fn clip(shape: &[Vec3], depth: impl Fn(Vec3) -> f32) -> Piece {
    let mut kept = Piece::new();
    for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
        let (here, there) = (depth(from), depth(to));
        kept.extend((here >= 0.0).then_some(from));
        kept.extend((here * there < 0.0).then(|| from.lerp(to, here / (here - there))));
    }
    kept
}
