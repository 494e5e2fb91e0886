//! Ids, time, budgets, geometry and other tools that know nothing about perception.

mod budget;
mod clock;
mod curve;
mod geometry;
mod grid;
pub mod limits;
mod loudest;
mod prefetch;
mod shift;
pub mod sketch;
mod workers;

pub use budget::Budget;
pub(crate) use budget::RAY;
pub(crate) use clock::{Clock, Time, between, has_run, last_beat, next_beat, work_horizon};
pub use curve::Curve;
pub use geometry::{Bounds, Pose, closed_share};
pub(crate) use geometry::{degrees_between, facing, share_of};
pub use grid::Grid;
pub(crate) use loudest::Loudest;
pub use prefetch::prefetch;
pub use shift::Shift;
pub(crate) use shift::shift_fields;
pub(crate) use workers::Task;
pub use workers::Workers;

/// A tag, team or bone name. Short names are stored inline.
pub type Name = smol_str::SmolStr;

/// Any object of the host's, such as the crate that a target hid behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub u64);

/// An object that beliefs are about, and that events name.
pub type ActorId = ObjectId;

/// A physics body or area. Not every body has an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(pub u64);

/// One of the host's separate worlds. Nothing is perceived across them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SpaceId(pub u64);

impl SpaceId {
    const FLAT: u64 = 1 << 63;

    /// A 2D world, whose plane is the ground at height 0. `id` must be under 2 to the power of 63.
    pub const fn flat(id: u64) -> Self {
        Self(id | Self::FLAT)
    }

    /// Whether this is a 2D world.
    pub const fn is_flat(self) -> bool {
        self.0 & Self::FLAT != 0
    }

    /// The host's own number for the world.
    pub const fn number(self) -> u64 {
        self.0 & !Self::FLAT
    }
}

/// The world of every point in a grid that all worlds share.
pub const ANY_SPACE: SpaceId = SpaceId(0);

slotmap::new_key_type! {
    /// An AI in a [`World`](crate::world::World).
    pub struct AiKey;
}

/// The text of each warning whose condition holds.
pub(crate) fn warnings_where<const N: usize>(rules: [(bool, &str); N]) -> Vec<String> {
    rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1.into()).collect()
}
