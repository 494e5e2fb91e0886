//! The handles by which the core and its host name things.

/// A tag, team or bone name. Short ones are stored inline.
pub type Name = smol_str::SmolStr;

/// Any object of the host's, such as the crate that a target hid behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId(pub u64);

/// An object that beliefs are about, and that events name.
pub type ActorId = ObjectId;

/// A physics body or area. It need not have an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(pub u64);

/// One of the host's separate worlds. Nothing is perceived across them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SpaceId(pub u64);

slotmap::new_key_type! {
    /// An AI in a [`World`](crate::World).
    pub struct AiKey;
}
