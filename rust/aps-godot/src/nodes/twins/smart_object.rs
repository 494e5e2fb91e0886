//! `APSSmartObject`.

use aps_core::query::Candidate;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::dim::{Marker, Spatial, Vectors, twin_class, vector};
use super::scene_node;
use super::spots::follow;
use crate::glue::convert::as_class;
use crate::glue::help::type_help;
use crate::level::nodes::SceneNode;
use crate::nodes::twin::Twin;

twin_class! {
    /// Something that actors can use, such as a bench or a mounted gun.
    ///
    /// Each `Marker3D` child, or `Marker2D` in 2D, is a slot for one actor. With no such child, the
    /// object itself is the slot.
    pub struct APSSmartObject: Spatial {
        #[export]
        #[var(rename = type)]
        object_type: StringName,
    }

    settings {}

    impl {
        // For the gizmo: the global positions of the slots.
        #[func]
        fn _get_slot_positions(&self) -> Vectors {
            self.candidates("").iter().map(|slot| vector(slot.position)).collect()
        }
    }
}

type_help!(
    APSSmartObject,
    "What kind of object it is, such as [code]Bench[/code]. An [APSEqsSmartObjectsGenerator] can ask for one kind."
);

impl Twin for APSSmartObject {
    fn notified(&mut self, what: NodeNotification) {
        follow(self, what, |spots, id| {
            spots.add_smart_object(id, |node, kind| {
                node.to_node().cast::<Self>().bind().candidates(kind)
            })
        });
    }
}

impl APSSmartObject {
    /// The object's slots, if its type is `wanted`. An empty `wanted` matches any type.
    fn candidates(&self, wanted: &str) -> Vec<Candidate> {
        if !wanted.is_empty() && self.object_type != wanted {
            return Vec::new();
        }
        let (this, children) = (scene_node(self), self.base().get_children());
        let markers = children.iter_shared().filter_map(|child| as_class::<Marker>(&child));
        let mut slots: Vec<SceneNode> =
            markers.map(|marker| marker.upcast::<Spatial>().into()).collect();
        slots.extend(slots.is_empty().then(|| this.clone()));
        let candidate = |slot: &SceneNode| {
            let at = Candidate::at(slot.position("").ok()?);
            Some(Candidate { object: Some(this.id()), slot: Some(slot.id()), ..at })
        };
        slots.iter().filter_map(candidate).collect()
    }
}
