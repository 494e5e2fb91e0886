//! What 2D and 3D scenes have in common: nodes that have a position, actors, and contacts.
//!
//! `bodies` is not declared here. `scene2d` and `scene3d` each compile it with their own classes.

mod actors;
mod contacts;
mod node;
mod ray_result;

pub use actors::*;
pub use contacts::{Collision, Feelers};
pub use node::SceneNode;
pub use ray_result::{Exclusions, RayKeys};
