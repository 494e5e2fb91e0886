//! Reads the node or bone that carries an AI's eyes.

use aps_core::glam::Vec3;
use aps_core::{Bone, EyeMount, Name, Socket};
use godot::classes::{BoneAttachment3D, Skeleton3D};
use godot::prelude::*;

use super::actors::placement;
use super::is_present;
use super::rig::Rig;
use super::shapes::Ruler;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::input::{self, Checked};

pub fn check_in_tree(node: &Gd<Node3D>) -> Checked<()> {
    let problem = "the APSPerception is not in the scene tree, so it has no position";
    node.is_inside_tree().then_some(()).ok_or_else(|| problem.into())
}

/// What the eyes of `node`, which is in the tree, hang on. `socket` is given the way that the body
/// faces in the world.
pub fn read_mount(
    node: &Gd<Node3D>,
    actor: &Gd<Node3D>,
    is_adrift: bool,
    ruler: &mut Ruler,
    socket: impl FnOnce(Vector3) -> Option<Socket>,
) -> Checked<EyeMount> {
    let node = placement(node, actor, is_adrift);
    let position = input::vector("the position of the APSPerception", node.origin)?;
    let shapes = (!ruler.is_bare(actor) && is_present(actor))
        .then(|| ruler.own_shapes(actor, position))
        .flatten();
    Ok(EyeMount {
        node: node.to_core(),
        origin: shapes.map_or(Vec3::ZERO, |shapes| shapes.frame.translation.into()),
        shapes,
        socket: socket(-node.basis.col_c()).filter(|socket| socket.transform.is_finite()),
    })
}

#[derive(Default)]
pub struct SocketReader {
    rig: Option<Rig>,
    /// The way that the model faces in its skeleton's space.
    model_forward: Option<Vector3>,
}

impl SocketReader {
    /// `facing` is the way that the body faces in the world.
    pub fn read(
        &mut self,
        node: &Gd<Node3D>,
        bone_name: &Name,
        facing: Vector3,
    ) -> Checked<Socket> {
        let attachment = as_class::<BoneAttachment3D>(node);
        if !bone_name.is_empty() && attachment.is_none() {
            self.rig = self
                .rig
                .take()
                .filter(|rig| is_present(rig.skeleton()))
                .or_else(|| Rig::find(node));
            let no_skeleton = || {
                format!(
                    "{} holds no Skeleton3D; clear the name, or choose another eye_socket",
                    node.get_name()
                )
            };
            let rig = self.rig.as_mut().ok_or_else(no_skeleton)?;
            let skeleton = rig.skeleton().clone();
            let bone = rig.index_of(Bone::Named(bone_name)).ok_or_else(|| {
                format!("{} has no bone \"{bone_name}\"; check its spelling", skeleton.get_name())
            })?;
            let pose = rig.pose(bone);
            return Ok(self.align(pose, &skeleton, bone, facing));
        }
        let pose = node.get_global_transform();
        let attached = attachment
            .and_then(|attachment| Some((attachment.get_skeleton()?, attachment.get_bone_idx())));
        Ok(match attached {
            Some((skeleton, bone)) if (0..skeleton.get_bone_count()).contains(&bone) => {
                self.align(pose, &skeleton, bone, facing)
            }
            _ => Socket { transform: pose.to_core(), forward: Vec3::NEG_Z, up: Vec3::Y },
        })
    }

    /// Rigs disagree about a head bone's axes, but all look forward in their rest pose.
    fn align(
        &mut self,
        pose: Transform3D,
        skeleton: &Gd<Skeleton3D>,
        bone: i32,
        facing: Vector3,
    ) -> Socket {
        let into_skeleton = skeleton.get_global_basis().transposed();
        // Settled once, so that turning the model alone still turns the eyes.
        let forward =
            *self.model_forward.get_or_insert_with(|| nearest_axis(into_skeleton * facing));
        let into_bone = skeleton.get_bone_global_rest(bone).basis.transposed();
        let in_bone = |direction: Vector3| (into_bone * direction).to_core().normalize_or_zero();
        Socket {
            transform: pose.to_core(),
            forward: in_bone(forward),
            up: in_bone(nearest_axis(into_skeleton * Vector3::UP)),
        }
    }
}

fn nearest_axis(direction: Vector3) -> Vector3 {
    let axes = [
        Vector3::BACK,
        Vector3::FORWARD,
        Vector3::RIGHT,
        Vector3::LEFT,
        Vector3::UP,
        Vector3::DOWN,
    ];
    axes.into_iter().fold(Vector3::BACK, |best, axis| {
        if axis.dot(direction) > best.dot(direction) { axis } else { best }
    })
}
