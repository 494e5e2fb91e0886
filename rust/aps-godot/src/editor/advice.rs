//! The checks behind configuration warnings that need the engine. The core has those on plain data.

use aps_core::{Name, Sample};
use godot::classes::{BoneAttachment3D, Script};
use godot::prelude::*;

use crate::glue::convert::as_class;
use crate::glue::kinds::{Entries, Listed};
use crate::level::rig::Rigs;

/// The entries that count, with their numbers in the inspector.
pub fn numbered<T: Listed>(list: &Entries<T>) -> impl Iterator<Item = (usize, Gd<T>)> {
    list.iter_shared().take(T::LIMIT).enumerate().filter_map(|(index, entry)| Some((index, entry?)))
}

/// The entries that were added to a list and never filled.
pub fn gaps<T: Listed>(name: &str, list: &Entries<T>) -> impl Iterator<Item = String> {
    let empty = list.iter_shared().enumerate().filter(|(_, entry)| entry.is_none());
    empty.map(move |(index, _)| format!("Entry {index} of {name} is empty. Fill it, or remove it."))
}

/// A resource's script, and then those that it extends.
pub fn scripts(resource: &Gd<Resource>) -> impl Iterator<Item = Gd<Script>> + use<> {
    std::iter::successors(resource.get_script(), |script| script.get_base_script())
}

pub fn script_mentions(resource: &Gd<Resource>, word: &str) -> bool {
    scripts(resource).any(|script| script.get_source_code().contains(word))
}

/// Checks that a custom sense, test or generator has a script that defines its method.
pub fn hook(what: &str, resource: &Gd<Resource>, method: &str) -> Option<String> {
    let Some(script) = resource.get_script() else {
        let class = resource.get_class();
        return Some(format!(
            "{what} has no script. Attach one that extends {class} and defines {method}()."
        ));
    };
    let methods = script.get_script_method_list();
    let is_defined =
        methods.iter_shared().any(|entry| entry.get_or_nil("name").to_string() == method);
    (!is_defined)
        .then(|| format!("{what} has a script that does not define {method}(). Add that function."))
}

/// Checks that the bone for the eyes is there. An attachment has a bone of its own.
pub fn socket(socket: &Gd<Node3D>, bone: &Name) -> Option<String> {
    let is_named = !bone.is_empty() && as_class::<BoneAttachment3D>(socket).is_none();
    let lack = is_named.then(|| missing_bone(socket, bone))??;
    Some(format!("Eye Socket Name is \"{bone}\", but {lack}. Correct the name, or clear it."))
}

/// Checks that the bones for a target's samples are there.
pub fn samples(actor: &Gd<Node3D>, samples: &[Sample]) -> impl Iterator<Item = String> {
    let bones = samples.iter().map(|sample| &sample.bone_name).filter(|bone| !bone.is_empty());
    bones.filter_map(|bone| {
        let lack = missing_bone(actor, bone)?;
        Some(format!("A visibility sample follows the bone \"{bone}\", but {lack}. Correct its Bone Name, or clear it to use its Offset."))
    })
}

fn missing_bone(holder: &Gd<Node3D>, bone: &Name) -> Option<String> {
    match Rigs::default().choose(holder).map(|rig| rig.skeleton().clone()) {
        None => Some(format!("{} holds no Skeleton3D", holder.get_name())),
        Some(skeleton) => (skeleton.find_bone(bone.as_str()) < 0)
            .then(|| format!("{} has no such bone", skeleton.get_name())),
    }
}
