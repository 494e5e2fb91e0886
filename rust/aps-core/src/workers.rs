//! The threads that share the core's work.

use std::thread::JoinHandle;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxHashSet;

use crate::world::Ais;
use crate::{Ai, AiKey};

/// A pool of our own, joined on drop so that the host can unload the library.
pub struct Workers {
    threads: usize,
    least_batch: usize,
    pool: Option<ThreadPool>,
    handles: Vec<JoinHandle<()>>,
}

impl Default for Workers {
    /// Leaves a core to the game, and keeps to one thread until waking others would pay.
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self::new((cores - 1).min(8), 256)
    }
}

impl Workers {
    /// Uses `threads` for batches of `least_batch` or more. They start with the first such batch.
    pub fn new(threads: usize, least_batch: usize) -> Self {
        Self { threads, least_batch, pool: None, handles: Vec::new() }
    }

    /// Works on each of the listed AIs that still exists.
    pub(crate) fn for_each(
        &mut self,
        ais: &mut Ais,
        keys: &[AiKey],
        work: impl Fn(&mut Ai) + Sync,
    ) {
        let Some(pool) = self.pool_for(keys.len()) else {
            return keys.iter().for_each(|&key| ais.get_mut(key).into_iter().for_each(&work));
        };
        let listed: FxHashSet<_> = keys.iter().collect();
        let mut found: Vec<_> = ais.iter_mut().filter(|(key, _)| listed.contains(key)).collect();
        pool.install(|| found.par_iter_mut().for_each(|(_, ai)| work(ai)));
    }

    /// Whether work on this many AIs is worth other threads.
    pub(crate) fn would_share(&self, batch: usize) -> bool {
        self.threads >= 2 && batch >= self.least_batch
    }

    fn pool_for(&mut self, batch: usize) -> Option<&ThreadPool> {
        if !self.would_share(batch) {
            return None;
        }
        if self.pool.is_none() {
            self.pool = ThreadPoolBuilder::new()
                .num_threads(self.threads)
                .spawn_handler(|thread| {
                    let builder = std::thread::Builder::new().name("APS worker".into());
                    self.handles.push(builder.spawn(|| thread.run())?);
                    Ok(())
                })
                .build()
                .inspect_err(|_| self.threads = 1)
                .ok();
        }
        self.pool.as_ref()
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.pool = None;
        for handle in self.handles.drain(..) {
            // A worker's panic has already been raised on the thread that gave it the work.
            let _ = handle.join();
        }
    }
}
