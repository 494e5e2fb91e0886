//! Joins and indexes a map that has been read, off the main thread if it is large.

use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use aps_core::nav::{MapSource, NavMesh};

/// A map with no more polygons than this is built on the spot.
const SMALL: usize = 300;
/// The thread is given a tick for each so many polygons, which is several times what it needs.
const POLYGONS_PER_TICK: usize = 2000;

/// The copy is collected after a counted number of ticks, and not as soon as it is ready, so that a
/// run repeats exactly.
pub struct Building {
    source: Arc<MapSource>,
    thread: Option<JoinHandle<NavMesh>>,
    ticks_left: usize,
}

impl Building {
    pub fn begin(source: MapSource) -> Self {
        let polygons: usize = source.regions.iter().map(|region| region.polygons.len()).sum();
        let mut building = Self { source: Arc::new(source), thread: None, ticks_left: 0 };
        if polygons > SMALL {
            let source = Arc::clone(&building.source);
            let builder = Builder::new().name("APS navigation".into());
            building.thread = builder.spawn(move || NavMesh::build(&source)).ok();
            building.ticks_left = polygons.div_ceil(POLYGONS_PER_TICK);
        }
        building
    }

    /// Counts a tick, and gives the copy on the last.
    pub fn advance(&mut self) -> Option<NavMesh> {
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
            return None;
        }
        let built = self.thread.take().and_then(|thread| thread.join().ok());
        Some(built.unwrap_or_else(|| NavMesh::build(&self.source)))
    }
}

impl Drop for Building {
    /// The library may be about to be unloaded, and no thread may be running its code then.
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
