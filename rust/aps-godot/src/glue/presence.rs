//! Which nodes are in the tree.
//!
//! A game may free a node on any thread once the node has left the tree, so such a node can be
//! freed just after a check that it is alive. We record the node's id as it leaves, and do not
//! touch the node until it re-enters the tree or a script passes it to us.

use std::cell::RefCell;

use aps_core::base::ObjectId;
use godot::prelude::*;
use rustc_hash::FxHashSet;

use super::convert::{ToCore, exists, object};
use super::direct;

#[derive(Default)]
struct Detached {
    ids: FxHashSet<ObjectId>,
    /// The size of `ids` after freed nodes were last removed from it.
    kept: usize,
    /// Nodes that were found in the tree with no `node_added` yet. They may have been leaving it.
    vouched: FxHashSet<ObjectId>,
}

thread_local! {
    static DETACHED: RefCell<Detached> = RefCell::default();
}

pub fn note_added(node: ObjectId) {
    DETACHED
        .with_borrow_mut(|detached| detached.ids.remove(&node) || detached.vouched.remove(&node));
}

pub fn note_removed(node: ObjectId) {
    DETACHED.with_borrow_mut(|Detached { ids, kept, .. }| {
        if ids.len() > 2 * *kept + 256 {
            ids.retain(|&id| exists(id));
            *kept = ids.len();
        }
        ids.insert(node);
    });
}

/// Treats a detached node as present, if it is in the tree: a node is in the tree just before
/// `node_added` is emitted. The object must be alive, as when its own code is running or a script
/// has passed it.
pub fn vouch_for(id: ObjectId) {
    if is_detached(id) && object::<Node>(id).is_some_and(|node| direct::is_inside_tree(&node)) {
        DETACHED.with_borrow_mut(|detached| detached.vouched.extend(detached.ids.take(&id)));
    }
}

/// Call this as a tick begins. A vouched node that still has no `node_added` was leaving the tree.
pub fn end_vouching() {
    DETACHED.with_borrow_mut(|detached| detached.ids.extend(detached.vouched.drain()));
}

/// Whether the node has left the tree. For a node that was then freed, the answer may be either.
pub fn is_detached(node: ObjectId) -> bool {
    DETACHED.with_borrow(|detached| detached.ids.contains(&node))
}

/// Whether the node is alive and in the tree.
pub fn is_present<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    !is_detached(node.to_core()) && direct::is_inside_tree(node)
}

/// The node with this id, if it is in the tree.
pub fn present<T: Inherits<Node>>(id: ObjectId) -> Option<Gd<T>> {
    (!is_detached(id)).then(|| object(id)).flatten().filter(direct::is_inside_tree)
}
