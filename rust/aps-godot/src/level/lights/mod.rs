//! Reads lights.

pub mod in_2d;
pub mod in_3d;
