//! The threads that do work which takes several ticks.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Budget, Resumable};

/// The budget units that one thread is counted on to do in a tick: about a third of 1/60 s.
const UNITS_PER_TICK: f64 = 5000.0;

/// A private thread pool, joined on drop so that the host can unload the library.
pub struct Workers {
    threads: usize,
    /// Whether threads are used. If not, a task is done by whoever waits for it.
    pub is_enabled: bool,
    /// In how many ticks the work from `start_counted` is taken to be done.
    backlog: f64,

    pool: Option<ThreadPool>,
    handles: Vec<JoinHandle<()>>,
}

impl Default for Workers {
    /// Leaves one core to the game's main thread.
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self::new((cores - 1).min(8))
    }
}

impl Workers {
    /// The threads start when first needed.
    pub fn new(threads: usize) -> Self {
        Self { threads, is_enabled: true, backlog: 0.0, pool: None, handles: Vec::new() }
    }

    /// Whether tasks run on other threads.
    pub(crate) fn has_threads(&self) -> bool {
        self.is_enabled && self.threads > 0
    }

    /// Starts work of about this many budget units, on this tick. Returns the task, and the tick on
    /// which to collect it. That tick is counted, not timed, so that a run repeats exactly.
    pub(crate) fn start_counted<T: Send + 'static>(
        &mut self,
        units: f32,
        tick: u64,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> (Task<T>, u64) {
        self.backlog += f64::from(units) / UNITS_PER_TICK;
        (self.start(async { work() }), tick + self.backlog())
    }

    /// In how many ticks the work from `start_counted` is taken to be done.
    pub(crate) fn backlog(&self) -> u64 {
        self.backlog.ceil() as u64
    }

    /// Counts one tick of game time.
    pub(crate) fn count_tick(&mut self) {
        self.backlog = (self.backlog - 1.0).max(0.0);
    }

    /// Starts work that is to be collected on a later tick. Call [`Task::advance`] on each tick until then.
    pub(crate) fn start<T: Send + 'static>(
        &mut self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Task<T> {
        let work = Arc::new(Resumable::new(async { Some(work.await).into() }));
        let pool = if self.is_enabled { self.pool() } else { None };
        if let Some(pool) = pool {
            let wanted = Arc::downgrade(&work);
            pool.spawn(move || _ = wanted.upgrade().inspect(|work| _ = work.finish()));
        }
        Task { work, has_worker: pool.is_some() }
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
pub(crate) struct Task<T> {
    work: Arc<Resumable<Mutex<Option<T>>>>,
    has_worker: bool,
}

impl<T> Task<T> {
    /// If no worker has the task, does what the budget allows of it here. Returns whether this thread
    /// has no more to do.
    pub fn advance(&self, budget: &mut Budget) -> bool {
        self.has_worker || self.work.advance(budget)
    }

    /// Waits for the work, or does on this thread what no worker has done.
    pub fn finish(self) -> Option<T> {
        self.work.finish().lock().ok()?.take()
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
