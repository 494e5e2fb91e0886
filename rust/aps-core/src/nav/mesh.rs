//! An indexed copy of a navigation map, at one moment.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::atlas::Atlas;
use super::corners::Corner;
use super::islands::Island;
use super::paths::PathSearch;
use super::polygon::{Id, Polygon, WORLD_LIMIT, distance_across, is_in_world};
use super::region::RegionMesh;
use super::seams::Seams;
use super::{Border, Costs, Ground, Link, MapSettings, MapSource, Paths, Reach, straight};
use crate::base::{Bounds, Budget, without_pause};

/// No path leads to a point that is further than this from the ground, in metres.
pub const MAX_OFF_GROUND: f32 = 3.0;
/// How many polygons can be measured for one unit of budget.
const POLYGONS_PER_UNIT: u32 = 12;

/// A number that no other ground has had as its [`Ground::revision`].
pub fn fresh_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A navigation map at one moment, joined as Godot's server joins it. Clones share one copy, and
/// later revisions share the regions that have not changed.
#[derive(Clone)]
pub struct NavMesh(Arc<Snapshot>);

#[derive(Clone)]
struct Snapshot {
    revision: u64,
    atlas: Atlas,
    islands: KnownIslands,
}

/// The island of each piece that has been asked about. A clone starts empty.
#[derive(Default)]
struct KnownIslands(Mutex<FxHashMap<Id, Island>>);

impl Clone for KnownIslands {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A point on the ground.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub polygon: Id,
    pub point: Vec3,
}

impl NavMesh {
    /// Copies a whole map at once, with no costs.
    pub fn build(source: &MapSource) -> Self {
        let mut mesh = Self::empty(source.settings);
        let atlas = mesh.edit();
        for (slot, region) in (0..).zip(&source.regions) {
            let built =
                without_pause(RegionMesh::build(slot, region, Costs::default(), &source.settings));
            atlas.set_region(slot, built);
        }
        for (key, &link) in (0..).zip(&source.links) {
            atlas.set_link(key, Some((link, Costs::default())));
        }
        mesh
    }

    /// How many usable polygons the map has.
    pub fn polygon_count(&self) -> usize {
        self.0.atlas.polygon_count()
    }

    pub(super) fn empty(settings: MapSettings) -> Self {
        let (atlas, islands) = (Atlas::new(settings), KnownIslands::default());
        Self(Arc::new(Snapshot { revision: fresh_revision(), atlas, islands }))
    }

    /// Starts the next revision. Clones of the current revision do not change.
    pub(super) fn edit(&mut self) -> &mut Atlas {
        self.known_islands().clear();
        let snapshot = Arc::make_mut(&mut self.0);
        snapshot.revision = fresh_revision();
        &mut snapshot.atlas
    }

    pub(super) fn settings(&self) -> &MapSettings {
        self.0.atlas.settings()
    }

    pub(super) fn has_costs(&self) -> bool {
        self.0.atlas.has_costs()
    }

    pub(super) fn known_islands(&self) -> MutexGuard<'_, FxHashMap<Id, Island>> {
        self.0.islands.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn region(&self, slot: u32) -> &RegionMesh {
        &self.0.atlas.part(slot).region
    }

    pub(super) fn seams(&self, slot: u32) -> &Seams {
        self.0.atlas.part(slot).seams.get_or_init(|| Seams::of(self, slot))
    }

    /// A polygon as its own region stores it, without its connections to other regions.
    pub(super) fn shape(&self, id: Id) -> &Polygon {
        &self.region(id.region).polygons[id.index()]
    }

    pub(super) fn polygon(&self, id: Id) -> &Polygon {
        self.seams(id.region).polygons.get(&id.index()).unwrap_or_else(|| self.shape(id))
    }

    pub(super) fn corner(&self, id: Id) -> &Corner {
        let own = || &self.region(id.region).corners[id.index()];
        self.seams(id.region).corners.get(&id.index()).unwrap_or_else(own)
    }

    /// The slots of the regions whose boxes touch `bounds`, in order.
    pub(super) fn slots_in(&self, bounds: Bounds) -> impl Iterator<Item = u32> + use<> {
        self.0.atlas.index().touching(bounds).into_iter().map(|slot| slot as u32)
    }

    pub(super) fn links_near(&self, bounds: Bounds) -> impl Iterator<Item = (&Link, Costs)> {
        self.0.atlas.links_near(bounds).map(|it| (&it.link, it.costs))
    }

    /// The same navmesh, for another thread. Which islands are known depends on the order of questions,
    /// so sharing them would make results depend on timing.
    pub(crate) fn for_another_thread(&self) -> Self {
        Self(Arc::new(Snapshot::clone(&self.0)))
    }

    /// The polygons that may pass within `radius` of `center` as seen from above, in order.
    pub(super) fn polygons_near(&self, center: Vec3, radius: f32) -> Vec<Id> {
        let regions = self.regions_near(center, radius).into_iter();
        regions.flat_map(|slot| self.polygons_of(slot, center, radius)).collect()
    }

