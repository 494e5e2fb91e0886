//! Tracks one navigation map: what has changed on it, and which changes have been copied.

use std::collections::VecDeque;
use std::rc::Rc;

use aps_core::base::{Bounds, Workers};
use aps_core::nav::{Ground, MapCopy, MapSettings, NavMesh};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::fallback::ServerGround;
use super::listing::{Listing, News};
use super::owners::TileSources;
use super::reading::{Links, RegionReader, Unreadable, expected_bounds};
use super::{LAG_TICKS, Map, Need};

/// How many polygons are read on one tick. Starting a region counts as `POLYGONS_PER_REGION`.
const POLYGONS_PER_TICK: usize = 1000;
const POLYGONS_PER_REGION: usize = 8;
/// If a node's mesh has not matched the server's bounds for this many ticks, the server has a
/// different mesh.
const PATIENCE_TICKS: u64 = 30;
/// Two bounding boxes match if they differ by less than this, in metres.
const SAME_BOX: f32 = 0.1;

pub struct Followed {
    pub map: Map,
    pub asked_on: u64,
    pub listing: Listing,
    now: Option<u64>,
    /// The server counts each build of a map, from 1.
    iteration: u32,
    /// The map's settings, and whether it uses edge connections.
    settings: (MapSettings, bool),
    links: Links,
    copy: MapCopy,
    /// The bounding box of each copied region.
    copied: FxHashMap<Rid, Bounds>,
    /// The changes that are not read yet. The changes that the server has built are in `queue` too.
    unread: FxHashMap<Rid, Change>,
    queue: VecDeque<Rid>,
    /// The last tick on which the regions that a query or search needs were moved to the front of
    /// `queue`.
    hurried_on: Option<u64>,
    reading: Option<(Rid, Change, RegionReader)>,
    building: Vec<(Rid, Change)>,
    doubts: FxHashMap<Rid, Doubt>,
    server: Option<Rc<ServerGround>>,
    /// Whether agents can walk on the map yet, and the iteration at which this was checked.
    is_walkable: (bool, u32),
}

#[derive(Clone, Copy)]
struct Change {
    /// Contains the region both before and after the change.
    bounds: Option<Bounds>,
    tick: u64,
    is_queued: bool,
}

impl Change {
    fn is_awaited_by(&self, need: &Need) -> bool {
        self.bounds.is_some_and(|bounds| need.waits_for(bounds, self.tick))
    }
}

/// A region that is missing from the copy or may be wrong there. Near it, only the server is
/// trusted.
struct Doubt {
    bounds: Bounds,
    /// Before this tick, the cause may just be that the server lags behind the node.
    from: u64,
    /// `None` if the copy has a mesh for the region, but its bounds do not match the server's.
    cause: Option<Unreadable>,
}

impl Followed {
    pub fn new(map: Map) -> Self {
        let settings = map.settings();
        Self {
            map,
            asked_on: 0,
            listing: Listing::default(),
            now: None,
            iteration: 0,
            settings,
            links: Links::default(),
            copy: MapCopy::new(settings.0),
            copied: FxHashMap::default(),
            unread: FxHashMap::default(),
            queue: VecDeque::new(),
            hurried_on: None,
            reading: None,
            building: Vec::new(),
            doubts: FxHashMap::default(),
            server: None,
            is_walkable: (false, 0),
        }
    }

    /// Does this tick's work, unless it is already done.
    pub fn update(&mut self, now: u64, workers: &mut Workers) {
        if self.now == Some(now) {
            return;
        }
        let iteration = self.map.iteration();
        let is_rebuilt = iteration != self.iteration;
        if is_rebuilt && self.map.settings() != self.settings {
            *self = Self { asked_on: self.asked_on, ..Self::new(self.map) };
        }
        (self.now, self.iteration) = (Some(now), iteration);
        if is_rebuilt {
            self.links.update(self.map, &mut self.copy);
            self.server = None;
        }
        for (region, news) in self.listing.poll(self.map, is_rebuilt) {
            self.hear(region, news, now);
        }
        self.copy.tick();
        self.building.retain(|(region, _)| self.copy.is_building(region.to_u64()));
        self.read(now, workers);
    }

    /// Records that a region's node has a new mesh, which the server has not built yet.
    pub fn expect_change(&mut self, region: Rid, now: u64) {
        if self.listing.has_in_tree(region) {
            self.hear(region, News::Expected, now);
        }
    }

    pub fn mesh(&self) -> &NavMesh {
        self.copy.mesh()
    }

    /// Whether a change that the need waits for is not in the copy yet.
    pub fn is_behind(&self, need: &Need) -> bool {
        let begun = self.reading.iter().map(|it| &it.1).chain(self.building.iter().map(|it| &it.1));
        self.unread.values().chain(begun).any(|change| change.is_awaited_by(need))
    }

