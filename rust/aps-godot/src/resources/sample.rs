//! `APSVisibilitySample`.

use aps_core::base::limits;
use aps_core::scene::Sample;
use godot::prelude::*;

use crate::glue::class::{Stamp, resource};
use crate::glue::kinds::{Entries, Listed, Offset, entries};
use crate::glue::numbers::Multiplier;

resource! {
    /// One point on a target that vision looks for.
    pub struct APSVisibilitySample {
        sample: Sample,
    }

    settings {
        /// A bone of the actor's skeleton for the point to follow. If it is empty or there is no
        /// such bone, or in 2D, `offset` places the point.
        bone_name: StringName => sample.bone_name;
        /// The point's offset from the `APSTarget`, in metres, in that node's local space. In 2D, `x`
        /// and `z` are the 2D x and y.
        offset: Offset => sample.offset;
        /// How much this point counts toward exposure, relative to the other points. From 0 to
        /// 1000.
        weight: Multiplier => sample.weight;
    }
}

impl Listed for APSVisibilitySample {
    const LIMIT: usize = limits::SAMPLES;
}

impl APSVisibilitySample {
    pub fn read_all(list: &Entries<Self>) -> Vec<Sample> {
        entries(list).map(|entry| entry.bind().sample.clone()).collect()
    }

    pub(super) fn stamps(list: &Entries<Self>) -> impl Iterator<Item = Stamp> {
        entries(list).map(|entry| entry.bind().stamp)
    }
}
