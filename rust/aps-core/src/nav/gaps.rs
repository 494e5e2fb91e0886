//! Gaps between pieces of ground that are near each other: a wall, a window, a table, a railing or a
//! link. Only rays can tell whether a gap is open.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::mesh::Place;
use super::polygon::{Id, Polygon};
use super::{Border, Ground, NavMesh};
use crate::base::{Bounds, Budget};

/// A border has a gap every this many metres, so that no window or door falls between two.
const SPACING: f32 = 0.5;
/// The widest gap, in metres. The navmesh stops an agent's radius short on both sides.
const WIDEST: f32 = 3.5;
/// Ground within this many metres of height is level with a border.
const LEVEL: f32 = 1.0;
/// The deepest drop, in metres, and how far out from its border it lands at least, to clear a railing.
const DEEPEST: f32 = 8.0;
const OVERHANG: f32 = 1.0;
/// A baked island smaller than this many square metres is a table's top or the inside of a crate.
const TINY_ISLAND: f32 = 4.0;
/// The cache starts again after this many polygons.
const MOST_CACHED: usize = 50_000;

/// A polygon, and the number of one of its gaps.
pub(crate) type GapId = (Id, u32);

/// A way from one polygon to another that is not over ground.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub id: GapId,
    pub from: Place,
    pub to: Place,
}

impl Gap {
    pub fn is_level(&self) -> bool {
        (self.from.point.y - self.to.point.y).abs() <= LEVEL
    }

    /// The way across at this height above the ground. A drop is crossed at the top, and then down.
    pub fn points(&self, height: f32) -> [Vec3; 3] {
        let [from, to] = [self.from, self.to].map(|end| end.point + Vec3::Y * height);
        let over = match from.y > to.y {
            _ if self.is_level() => from.midpoint(to),
            true => to.with_y(from.y),
            false => from.with_y(to.y),
        };
        [from, over, to]
    }

    pub fn length(&self) -> f32 {
        self.from.point.distance(self.to.point)
    }
}

/// Finds the gaps at a polygon when they are first needed.
#[derive(Default)]
pub(crate) struct GapFinder {
    revision: u64,
    gaps: FxHashMap<Id, Vec<Gap>>,
}

impl GapFinder {
    /// The gaps that lead from a polygon: across and down from its borders, up to the borders that
    /// overhang it, and along its links.
    pub fn at(&mut self, mesh: &NavMesh, polygon: Id, budget: &mut Budget) -> &[Gap] {
        if self.revision != mesh.revision() || self.gaps.len() > MOST_CACHED {
            *self = Self { revision: mesh.revision(), ..Self::default() };
        }
        self.gaps.entry(polygon).or_insert_with(|| {
            let ends = find_gaps(mesh, polygon, budget).into_iter().zip(0..);
            ends.map(|([from, to], number)| Gap { id: (polygon, number), from, to }).collect()
        })
    }
}

fn find_gaps(mesh: &NavMesh, id: Id, budget: &mut Budget) -> Vec<[Place; 2]> {
    const TRIES_PER_UNIT: usize = 40;
    let polygon = mesh.polygon(id);
    let Some(own) = Bounds::around(polygon.vertices.iter().copied()) else { return Vec::new() };
    let reach = Vec3::new(WIDEST, DEEPEST, WIDEST);
    let mut near = Vec::new();
    mesh.visit(
        Bounds { min: own.min - reach, max: own.max + reach },
        |_| true,
        |other, _| near.extend((!mesh.is_tiny_island(other)).then_some(other)),
    );
    near.sort_unstable();

    let (mut gaps, mut tries) = (Vec::new(), near.len());
    for border in &polygon.borders {
        let facing: Vec<_> = near.iter().filter(|&&it| faces(border, mesh.shape(it))).collect();
        for point in samples(border) {
            let landings =
                [(0.0, -LEVEL..LEVEL), (OVERHANG, -DEEPEST..-LEVEL)].map(|(out, rise)| {
                    let all =
                        facing.iter().filter_map(|&&it| landing(mesh, it, point, border, out));
                    let fitting = all.filter(|it| rise.contains(&(it.point.y - point.y)));
                    fitting.min_by_key(|it| it.point.distance(point).to_bits())
                });
            gaps.extend(
                landings.into_iter().flatten().map(|to| [Place { polygon: id, point }, to]),
            );
            tries += 2 * facing.len();
        }
    }
    for (corner, tip) in mesh.corners_of(id) {
        let Some(ahead) = pointing(mesh, corner) else { continue };
        // A ray that starts on a wall's face may miss the wall.
        let tip = Place { point: tip.point + mesh.step_inward(corner), ..tip };
        gaps.extend(nearest_ahead(mesh, &near, corner, ahead).map(|to| [tip, to]));
        tries += 2 * near.len();
    }
    let is_above =
        |other: &Id| mesh.shape(*other).vertices.iter().any(|it| it.y > own.min.y + LEVEL);
    for &other in near.iter().filter(|other| is_above(other)) {
        for border in mesh.polygon(other).borders.iter().filter(|it| faces(it, polygon)) {
            for point in samples(border) {
                let below = landing(mesh, id, point, border, OVERHANG)
                    .filter(|it| (LEVEL..DEEPEST).contains(&(point.y - it.point.y)))
                    // Further out, the drop lands on a nearer polygon.
                    .filter(|it| it.point.xz().distance(point.xz()) < 2.0 * OVERHANG);
                gaps.extend(below.map(|from| [from, Place { polygon: other, point }]));
                tries += 1;
            }
        }
    }
    gaps.extend(links_from(mesh, id, own, budget));
    budget.spend(2 + (tries / TRIES_PER_UNIT) as u32);
    gaps
}