    /// The regions that may come within `radius` of `center`, as seen from above.
    pub(super) fn regions_near(&self, center: Vec3, radius: f32) -> Vec<u32> {
        let is_valid = is_in_world(center) && radius >= 0.0;
        if is_valid { self.slots_in(Bounds::column(center, radius)).collect() } else { Vec::new() }
    }

    /// As `polygons_near`, for one region.
    pub(super) fn polygons_of(&self, slot: u32, center: Vec3, radius: f32) -> Vec<Id> {
        let numbers = self.region(slot).index.touching(Bounds::column(center, radius));
        numbers.into_iter().map(|number| Id::new(slot, number)).collect()
    }

    /// The nearest place on these layers, if one is within `radius`.
    pub(super) fn locate(
        &self,
        point: Vec3,
        radius: f32,
        layers: u32,
        budget: &mut Budget,
    ) -> Option<Place> {
        self.anchor(point, radius, |own| own & layers != 0, budget)
    }

    /// Like `locate`, on the regions whose layers `counts` accepts.
    pub(super) fn anchor(
        &self,
        point: Vec3,
        radius: f32,
        counts: impl Fn(u32) -> bool,
        budget: &mut Budget,
    ) -> Option<Place> {
        let place = self.nearest(point, Reach { across: radius, vertical: radius }, counts, budget);
        place.filter(|place| place.point.distance(point) < radius)
    }

    fn nearest(
        &self,
        point: Vec3,
        reach: Reach,
        counts: impl Fn(u32) -> bool,
        budget: &mut Budget,
    ) -> Option<Place> {
        if !(is_in_world(point) && reach.allows(Vec3::ZERO)) {
            return None;
        }
        let limit = (Vec3::new(reach.across, reach.vertical, reach.across) + 1e-3)
            .min(Vec3::splat(2.0 * WORLD_LIMIT));
        let (mut best, mut measured) = (None::<(f32, Place)>, 0);
        // Most points are on or near the ground, so a small box is tried first.
        let mut radius = 0.75;
        loop {
            self.visit(
                Bounds::near(point, limit.min(Vec3::splat(radius))),
                &counts,
                |id, polygon| {
                    measured += 1;
                    let in_reach = |at: &Vec3| reach.allows(*at - point);
                    let nearest = Some(polygon.nearest(point)).filter(in_reach);
                    // On a slope the nearest point is off to one side, perhaps too far.
                    let Some(at) = nearest.or_else(|| polygon.plumb(point).filter(in_reach)) else {
                        return;
                    };
                    let distance = at.distance(point);
                    if best.is_none_or(|(least, place)| (distance, id) < (least, place.polygon)) {
                        best = Some((distance, Place { polygon: id, point: at }));
                    }
                },
            );
            if radius >= limit.max_element() || best.is_some_and(|(least, _)| least <= radius) {
                budget.spend(1 + measured / POLYGONS_PER_UNIT);
                return best.map(|(_, place)| place);
            }
            radius = best.map_or(radius * 3.0, |(least, _)| least);
        }
    }

    pub(super) fn visit(
        &self,
        bounds: Bounds,
        counts: impl Fn(u32) -> bool,
        mut visit: impl FnMut(Id, &Polygon),
    ) {
        self.0.atlas.index().visit(bounds, |slot| {
            let (slot, region) = (slot as u32, self.region(slot as u32));
            if counts(region.layers) {
                region.index.visit(bounds, |it| visit(Id::new(slot, it), &region.polygons[it]));
            }
        });
    }
}

impl Ground for NavMesh {
    fn revision(&self) -> u64 {
        self.0.revision
    }

    fn revision_near(&self, center: Vec3, radius: f32) -> u64 {
        self.0.atlas.revision_in(Bounds::column(center, radius))
    }

    fn mesh(&self) -> Option<&NavMesh> {
        Some(self)
    }

    fn project(&self, point: Vec3, reach: Reach, layers: u32, budget: &mut Budget) -> Option<Vec3> {
        Some(self.nearest(point, reach, |own| own & layers != 0, budget)?.point)
    }

    fn cell_center(&self, point: Vec3) -> Option<Vec3> {
        let mut free = Budget::UNLIMITED;
        let place = self
            .settings()
            .is_grid
            .then(|| self.anchor(point, MAX_OFF_GROUND, |_| true, &mut free))??;
        Some(super::polygon::center_of(&self.shape(place.polygon).vertices))
    }

    fn is_straight_walk(&self, from: Vec3, to: Vec3, layers: u32, budget: &mut Budget) -> bool {
        let ends = [from, to].map(|end| self.locate(end, f32::INFINITY, layers, budget));
        let [Some(from), Some(to)] = ends else { return false };
        straight::is_clear(self, [from, to], layers, |_| true, budget)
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
