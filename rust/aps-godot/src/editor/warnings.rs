//! Configuration warnings: keeps those that the editor shows up to date.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use aps_core::ObjectId;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::glue::convert::{ToCore, object};
use crate::glue::signals::connect;
use crate::runtime::is_editor;

/// How many nodes are looked at again on each frame, so that a large scene costs no more.
const NODES_PER_FRAME: usize = 4;

/// A node that can say what is wrong with it. It is asked only while it is in the tree.
pub trait Warns: WithBaseField + Inherits<Node> {
    fn warnings(&self) -> Vec<String>;
}

/// Implements [`Warns`] with a function, and lets scripts read the result, which Godot does not.
macro_rules! warns {
    ($class:ident, $warnings:expr) => {
        impl $crate::editor::warnings::Warns for $class {
            fn warnings(&self) -> Vec<String> {
                let warnings: fn(&Self) -> Vec<String> = $warnings;
                if self.base().is_inside_tree() { warnings(self) } else { Vec::new() }
            }
        }

        #[godot_api(secondary)]
        impl $class {
            #[func]
            fn _get_warnings(&self) -> PackedStringArray {
                $crate::editor::warnings::Warns::warnings(self).iter().map(GString::from).collect()
            }
        }
    };
}

pub(crate) use warns;

struct Watched {
    node: ObjectId,
    read: fn(ObjectId) -> Option<Vec<String>>,
    shown: Vec<String>,
}

thread_local! {
    /// Whose turn is next comes first.
    static WATCHED: RefCell<VecDeque<Watched>> = const { RefCell::new(VecDeque::new()) };
    static IS_WATCHING: Cell<bool> = const { Cell::new(false) };
}

/// A node's warnings, for the editor, which is then told whenever they change. They depend on nested
/// resources, scripts and bones, of which no signal tells the node, so they are polled.
pub fn watch<T: Warns>(node: &T) -> PackedStringArray {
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
