//! What the polygons of a tile map do to a line. The engine merges them, and so cannot tell glass from
//! the wall beside it.

use glam::Vec2;
use smallvec::SmallVec;

use super::polygon::{crossing, edges, holds};

/// What a 2D surface does to sight. Where polygons overlap, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Surface {
    /// A one-way platform, which stops nothing.
    OneWay,
    /// Hides only someone who is crouched close behind it.
    Low,
    /// Lets this share of sight through.
    SeeThrough(f32),
    /// Blocks sight.
    #[default]
    Solid,
}

/// One polygon of one tile, in the tile map's pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct TilePolygon {
    /// The corners, in either order.
    pub points: SmallVec<[Vec2; 4]>,
    /// What the polygon does to sight.
    pub surface: Surface,
    /// Its collision layers, which are none for a tile such as tall grass.
    pub layers: u32,
}

/// Where a line enters a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The share of the way along the line.
    pub along: f32,
    /// Points out of the surface.
    pub normal: Vec2,
    /// The surface that is entered.
    pub surface: Surface,
    /// The surface that is left there, if any.
    pub before: Option<Surface>,
}

/// The polygons in one part of a tile map. Each method counts only those that `counts` accepts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TilePolygons(pub Vec<TilePolygon>);

impl TilePolygons {
    /// A point this many pixels past an edge is inside the polygon.
    pub const SKIN: f32 = 0.05;

    /// The most opaque surface at a point.
    pub fn surface_at(
        &self,
        point: Vec2,
        counts: impl Fn(&TilePolygon) -> bool,
    ) -> Option<Surface> {
        let around = self.0.iter().filter(|it| counts(it) && holds(&it.points, point));
        around.map(|it| it.surface).reduce(|a, b| if b > a { b } else { a })
    }

    /// Each change of surface on a part of a line, in order. A seam between like tiles is none.
    pub fn entries(
        &self,
        line @ [from, to]: [Vec2; 2],
        part: std::ops::RangeInclusive<f32>,
        counts: impl Fn(&TilePolygon) -> bool + Copy,
    ) -> impl Iterator<Item = Entry> {
        let all = self.0.iter().filter(move |it| counts(it)).flat_map(|it| edges(&it.points));
        let crossed = all.filter_map(|edge| Some((crossing(edge, line)?, edge[1] - edge[0])));
        let mut crossed: SmallVec<[_; 8]> = crossed.filter(|it| part.contains(&it.0)).collect();
        crossed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let step = (to - from).normalize_or_zero() * Self::SKIN;
        crossed.into_iter().filter_map(move |(along, edge)| {
            let point = from.lerp(to, along);
            let [before, after] = [-step, step].map(|it| self.surface_at(point + it, counts));
            let normal = edge.perp().normalize_or_zero() * -edge.perp().dot(step).signum();
            Some(Entry { along, normal, surface: after.filter(|_| after != before)?, before })
        })
    }

    /// A polygon's edges, all turning the same way, without those that are seams between like tiles.
    pub fn outline(
        &self,
        polygon: &TilePolygon,
        counts: impl Fn(&TilePolygon) -> bool + Copy,
    ) -> impl Iterator<Item = [Vec2; 2]> {
        let origin = polygon.points.first().copied().unwrap_or_default();
        let area: f32 =
            edges(&polygon.points).map(|[a, b]| (a - origin).perp_dot(b - origin)).sum();
        let turned =
            edges(&polygon.points).map(move |[a, b]| if area < 0.0 { [b, a] } else { [a, b] });
        turned.filter(move |&[a, b]| {
            let out = -(b - a).perp().normalize_or_zero() * Self::SKIN;
            let is_open =
                |at| self.surface_at(a.lerp(b, at) + out, counts) != Some(polygon.surface);
            [0.02, 0.5, 0.98].into_iter().any(is_open)
        })
    }
}
