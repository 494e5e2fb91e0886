//! Shows a query's result in the level.

use aps_core::query::{Captions, Outcome, Test};
use godot::prelude::*;

use super::show;
use crate::level::nodes::SceneNode;

/// The name of the child node that holds the drawing.
pub const SKETCH: &str = "APSQuerySketch";

/// Draws the result for a few seconds.
pub fn flash(parent: &SceneNode, outcome: &Outcome, tests: &[Test], has_scores: bool) {
    const SECONDS: f64 = 3.0;
    let origin = parent.position("").unwrap_or_default();
    let captions = Captions { has_scores, has_breakdown: has_scores, selected: None, origin };
    // The previous drawing's timer must not free the new drawing.
    erase(parent);
    let sketch = outcome.sketch(tests, captions);
    let canvas = show(&mut parent.to_node(), SKETCH, &sketch, parent.dimension(), None);
    if let Some(mut timer) = parent.get_tree().create_timer_ex(SECONDS).process_always(false).done()
    {
        timer.connect("timeout", &canvas.callable("queue_free"));
    }
}

pub fn erase(parent: &Node) {
    if let Some(canvas) = parent.get_node_or_null(SKETCH) {
        canvas.free();
    }
}
