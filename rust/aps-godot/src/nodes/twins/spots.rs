//! What cover points and smart objects share: their entries in the level's index of spots.

use aps_core::base::ObjectId;
use godot::classes::notify::NodeNotification;
use godot::obj::WithBaseField;

use super::dim::Spatial;
use crate::glue::convert::ToCore;
use crate::level::Spots;
use crate::nodes::twin::TRANSFORM_CHANGED;
use crate::runtime;

/// Keeps a node's entry up to date. `add` is called as the node enters the tree.
pub(super) fn follow(
    spot: &mut impl WithBaseField<Base = Spatial>,
    what: NodeNotification,
    add: fn(&mut Spots, ObjectId),
) {
    let update = match what {
        NodeNotification::ENTER_TREE => {
            spot.base_mut().set_notify_transform(true);
            add
        }
        TRANSFORM_CHANGED => Spots::note_moved,
        NodeNotification::EXIT_TREE => Spots::remove,
        _ => return,
    };
    // Off the main thread this fails, so the node stays indexed at its old position. A query that
    // finds it there still reads its new position.
    let _ = runtime::with(|runtime| update(&mut runtime.level.spots, spot.base().to_core()));
}
