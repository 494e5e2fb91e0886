//! Stands in for gdext's crate of this name, whose cell guards each of our objects while one of its
//! methods runs.
//!
//! gdext's cell signals a condition variable as each borrow ends. On Linux that is a system call,
//! which takes longer than the rest of a getter. This cell signals only if a thread is waiting.
//!
//! The rules are those of a `RefCell`, with two more. A thread waits for other threads' borrows
//! instead of failing. And a method that has `&mut self` can lend it back to the cell, so that the
//! engine can call the object again from inside that method.

mod borrows;
mod cell;

/// The cell, as gdext names it in a build with threads.
pub mod blocking {
    pub use crate::cell::{GdCell, InaccessibleGuard, MutGuard, RefGuard};
}

/// The cell, as gdext names it in a build without threads.
pub use blocking as panicking;
