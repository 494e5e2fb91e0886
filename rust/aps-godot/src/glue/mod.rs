//! What every class needs in order to meet Godot: conversions, checks and declarations.

pub mod class;
pub mod convert;
pub mod curves;
pub mod direct;
pub mod enums;
pub mod help;
pub mod input;
pub mod kinds;
pub mod names;
pub mod node_slot;
pub mod numbers;
pub mod origin;
pub mod presence;
pub mod signals;
