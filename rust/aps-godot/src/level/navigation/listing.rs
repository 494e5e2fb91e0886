//! Notices which of a map's regions have been added, removed, changed or rebaked.

use std::sync::{Arc, Mutex, PoisonError};

use aps_core::base::ObjectId;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Map;
use super::owners::Owner;
use crate::glue::convert::exists;
use crate::glue::engine::{callable, connect};
use crate::glue::presence::is_detached;

/// What has happened to a region.
#[derive(Clone, Copy, PartialEq)]
pub enum News {
    /// The server has not built or rebuilt the region yet.
    Expected,
    /// The server has built the region, and this is the first build that we have seen.
    Arrived,
    Changed,
    Gone,
}

#[derive(Default)]
pub struct Listing {
    listed: Array<Rid>,
    regions: IndexMap<Rid, ListedRegion, FxBuildHasher>,
    /// The nodes that regions belong to.
    owners: FxHashSet<ObjectId>,
    /// Forces the next poll, since a region may change with no change to the map's list or
    /// iteration.
    is_unsettled: bool,
    polls: u64,
}

struct ListedRegion {
    /// The server counts each build of a region, from 1.
    iteration: u32,
    /// The region's [`Owner`]. The server keeps a region for a tick after
    /// its node leaves the tree.
    node: Option<ObjectId>,
    last_listed: u64,
}

impl Listing {
    pub fn has_regions(&self) -> bool {
        !self.listed.is_empty()
    }

    /// Whether the region is on the map, and its node has not left the tree.
    pub fn has_in_tree(&self, region: Rid) -> bool {
        self.regions
            .get(&region)
            .and_then(|entry| entry.node)
            .is_some_and(|it| self.owners.contains(&it))
    }

    pub fn note_removed(&mut self, node: ObjectId) {
        self.is_unsettled |= self.owners.remove(&node);
    }

    /// What is new since the last call. Regions change only when the server has `rebuilt` the map.
    pub fn poll(&mut self, map: Map, rebuilt: bool) -> Vec<(Rid, News)> {
        let (listed, mut news) = (map.regions(), Vec::new());
        if !(std::mem::take(&mut self.is_unsettled) || rebuilt || listed != self.listed) {
            return news;
        }
        self.polls += 1;
        for region in listed.iter_shared() {
            let entry = self.regions.entry(region).or_insert_with(|| {
                news.push((region, News::Expected));
                ListedRegion {
                    iteration: 0,
                    node: Some(map.owner_of(region)).filter(|&id| Owner::present(id).is_some()),
                    last_listed: 0,
                }
            });
            if let Some(node) = entry.node.filter(|node| !self.owners.contains(node)) {
                if is_detached(node) || !exists(node) {
                    continue;
                }
                self.owners.insert(node);
            }
            entry.last_listed = self.polls;
            if rebuilt || entry.iteration == 0 {
                let iteration = map.region_iteration(region);
                let kind = if entry.iteration == 0 { News::Arrived } else { News::Changed };
                news.extend((iteration != entry.iteration).then_some((region, kind)));
                entry.iteration = iteration;
                self.is_unsettled |= iteration == 0;
            }
        }
        self.regions.retain(|&region, entry| {
            let is_gone = entry.last_listed != self.polls;
            news.extend(is_gone.then_some((region, News::Gone)));
            !is_gone
        });
        self.listed = listed;
        news
    }
}

#[derive(Default)]
pub struct Rebakes {
    regions: Arc<Mutex<Vec<Rid>>>,
    /// Made on first use, since the runtime is created before the engine's classes are available.
    listener: Option<Callable>,
}

impl Rebakes {
    pub fn listen_to(&mut self, node: &Gd<Node>, (region, signal): (Rid, &str)) {
        let listener = self.listener.get_or_insert_with(|| {
            let regions = self.regions.clone();
            callable("APS rebake", move |arguments| {
                let region = arguments.first().and_then(|region| region.try_to::<Rid>().ok());
                regions.lock().unwrap_or_else(PoisonError::into_inner).extend(region);
            })
        });
        let listener = listener.bind(vslice![region]);
        if !node.is_connected(signal, &listener) {
            connect(node, signal, &listener);
        }
    }

    /// The regions that have been given a mesh since the last call.
    pub fn take(&self) -> Vec<Rid> {
        std::mem::take(&mut self.regions.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
