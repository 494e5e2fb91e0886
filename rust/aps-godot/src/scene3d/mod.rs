//! Reads what only a 3D scene has: its rays, lights, skeletons, contacts and grid maps.

#[path = "../scene/bodies/mod.rs"]
mod bodies;
mod lights;
mod physics;
mod rays;
mod rig;
mod socket;
mod tiles;

pub use bodies::Bodies;
pub use lights::Lights;
pub use rays::{Probe, Rays};
pub use rig::Rigs;
pub use socket::SocketReader;
pub use tiles::Tiles;
