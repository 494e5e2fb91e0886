//! The regions and links of one map. Each change invalidates the seams of the regions near it.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::index::Index;
use super::polygon::is_in_world;
use super::region::RegionMesh;
use super::seams::Seams;
use super::{Costs, Link, MapSettings, fresh_revision};
use crate::base::Bounds;

/// A region and its seams. A part is replaced when the region or any neighbour changes.
pub(super) struct Part {
    pub region: Arc<RegionMesh>,
    /// Computed when a path first needs them, so that changes far from every AI cost nothing.
    pub seams: OnceLock<Seams>,
    /// Changes with the region itself, and not with its neighbours.
    revision: u64,
}

#[derive(Clone, Copy)]
pub(super) struct MapLink {
    pub link: Link,
    pub costs: Costs,
    revision: u64,
}

#[derive(Clone, Default)]
pub(super) struct Atlas {
    settings: MapSettings,
    /// Indexed by the region's slot.
    parts: Vec<Option<Arc<Part>>>,
    index: Index,
    links: Arc<IndexMap<u64, MapLink, FxBuildHasher>>,
    polygon_count: usize,
    /// How many regions and links have costs other than the default.
    costly: usize,
}

impl Part {
    fn of(region: Arc<RegionMesh>, revision: u64) -> Arc<Self> {
        Arc::new(Self { region, seams: OnceLock::new(), revision })
    }
}

impl Atlas {
    pub fn new(settings: MapSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn settings(&self) -> &MapSettings {
        &self.settings
    }

    pub fn polygon_count(&self) -> usize {
        self.polygon_count
    }

    pub fn has_costs(&self) -> bool {
        self.costly > 0
    }

    pub fn part(&self, slot: u32) -> &Part {
        self.parts[slot as usize].as_ref().expect("ids name only regions that are in the map")
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The links that have an end near enough to connect to ground in these bounds.
    pub fn links_near(&self, bounds: Bounds) -> impl Iterator<Item = &MapLink> {
        let is_near = move |&end: &Vec3| bounds.holds(end, self.settings.link_connection_radius);
        self.links.values().filter(move |it| it.link.ends.iter().any(is_near))
    }

    /// A number that changes with the ground and its connections within these bounds.
    pub fn revision_in(&self, bounds: Bounds) -> u64 {
        let reach = self.settings.reach().max(self.settings.link_connection_radius);
        let slots = self.index.touching(bounds.grown(reach));
        let regions = slots.into_iter().map(|slot| self.part(slot as u32).revision);
        let mut revisions: Vec<_> =
            regions.chain(self.links_near(bounds).map(|it| it.revision)).collect();
        revisions.sort_unstable();
        FxBuildHasher.hash_one(revisions)
    }

    /// Adds, replaces or removes the region in a slot.
    pub fn set_region(&mut self, slot: u32, region: Option<RegionMesh>) {
        let slot = slot as usize;
        self.parts.resize(self.parts.len().max(slot + 1), None);
        if let Some(old) = self.parts[slot].take() {
            self.index.remove(slot, old.region.bounds);
            self.polygon_count -= old.region.polygons.len();
            self.costly -= usize::from(old.region.costs != Costs::default());
            self.unstitch_around(old.region.bounds);
        }
        if let Some(new) = region {
            self.unstitch_around(new.bounds);
            self.index.insert(slot, new.bounds);
            self.polygon_count += new.polygons.len();
            self.costly += usize::from(new.costs != Costs::default());
            self.parts[slot] = Some(Part::of(Arc::new(new), fresh_revision()));
        }
    }

    /// Adds, replaces or removes a link.
    pub fn set_link(&mut self, key: u64, link: Option<(Link, Costs)>) {
        let links = Arc::make_mut(&mut self.links);
        let link = link.filter(|(link, _)| link.ends.into_iter().all(is_in_world));
        let link = link.map(|(link, costs)| MapLink { link, costs, revision: fresh_revision() });
        let old = match link {
            Some(link) => links.insert(key, link),
            None => links.swap_remove(&key),
        };
        let is_costly = |it: Option<MapLink>| it.is_some_and(|it| it.costs != Costs::default());
        self.costly = self.costly + usize::from(is_costly(link)) - usize::from(is_costly(old));
        for changed in old.into_iter().chain(link) {
            self.unstitch_ends(changed.link);
        }
    }

    /// Invalidates the seams nearby, and at the far ends of links, which may now connect elsewhere.
    fn unstitch_around(&mut self, bounds: Bounds) {
        self.unstitch(bounds.grown(self.settings.reach()));
        let links: Vec<_> = self.links_near(bounds).map(|it| it.link).collect();
        for link in links {
            self.unstitch_ends(link);
        }
    }

    fn unstitch_ends(&mut self, link: Link) {
        let radius = Vec3::splat(self.settings.link_connection_radius.max(0.0));
        for end in link.ends {
            self.unstitch(Bounds::near(end, radius));
        }
    }

    fn unstitch(&mut self, bounds: Bounds) {
        self.index.visit(bounds, |slot| {
            self.parts[slot] =
                self.parts[slot].take().map(|old| Part::of(old.region.clone(), old.revision));
        });
    }
}
