//! Reads 3D skeletons: the bones that vision looks for, and those that carry eyes.

mod rig;
mod socket;

pub use rig::Rigs;
pub use socket::SocketReader;
