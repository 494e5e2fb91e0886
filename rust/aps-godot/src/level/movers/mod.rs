//! Moves and turns a guard's body. That can run the game's scripts, so it is done outside the runtime.

mod agent;
mod in_2d;
mod in_3d;

pub use agent::Agent;
use aps_core::base::ObjectId;
use aps_core::glam::Vec3;
use aps_core::guard::Step;
use godot::classes::{RigidBody2D, RigidBody3D};
use godot::prelude::*;

use super::nodes::{SceneNode, is_vehicle};
use crate::glue::convert::{ToCore, is_a};

/// What a body keeps from one move to the next.
#[derive(Clone, Copy, Default)]
pub struct Footing {
    /// The normal of what stopped the last move.
    pub bump: Option<Vec3>,
    /// What the body stands still on, so that it need not be moved.
    pub rests_on: Option<ObjectId>,
    /// Whether the last move was a step.
    pub is_walking: bool,
    /// The way that the body last moved.
    came_by: Vec3,
    /// The top of the stair that the body is climbing, and for how many seconds more it may.
    stair: Option<(f32, f32)>,
}

/// How a body shows the way that it faces.
#[derive(Clone, Copy)]
pub enum Turning {
    /// The body rotates, or flips in the side-on view.
    Body,
    /// Only the eyes turn, and this sprite flips. Its art may face left.
    Eyes(Option<(ObjectId, bool)>),
}

/// One tick's move of one body.
pub struct Move {
    pub actor: SceneNode,
    pub step: Step,
    /// The way that the body faces before the move.
    pub facing: Vec3,
    pub turning: Turning,
    pub radius: f32,
    pub seconds: f32,
    pub footing: Footing,
}

impl Move {
    pub fn make(&self) -> Footing {
        match &self.actor {
            actor if !actor.is_present() || is_rigid(actor) => Footing::at_rest(actor.id()),
            SceneNode::Two(node) => in_2d::make(self, node.clone()),
            SceneNode::Three(node) => in_3d::make(self, node.clone()),
        }
    }

    /// `move_and_slide` takes the length of the engine's frame, which is not that of a step of `APS.advance`.
    fn time_scale(&self, body: &Node) -> f32 {
        let in_physics = godot::classes::Engine::singleton().is_in_physics_frame();
        let frame = if in_physics {
            body.get_physics_process_delta_time()
        } else {
            body.get_process_delta_time()
        };
        Some(self.seconds / frame as f32).filter(|it| it.is_normal()).unwrap_or(1.0)
    }
}

impl Footing {
    fn at_rest(on: ObjectId) -> Self {
        Self { rests_on: Some(on), ..Self::default() }
    }
}

/// Whether physics moves the node, so that nothing else may.
pub fn is_rigid(node: &SceneNode) -> bool {
    is_a::<RigidBody3D>(node.id()) || is_a::<RigidBody2D>(node.id())
}

/// Stops a character, so that a script which takes it over finds it standing.
pub fn halt(actor: &SceneNode) {
    match actor {
        SceneNode::Two(node) => in_2d::halt(node),
        SceneNode::Three(node) => in_3d::halt(node),
    }
}

/// The floor's id, unless the floor is of a kind that may start to move.
fn fixed(floor: Option<Gd<Object>>) -> Option<ObjectId> {
    floor?.try_cast().ok().filter(|it| !is_vehicle(it)).map(|it| it.to_core())
}
