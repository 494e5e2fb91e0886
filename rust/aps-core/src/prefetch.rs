//! Asks the processor for memory a little before it is needed.
//!
//! An AI works on one tick in several, and the rest of the game has the cache in between. Waiting for
//! its memory, a line at a time, would take longer than its work.

const CACHE_LINE: usize = 64;

/// More than this would push out of the cache what is needed first.
const MOST_BYTES: usize = 1536;

/// Starts loading a value, or the start of a long one.
pub fn prefetch<T: ?Sized>(value: &T) {
    prefetch_bytes(std::ptr::from_ref(value).cast(), size_of_val(value).min(MOST_BYTES));
}

/// It is only a hint, so nothing need be at the address.
pub(crate) fn prefetch_bytes(start: *const u8, length: usize) {
    let slack = if length > 0 { start.addr() % CACHE_LINE } else { 0 };
    for offset in (0..slack + length).step_by(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 1>(start.wrapping_sub(slack).wrapping_add(offset));
    }
}
