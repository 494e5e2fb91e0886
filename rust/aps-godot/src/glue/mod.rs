//! What every class needs in order to meet Godot: conversions, checks and declarations.

pub mod class;
pub mod convert;
pub mod enums;
pub mod input;
pub mod kinds;
pub mod node_slot;
pub mod numbers;
