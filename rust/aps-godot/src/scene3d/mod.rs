//! Reads what only a 3D scene has: its rays, lights, skeletons, contacts and grid maps.

#[path = "../scene/bodies/mod.rs"]
mod bodies;
#[path = "../scene/colliders.rs"]
mod colliders;
mod forms;
mod lights;
mod physics;
mod rays;
mod rig;
mod socket;
mod tiles;

pub use bodies::Bodies;
pub use colliders::{Finder, read_body};
pub use forms::{csg_mesh_of, is_in_space, read_shape};
pub use lights::Lights;
pub use rays::{Probe, Rays};
pub use rig::Rigs;
pub use socket::SocketReader;
pub use tiles::Tiles;
