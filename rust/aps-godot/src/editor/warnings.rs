//! Configuration warnings: keeps them up to date in the editor, and checks bone names.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use aps_core::base::{Name, ObjectId};
use aps_core::scene::Sample;
use godot::classes::{BoneAttachment3D, Viewport};
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::glue::convert::{ToCore, as_class, object};
use crate::glue::engine::{connect, is_editor};
use crate::scene::{SceneNode, is_collision_object, lineage};
use crate::scene3d::Rigs;

/// How many nodes are polled on each frame, so that the cost does not grow with the scene.
const NODES_PER_FRAME: usize = 4;

/// A node that has configuration warnings. `warnings` is empty while the node is out of the tree.
pub trait HasWarnings: WithBaseField + Inherits<Node> {
    fn warnings(&self) -> Vec<String>;
}

/// Implements [`HasWarnings`] with a function, and lets scripts read the warnings, which Godot does
/// not allow.
macro_rules! has_warnings {
    ($class:ident, $warnings:expr) => {
        impl $crate::editor::warnings::HasWarnings for $class {
            fn warnings(&self) -> Vec<String> {
                let warnings: fn(&Self) -> Vec<String> = $warnings;
                if self.base().is_inside_tree() { warnings(self) } else { Vec::new() }
            }
        }

        #[godot_api(secondary)]
        impl $class {
            #[func]
            fn _get_warnings(&self) -> PackedStringArray {
                $crate::editor::warnings::HasWarnings::warnings(self)
                    .iter()
                    .map(GString::from)
                    .collect()
            }
        }
    };
}

pub(crate) use has_warnings;

struct Watched {
    node: ObjectId,
    read: fn(ObjectId) -> Option<Vec<String>>,
    shown: Vec<String>,
}

thread_local! {
    /// The next node to poll is at the front.
    static WATCHED: RefCell<VecDeque<Watched>> = const { RefCell::new(VecDeque::new()) };
    static IS_WATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Returns a node's warnings, and from then on tells the editor when they change. They are polled,
/// since they depend on nested resources, scripts and bones, which send the node no signal.
pub fn watch<T: HasWarnings>(node: &T) -> PackedStringArray {
    let (shown, this) = (node.warnings(), node.to_gd().upcast::<Node>());
    let answer = shown.iter().map(GString::from).collect();
    if is_editor() && this.is_inside_tree() {
        let read = |id| Some(object::<T>(id)?.bind().warnings());
        let watched = Watched { node: this.to_core(), read, shown };
        WATCHED.with_borrow_mut(|all| match all.iter_mut().find(|old| old.node == watched.node) {
            Some(old) => *old = watched,
            None => all.push_back(watched),
        });
        if !IS_WATCHING.replace(true) {
            connect(
                &this.get_tree(),
                "process_frame",
                &Callable::from_fn("APS warnings", |_| poll()),
            );
        }
    }
    answer
}

fn poll() {
    for _ in 0..WATCHED.with_borrow(VecDeque::len).min(NODES_PER_FRAME) {
        let Some(watched) = WATCHED.with_borrow_mut(VecDeque::pop_front) else { return };
        let (Some(mut node), Some(shown)) =
            (object::<Node>(watched.node), (watched.read)(watched.node))
        else {
            continue;
        };
        let has_changed = shown != watched.shown;
        WATCHED.with_borrow_mut(|all| all.push_back(Watched { shown, ..watched }));
        if has_changed {
            node.update_configuration_warnings();
        }
    }
}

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
