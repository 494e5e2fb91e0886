//! What every class needs in order to work with Godot: conversions, checks and macros.

pub mod class;
pub mod convert;
pub mod dimension;
pub mod direct;
pub mod engine;
pub mod enums;
pub mod help;
pub mod input;
pub mod kinds;
pub mod multimap;
pub mod numbers;
pub mod origin;
pub mod pixels;
pub mod presence;