/// The way that a corner points, if the ground comes to a tip there. A doorway that is too narrow to
/// walk through has a tip on each side, and a line straight out from its slanted borders hits a jamb.
fn pointing(mesh: &NavMesh, corner: Id) -> Option<Vec3> {
    /// Twice the cosine of half the tip's angle. Anything blunter is a straight border.
    const BLUNTEST: f32 = 0.15;
    let position = mesh.corner(corner).position;
    let (mut away, mut outward) = (Vec3::ZERO, Vec3::ZERO);
    for border in mesh.polygons_at(corner).into_iter().flat_map(|it| &mesh.polygon(it).borders) {
        let [a, b] = border.ends;
        for (_, other) in [(a, b), (b, a)].into_iter().filter(|it| it.0.abs_diff_eq(position, 0.01))
        {
            away += (other - position).with_y(0.0).normalize_or_zero();
            outward += border.outward;
        }
    }
    (away.dot(outward) < 0.0 && away.length() > BLUNTEST).then(|| -away.normalize())
}

/// The nearest level ground that is within 45 degrees of where a tip points, or that touches the tip.
fn nearest_ahead(mesh: &NavMesh, near: &[Id], corner: Id, ahead: Vec3) -> Option<Place> {
    let (tip, own) = (mesh.corner(corner).position, mesh.polygons_at(corner));
    let others = near.iter().filter(|it| !own.contains(it));
    let places = others
        .filter_map(|&polygon| Some(Place { polygon, point: mesh.shape(polygon).plumb(tip)? }));
    let is_ahead = |place: &Place| {
        let offset = place.point - tip;
        let across = offset.with_y(0.0).length();
        offset.y.abs() < LEVEL
            && across < WIDEST
            && offset.dot(ahead) + 0.01 > across * FRAC_1_SQRT_2
    };
    places.filter(is_ahead).min_by_key(|it| it.point.distance(tip).to_bits())
}

/// Sound takes a one-way link in both directions.
fn links_from(mesh: &NavMesh, id: Id, bounds: Bounds, budget: &mut Budget) -> Vec<[Place; 2]> {
    let (radius, mut found) = (mesh.settings().link_connection_radius, Vec::new());
    for (link, _) in mesh.links_near(bounds) {
        if let [Some(a), Some(b)] = link.ends.map(|end| mesh.anchor(end, radius, |_| true, budget))
        {
            found.extend([[a, b], [b, a]].into_iter().filter(|[from, _]| from.polygon == id));
        }
    }
    found
}

/// The points are at whole steps along the border's line, however the line is cut into borders.
fn samples(&Border { ends: [a, b], outward }: &Border) -> impl Iterator<Item = Vec3> {
    const MOST: usize = 512;
    /// Off the round numbers that meshes are baked on. A line along a seam lands on neither polygon.
    const PHASE: f32 = 0.437;
    let steps = |point: Vec3| point.xz().dot(outward.xz().perp()) / SPACING - PHASE;
    let (start, end) = (steps(a), steps(b));
    let whole = start.min(end).ceil() as i32..start.max(end).ceil() as i32;
    whole.take(MOST).map(move |step| a.lerp(b, (step as f32 - start) / (end - start)))
}

/// A quick test of whether part of a polygon may lie straight out from a border.
fn faces(&Border { ends: [a, b], outward }: &Border, polygon: &Polygon) -> bool {
    let along = (b - a).with_y(0.0);
    let any = |holds: &dyn Fn(Vec3) -> bool| polygon.vertices.iter().any(|&it| holds(it));
    any(&|it| (it - a).dot(outward) > 0.05)
        && any(&|it| (it - a).dot(along) > 0.0)
        && any(&|it| (it - b).dot(along) < 0.0)
}

/// Where the line straight out from a point of a border first lies over or under a polygon, at least
/// `least` metres out.
fn landing(mesh: &NavMesh, id: Id, point: Vec3, border: &Border, least: f32) -> Option<Place> {
    /// A line that only grazes a polygon does not land on it.
    const INSIDE: f32 = 0.02;
    let polygon = mesh.shape(id);
    let (mut enters, mut leaves) = (least, WIDEST);
    for edge in 0..polygon.vertices.len() {
        let outward = polygon.outward(edge);
        let outside = (point - polygon.vertices[edge]).xz().dot(outward);
        match border.outward.xz().dot(outward) {
            0.0 if outside > 0.0 => return None,
            0.0 => {}
            rate if rate < 0.0 => enters = enters.max(-outside / rate),
            rate => leaves = leaves.min(-outside / rate),
        }
    }
    let over = (leaves - enters > INSIDE).then(|| point + border.outward * (enters + INSIDE))?;
    Some(Place { polygon: id, point: polygon.plumb(over)? })
}

impl NavMesh {
    /// A region with one island may be a single tile of a `GridMap`, however small.
    pub(super) fn is_tiny_island(&self, polygon: Id) -> bool {
        let areas = &self.region(polygon.region).island_areas;
        areas.len() > 1 && areas[&self.shape(polygon).island] < TINY_ISLAND
    }
}
