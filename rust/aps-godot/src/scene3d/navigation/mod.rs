//! Keeps an indexed copy of each navigation map that queries, searches and acoustics use.

mod fallback;
mod followed;
mod listing;
mod reading;
mod tiles;

use std::cell::OnceCell;
use std::rc::Rc;
use std::task::Poll;

use aps_core::base::{Bounds, ObjectId, Workers};
use aps_core::nav::{Ground, NavMesh};
use followed::Followed;
use godot::classes::{GridMap, NavigationAgent3D, NavigationServer3D};
use godot::prelude::*;
use listing::Rebakes;

use super::node::SceneNode;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::presence::present;

pub const NO_NAVMESH: &str = "there is no navmesh here; add a NavigationRegion3D and bake it";
pub const SERVER_ONLY_REGIONS: &str =
    "it cannot search regions that were made on the server; use NavigationRegion3D or GridMap";

/// A map that has not been used for this many ticks is no longer updated.
const IDLE_TICKS: u64 = 1800;
/// The server gets a change to a node within this many ticks.
const LAG_TICKS: u64 = 2;

#[derive(Default)]
pub struct Navigation {
    maps: Vec<Followed>,
    /// Nodes that have entered the tree with regions that the server may not have yet.
    arrivals: Vec<Arrival>,
    rebakes: Rebakes,
    now: u64,
    /// No map is read before this tick.
    resumes_on: u64,
}

struct Arrival {
    node: ObjectId,
    tick: u64,
    bounds: OnceCell<Option<Bounds>>,
}

/// The part of a navigation map that a query or a search needs.
#[derive(Clone, Copy)]
pub struct Need {
    pub map: Rid,
    pub bounds: Bounds,
    /// The tick of the first request. Later changes are not waited for, or the wait might never
    /// end.
    pub since: u64,
    /// Whether to prefer a node's own mesh to the server's answers, where the two disagree.
    pub prefers_copy: bool,
}

impl Need {
    fn waits_for(&self, bounds: Bounds, changed_on: u64) -> bool {
        changed_on <= self.since && bounds.touches(self.bounds)
    }
}

impl Navigation {
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Call this for every node that enters the tree.
    pub fn note(&mut self, node: &Gd<Node>) {
        let is_grid = || as_class::<GridMap>(node).is_some_and(|grid| grid.is_baking_navigation());
        let region = as_class(node).inspect(|region| self.rebakes.listen_to(region));
        if region.is_some() || is_grid() {
            self.arrivals.push(Arrival {
                node: node.to_core(),
                tick: self.now,
                bounds: OnceCell::new(),
            });
        }
    }

    /// Call this for every node that leaves the tree.
    pub fn forget(&mut self, node: ObjectId) {
        self.maps.iter_mut().for_each(|followed| followed.listing.note_removed(node));
    }

    /// Drops every copy, since every region has moved.
    pub fn start_again(&mut self) {
        self.maps.clear();
        self.resumes_on = self.now + LAG_TICKS + 1;
    }

    /// Continues copying what has changed. Call this once a physics tick.
    pub fn tick(&mut self, workers: &mut Workers) {
        self.now += 1;
        let now = self.now;
        self.arrivals.retain(|arrival| now <= arrival.tick + LAG_TICKS);
        self.expect_rebakes();
        let is_wanted = |followed: &Followed| now < followed.asked_on + IDLE_TICKS;
        if self.maps.iter().any(is_wanted) {
            let alive = NavigationServer3D::singleton().get_maps();
            self.maps.retain(|followed| alive.contains(followed.map));
            self.maps.iter_mut().filter(|it| is_wanted(it)).for_each(|it| it.update(now, workers));
        }
    }

    /// The ground, unless the map has no polygons or the part that is needed is still being copied.
    pub fn ground(&mut self, need: &Need, workers: &mut Workers) -> Option<Rc<dyn Ground>> {
        let is_awaited = |arrival: &Arrival| {
            let bounds = arrival.bounds.get_or_init(|| match present::<GridMap>(arrival.node) {
                Some(_) => Some(Bounds::EVERYWHERE),
                None => reading::bounds_of_node(&present(arrival.node)?),
            });
            bounds.is_some_and(|bounds| need.waits_for(bounds, arrival.tick))
        };
        self.expect_rebakes();
        let is_early = self.arrivals.iter().any(is_awaited);
        self.follow(need.map, workers).filter(|_| !is_early)?.ground(need)
    }

    /// The current copy of a map, even if the copy is behind the server.
    pub fn latest(&self, map: Rid) -> Option<NavMesh> {
        Some(self.maps.iter().find(|followed| followed.map == map)?.mesh().clone())
    }

    /// Like `latest`, but it starts copying the map, and is pending until the first copy is made.
    pub fn keep_copying(&mut self, map: Rid, workers: &mut Workers) -> Poll<Option<NavMesh>> {
        let first_copy = Need { map, bounds: Bounds::EVERYWHERE, since: 0, prefers_copy: true };
        if self.now < self.resumes_on {
            return Poll::Pending;
        }
        match self.follow(map, workers) {
            Some(followed) if followed.is_behind(&first_copy) => Poll::Pending,
            followed => Poll::Ready(followed.map(|followed| followed.mesh().clone())),
        }
    }

    /// Whether any region is on the map, even one that has no polygons yet.
    pub fn has_regions(&mut self, map: Rid, workers: &mut Workers) -> bool {
        self.now < self.resumes_on
            || self.follow(map, workers).is_some_and(|followed| followed.listing.has_regions())
    }

    fn expect_rebakes(&mut self) {
        for region in self.rebakes.take() {
            self.maps.iter_mut().for_each(|followed| followed.expect_change(region, self.now));
        }
    }

    /// Returns the tracker for a map, and starts tracking the map on first use.
    fn follow(&mut self, map: Rid, workers: &mut Workers) -> Option<&mut Followed> {
        if self.now < self.resumes_on || !is_alive(map) {
            return None;
        }
        let index =
            self.maps.iter().position(|followed| followed.map == map).unwrap_or_else(|| {
                self.maps.push(Followed::new(map));
                self.maps.len() - 1
            });
        let followed = &mut self.maps[index];
        followed.asked_on = self.now;
        followed.update(self.now, workers);
        Some(followed)
    }
}

/// The map that an actor in the tree walks on: the one `chosen`, else its agent's, else its
/// world's.
pub fn map_for(actor: &SceneNode, chosen: Rid) -> Rid {
    let of_agent = || agent_of(actor).map(|agent| agent.get_navigation_map()).filter(Rid::is_valid);
    let of_world = || actor.0.get_world_3d().map(|world| world.get_navigation_map());
    Some(chosen).filter(Rid::is_valid).or_else(of_agent).or_else(of_world).unwrap_or(Rid::Invalid)
}

pub fn has_agent(actor: &SceneNode) -> bool {
    agent_of(actor).is_some()
}

fn agent_of(actor: &SceneNode) -> Option<Gd<NavigationAgent3D>> {
    actor.get_children().iter_shared().find_map(|child| as_class(&child))
}

/// The server logs an error for any question about a map that has been freed.
fn is_alive(map: Rid) -> bool {
    NavigationServer3D::singleton().get_maps().contains(map)
}

fn has_polygons(map: Rid) -> bool {
    NavigationServer3D::singleton().map_get_closest_point_owner(map, Vector3::ZERO).is_valid()
}
