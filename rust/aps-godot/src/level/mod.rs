//! Reads the level for the core: who owns what, shapes, bones, lights and rays.

pub mod actors;
pub mod blows;
pub mod bodies;
pub mod floors;
pub mod lights;
pub mod navigation;
pub mod pawns;
pub mod probe;
pub mod rays;
pub mod rig;
pub mod shapes;
pub mod socket;

pub use crate::glue::direct::{space_of, transform_of};
pub use crate::glue::presence::{is_present, present};
