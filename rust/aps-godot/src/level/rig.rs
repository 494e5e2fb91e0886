//! Reads a skeleton's bones as they are drawn.

use std::sync::{Arc, Mutex, PoisonError};

use aps_core::glam::Vec3;
use aps_core::{BodyPart, Bone, ObjectId};
use godot::classes::Skeleton3D;
use godot::prelude::*;

use crate::glue::convert::{ToCore, as_class, object};
use crate::glue::signals::connect;

const SIGNAL: &str = "skeleton_updated";

/// What common rigs call each part, best first, as `simplify` spells it.
const HUMANOID: [(BodyPart, &[&str]); 5] = [
    (BodyPart::Head, &["head", "spine006"]),
    (
        BodyPart::Chest,
        &[
            "chest",
            "upperchest",
            "spine2",
            "spine03",
            "spine003",
            "spine1",
            "spine02",
            "torso",
            "spine",
        ],
    ),
    (BodyPart::Pelvis, &["hips", "pelvis", "hip"]),
    (
        BodyPart::LeftShoulder,
        &["leftshoulder", "shoulderl", "claviclel", "leftupperarm", "upperarml"],
    ),
    (
        BodyPart::RightShoulder,
        &["rightshoulder", "shoulderr", "clavicler", "rightupperarm", "upperarmr"],
    ),
];

/// The bones that have been asked for, with their poses at the skeleton's last update.
type Poses = Arc<Mutex<Vec<(i32, Option<Transform3D>)>>>;

/// A skeleton. Look-at and IK modifiers move its bones only while it updates, so they are read then.
pub struct Rig {
    skeleton: Gd<Skeleton3D>,
    humanoid: [Option<i32>; HUMANOID.len()],
    /// The bone count when `humanoid` was filled in.
    bone_count: i32,
    poses: Poses,
    recorder: Callable,
}

impl Rig {
    pub fn new(skeleton: Gd<Skeleton3D>) -> Self {
        let poses = Poses::default();
        let recorder = recorder(skeleton.to_core(), poses.clone());
        connect(&skeleton, SIGNAL, &recorder);
        Self { skeleton, humanoid: Default::default(), bone_count: 0, poses, recorder }
    }

    pub fn find(node: &Gd<Node3D>) -> Option<Self> {
        Self::skeleton_in(node).map(Self::new)
    }

    /// The skeleton in or under a node with the most bones, which passes over a weapon's.
    pub fn skeleton_in(node: &Gd<Node3D>) -> Option<Gd<Skeleton3D>> {
        let below = || {
            let found = node.find_children_ex("*").type_("Skeleton3D").owned(false).done();
            found
                .iter_shared()
                .filter_map(|node| as_class::<Skeleton3D>(&node))
                .min_by_key(|skeleton| -skeleton.get_bone_count())
        };
        as_class(node).or_else(below)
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
                self.humanoid[HUMANOID.iter().position(|entry| entry.0 == part)?]
            }
        }
    }

    /// Where a bone is in the world.
    pub fn position_of(&mut self, bone: Bone) -> Option<Vec3> {
        let index = self.index_of(bone)?;
        Some(self.pose(index).origin.to_core()).filter(|position| position.is_finite())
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
        if std::mem::replace(&mut self.bone_count, count) == count {
            return;
        }
        let names: Vec<_> = (0..count)
            .map(|bone| simplify(&self.skeleton.get_bone_name(bone).to_string()))
            .collect();
        let find = |wanted: &&str| {
            (0..).zip(&names).find(|(_, name)| name == wanted).map(|(bone, _)| bone)
        };
        self.humanoid = HUMANOID.map(|(_, spellings)| spellings.iter().find_map(find));
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if self.skeleton.is_instance_valid() && self.skeleton.is_connected(SIGNAL, &self.recorder) {
            self.skeleton.disconnect(SIGNAL, &self.recorder);
        }
    }
}

fn recorder(skeleton: ObjectId, poses: Poses) -> Callable {
    // A skeleton in a thread group updates on that thread.
    Callable::from_sync_fn("APS bone poses", move |_| {
        let Some(skeleton) = object::<Skeleton3D>(skeleton) else { return };
        for (bone, pose) in poses.lock().unwrap_or_else(PoisonError::into_inner).iter_mut() {
            *pose =
                (*bone < skeleton.get_bone_count()).then(|| skeleton.get_bone_global_pose(*bone));
        }
    })
}

/// `mixamorig:LeftShoulder` and `DEF-shoulder.L` become `leftshoulder` and `shoulderl`.
fn simplify(name: &str) -> String {
    let plain: String = name
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase())
        .collect();
    let bare =
        ["mixamorig", "def", "bip", "ccbase"].iter().find_map(|prefix| plain.strip_prefix(prefix));
    bare.unwrap_or(&plain).trim_start_matches(|letter: char| letter.is_ascii_digit()).into()
}
