//! Configuration warnings that need the scene: a node's dimension, and the names of bones.

use aps_core::base::Name;
use aps_core::scene::Sample;
use godot::classes::{BoneAttachment3D, Viewport};
use godot::prelude::*;

use crate::glue::convert::as_class;
use crate::glue::engine::is_editor;
use crate::level::nodes::{SceneNode, is_collision_object, lineage};
use crate::level::skeletons::Rigs;

/// Checks that a 2D node is not under a 3D body, nor a 3D node under a 2D body.
pub fn dimension_warning(node: &Gd<Node>) -> Option<String> {
    let dimension = SceneNode::of(node)?.dimension();
    let above =
        lineage(node.clone()).skip(1).take_while(|link| as_class::<Viewport>(link).is_none());
    let mut others =
        above.filter_map(|link| SceneNode::of(&link)).take_while(|it| it.dimension() != dimension);
    let (body, class) =
        (others.find(|it| is_collision_object(&it.to_node()))?, node.get_class().to_string());
    let twin = body.dimension().name(class.trim_end_matches("2D"));
    Some(format!("{class} does nothing for a {}. Use {twin} here.", body.get_class()))
}

/// Logs that warning in a running game, for a node that a script has added.
pub fn log_wrong_dimension(node: &Gd<Node>) {
    if let Some(warning) = (!is_editor()).then(|| dimension_warning(node)).flatten() {
        godot_warn!("{}: {warning}", node.get_path());
    }
}

/// Checks that the bone for the eyes exists. A `BoneAttachment3D` names its own bone.
pub fn socket_warning(socket: &SceneNode, bone: &Name) -> Option<String> {
    let is_named = !bone.is_empty() && as_class::<BoneAttachment3D>(&socket.to_node()).is_none();
    let lack = is_named.then(|| missing_bone(socket, bone))??;
    Some(format!("Eye Socket Name is \"{bone}\", but {lack}. Correct the name, or clear it."))
}

/// Checks that the bones for a target's samples exist.
pub fn sample_warnings(actor: &SceneNode, samples: &[Sample]) -> impl Iterator<Item = String> {
    let bones = samples.iter().map(|sample| &sample.bone_name).filter(|bone| !bone.is_empty());
    bones.filter_map(|bone| {
        let lack = missing_bone(actor, bone)?;
        Some(format!("A visibility sample follows the bone \"{bone}\", but {lack}. Correct its Bone Name, or clear it to use its Offset."))
    })
}

fn missing_bone(holder: &SceneNode, bone: &Name) -> Option<String> {
    let SceneNode::Three(holder) = holder else { return None };
    match Rigs::default().choose(holder).map(|rig| rig.skeleton().clone()) {
        None => Some(format!("{} holds no Skeleton3D", holder.get_name())),
        Some(skeleton) => (skeleton.find_bone(bone.as_str()) < 0)
            .then(|| format!("{} has no such bone", skeleton.get_name())),
    }
}
