//! Reads a skeleton's bones as they are drawn.

use std::sync::{Arc, Mutex, PoisonError};

use aps_core::base::ObjectId;
use aps_core::glam::Vec3;
use aps_core::scene::{BodyPart, Bone, Humanoid};
use godot::classes::{Skeleton3D, Viewport};
use godot::prelude::*;

use crate::glue::convert::{ToCore, ToEngine, as_class, object};
use crate::glue::engine::{callable, connect};
use crate::glue::presence::is_present;
use crate::level::nodes::{is_moving_body, lineage};

const SIGNAL: &str = "skeleton_updated";

/// A head bone starts at the base of the skull. The eyes are beyond it by the first share of the
/// distance from the pelvis, or in a rig with no pelvis by the second share of that from the feet.
const EYES_PAST_HEAD: (f32, f32) = (0.16, 0.06);

/// The bones that have been asked for, with their poses at the skeleton's last update.
type Poses = Arc<Mutex<Vec<(i32, Option<Transform3D>)>>>;

/// The skeletons in or under a node, and the skeleton that is chosen for the node.
#[derive(Default)]
pub struct Rigs {
    /// `None` until the node has been searched for skeletons.
    skeletons: Option<Vec<Gd<Skeleton3D>>>,
    chosen: Option<Rig>,
    is_hidden: bool,
}

impl Rigs {
    /// Clears the list of skeletons, since the node may have gained a skeleton.
    pub fn look_again(&mut self) {
        self.skeletons = None;
    }

    /// Picks the visible skeleton with the most bones, so that a hidden model or a weapon is
    /// skipped.
    pub fn choose(&mut self, node: &Gd<Node3D>) -> Option<&mut Rig> {
        self.skeletons.take_if(|skeletons| !skeletons.iter().all(is_present));
        let skeletons = self.skeletons.get_or_insert_with(|| skeletons_in(node));
        let ranked =
            skeletons.iter().map(|it| (!it.is_visible_in_tree(), -it.get_bone_count(), it));
        let best = ranked.min_by_key(|&(is_hidden, rank, _)| (is_hidden, rank));
        self.chosen
            .take_if(|rig| best.is_none_or(|best| best.2.to_core() != rig.skeleton.to_core()));
        let (is_hidden, _, skeleton) = best?;
        self.is_hidden = is_hidden;
        Some(self.chosen.get_or_insert_with(|| Rig::new(skeleton.clone())))
    }

    /// The global position of a bone of the chosen skeleton. A hidden model's humanoid bones give
    /// `None`.
    pub fn position_of(&mut self, bone: Bone) -> Option<Vec3> {
        let counts = !(self.is_hidden && matches!(bone, Bone::Humanoid(_)));
        self.chosen.as_mut().filter(|rig| counts && is_present(&rig.skeleton))?.position_of(bone)
    }
}

/// Leaves out a passenger's skeleton, and a model in its own viewport, such as an inventory
/// preview.
fn skeletons_in(node: &Gd<Node3D>) -> Vec<Gd<Skeleton3D>> {
    if let Some(skeleton) = as_class(node) {
        return vec![skeleton];
    }
    let is_another = |link: Gd<Node>| {
        as_class::<Viewport>(&link).is_some() || (is_moving_body(node) && is_moving_body(&link))
    };
    let is_own = |found: &Gd<Node>| {
        !lineage(found.clone()).take_while(|link| link.to_core() != node.to_core()).any(is_another)
    };
    let found = node.find_children_ex("*").type_("Skeleton3D").owned(false).done();
    found.iter_shared().filter(is_own).filter_map(|it| as_class(&it)).collect()
}

/// Which of a skeleton's bones is each body part.
fn humanoid_of(skeleton: &Skeleton3D) -> Humanoid {
    let bones = 0..skeleton.get_bone_count();
    Humanoid::from_names(bones.map(|bone| skeleton.get_bone_name(bone).to_string()))
}

