//! The threads that share the core's work.

use std::sync::{Arc, LazyLock, Mutex};
use std::thread::JoinHandle;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxHashSet;
use slotmap::DenseSlotMap;

use crate::base::AiKey;

/// A private thread pool, joined on drop so that the host can unload the library.
pub struct Workers {
    threads: usize,
    least_batch: usize,
    pool: Option<ThreadPool>,
    handles: Vec<JoinHandle<()>>,
}

impl Default for Workers {
    /// Leaves one core to the game, and uses one thread until a batch is worth waking the others.
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self::new((cores - 1).min(8), 256)
    }
}

impl Workers {
    /// Uses `threads` for batches of `least_batch` or more. The threads start when first needed.
    pub fn new(threads: usize, least_batch: usize) -> Self {
        Self { threads, least_batch, pool: None, handles: Vec::new() }
    }

    /// Works on each of the listed items that still exists.
    pub(crate) fn for_each<T: Send>(
        &mut self,
        items: &mut DenseSlotMap<AiKey, T>,
        keys: &[AiKey],
        work: impl Fn(&mut T) + Sync,
    ) {
        let Some(pool) = self.would_share(keys.len()).then(|| self.pool()).flatten() else {
            for &key in keys {
                if let Some(item) = items.get_mut(key) {
                    work(item);
                }
            }
            return;
        };
        let listed: FxHashSet<_> = keys.iter().collect();
        let mut found: Vec<_> = items.iter_mut().filter(|(key, _)| listed.contains(key)).collect();
        pool.install(|| found.par_iter_mut().for_each(|(_, item)| work(item)));
    }

    /// Whether work on this many AIs is worth spreading over the threads.
    pub(crate) fn would_share(&self, batch: usize) -> bool {
        self.threads >= 2 && batch >= self.least_batch
    }

    /// Starts work that is to be collected on a later tick.
    pub(crate) fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let work: Work<T> = Box::new(|| Some(work()).into());
        let task = Task(Arc::new(LazyLock::new(work)));
        if let Some(pool) = self.pool() {
            let wanted = Arc::downgrade(&task.0);
            pool.spawn(move || {
                if let Some(task) = wanted.upgrade() {
                    LazyLock::force(&task);
                }
            });
        }
        task
    }

    fn pool(&mut self) -> Option<&ThreadPool> {
        if self.pool.is_none() && self.threads > 0 {
            self.pool = ThreadPoolBuilder::new()
                .num_threads(self.threads)
                // Rayon aborts by default. A task's panic is raised again on the collecting thread.
                .panic_handler(drop)
                .spawn_handler(|thread| {
                    let builder = std::thread::Builder::new().name("APS worker".into());
                    self.handles.push(builder.spawn(|| thread.run())?);
                    Ok(())
                })
                .build()
                .inspect_err(|_| self.threads = 0)
                .ok();
        }
        self.pool.as_ref()
    }
}

/// Work given to a worker thread. Dropping the task before a worker starts it cancels the work.
pub(crate) struct Task<T>(Arc<LazyLock<TaskResult<T>, Work<T>>>);

type Work<T> = Box<dyn FnOnce() -> TaskResult<T> + Send>;
type TaskResult<T> = Mutex<Option<T>>;

impl<T> Task<T> {
    /// Waits for the work, or does the work on this thread if no worker has started it.
    pub fn finish(self) -> Option<T> {
        self.0.lock().ok()?.take()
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
