//! Keeps an indexed copy of each navigation map that queries, searches and acoustics use.

mod fallback;
mod followed;
mod grid_map;
mod listing;
mod owners;
mod reading;
mod server;
mod tile_map;

use std::cell::OnceCell;
use std::rc::Rc;
use std::task::Poll;

use aps_core::base::{Bounds, ObjectId, Workers};
use aps_core::nav::{Ground, NavMesh};
use followed::Followed;
use godot::classes::{NavigationAgent2D, NavigationAgent3D};
use godot::prelude::*;
use listing::Rebakes;
use owners::Owner;
pub use server::Map;

use super::world_of;
use crate::glue::convert::as_class;
use crate::level::nodes::SceneNode;

pub const NO_NAVMESH: &str =
    "there is no navmesh here; add a NavigationRegion3D or a NavigationRegion2D and bake it";
pub const SERVER_ONLY_REGIONS: &str = "it cannot search regions that were made on the server; use a NavigationRegion3D, a GridMap or their 2D kinds";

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
    pub map: Map,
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
    pub fn note(&mut self, node: &SceneNode) {
        if let Some(owner) = Owner::of(node).filter(Owner::is_navigable) {
            owner.region().into_iter().for_each(|it| self.rebakes.listen_to(&node.to_node(), it));
            self.arrivals.push(Arrival {
                node: node.id(),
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
            self.maps.retain(|followed| followed.map.is_alive());
            self.maps.iter_mut().filter(|it| is_wanted(it)).for_each(|it| it.update(now, workers));
        }
    }

    /// The ground, unless the map has no polygons or the part that is needed is still being copied.
    pub fn ground(&mut self, need: &Need, workers: &mut Workers) -> Option<Rc<dyn Ground>> {
        let is_awaited = |arrival: &Arrival| {
            let bounds = arrival.bounds.get_or_init(|| Owner::present(arrival.node)?.bounds());
            bounds.is_some_and(|bounds| need.waits_for(bounds, arrival.tick))
        };
        self.expect_rebakes();
        let is_early = self.arrivals.iter().any(is_awaited);
        self.follow(need.map, workers).filter(|_| !is_early)?.ground(need)
    }

    /// The current copy of a map, even if the copy is behind the server.
    pub fn latest(&self, map: Map) -> Option<NavMesh> {
        Some(self.maps.iter().find(|followed| followed.map == map)?.mesh().clone())
    }

    /// Like `latest`, but it starts copying the map, and is pending until the first copy is made.
    pub fn keep_copying(&mut self, map: Map, workers: &mut Workers) -> Poll<Option<NavMesh>> {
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
    pub fn has_regions(&mut self, map: Map, workers: &mut Workers) -> bool {
        self.now < self.resumes_on
            || self.follow(map, workers).is_some_and(|followed| followed.listing.has_regions())
    }

    fn expect_rebakes(&mut self) {
        for region in self.rebakes.take() {
            self.maps.iter_mut().for_each(|followed| followed.expect_change(region, self.now));
        }
    }

    /// Returns the tracker for a map, and starts tracking the map on first use.
    fn follow(&mut self, map: Map, workers: &mut Workers) -> Option<&mut Followed> {
        if self.now < self.resumes_on || !map.is_alive() {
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
pub fn map_for(actor: &SceneNode, chosen: Rid) -> Map {
    let dimension = actor.dimension();
    let of_agent =
        || agent_of(actor)?.call("get_navigation_map", &[]).try_to().ok().filter(Rid::is_valid);
    let of_world = || Some(world_of(actor, dimension)?.1.rid);
    let rid = Some(chosen).filter(Rid::is_valid).or_else(of_agent).or_else(of_world);
    Map { rid: rid.unwrap_or(Rid::Invalid), dimension }
}

/// The navigation agent among an actor's children.
pub fn agent_of(actor: &SceneNode) -> Option<Gd<Node>> {
    actor.get_children().iter_shared().find(|child| match actor {
        SceneNode::Two(_) => as_class::<NavigationAgent2D>(child).is_some(),
        SceneNode::Three(_) => as_class::<NavigationAgent3D>(child).is_some(),
    })
}
