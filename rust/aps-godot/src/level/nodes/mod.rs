//! Nodes that have a position, in either dimension, and which of them are actors.

mod actors;
mod node;

pub use actors::*;
pub use node::SceneNode;
