//! Keeps a copy of a navigation map up to date, one region at a time.

use rustc_hash::FxHashMap;

use super::region::RegionMesh;
use super::{Costs, Link, MapSettings, NavMesh, Region};
use crate::base::{Budget, Task, Workers, without_pause};

/// A region with no more polygons than this is built at once, on the calling thread.
const SMALL: usize = 100;
/// A worker gets one tick per this many polygons, which is several times what it needs.
const POLYGONS_PER_TICK: usize = 2000;
/// With no worker, the work is shared out over those ticks. This is a little more than it takes.
const UNITS_PER_POLYGON: f32 = 1.2;

/// A navigation map as it changes. The host names each region and link by a key of its own.
pub struct MapCopy {
    mesh: NavMesh,
    slots: FxHashMap<u64, u32>,
    spare_slots: Vec<u32>,
    building: Vec<Building>,
}

/// A region that a worker is building. The region is collected after a fixed number of ticks, and
/// not as soon as it is ready, so that a run repeats exactly.
struct Building {
    slot: u32,
    task: Task<Option<RegionMesh>>,
    ticks_left: usize,
    units_per_tick: u32,
}

impl MapCopy {
    /// An empty map.
    pub fn new(settings: MapSettings) -> Self {
        let mesh = NavMesh::empty(settings);
        Self { mesh, slots: FxHashMap::default(), spare_slots: Vec::new(), building: Vec::new() }
    }

    /// The map as it is now.
    pub fn mesh(&self) -> &NavMesh {
        &self.mesh
    }

    /// Adds or replaces a region. The old region stays on the map while the new one is being built.
    pub fn set_region(&mut self, key: u64, region: Region, costs: Costs, workers: &mut Workers) {
        let unused = self.slots.len() as u32;
        let slot =
            *self.slots.entry(key).or_insert_with(|| self.spare_slots.pop().unwrap_or(unused));
        self.building.retain(|building| building.slot != slot);
        let (settings, polygons) = (*self.mesh.settings(), region.polygons.len());
        let build =
            async move { RegionMesh::build(slot, &region, costs.within_limits(), &settings).await };
        if polygons <= SMALL {
            return self.mesh.edit().set_region(slot, without_pause(build));
        }
        let ticks_left = polygons.div_ceil(POLYGONS_PER_TICK);
        let units_per_tick = (polygons as f32 * UNITS_PER_POLYGON) as u32 / ticks_left as u32;
        self.building.push(Building {
            slot,
            task: workers.start(build),
            ticks_left,
            units_per_tick,
        });
    }

    /// Takes a region off the map at once.
    pub fn remove_region(&mut self, key: u64) {
        if let Some(slot) = self.slots.remove(&key) {
            self.building.retain(|building| building.slot != slot);
            self.spare_slots.push(slot);
            self.mesh.edit().set_region(slot, None);
        }
    }

    /// Adds, replaces or removes a link, at once.
    pub fn set_link(&mut self, key: u64, link: Option<(Link, Costs)>) {
        self.mesh.edit().set_link(key, link.map(|(link, costs)| (link, costs.within_limits())));
    }

    /// Whether a region has been set and is not on the map yet.
    pub fn is_building(&self, key: u64) -> bool {
        self.building.iter().any(|building| self.slots.get(&key) == Some(&building.slot))
    }

    /// Counts a tick, and puts the regions that are due on the map.
    pub fn tick(&mut self) {
        for building in &mut self.building {
            building.task.advance(&mut Budget::of(building.units_per_tick));
            building.ticks_left -= 1;
        }
        for done in self.building.extract_if(.., |building| building.ticks_left == 0) {
            self.mesh.edit().set_region(done.slot, done.task.finish().flatten());
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn with_no_threads_a_large_region_is_built_a_share_on_each_tick() {
        const SIDE: u32 = 140;
        let squares = (0..SIDE * SIDE).map(|it| it + it / SIDE);
        let region = Region {
            vertices: (0..(SIDE + 1).pow(2))
                .map(|it| vec3((it % (SIDE + 1)) as f32, 0.0, (it / (SIDE + 1)) as f32))
                .collect(),
            polygons: squares
                .map(|it| [it, it + 1, it + SIDE + 2, it + SIDE + 1].into_iter().collect())
                .collect(),
            layers: 1,
            use_edge_connections: true,
        };
        let mut copy = MapCopy::new(MapSettings::default());
        copy.set_region(1, region, Costs::default(), &mut Workers::new(0));
        let is_built = [(); 9].map(|()| {
            copy.tick();
            copy.building[0].task.advance(&mut Budget::of(0))
        });
        assert_eq!([is_built[6], is_built[8]], [false, true]);
        copy.tick();
        assert_eq!(copy.mesh().polygon_count(), 19_600);
    }
}
