//! Which nodes are in the tree.
//!
//! A game may free a node on any thread once the node has left the tree, so checking that such a node
//! is alive proves nothing a moment later. Its id is noted as it leaves, and it is not touched again
//! until it comes back or a script passes it to us.

use std::cell::RefCell;

use aps_core::base::ObjectId;
use godot::prelude::*;
use rustc_hash::FxHashSet;

use super::convert::{ToCore, exists, object};
use super::direct;

#[derive(Default)]
struct Detached {
    ids: FxHashSet<ObjectId>,
    /// How many were left when the freed ones were last dropped.
    kept: usize,
    /// Those that were found in the tree before it said so. They may have been on their way out.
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

/// For an object that is sure to be alive, since its own code is running or a script has passed it.
/// A node is in the tree a moment before the tree says so.
pub fn vouch_for(id: ObjectId) {
    if is_detached(id) && object::<Node>(id).is_some_and(|node| node.is_inside_tree()) {
        DETACHED.with_borrow_mut(|detached| detached.vouched.extend(detached.ids.take(&id)));
    }
}

/// Call this as a tick begins. A node that has not been added by now was leaving.
pub fn end_vouching() {
    DETACHED.with_borrow_mut(|detached| detached.ids.extend(detached.vouched.drain()));
}

/// Whether the node has left the tree. One that has been freed since may count or not.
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
