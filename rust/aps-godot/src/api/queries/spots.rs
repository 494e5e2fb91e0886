//! `APSCoverPoint` and `APSSmartObject`: the spots that a designer places for queries to find.

use aps_core::query::{self, Candidate, Cover};
use godot::classes::Marker3D;
use godot::classes::notify::Node3DNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::api::enums::CoverQuality;
use crate::editor::warnings::{self, warns};
use crate::glue::class::class;
use crate::glue::convert::{ToCore, ToEngine, as_class};
use crate::glue::help::type_help;
use crate::glue::input;
use crate::runtime;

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
        report_moves(self, what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings::watch(self)
    }
}

warns!(APSCoverPoint, |it| {
    let toward_wall = -it.base().get_global_basis().col_c().to_core();
    Cover { quality: it.height, toward_wall }.advice()
});

impl APSCoverPoint {
    /// Queries read it as they start, so there is nobody to tell.
    fn changed(&mut self) {}

    pub fn candidate(this: &Gd<Self>) -> Option<Candidate> {
        let position = input::position_of("", &this.clone().upcast()).ok()?;
        let toward_wall =
            (-this.get_global_basis().col_c().to_core()).with_y(0.0).normalize_or_zero();
        let cover = Some(Cover { quality: this.bind().height, toward_wall });
        Some(Candidate { object: Some(this.to_core()), cover, ..Candidate::at(position) })
    }
}

/// Something that actors can use, such as a bench or a mounted gun.
///
/// Each `Marker3D` child is a slot for one actor. With none, the object itself is the slot.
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
        report_moves(self, what);
    }
}

type_help!(
    APSSmartObject,
    "What kind of object it is, such as [code]Bench[/code]. An [APSEqsSmartObjectsGenerator] can ask for one kind."
);

#[godot_api]
impl APSSmartObject {
    // For the gizmo: where its slots are, in the world.
    #[func(gd_self)]
    fn _get_slot_positions(this: Gd<Self>) -> PackedVector3Array {
        Self::candidates(&this, "").iter().map(|slot| slot.position.to_engine()).collect()
    }

    /// Its slots, if it is of this type. An empty type means any.
    pub fn candidates(this: &Gd<Self>, wanted: &str) -> Vec<Candidate> {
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

/// Keeps a spot's place in the index that queries look it up in.
fn report_moves(spot: &mut impl WithBaseField<Base = Node3D>, what: Node3DNotification) {
    match what {
        Node3DNotification::ENTER_TREE => spot.base_mut().set_notify_transform(true),
        // The engine sends this on the main thread, between ticks.
        Node3DNotification::TRANSFORM_CHANGED => {
            let _ = runtime::with(|runtime| runtime.spots.note_moved(spot.base().to_core()));
        }
        _ => {}
    }
}
