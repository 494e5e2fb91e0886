//! An indexed copy of a navigation map.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec3;

use super::corners::{Corner, Weaver};
use super::index::{Index, Place};
use super::joins::Joins;
use super::paths::PathSearch;
use super::polygon::{Polygon, WORLD_LIMIT, distance_across, is_in_world};
use super::{Border, Ground, MapSource, Paths, Reach, borders, straight};
use crate::Budget;

/// No path leads to a point that is further than this from the ground, in metres.
pub const MAX_OFF_GROUND: f32 = 3.0;

/// A number that no other ground has had as its [`Ground::revision`].
pub fn fresh_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A navigation map at one moment, joined as Godot's server joins it. Clones share one copy.
#[derive(Clone)]
pub struct NavMesh(Arc<Parts>);

struct Parts {
    revision: u64,
    polygons: Vec<Polygon>,
    corners: Vec<Corner>,
    index: Index,
}

impl NavMesh {
    /// Joins and indexes the map. This is slow enough to belong on a thread, for a large one.
    pub fn build(source: &MapSource) -> Self {
        let regions = source.regions.iter().enumerate();
        let mut polygons: Vec<Polygon> =
            regions.flat_map(|(number, region)| Polygon::all_of(number, region)).collect();
        let index = Index::of(polygons.iter().map(|polygon| polygon.vertices.as_slice()));
        let joins = Joins::find(&polygons, source);
        borders::mark(&mut polygons, &joins);

        // A link holds on to the nearest ground, whatever layers that is on.
        let radius = source.settings.link_connection_radius;
        let anchor = |end| {
            let mut unlimited = Budget::UNLIMITED;
            nearest_within(&index, &polygons, end, radius, |_| true, &mut unlimited)
        };
        let links: Vec<_> = source
            .links
            .iter()
            .filter_map(|link| Some(([anchor(link.ends[0])?, anchor(link.ends[1])?], link)))
            .collect();

        let mut weaver = Weaver::new(&mut polygons, &joins);
        for (ends, link) in links {
            weaver.link(ends, link.is_two_way, link.layers);
        }
        let corners = weaver.finish();
        Self(Arc::new(Parts { revision: fresh_revision(), polygons, corners, index }))
    }

    /// How many usable polygons it has.
    pub fn polygon_count(&self) -> usize {
        self.0.polygons.len()
    }

    pub(super) fn polygon(&self, number: usize) -> &Polygon {
        &self.0.polygons[number]
    }

    pub(super) fn corner(&self, number: usize) -> &Corner {
        &self.0.corners[number]
    }

    /// The polygons that may pass within `radius` of `center` as seen from above, in order.
    pub(super) fn polygons_near(&self, center: Vec3, radius: f32) -> Vec<usize> {
        let mut near = Vec::new();
        if is_in_world(center) && radius >= 0.0 {
            let half_size = Vec3::new(radius, 2.0 * WORLD_LIMIT, radius);
            self.0.index.visit(center, half_size, |polygon| near.push(polygon));
        }
        near.sort_unstable();
        near
    }

    /// The nearest place on these layers, if one is within `radius`.
    pub(super) fn locate(
        &self,
        point: Vec3,
        radius: f32,
        layers: u32,
        budget: &mut Budget,
    ) -> Option<Place> {
        nearest_within(&self.0.index, &self.0.polygons, point, radius, is_on(layers), budget)
    }
}

fn is_on(layers: u32) -> impl Fn(&Polygon) -> bool {
    move |polygon| polygon.layers & layers != 0
}

fn nearest_within(
    index: &Index,
    polygons: &[Polygon],
    point: Vec3,
    radius: f32,
    counts: impl Fn(&Polygon) -> bool,
    budget: &mut Budget,
) -> Option<Place> {
    let place =
        index.nearest(polygons, point, Reach { across: radius, vertical: radius }, counts, budget);
    place.filter(|place| place.point.distance(point) < radius)
}

impl Ground for NavMesh {
    fn revision(&self) -> u64 {
        self.0.revision
    }

    fn mesh(&self) -> Option<&NavMesh> {
        Some(self)
    }

    fn project(&self, point: Vec3, reach: Reach, layers: u32, budget: &mut Budget) -> Option<Vec3> {
        Some(self.0.index.nearest(&self.0.polygons, point, reach, is_on(layers), budget)?.point)
    }

    fn is_straight_walk(&self, from: Vec3, to: Vec3, layers: u32, budget: &mut Budget) -> bool {
        let ends = [from, to].map(|end| self.locate(end, f32::INFINITY, layers, budget));
        let [Some(from), Some(to)] = ends else { return false };
        straight::is_clear(self, [from, to], layers, budget)
    }

    fn paths_from(&self, from: Vec3, layers: u32, max_length: f32) -> Box<dyn Paths> {
        Box::new(PathSearch::new(self.clone(), from, layers, max_length))
    }

    fn borders_near(&self, center: Vec3, radius: f32, budget: &mut Budget) -> Vec<Border> {
        let near = self.polygons_near(center, radius);
        budget.spend(1 + near.len() as u32 / 16);
        let borders = near.into_iter().flat_map(|polygon| &self.polygon(polygon).borders);
        borders.filter(|border| distance_across(border.ends, center) <= radius).copied().collect()
    }
}
