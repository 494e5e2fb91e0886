//! Asks the navigation server about a navmesh that cannot be copied, such as a region that a script
//! made on the server.

use std::task::Poll;

use aps_core::base::Budget;
use aps_core::glam::Vec3;
use aps_core::nav::{Border, Ground, MAX_OFF_GROUND, Paths, Reach, fresh_revision};

use super::Map;

/// What the server's calls cost on a large level, in units of budget.
const CLOSEST_POINT_COST: u32 = 600;
const PATH_COST: u32 = 900;
/// Points this near are the same place, in metres.
const SAME_PLACE: f32 = 0.02;

#[derive(Clone)]
pub struct ServerGround {
    map: Map,
    revision: u64,
    /// Each combination of layers that a region has. A disabled region has none.
    region_layers: Vec<u32>,
}

struct Route {
    points: Vec<Vec3>,
    takes_link: bool,
}

struct ServerPaths {
    ground: ServerGround,
    from: Vec3,
    layers: u32,
    max_length: f32,
}

impl ServerGround {
    pub fn new(map: Map) -> Self {
        let layers = |region| if map.is_enabled(region) { map.layers_of(region) } else { 0 };
        let mut region_layers: Vec<_> = map.regions().iter_shared().map(layers).collect();
        region_layers.sort_unstable();
        region_layers.dedup();
        Self { map, revision: fresh_revision(), region_layers }
    }

    fn nearest(&self, point: Vec3, layers: u32, budget: &mut Budget) -> Option<Vec3> {
        // The server's closest point ignores layers, but the start of a path does not.
        if self.region_layers.iter().any(|region| region & layers == 0) {
            return self.path(point, point, layers, budget)?.points.first().copied();
        }
        if !(point.is_finite() && self.map.is_alive()) {
            return None;
        }
        budget.spend(CLOSEST_POINT_COST);
        let nearest = self.map.closest_point(point);
        // The server also returns the origin when it finds no point.
        (nearest != Vec3::ZERO || self.map.has_polygons()).then_some(nearest)
    }

    /// The server's path, which may end before it reaches `to`.
    fn path(&self, from: Vec3, to: Vec3, layers: u32, budget: &mut Budget) -> Option<Route> {
        if !(from.is_finite() && to.is_finite() && self.map.is_alive()) {
            return None;
        }
        budget.spend(PATH_COST);
        let (points, takes_link) = self.map.path(from, to, layers);
        Some(Route { points, takes_link })
    }

    /// The server's path, if it gets all the way to the point nearest `to`.
    fn route(&self, from: Vec3, to: Vec3, layers: u32, budget: &mut Budget) -> Option<Route> {
        let route = self.path(from, to, layers, budget)?;
        let end = *route.points.last()?;
        let ends_at = |point: Vec3| point.distance(end) < SAME_PLACE;
        (ends_at(to) || ends_at(self.nearest(to, layers, budget)?)).then_some(route)
    }
}

fn length(points: impl Iterator<Item = Vec3> + Clone) -> f32 {
    points.clone().zip(points.skip(1)).map(|(a, b)| a.distance(b)).sum()
}

impl Ground for ServerGround {
    fn revision(&self) -> u64 {
        self.revision
    }

    fn project(&self, point: Vec3, reach: Reach, layers: u32, budget: &mut Budget) -> Option<Vec3> {
        self.nearest(point, layers, budget).filter(|nearest| reach.allows(*nearest - point))
    }

    fn is_straight_walk(&self, from: Vec3, to: Vec3, layers: u32, budget: &mut Budget) -> bool {
        self.route(from, to, layers, budget).is_some_and(|Route { points, takes_link }| {
            let level = points.iter().map(|point| point.with_y(0.0));
            let ends = level.clone().take(1).chain(level.clone().next_back());
            !takes_link && length(level) < length(ends) + SAME_PLACE
        })
    }

    fn paths_from(&self, from: Vec3, layers: u32, max_length: f32) -> Box<dyn Paths> {
        Box::new(ServerPaths { ground: self.clone(), from, layers, max_length })
    }

    fn borders_near(&self, _: Vec3, _: f32, _: &mut Budget) -> Vec<Border> {
        Vec::new()
    }
}

impl Paths for ServerPaths {
    fn length_to(&mut self, to: Vec3, budget: &mut Budget) -> Poll<Option<f32>> {
        self.route_to(to, budget).map(|points| Some(length(points?.iter().copied())))
    }

    fn route_to(&mut self, to: Vec3, budget: &mut Budget) -> Poll<Option<Vec<Vec3>>> {
        let is_near = |end: &Vec3| end.distance(to) < MAX_OFF_GROUND;
        let points = self.ground.route(self.from, to, self.layers, budget).map(|it| it.points);
        Poll::Ready(points.filter(|points| {
            points.last().is_some_and(is_near) && length(points.iter().copied()) <= self.max_length
        }))
    }
}
