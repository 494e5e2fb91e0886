//! Keeps configuration warnings up to date in the editor.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use aps_core::base::ObjectId;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::glue::convert::{ToCore, object};
use crate::glue::engine::{connect, is_editor};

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
