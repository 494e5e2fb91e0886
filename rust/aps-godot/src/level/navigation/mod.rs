//! Keeps an indexed copy of each navigation map that queries use.

mod building;
mod fallback;
mod reading;

use std::rc::Rc;

use aps_core::ObjectId;
use aps_core::nav::Ground;
use godot::classes::NavigationServer3D;
use godot::prelude::*;

use crate::glue::convert::exists;
use building::Building;
use fallback::ServerGround;
use reading::Reading;

/// A map that nobody has asked for in this many ticks is no longer followed.
const IDLE_TICKS: u32 = 1800;
/// A map that never holds still, such as one with a lift, would keep queries waiting for ever.
/// After this many ticks of changes they get the latest copy there is.
const PATIENCE_TICKS: u32 = 30;

#[derive(Default)]
pub struct Navigation {
    maps: Vec<Followed>,
}

struct Followed {
    map: Rid,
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

impl Version {
    fn of(map: Rid) -> Self {
        let server = NavigationServer3D::singleton();
        let regions = server.map_get_regions(map);
        let has_orphan = regions
            .iter_shared()
            .map(|region| server.region_get_owner_id(region))
            .any(|id| id != 0 && !exists(ObjectId(id)));
        Self { iteration: server.map_get_iteration_id(map), regions, has_orphan }
    }
}

enum Job {
    Reading(Reading),
    Building(Building),
}

impl Navigation {
    /// Carries on copying the maps that have changed. Call it once a physics tick.
    pub fn tick(&mut self) {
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
        if self.maps.iter().all(|followed| followed.map != map) {
            self.maps.push(Followed::new(map));
        }
        let followed = self.maps.iter_mut().find(|followed| followed.map == map)?;
        followed.idle_ticks = 0;
        let will_not_settle = followed.is_restless && followed.stale_ticks > PATIENCE_TICKS;
        followed.ground.clone().filter(|_| will_not_settle || followed.is_current())
    }

    /// Whether any region is on the map, even one that has no polygons yet.
    pub fn has_regions(&self, map: Rid) -> bool {
        is_alive(map) && !NavigationServer3D::singleton().map_get_regions(map).is_empty()
    }
}

impl Followed {
    fn new(map: Rid) -> Self {
        Self {
            map,
            ground: None,
            version: Version::default(),
            job: None,
            idle_ticks: 0,
            stale_ticks: 0,
            is_restless: false,
        }
    }

    fn is_wanted(&self) -> bool {
        self.idle_ticks < IDLE_TICKS || self.job.is_some()
    }

    fn is_current(&self) -> bool {
        self.version == Version::of(self.map)
    }

    fn tick(&mut self) {
        self.idle_ticks = self.idle_ticks.saturating_add(1);
        let now = Version::of(self.map);
        let is_leaving = now.has_orphan && self.stale_ticks == 0;
        // A job is always finished, even if it is overtaken, so that some copy comes of it.
        match self.job.take() {
            Some((job, version)) => self.advance(job, version),
            None if self.version != now && self.is_wanted() && !is_leaving => {
                self.begin(now.clone())
            }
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
            self.publish(None, version);
        } else if let Some(reading) = Reading::begin(self.map) {
            self.advance(Job::Reading(reading), version);
        } else {
            self.publish(Some(Rc::new(ServerGround::new(self.map))), version);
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
