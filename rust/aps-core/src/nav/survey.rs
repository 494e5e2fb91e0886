//! Cuts a patch of navmesh into cells, a few polygons at a time.

use glam::{IVec2, Vec2, Vec3};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::NavMesh;
use super::cells::{Cell, Cells, Exit, Patch, Piece};
use super::islands::Island;
use super::polygon::{Id, Portal, vector_area};
use super::sets::Sets;
use crate::Budget;

/// Rounding must not lose a corner that lies on a line of the grid. This is in squares.
const SLACK: f32 = 1e-3;

pub(crate) struct Survey {
    mesh: NavMesh,
    patch: Patch,
    uncut: Vec<Id>,
    /// Each polygon's part of each square.
    pieces: IndexMap<(Id, IVec2), Piece, FxBuildHasher>,
    /// The polygons whose neighbours have yet to be found.
    unjoined: Vec<Id>,
    /// From a piece to a piece, and how wide. With no width it is a link.
    ways: Vec<(usize, usize, Option<f32>)>,
}

impl Survey {
    pub fn begin(mesh: &NavMesh, patch: Patch) -> Self {
        let mut uncut = mesh.polygons_near(patch.center, patch.radius);
        uncut.retain(|&polygon| mesh.shape(polygon).layers & patch.layers != 0);
        let (unjoined, pieces, ways) = (uncut.clone(), IndexMap::default(), Vec::new());
        Self { mesh: mesh.clone(), patch, uncut, pieces, unjoined, ways }
    }

    pub fn patch(&self) -> Patch {
        self.patch
    }

    /// Gives the cells once they are all made.
    pub fn advance(&mut self, budget: &mut Budget) -> Option<Cells> {
        while !budget.is_spent() {
            let before = self.pieces.len() + self.ways.len();
            if let Some(polygon) = self.uncut.pop() {
                self.cut(polygon);
            } else if let Some(polygon) = self.unjoined.pop() {
                self.join(polygon);
            } else {
                budget.spend(self.pieces.len() as u32 / 3);
                return Some(self.gather());
            }
            budget.spend(1 + (self.pieces.len() + self.ways.len() - before) as u32 / 6);
        }
        None
    }

    fn cut(&mut self, polygon: Id) {
        let (patch, mesh) = (self.patch, self.mesh.clone());
        let middle = patch.in_squares(patch.center);
        let reach = patch.radius / patch.cell_size;
        for (x, column) in self.slices(&mesh.shape(polygon).vertices, 0, middle.x, reach) {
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

    /// Makes one cell of the pieces that touch within a square.
    fn gather(&mut self) -> Cells {
        let squares: Vec<IVec2> = self.pieces.keys().map(|key| key.1).collect();
        let mut sets = Sets::of(squares.len());
        for &(from, to, width) in &self.ways {
            if width.is_some() && squares[from] == squares[to] {
                sets.unite(from, to);
            }
        }
        let mut parts = Vec::<SmallVec<[Piece; 2]>>::new();
        let mut holders = Vec::<usize>::new();
        for (number, piece) in self.pieces.values_mut().enumerate() {
            let holder = holders.get(sets.first(number)).copied().unwrap_or(parts.len());
            parts.resize_with(parts.len().max(holder + 1), SmallVec::new);
            parts[holder].push(std::mem::take(piece));
            holders.push(holder);
        }
        let mut cells: Vec<_> = parts.into_iter().map(cell_of).collect();
        for (&(polygon, _), &holder) in self.pieces.keys().zip(&holders) {
            cells[holder].island = self.mesh.island(polygon);
        }
        for &(from, to, width) in self.ways.iter().filter(|way| holders[way.0] != holders[way.1]) {
            let step = (squares[to] - squares[from]).as_vec2().normalize_or_zero();
            let (from, to) = (holders[from], holders[to]);
            let exit = Exit {
                to,
                toward: width.map_or(Vec2::ZERO, |_| step),
                width: width.unwrap_or(self.patch.cell_size),
                length: cells[from].center.distance(cells[to].center),
            };
            add_exit(&mut cells[from], exit);
        }
        let holders = self.pieces.keys().copied().zip(holders).collect();
        Cells { mesh: self.mesh.clone(), patch: self.patch, shift: Vec3::ZERO, cells, holders }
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

fn cell_of(pieces: SmallVec<[Piece; 2]>) -> Cell {
    /// Gives a sliver something to divide by.
    const LEAST_AREA: f32 = 1e-4;
    let measure = |piece: &Piece| {
        let area = vector_area(piece).length().max(LEAST_AREA);
        (area, piece.iter().sum::<Vec3>() / piece.len() as f32)
    };
    let measures: SmallVec<[_; 4]> = pieces.iter().map(measure).collect();
    // The middle of the whole may be round a corner, and so off the ground.
    let largest = measures.iter().max_by(|a, b| a.0.total_cmp(&b.0));
    Cell {
        center: largest.map(|largest| largest.1).unwrap_or_default(),
        area: measures.iter().map(|measure| measure.0).sum(),
        island: Island::default(),
        pieces,
        exits: SmallVec::new(),
    }
}

/// Ways to one neighbour add up to one exit. A link is of no use beside level ground.
fn add_exit(cell: &mut Cell, exit: Exit) {
    match cell.exits.iter_mut().find(|known| known.to == exit.to) {
        None => cell.exits.push(exit),
        Some(_) if exit.toward == Vec2::ZERO => {}
        Some(known) if known.toward == Vec2::ZERO => *known = exit,
        Some(known) => known.width += exit.width,
    }
}
