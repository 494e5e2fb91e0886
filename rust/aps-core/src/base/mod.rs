//! Ids, time, budgets, geometry and other tools that know nothing about perception.

mod box_tree;
mod budget;
mod clock;
mod curve;
mod geometry;
mod grid;
pub mod limits;
mod loudest;
mod prefetch;
mod resumable;
mod shift;
pub mod sketch;
mod workers;

pub(crate) use box_tree::BoxTree;
pub use budget::Budget;
pub(crate) use budget::RAY;
pub(crate) use clock::{Clock, Time, between, has_run, last_beat, next_beat, work_horizon};
pub use curve::Curve;
pub use geometry::{Bounds, Pose, closed_share};
pub(crate) use geometry::{degrees_between, facing, nearest_on_line, share_along, share_of};
pub use grid::Grid;
pub(crate) use loudest::Loudest;
pub use prefetch::prefetch;
pub(crate) use resumable::{Pace, Resumable, without_pause};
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

/// The worlds that a noise or a shift of the origin is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worlds {
    /// Every 2D world.
    All2d,
    /// Every 3D world.
    All3d,
    /// One world.
    One(SpaceId),
}

impl Worlds {
    /// One world if it is given, or else every world of the dimension.
    pub fn of(space: Option<SpaceId>, is_flat: bool) -> Self {
        space.map_or(if is_flat { Self::All2d } else { Self::All3d }, Self::One)
    }

    /// Whether a world is among these.
    pub fn has(self, space: SpaceId) -> bool {
        self.space().map_or(self.is_flat() == space.is_flat(), |only| only == space)
    }

    /// Whether a noise in `others` is in these worlds. One that is in every world is in each.
    pub(crate) fn holds(self, others: Self) -> bool {
        others.space().map_or(self.is_flat() == others.is_flat(), |space| self.has(space))
    }

    /// The world, if there is only one.
    pub fn space(self) -> Option<SpaceId> {
        if let Self::One(space) = self { Some(space) } else { None }
    }

    /// Whether the worlds are 2D.
    pub fn is_flat(self) -> bool {
        self.space().map_or(self == Self::All2d, SpaceId::is_flat)
    }
}

/// Orders arrivals in the game, even within one tick. A sound or a trail mark has the era that it
/// was made in, which tells whether it is older than a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Era(pub(crate) u64);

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
