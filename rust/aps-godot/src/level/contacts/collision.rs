//! What the bodies of either dimension report.

use std::cell::LazyCell;

use aps_core::base::{Grid, ObjectId};
use aps_core::senses::touch::Impact;

/// A collider that reported a contact, and the other collider.
pub struct Collision {
    pub mover: ObjectId,
    pub other: ObjectId,
    pub impact: Impact,
}

/// The actors that can feel a rigid body's hit on this tick.
pub struct Feelers<'a> {
    /// Their positions. These are read only on a tick on which a rigid body may have struck something.
    pub positions: LazyCell<Grid, &'a dyn Fn() -> Grid>,
    pub is_feeler: &'a dyn Fn(ObjectId) -> bool,
    /// Whether a body belongs to an actor. Such a body is felt even when it only leans on an AI.
    pub is_person: &'a mut dyn FnMut(ObjectId) -> bool,
    /// Whether any of a body's shapes is hollow, which the physics engines cannot sweep.
    pub is_hollow: &'a mut dyn FnMut(ObjectId) -> bool,
    pub seconds: f32,
}
