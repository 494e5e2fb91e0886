//! Work that can stop and go on later, so that a game with no threads can spread it over ticks.
//!
//! The work is an `async` block, which serves only as a coroutine. It never waits for anything.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Mutex, OnceLock};
use std::task::{Context, Poll, Waker};

use super::Budget;

/// The work between two pauses, in the units of a [`Budget`].
const STEP: u32 = 50;

/// Counts the work that an `async` block does, and pauses the block after each step's worth.
#[derive(Default)]
pub(crate) struct Pace(f32);

impl Pace {
    /// Counts work that has just been done, in the units of a [`Budget`].
    pub async fn spend(&mut self, units: f32) {
        self.0 += units;
        poll_fn(|_| {
            if self.0 < STEP as f32 {
                return Poll::Ready(());
            }
            self.0 -= STEP as f32;
            Poll::Pending
        })
        .await;
    }
}

/// A value that is worked out once, in steps, by whichever threads need it.
pub(crate) struct Resumable<T> {
    value: OnceLock<T>,
    work: Mutex<Option<Pin<Box<dyn Future<Output = T> + Send>>>>,
}

impl<T> Resumable<T> {
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self { value: OnceLock::new(), work: Mutex::new(Some(Box::pin(work))) }
    }

    /// Works until the budget is spent. Returns whether the value is ready.
    pub fn advance(&self, budget: &mut Budget) -> bool {
        while !budget.is_spent() && self.step().is_none() {
            budget.spend(STEP);
        }
        self.value.get().is_some()
    }

    /// Does the rest of the work as part of another `async` block, pausing when this one does.
    pub async fn join(&self) -> &T {
        poll_fn(|_| self.step().map_or(Poll::Pending, Poll::Ready)).await
    }

    /// Does the rest of the work now.
    pub fn finish(&self) -> &T {
        loop {
            if let Some(value) = self.value.get().or_else(|| self.step()) {
                return value;
            }
        }
    }

    fn step(&self) -> Option<&T> {
        if self.value.get().is_none() {
            let mut work = self.work.lock().expect("the work has panicked on another thread");
            let context = &mut Context::from_waker(Waker::noop());
            if let Some(Poll::Ready(value)) = work.as_mut().map(|it| it.as_mut().poll(context)) {
                *work = None;
                return Some(self.value.get_or_init(|| value));
            }
        }
        self.value.get()
    }
}

/// Does some resumable work in one go.
pub(crate) fn without_pause<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        if let Poll::Ready(value) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
}
