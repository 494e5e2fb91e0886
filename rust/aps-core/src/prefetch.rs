//! Asks the processor for memory a little before it is needed.
//!
//! An AI works on one tick in several, and the rest of the game has the cache in between. Waiting for
//! its memory, a line at a time, would take longer than its work.

use std::ops::Range;

const CACHE_LINE: usize = 64;

/// More than this would push out of the cache what is needed first.
const MOST_BYTES: usize = 1536;

/// Starts loading a value, or the start of a long one.
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let slack = if size_of_val(value) > 0 { start.addr() % CACHE_LINE } else { 0 };
    prefetch_bytes(start.wrapping_sub(slack), 0..size_of_val(value).min(MOST_BYTES) + slack);
}

/// The same for any address. It is only a hint, so nothing need be there.
pub fn prefetch_bytes(start: *const u8, bytes: Range<usize>) {
    for offset in bytes.step_by(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 1>(start.wrapping_add(offset));
    }
}
