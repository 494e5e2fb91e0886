//! Keeps an indexed copy of each navigation map that queries use.

mod building;
mod fallback;
mod reading;
mod tiles;

use std::rc::Rc;

use aps_core::ObjectId;
use aps_core::nav::Ground;
use godot::classes::NavigationServer3D;
use godot::prelude::*;
use rustc_hash::FxHashSet;

use crate::glue::convert::exists;
use building::Building;
use fallback::ServerGround;
use reading::{Reading, Unreadable};

/// A map that nobody has asked for in this many ticks is no longer followed.
const IDLE_TICKS: u32 = 1800;
/// A map that never holds still, such as one with a lift, would keep queries waiting for ever.
/// After this many ticks of changes they get the latest copy there is.
const PATIENCE_TICKS: u32 = 30;
/// The server hears of a change to a node within this many ticks.
const LAG_TICKS: u32 = 2;

#[derive(Default)]
pub struct Navigation {
    maps: Vec<Followed>,
}

struct Followed {
    map: Rid,
    watch: Watch,
    /// None for a map with no polygons.
    ground: Option<Rc<dyn Ground>>,
    /// What `ground` shows.
    version: Version,
    /// The next copy, and what it will show.
    job: Option<(Job, Version)>,
    idle_ticks: u32,
    /// Ticks since the copy was last up to date.
    stale_ticks: u32,
    /// Whether the map changed again while the last copy was being made.
    is_restless: bool,
    /// How many times running the nodes and the server have disagreed.
    disagreements: u32,
}

/// Tells one state of a map from another.
#[derive(Clone, Default, PartialEq)]
struct Version {
    /// Any change to a region, a link or a setting makes the server start a new one, from 1.
    iteration: u32,
    /// The iteration is built on a thread, so after a change of scene it lags behind these.
    regions: Array<Rid>,
    /// Whether a region's node has been freed. The server keeps the region until the tick ends.
    has_orphan: bool,
}

/// Reads a map's version once a tick at most, since a `GridMap` has a region for every cell.
#[derive(Default)]
struct Watch {
    latest: Version,
    /// Whether `latest` was read on this tick.
    is_fresh: bool,
    /// The owners of its regions, each once.
    owners: FxHashSet<u64>,
}

impl Watch {
    fn version(&mut self, map: Rid) -> &Version {
        if !std::mem::replace(&mut self.is_fresh, true) {
            let (server, latest) = (NavigationServer3D::singleton(), &mut self.latest);
            let regions = server.map_get_regions(map);
            // Equal versions then share one array, which makes them quick to compare.
            if regions != latest.regions {
                self.owners =
                    regions.iter_shared().map(|it| server.region_get_owner_id(it)).collect();
                latest.regions = regions;
            }
            latest.iteration = server.map_get_iteration_id(map);
            latest.has_orphan = self.owners.iter().any(|&id| id != 0 && !exists(ObjectId(id)));
        }
        &self.latest
    }
}

enum Job {
    Reading(Reading),
    Building(Building),
}

impl Navigation {
    /// Carries on copying the maps that have changed. Call it once a physics tick.
    pub fn tick(&mut self) {
        self.maps.iter_mut().for_each(|followed| followed.watch.is_fresh = false);
        if self.maps.iter().any(Followed::is_wanted) {
            let alive = NavigationServer3D::singleton().get_maps();
            self.maps.retain(|followed| alive.contains(followed.map));
            for followed in self.maps.iter_mut().filter(|followed| followed.is_wanted()) {
                followed.tick();
            }
        }
    }

    /// The map's ground, unless it has no polygons or its copy is still being made. Asking is what
    /// makes a map followed.
    pub fn ground(&mut self, map: Rid) -> Option<Rc<dyn Ground>> {
        if !is_alive(map) {
            return None;
        }
        let followed = self.entry(map);
        followed.idle_ticks = 0;
        let will_not_settle = followed.is_restless && followed.stale_ticks > PATIENCE_TICKS;
        followed.ground.clone().filter(|_| will_not_settle || followed.is_current())
    }

    /// Whether any region is on the map, even one that has no polygons yet.
    pub fn has_regions(&mut self, map: Rid) -> bool {
        is_alive(map) && !self.entry(map).watch.version(map).regions.is_empty()
    }

    /// A new map is idle until its ground is asked for.
    fn entry(&mut self, map: Rid) -> &mut Followed {
        let index =
            self.maps.iter().position(|followed| followed.map == map).unwrap_or_else(|| {
                self.maps.push(Followed::new(map));
                self.maps.len() - 1
            });
        &mut self.maps[index]
    }
}

impl Followed {
    fn new(map: Rid) -> Self {
        Self {
            map,
            watch: Watch::default(),
            ground: None,
            version: Version::default(),
            job: None,
            idle_ticks: IDLE_TICKS,
            stale_ticks: 0,
            is_restless: false,
            disagreements: 0,
        }
    }

    fn is_wanted(&self) -> bool {
        self.idle_ticks < IDLE_TICKS || self.job.is_some()
    }

    fn is_current(&mut self) -> bool {
        self.version == *self.watch.version(self.map)
    }

    fn tick(&mut self) {
        self.idle_ticks = self.idle_ticks.saturating_add(1);
        let now = self.watch.version(self.map).clone();
        // A job is always finished, even if it is overtaken, so that some copy comes of it.
        match self.job.take() {
            Some((job, version)) => self.advance(job, version),
            None if self.version != now && self.is_wanted() => self.begin(now.clone()),
            None => {}
        }
        if self.version == now || !self.is_wanted() {
            (self.stale_ticks, self.is_restless) = (0, false);
        } else {
            self.stale_ticks = self.stale_ticks.saturating_add(1);
        }
    }

    fn begin(&mut self, version: Version) {
        // The first iterations come before the regions' polygons do.
        if !has_polygons(self.map) {
            return self.publish(None, version);
        }
        let disagreements = std::mem::take(&mut self.disagreements);
        match Reading::begin(self.map) {
            Ok(reading) => self.advance(Job::Reading(reading), version),
            Err(Unreadable::ForNow) if disagreements < LAG_TICKS => {
                self.disagreements = disagreements + 1;
            }
            Err(_) => self.publish(Some(Rc::new(ServerGround::new(self.map))), version),
        }
    }

    fn advance(&mut self, job: Job, version: Version) {
        match job {
            Job::Reading(mut reading) => match reading.advance() {
                Some(source) => self.advance(Job::Building(Building::begin(source)), version),
                None => self.job = Some((Job::Reading(reading), version)),
            },
            Job::Building(mut building) => match building.advance() {
                Some(mesh) => {
                    let has_polygons = mesh.polygon_count() > 0;
                    self.publish(has_polygons.then(|| Rc::new(mesh) as _), version);
                }
                None => self.job = Some((Job::Building(building), version)),
            },
        }
    }

    fn publish(&mut self, ground: Option<Rc<dyn Ground>>, version: Version) {
        (self.ground, self.version) = (ground, version);
        self.is_restless = !self.is_current();
    }
}

/// The server logs an error for any question about a map that has been freed.
fn is_alive(map: Rid) -> bool {
    NavigationServer3D::singleton().get_maps().contains(map)
}

fn has_polygons(map: Rid) -> bool {
    NavigationServer3D::singleton().map_get_closest_point_owner(map, Vector3::ZERO).is_valid()
}