/// The local direction from a skeleton's right arm to its left in the rest pose, if it has both
/// arms.
pub fn leftward(skeleton: &Skeleton3D) -> Option<Vector3> {
    let humanoid = humanoid_of(skeleton);
    let rest = |part| Some(skeleton.get_bone_global_rest(humanoid.bone(part)? as i32).origin);
    (rest(BodyPart::LeftShoulder)? - rest(BodyPart::RightShoulder)?).try_normalized()
}

/// A skeleton. Look-at and IK modifiers move its bones only while it updates, so poses are recorded
/// on `skeleton_updated`.
pub struct Rig {
    skeleton: Gd<Skeleton3D>,
    humanoid: Humanoid,
    /// Where the eyes are, in the head bone's space.
    eyes: Vector3,
    /// The bone count when `humanoid` was filled in.
    bone_count: i32,
    poses: Poses,
    recorder: Callable,
}

impl Rig {
    fn new(skeleton: Gd<Skeleton3D>) -> Self {
        let poses = Poses::default();
        let recorder = recorder(skeleton.to_core(), poses.clone());
        connect(&skeleton, SIGNAL, &recorder);
        Self {
            skeleton,
            humanoid: Humanoid::default(),
            eyes: Vector3::ZERO,
            bone_count: 0,
            poses,
            recorder,
        }
    }

    pub fn skeleton(&self) -> &Gd<Skeleton3D> {
        &self.skeleton
    }

    pub fn index_of(&mut self, bone: Bone) -> Option<i32> {
        match bone {
            Bone::Named(name) => {
                Some(self.skeleton.find_bone(name.as_str())).filter(|&index| index >= 0)
            }
            Bone::Humanoid(part) => {
                self.match_humanoid();
                Some(self.humanoid.bone(part)? as i32)
            }
        }
    }

    fn position_of(&mut self, bone: Bone) -> Option<Vec3> {
        let index = self.index_of(bone)?;
        let offset = if bone == Bone::Humanoid(BodyPart::Head) { self.eyes } else { Vector3::ZERO };
        Some((self.pose(index) * offset).to_core()).filter(|position| position.is_finite())
    }

    /// A bone's transform in the world.
    pub fn pose(&self, bone: i32) -> Transform3D {
        let mut poses = self.poses.lock().unwrap_or_else(PoisonError::into_inner);
        let recorded = poses.iter().find(|entry| entry.0 == bone).map(|entry| entry.1);
        if recorded.is_none() {
            poses.push((bone, None));
        }
        drop(poses);
        self.skeleton.get_global_transform()
            * recorded.flatten().unwrap_or_else(|| self.skeleton.get_bone_global_pose(bone))
    }

    fn match_humanoid(&mut self) {
        let count = self.skeleton.get_bone_count();
        if self.bone_count == count {
            return;
        }
        (self.bone_count, self.humanoid) = (count, humanoid_of(&self.skeleton));
        let rest =
            |part| Some(self.skeleton.get_bone_global_rest(self.humanoid.bone(part)? as i32));
        let Some(head) = rest(BodyPart::Head).map(|head| head.to_core()) else { return };
        let neck = Vec3::from(head.translation);
        let lift = match rest(BodyPart::Pelvis) {
            Some(pelvis) => (neck - pelvis.origin.to_core()) * EYES_PAST_HEAD.0,
            None => neck * EYES_PAST_HEAD.1,
        };
        self.eyes = head.inverse().transform_vector3(lift).to_engine();
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if is_present(&self.skeleton) && self.skeleton.is_connected(SIGNAL, &self.recorder) {
            self.skeleton.disconnect(SIGNAL, &self.recorder);
        }
    }
}

fn recorder(skeleton: ObjectId, poses: Poses) -> Callable {
    // A skeleton in a thread group updates on that thread.
    callable("APS bone poses", move |_| {
        let Some(skeleton) = object::<Skeleton3D>(skeleton) else { return };
        for (bone, pose) in poses.lock().unwrap_or_else(PoisonError::into_inner).iter_mut() {
            *pose =
                (*bone < skeleton.get_bone_count()).then(|| skeleton.get_bone_global_pose(*bone));
        }
    })
}
