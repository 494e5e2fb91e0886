//! Tells, without a path search, when no path leads between two places.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::NavMesh;
use super::polygon::Id;

/// Ground is mainland once it is made of this many pieces and covers this many square metres, or is
/// made of `MOST_PIECES`. A piece is an island within one region. Following the ground any further
/// would compute the seams of every region in the world.
const MAINLAND: (usize, f32) = (16, 2500.0);
const MOST_PIECES: usize = 1024;

/// No path leads between polygons of different islands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Island {
    /// Any large area made of many pieces. Two mainland polygons may or may not be connected.
    #[default]
    Mainland,
    /// Identified by the lowest id among its pieces.
    Small(Id),
}

impl NavMesh {
    pub(super) fn island(&self, polygon: Id) -> Island {
        let (mut known, start) = (self.known_islands(), self.shape(polygon).island);
        if let Some(&island) = known.get(&start) {
            return island;
        }
        let mut pieces = IndexSet::<Id, FxBuildHasher>::from_iter([start]);
        let (mut visited, mut area) = (0, 0.0);
        let island = loop {
            let Some(&piece) = pieces.get_index(visited) else {
                break Island::Small(pieces.iter().copied().fold(start, Id::min));
            };
            visited += 1;
            area += self.region(piece.region).island_areas[&piece];
            let is_wide = (visited >= MAINLAND.0 && area >= MAINLAND.1) || visited >= MOST_PIECES;
            if is_wide || known.contains_key(&piece) {
                break Island::Mainland;
            }
            let joins = &self.seams(piece.region).joined_islands;
            let own = &joins[joins.partition_point(|join| join[0] < piece)..];
            pieces.extend(own.iter().take_while(|join| join[0] == piece).map(|join| join[1]));
        };
        known.extend(pieces.into_iter().map(|piece| (piece, island)));
        island
    }
}

/// A union-find forest.
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub fn of(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The lowest member of the set that `member` is in.
    pub fn first(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn unite(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b);
    }
}
