//! What 2D and 3D scenes have in common: nodes that have a position, actors, and contacts.
//!
//! `bodies` and `colliders` are not declared here. `scene2d` and `scene3d` each compile them with their own classes.

mod actors;
mod collider_copy;
mod contacts;
mod node;
mod ray_result;

pub use actors::*;
pub use collider_copy::{BodyReading, Found, LARGE_SHAPE, ShapeData, ShapeSlot};
pub use contacts::{Collision, Feelers};
pub use node::SceneNode;
pub use ray_result::{Exclusions, RayKeys};
