//! Reads the 3D node or bone that carries an AI's eyes.

use aps_core::base::{Name, ObjectId};
use aps_core::glam::Vec3;
use aps_core::scene::{Bone, Socket};
use godot::classes::{BoneAttachment3D, Skeleton3D};
use godot::prelude::*;

use super::rig::{Rigs, leftward};
use crate::glue::convert::{ToCore, ToEngine, as_class};
use crate::glue::input::Checked;

/// The direction that an `APSPerception` faces, in local and in global space.
#[derive(Clone, Copy)]
struct Front {
    local: Vec3,
    global: Vector3,
}

#[derive(Default)]
pub struct SocketReader {
    rigs: Rigs,
    /// The skeleton that was read last, and its local forward direction, as found from its arms.
    rig_front: Option<(ObjectId, Option<Vector3>)>,
    /// For a rig without arms, the direction that the body faced in the skeleton's space when it
    /// was first read. It is set only once, so that turning only the model still turns the eyes.
    assumed_front: Option<Vector3>,
}

impl SocketReader {
    /// `local` and `global` are the direction that the `APSPerception` faces.
    pub fn read(
        &mut self,
        node: &Gd<Node3D>,
        bone_name: &Name,
        [local, global]: [Vec3; 2],
    ) -> Checked<Socket> {
        let front = Front { local, global: global.to_engine() };
        let attachment = as_class::<BoneAttachment3D>(node);
        if !bone_name.is_empty() && attachment.is_none() {
            let (skeleton, bone, pose) = self.read_bone(node, bone_name)?;
            return Ok(self.align(pose, &skeleton, bone, front));
        }

        let pose = node.get_global_transform();
        let attached = attachment
            .and_then(|attachment| Some((attachment.get_skeleton()?, attachment.get_bone_idx())));
        Ok(match attached {
            Some((skeleton, bone)) if (0..skeleton.get_bone_count()).contains(&bone) => {
                self.align(pose, &skeleton, bone, front)
            }
            _ => {
                let forward = self.front_of_model(node, pose.basis).unwrap_or(front.local);
                Socket { transform: pose.to_core(), forward, up: Vec3::Y }
            }
        })
    }

    fn read_bone(
        &mut self,
        node: &Gd<Node3D>,
        name: &Name,
    ) -> Checked<(Gd<Skeleton3D>, i32, Transform3D)> {
        let Some(rig) = self.rigs.choose(node) else {
            self.rigs.look_again();
            return Err(format!(
                "{} holds no Skeleton3D; clear the name, or choose another eye_socket",
                node.get_name()
            ));
        };
        let skeleton = rig.skeleton().clone();
        let bone = rig.index_of(Bone::Named(name)).ok_or_else(|| {
            format!("{} has no bone \"{name}\"; check its spelling", skeleton.get_name())
        })?;
        Ok((skeleton, bone, rig.pose(bone)))
    }

    /// The direction that the rig in a model faces, in the model's space.
    fn front_of_model(&mut self, model: &Gd<Node3D>, basis: Basis) -> Option<Vec3> {
        let skeleton = self.rigs.choose(model)?.skeleton().clone();
        let in_the_world = skeleton.get_global_basis() * self.front_of_rig(&skeleton)?;
        (basis.transposed() * in_the_world).to_core().try_normalize()
    }

    fn front_of_rig(&mut self, skeleton: &Gd<Skeleton3D>) -> Option<Vector3> {
        self.rig_front.take_if(|known| known.0 != skeleton.to_core());
        let find = || leftward(skeleton).map(|left| nearest_axis(left.cross(up_of(skeleton))));
        self.rig_front.get_or_insert_with(|| (skeleton.to_core(), find())).1
    }

    /// The axes of a head bone differ between rigs, but every rig looks forward in its rest pose.
    fn align(
        &mut self,
        pose: Transform3D,
        skeleton: &Gd<Skeleton3D>,
        bone: i32,
        front: Front,
    ) -> Socket {
        let assume = || nearest_axis(skeleton.get_global_basis().transposed() * front.global);
        let forward = self.front_of_rig(skeleton);
        let forward = forward.unwrap_or_else(|| *self.assumed_front.get_or_insert_with(assume));
        let into_bone = skeleton.get_bone_global_rest(bone).basis.transposed();
        let in_bone = |direction: Vector3| (into_bone * direction).to_core().normalize_or_zero();
        Socket {
            transform: pose.to_core(),
            forward: in_bone(forward),
            up: in_bone(up_of(skeleton)),
        }
    }
}

/// The axis of a skeleton that points up.
fn up_of(skeleton: &Gd<Skeleton3D>) -> Vector3 {
    nearest_axis(skeleton.get_global_basis().transposed() * Vector3::UP)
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
