//! The classes that have a 2D and a 3D twin. Their doc comments are the F1 help of both.

mod cover_point;
mod coverage;
mod environment;
mod guard;
mod hiding_spot;
mod perception;
mod query;
mod query_result;
mod query_tester;
mod search;
mod singleton;
mod smart_object;
mod snapshots;
mod spots;
mod target;
mod trail;
mod vision_cone;

use aps_core::glam::Vec3;
use godot::obj::{Inherits, WithBaseField};
pub use perception::{APSPerception, key_argument};
pub use query_tester::APSEqsQueryTester;
pub use search::APSSearch;

use super::dim;
use crate::glue::class::Kind;
use crate::glue::convert::{object, own_id};
use crate::glue::input::{self, Checked};
use crate::level::nodes::SceneNode;

/// Runs the body of a public method, as `input::or_report_error` does. `call` is the method's name in 3D.
fn or_report_error<T: Default>(call: &str, body: impl FnOnce() -> Checked<T>) -> T {
    input::or_report_error(dim::DIMENSION.name(call), body)
}

/// A direction as a game gets it.
fn direction(direction: Vec3) -> dim::Vector {
    <dim::Vector as Kind>::show(&direction).normalized_or_zero() * direction.length()
}

fn scene_node(node: &(impl WithBaseField + Inherits<dim::Spatial>)) -> SceneNode {
    object::<dim::Spatial>(own_id(node)).expect("a node outlives its own methods").into()
}
