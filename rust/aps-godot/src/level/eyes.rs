//! Reads the node or bone that carries an AI's eyes.

use aps_core::base::{Name, ObjectId, limits};
use aps_core::glam::{Affine3A, Mat3A, Vec3};
use aps_core::scene::{EyeMount, EyeSettings, Socket};

use super::Level;

use crate::glue::input::{Checked, ErrorOnce};
use crate::glue::{input, pixels};
use crate::level::nodes::{SceneNode, is_sprite};
use crate::level::skeletons::SocketReader;

/// Reads the nodes that one AI's eyes are attached to.
#[derive(Default)]
pub struct EyeReader {
    is_behind_plain_node: bool,
    socket: Option<ObjectId>,
    uses_model_front: bool,
    reader: SocketReader,
    bad_socket: ErrorOnce,
}

impl EyeReader {
    pub fn configure(
        &mut self,
        node: &SceneNode,
        actor: &SceneNode,
        socket: Option<ObjectId>,
        eyes: &EyeSettings,
    ) {
        if (self.socket, self.uses_model_front) != (socket, eyes.use_model_front) {
            self.reader = SocketReader::default();
        }
        (self.socket, self.uses_model_front) = (socket, eyes.use_model_front);
        self.is_behind_plain_node = node.is_behind_plain_node(actor);
    }

    /// What finds the position of `node` while it is in the tree.
    pub fn locator(&self, node: &SceneNode, actor: &SceneNode) -> Locator {
        Locator {
            node: node.clone(),
            carrier: (self.is_behind_plain_node && actor.is_alive())
                .then(|| Box::new(actor.clone())),
        }
    }

    /// Reads what the eyes are attached to. `node` must be in the tree. The caller fills in
    /// `floor` and `facing`.
    pub fn read(
        &mut self,
        (node, actor): (&SceneNode, &SceneNode),
        eyes: &EyeSettings,
        bone: &Name,
        level: &mut Level,
    ) -> Checked<EyeMount> {
        let placed = node.placement(actor, self.is_behind_plain_node);
        let is_side_on = node.dimension().is_flat() && pixels::is_side_on();
        let node = if node.dimension().is_flat() { facing_along_x(placed) } else { placed };
        let position =
            input::vector("the position of the APSPerception", Vec3::from(node.translation))?;
        let shapes = (!level.shapes.is_bare(actor) && actor.is_present())
            .then(|| level.shapes.own_shapes(actor, position))
            .flatten();
        let origin = match shapes {
            Some(shapes) => shapes.frame.translation.into(),
            None if eyes.follow_movement() => actor.position("").unwrap_or(position),
            None => position,
        };
        let socket = self.socket.and_then(SceneNode::present).and_then(|socket| match &socket {
            SceneNode::Two(_) => Some(flat_socket(&socket, eyes.art_faces_left)),
            SceneNode::Three(socket) => {
                let socket = self.reader.read(
                    socket,
                    bone,
                    [eyes.front(), node.transform_vector3(eyes.front())],
                );
                self.bad_socket.check(|| "APSPerception.eye_socket_name".into(), socket)
            }
        });
        let socket = socket.filter(|socket| socket.transform.is_finite());
        Ok(EyeMount { node, origin, shapes, socket, floor: None, facing: None, is_side_on })
    }
}

/// Finds an `APSPerception` that is in the tree. It is small, since one is read for each idle AI.
pub struct Locator {
    node: SceneNode,
    /// The actor, if a plain `Node` keeps the `APSPerception` from moving with it.
    carrier: Option<Box<SceneNode>>,
}

impl Locator {
    pub fn position_if_present(&self) -> Option<Vec3> {
        self.node.is_present().then(|| self.position())?
    }

    pub fn position(&self) -> Option<Vec3> {
        let position = match &self.carrier {
            None => self.node.position_in_tree()?,
            Some(actor) => self.node.placement(actor, true).translation.into(),
        };
        Some(position).filter(|it| it.abs().cmple(Vec3::splat(limits::COORDINATE)).all())
    }
}

/// A 2D transform, turned so that its -Z is the node's +X, which is where eyes look.
fn facing_along_x(transform: Affine3A) -> Affine3A {
    Affine3A {
        matrix3: Mat3A::from_cols(transform.z_axis, transform.y_axis, -transform.x_axis),
        ..transform
    }
}

/// A sprite's `flip_h` turns the eyes round, as a negative scale does.
fn flat_socket(node: &SceneNode, art_faces_left: bool) -> Socket {
    let is_flipped = is_sprite(&node.to_node()) && node.get("flip_h").booleanize();
    let forward = if is_flipped != art_faces_left { Vec3::Z } else { Vec3::NEG_Z };
    Socket { transform: facing_along_x(node.transform()), forward, up: Vec3::Y }
}
