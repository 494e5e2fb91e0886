//! Reads what only a 2D scene has: its rays, shapes, lights, contacts and tile maps.

#[path = "../scene/bodies/mod.rs"]
#[allow(clippy::duplicate_mod, reason = "it is written once for both dimensions")]
mod bodies;
#[path = "../scene/colliders.rs"]
#[allow(clippy::duplicate_mod, reason = "it is written once for both dimensions")]
mod colliders;
mod forms;
mod lights;
mod physics;
mod rays;
mod shapes;
mod tiles;

pub use crate::glue::direct::flat_parts_of as parts_of;
pub use bodies::Bodies;
pub use colliders::{Finder, read_body};
pub use forms::read_shape;
pub use lights::Lights;
pub use physics::{platform_under, way_to_floor};
pub use rays::Rays;
pub use tiles::Tiles;
