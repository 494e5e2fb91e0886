//! `APSCoverPoint` and `APSSmartObject`: the spots that a designer places for queries to find.

use aps_core::base::ObjectId;
use aps_core::query;
use aps_core::query::{Candidate, Cover};
use godot::classes::Marker3D;
use godot::classes::notify::Node3DNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::editor::warnings;
use crate::editor::warnings::has_warnings;
use crate::glue::class::class;
use crate::glue::convert::{ToCore, ToEngine, as_class};
use crate::glue::help::type_help;
use crate::glue::input;
use crate::resources::enums::CoverQuality;
use crate::runtime;
use crate::scene3d::Spots;

class! {
    /// A place to take cover. Put it on the floor, with its -Z toward the wall.
    pub struct APSCoverPoint: Node3D, tool {
        height: query::CoverQuality,
    }

    settings {
        /// Whether this cover hides someone crouched, or someone standing.
        quality: CoverQuality => height;
    }
}

#[godot_api]
impl INode3D for APSCoverPoint {
    fn on_notification(&mut self, what: Node3DNotification) {
        follow(self, what, |spots, id| {
            spots.add_cover_point(id, |node, _| Vec::from_iter(Self::candidate(&node.cast())))
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings::watch(self)
    }
}

has_warnings!(APSCoverPoint, |it| {
    let toward_wall = -it.base().get_global_basis().col_c().to_core();
    Cover { quality: it.height, toward_wall }.warnings()
});

impl APSCoverPoint {
    /// Queries read a cover point as they start, so nothing needs to be notified.
    fn changed(&mut self) {}

    fn candidate(this: &Gd<Self>) -> Option<Candidate> {
        let position = input::position_of("", &this.clone().upcast()).ok()?;
        let toward_wall =
            (-this.get_global_basis().col_c().to_core()).with_y(0.0).normalize_or_zero();
        let cover = Some(Cover { quality: this.bind().height, toward_wall });
        Some(Candidate { object: Some(this.to_core()), cover, ..Candidate::at(position) })
    }
}

/// Something that actors can use, such as a bench or a mounted gun.
///
/// Each `Marker3D` child is a slot for one actor. With no such child, the object itself is the
/// slot.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct APSSmartObject {
    #[export]
    #[var(rename = type)]
    object_type: StringName,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for APSSmartObject {
    fn on_notification(&mut self, what: Node3DNotification) {
        follow(self, what, |spots, id| {
            spots.add_smart_object(id, |node, kind| Self::candidates(&node.cast(), kind))
        });
    }
}

type_help!(
    APSSmartObject,
    "What kind of object it is, such as [code]Bench[/code]. An [APSEqsSmartObjectsGenerator] can ask for one kind."
);

#[godot_api]
impl APSSmartObject {
    // For the gizmo: the global positions of the slots.
    #[func(gd_self)]
    fn _get_slot_positions(this: Gd<Self>) -> PackedVector3Array {
        Self::candidates(&this, "").iter().map(|slot| slot.position.to_engine()).collect()
    }

    /// The object's slots, if its type is `wanted`. An empty `wanted` matches any type.
    fn candidates(this: &Gd<Self>, wanted: &str) -> Vec<Candidate> {
        if !wanted.is_empty() && this.bind().object_type != wanted {
            return Vec::new();
        }
        let markers = this.get_children();
        let mut slots: Vec<Gd<Node3D>> = markers
            .iter_shared()
            .filter_map(|child| Some(as_class::<Marker3D>(&child)?.upcast()))
            .collect();
        slots.extend(slots.is_empty().then(|| this.clone().upcast()));
        let candidate = |slot: &Gd<Node3D>| {
            let at = Candidate::at(input::position_of("", slot).ok()?);
            Some(Candidate { object: Some(this.to_core()), slot: Some(slot.to_core()), ..at })
        };
        slots.iter().filter_map(candidate).collect()
    }
}

/// Keeps a node's entry in the index of spots up to date. `add` is called as the node enters the
/// tree.
fn follow(
    spot: &mut impl WithBaseField<Base = Node3D>,
    what: Node3DNotification,
    add: fn(&mut Spots, ObjectId),
) {
    let update = match what {
        Node3DNotification::ENTER_TREE => {
            spot.base_mut().set_notify_transform(true);
            add
        }
        Node3DNotification::TRANSFORM_CHANGED => Spots::note_moved,
        Node3DNotification::EXIT_TREE => Spots::remove,
        _ => return,
    };
    // Off the main thread this fails, so the node stays indexed at its old position. A query that
    // finds it there still reads its new position.
    let _ = runtime::with(|runtime| update(&mut runtime.level.spots, spot.base().to_core()));
}
