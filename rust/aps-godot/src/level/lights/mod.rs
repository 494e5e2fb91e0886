//! Reads lights, and in 2D the tints and occluders that the renderer draws them with.

mod canvas;
pub mod in_2d;
pub mod in_3d;
mod occluders;
mod textures;

pub use canvas::{Canvases, canvas_of};
use godot::prelude::*;
pub use occluders::{Occluder, Occluders};

use crate::glue::engine::interned;

/// Whether the game says that a light is only for show.
fn is_ignored(light: &Node) -> bool {
    light.is_in_group(&interned("aps_ignore"))
}
