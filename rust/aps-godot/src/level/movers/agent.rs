//! Keeps a body's navigation agent told of where the body is going, and takes its avoidance.

use std::cell::Cell;
use std::rc::Rc;

use aps_core::base::ObjectId;
use aps_core::glam::Vec3;
use godot::prelude::*;

use crate::glue::convert::ToCore;
use crate::glue::dimension::Dimension;
use crate::glue::engine::connect;
use crate::glue::presence::present;
use crate::level::navigation::agent_of;
use crate::level::nodes::SceneNode;

#[derive(Clone)]
pub struct Agent {
    node: ObjectId,
    dimension: Dimension,
    goal: Rc<Cell<Option<Vec3>>>,
    /// The velocity that avoidance has worked out since the last move.
    safe: Rc<Cell<Option<Vec3>>>,
}

impl Agent {
    pub fn of(actor: &SceneNode) -> Option<Self> {
        let (node, safe) = (agent_of(actor)?, Rc::<Cell<_>>::default());
        let told = safe.clone();
        let listener = Callable::from_linked_fn("APS avoidance", &node, move |arguments| {
            let flat = || Some(arguments.first()?.try_to::<Vector2>().ok()?.to_core());
            told.set(
                flat().or_else(|| Some(arguments.first()?.try_to::<Vector3>().ok()?.to_core())),
            );
        });
        connect(&node, "velocity_computed", &listener);
        Some(Self { node: node.to_core(), dimension: actor.dimension(), goal: Rc::default(), safe })
    }

    pub fn is_present(&self) -> bool {
        present::<Node>(self.node).is_some()
    }

    pub fn layers(&self) -> u32 {
        present::<Node>(self.node)
            .and_then(|it| it.get("navigation_layers").try_to().ok())
            .unwrap_or(1)
    }

    /// The velocity to walk at, for one that is wanted. The agent's own signals come from here.
    pub fn steer(&self, goal: Option<Vec3>, wanted: Vec3) -> Vec3 {
        /// The agent is told of a goal that has moved by this many metres.
        const MOVED: f32 = 0.5;
        let safe = self.safe.take();
        let Some((goal, mut node)) = goal.zip(present::<Node>(self.node)) else { return wanted };
        if self.goal.get().is_none_or(|old| old.distance(goal) > MOVED) {
            self.goal.set(Some(goal));
            node.set("target_position", &self.dimension.position(goal));
        }
        node.set("velocity", &self.dimension.position(wanted));
        // An agent that takes itself to have arrived stops avoiding.
        let has_arrived = node.call("is_navigation_finished", &[]).booleanize();
        safe.filter(|_| !has_arrived)
            .map_or(wanted, |it| it.with_y(0.0).clamp_length_max(wanted.length()))
    }
}
