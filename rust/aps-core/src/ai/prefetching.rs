//! Starts loading the part of an AI that each step of a tick reads.

use std::mem::offset_of;
use std::ops::Range;

use super::{Ai, Experience};
use crate::prefetch::{prefetch, prefetch_bytes};

/// From here on, an AI's fields are seldom read.
const SELDOM_READ: usize = offset_of!(Ai, experience.mind.latest_loss) + 1;

impl Ai {
    /// What says whether a beat has any work.
    pub(crate) fn prefetch_beat(&self) {
        self.prefetch(offset_of!(Self, quality)..offset_of!(Self, eyes));
        self.prefetch(offset_of!(Self, experience.last_update)..SELDOM_READ);
    }

    /// Starts loading what aiming needs.
    pub fn prefetch_eyes(&self) {
        self.prefetch(offset_of!(Self, eyes)..offset_of!(Self, identity));
    }

    /// What its senses and its mind need, apart from their lists.
    pub(crate) fn prefetch_senses(&self) {
        self.prefetch(0..SELDOM_READ);
    }

    /// Those lists, which can be found only once the rest is there.
    pub(crate) fn prefetch_lists(&self) {
        let Experience { readings, mind, history, .. } = &self.experience;
        prefetch(readings.as_slice());
        prefetch(mind.beliefs());
        prefetch(history.dossiers.as_slice());
    }

    fn prefetch(&self, bytes: Range<usize>) {
        prefetch_bytes(
            std::ptr::from_ref(self).cast::<u8>().wrapping_add(bytes.start),
            bytes.len(),
        );
    }
}
