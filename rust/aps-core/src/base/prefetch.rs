//! Loads memory into the CPU cache a little before it is needed.
//!
//! An AI works on only one tick in several, and the rest of the game fills the cache in between.
//! Without prefetching, the sight benchmark's tick is 4 to 5% longer on GodotPhysics and 7 to 14%
//! on Jolt.

const CACHE_LINE: usize = 64;

/// Prefetching more bytes than this would push the first bytes out of the cache.
const MOST_BYTES: usize = 1536;

/// Starts loading a value, or the first `MOST_BYTES` of a large value.
pub fn prefetch<T: ?Sized>(value: &T) {
    let (start, length) = (std::ptr::from_ref(value).cast::<u8>(), size_of_val(value));
    let slack = if length > 0 { start.addr() % CACHE_LINE } else { 0 };
    for offset in (0..slack + length.min(MOST_BYTES)).step_by(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 1>(start.wrapping_sub(slack).wrapping_add(offset));
    }
}