    pub fn ground(&mut self, need: &Need) -> Option<Rc<dyn Ground>> {
        let is_awaited = |change: &Change| change.is_awaited_by(need);
        if self.unread.values().any(is_awaited) {
            if self.hurried_on != self.now {
                self.hurried_on = self.now;
                let can_wait = |region: &Rid| !self.unread.get(region).is_some_and(is_awaited);
                self.queue.make_contiguous().sort_by_cached_key(can_wait);
            }
            return None;
        }
        if self.is_behind(need) || !self.is_walkable() {
            return None;
        }
        let counts = |doubt: &&Doubt| {
            doubt.bounds.touches(need.bounds)
                && (!need.prefers_copy || doubt.cause == Some(Unreadable::ForGood))
        };
        let doubts = || self.doubts.values().filter(counts);
        let is_empty = self.copy.mesh().polygon_count() == 0;
        let is_due = |doubt: &Doubt| Some(doubt.from) <= self.now;
        if doubts().any(is_due) || (is_empty && self.doubts.values().any(is_due)) {
            return Some(
                self.server.get_or_insert_with(|| Rc::new(ServerGround::new(self.map))).clone(),
            );
        }
        let is_whole = !is_empty && doubts().all(|doubt| doubt.cause.is_none());
        is_whole.then(|| Rc::new(self.copy.mesh().clone()) as _)
    }

    /// The server's first builds of a map have no polygons yet.
    fn is_walkable(&mut self) -> bool {
        if !self.is_walkable.0 && self.is_walkable.1 != self.iteration {
            self.is_walkable = (self.map.has_polygons(), self.iteration);
        }
        self.is_walkable.0
    }

    fn hear(&mut self, region: Rid, news: News, now: u64) {
        let (bounds, tick) = match news {
            News::Gone => {
                self.unread.remove(&region);
                return self.remove(region);
            }
            // The region's node entered the tree a moment ago, and a query may have been waiting
            // since.
            News::Expected => (expected_bounds(self.map, region), now.saturating_sub(LAG_TICKS)),
            News::Arrived | News::Changed => (self.map.bounds_of(region), now),
        };
        // Every query must wait for the map's first copy, however long ago the query started.
        let tick = if self.copied.is_empty() { 0 } else { tick };
        let first = Change { bounds: self.copied.get(&region).copied(), tick, is_queued: false };
        let change = self.unread.entry(region).or_insert(first);
        change.bounds = change.bounds.into_iter().chain(bounds).reduce(Bounds::union);
        if news != News::Expected && !std::mem::replace(&mut change.is_queued, true) {
            self.queue.push_back(region);
        }
    }

    fn remove(&mut self, region: Rid) {
        self.copy.remove_region(region.to_u64());
        self.copied.remove(&region);
        self.doubts.remove(&region);
        self.reading.take_if(|reading| reading.0 == region);
        if self.copied.is_empty() {
            self.is_walkable = (false, 0);
        }
    }

    /// A region that changes while it is being read is finished first, so that a region that keeps
    /// changing still gets copied.
    fn read(&mut self, now: u64, workers: &mut Workers) {
        let (mut allowance, mut sources, mut later) =
            (POLYGONS_PER_TICK, TileSources::default(), Vec::new());
        while allowance > 0 {
            if let Some((region, change, mut reading)) = self.reading.take() {
                if reading.advance(&mut allowance) {
                    self.hand_over(region, reading, now, workers);
                    let is_building = self.copy.is_building(region.to_u64());
                    self.building.extend(is_building.then_some((region, change)));
                } else {
                    self.reading = Some((region, change, reading));
                }
                continue;
            }
            let Some(region) = self.queue.pop_front() else { break };
            if self.copy.is_building(region.to_u64()) {
                later.push(region);
            } else if let Some(change) = self.unread.remove(&region) {
                allowance = allowance.saturating_sub(POLYGONS_PER_REGION);
                self.reading = self.begin(region, now, &mut sources).map(|it| (region, change, it));
            }
        }
        self.queue.extend(later);
    }

    fn begin(&mut self, region: Rid, now: u64, sources: &mut TileSources) -> Option<RegionReader> {
        let Some(bounds) = self.map.bounds_of(region) else {
            self.remove(region);
            return None;
        };
        let doubt = |&cause: &Unreadable| {
            let from = now + if cause == Unreadable::ForNow { LAG_TICKS } else { 0 };
            let earlier = self.doubts.get(&region).filter(|doubt| doubt.cause.is_some());
            let from = earlier.map_or(from, |doubt| doubt.from);
            let bounds = self.copied.get(&region).map_or(bounds, |old| old.union(bounds));
            self.doubts.insert(region, Doubt { bounds, from, cause: Some(cause) });
        };
        RegionReader::begin(self.map, region, sources).inspect_err(doubt).ok()
    }

    fn hand_over(&mut self, region: Rid, reading: RegionReader, now: u64, workers: &mut Workers) {
        self.doubts.remove(&region);
        let Some(theirs) = self.map.bounds_of(region) else { return self.remove(region) };
        let ours = reading.bounds();
        let fits = |ours: Bounds| {
            ours.min.abs_diff_eq(theirs.min, SAME_BOX) && ours.max.abs_diff_eq(theirs.max, SAME_BOX)
        };
        let bounds = ours.map_or(theirs, |ours| ours.union(theirs));
        if !ours.is_some_and(fits) {
            self.doubts.insert(region, Doubt { bounds, from: now + PATIENCE_TICKS, cause: None });
        }
        self.copied.insert(region, bounds);
        self.copy.set_region(region.to_u64(), reading.region, reading.costs, workers);
    }
}
