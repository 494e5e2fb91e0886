//! The navmesh as a graph of corners and polygons, on every layer, for what spreads over the ground
//! without walking on it.

use glam::Vec3;
use smallvec::SmallVec;

use super::mesh::Place;
use super::polygon::{Id, is_in_world};
use super::{NavMesh, straight};
use crate::base::share_along;
use crate::base::{Bounds, Budget};

/// A hop shorter than this many metres joins two regions, and a longer one is a link.
const LONGEST_SEAM: f32 = 0.5;

/// The polygons on either side of a portal, lowest first, and the number of a point along the portal.
pub(crate) type PortalPoint = ([Id; 2], u32);

impl NavMesh {
    /// Points about `spacing` metres apart on a polygon's long portals, within about `reach` of `near`.
    pub(crate) fn portal_points(
        &self,
        polygon: Id,
        spacing: f32,
        (near, reach): (Vec3, f32),
    ) -> impl Iterator<Item = (PortalPoint, Place)> {
        self.polygon(polygon).portals.iter().flat_map(move |portal| {
            // Both sides must number the points alike.
            let ([a, b], mut sides) = (portal.ends, [polygon, portal.to]);
            let ends = if polygon < portal.to { [a, b] } else { [b, a] };
            sides.sort_unstable();
            let parts = (a.distance(b) / spacing).round();
            let (middle, out) = (share_along(ends, near) * parts, reach / spacing + 1.0);
            let numbers = (middle - out).max(1.0) as u32..(middle + out).min(parts) as u32;
            numbers.map(move |number| {
                (
                    (sides, number),
                    Place { polygon, point: ends[0].lerp(ends[1], number as f32 / parts) },
                )
            })
        })
    }

    /// A polygon's corners, and where each is.
    pub(crate) fn corners_of(&self, polygon: Id) -> impl Iterator<Item = (Id, Place)> {
        let corners = self.polygon(polygon).corners.iter();
        corners.map(move |&id| (id, Place { polygon, point: self.corner(id).position }))
    }

    /// The polygons that meet at a corner, in any region.
    pub(crate) fn polygons_at(&self, corner: Id) -> SmallVec<[Id; 8]> {
        let corner = self.corner(corner);
        let across = corner.hops.iter().map(|hop| self.corner(hop.to));
        let joined = across.filter(|it| it.position.distance(corner.position) < LONGEST_SEAM);
        joined.chain([corner]).flat_map(|it| &it.polygons).copied().collect()
    }

    /// A step from a corner into the ground around it. A navmesh that was not baked, as on a `GridMap`,
    /// has its corners on the walls, where a ray would graze them.
    pub(crate) fn step_inward(&self, corner: Id) -> Vec3 {
        const METRES: f32 = 0.05;
        let position = self.corner(corner).position;
        let toward = |polygon| {
            let center = super::polygon::center_of(&self.shape(polygon).vertices);
            (center - position).with_y(0.0).normalize_or_zero()
        };
        self.polygons_at(corner).into_iter().map(toward).sum::<Vec3>().normalize_or_zero() * METRES
    }

    /// Whether the ground leads straight from one place to another, with no hill or stair between.
    pub(crate) fn is_even_between(&self, ends: [Place; 2], budget: &mut Budget) -> bool {
        /// How many metres the ground may be above or below the line.
        const UNEVEN: f32 = 0.5;
        let line = ends.map(|end| end.point);
        let keeps_to_the_line = |portal: [Vec3; 2]| {
            let crossing = straight::crossing(line, portal);
            let along = share_along(line.map(|end| end.with_y(0.0)), crossing.with_y(0.0));
            let on_line = line[0].lerp(line[1], along);
            (crossing.y - on_line.y).abs() < UNEVEN
        };
        straight::is_clear(self, ends, u32::MAX, keeps_to_the_line, budget)
    }

    /// The ground that a point lies on or just above.
    pub(crate) fn place_under(&self, point: Vec3) -> Option<Place> {
        const OFF_GROUND: f32 = 0.1;
        let place = self.locate(point, 1.0, u32::MAX, &mut Budget::UNLIMITED.clone())?;
        ((place.point - point).with_y(0.0).length() < OFF_GROUND).then_some(place)
    }

    /// The height of the nearest ground that is straight below a point, within `depth` metres.
    pub(crate) fn height_under(&self, point: Vec3, depth: f32) -> Option<f32> {
        /// A navmesh floats this far above the floor at most.
        const FLOAT: f32 = 0.6;
        let column = Bounds { min: point - Vec3::Y * depth, max: point + Vec3::Y * FLOAT };
        let mut highest = None::<f32>;
        if is_in_world(point) {
            self.visit(
                column,
                |_| true,
                |_, shape| {
                    let below = shape.plumb(point).filter(|&it| column.holds(it, 0.005));
                    highest = highest.into_iter().chain(below.map(|it| it.y)).reduce(f32::max);
                },
            );
        }
        highest
    }

    /// The nearest place on each polygon around a point in the air. The floor under the point comes
    /// before a nearer table top, and before the storey above.
    pub(crate) fn places_around(&self, point: Vec3, budget: &mut Budget) -> Vec<Place> {
        const ACROSS: f32 = 3.0;
        /// A navmesh floats above the floor that a footstep is on.
        const ABOVE: f32 = 1.0;
        const BELOW: f32 = 8.0;
        let (min, max) = (Vec3::new(-ACROSS, -BELOW, -ACROSS), Vec3::new(ACROSS, ABOVE, ACROSS));
        let mut places = Vec::new();
        if is_in_world(point) {
            self.visit(
                Bounds { min: point + min, max: point + max },
                |_| true,
                |polygon, shape| {
                    places.extend(shape.plumb(point).map(|point| Place { polygon, point }))
                },
            );
        }
        budget.spend(2 + places.len() as u32 / 8);
        places.sort_by_cached_key(|&Place { polygon, point: ground }| {
            let offset = ground - point;
            let scrap = if self.is_tiny_island(polygon) { 1.0 } else { 0.0 };
            ((offset.with_y(0.0).length() + offset.y.abs() / 2.0 + scrap).to_bits(), polygon)
        });
        places
    }
}
