//! Plain data that every layer shares.

mod check;
mod enums;
mod event;
mod reading;
pub(crate) mod saved;
mod sense;

pub use check::{Blocker, Check, Explanation, Factor};
pub use enums::{
    Awareness, ContactType, DisguiseEffect, LossReason, Relation, Stance, State, Threat,
};
pub use event::Event;
pub(crate) use reading::{
    ACTIVE, Observation, Reading, Rise, SAME_PLACE, is_beside, nearest_place,
};
pub use reading::{Stature, Subject};
pub use saved::ObjectNames;
pub use sense::{CustomName, Sense, SenseSettings};
