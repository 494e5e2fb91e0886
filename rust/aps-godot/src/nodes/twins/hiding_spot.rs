//! `APSHidingSpot`.

use aps_core::base::{Name, ObjectId};
use aps_core::scene::HidingSpot;
use aps_core::world::World;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::dim::{ENTER_WORLD, Spatial, twin_class};
use super::perception::key_argument;
use super::target::actor_argument;
use super::{or_report_error, scene_node};
use crate::glue::convert::{exists, object, own_id};
use crate::glue::engine::is_editor;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::presence::vouch_for;
use crate::level::nodes::SceneNode;
use crate::nodes::twin::{TRANSFORM_CHANGED, Twin};
use crate::runtime;

twin_class! {
    /// A place to hide in, such as a locker, a bed or a bin. Put it inside the prop, with its -Z (its +X in
    /// 2D) toward the side that opens.
    ///
    /// Sight, echolocation and touch miss whoever is inside, and hearing and smell do not. An
    /// `APSSearch` leads its searchers to each spot, and the game calls `inspect` when one gets there.
    /// The spot never moves its occupant or changes its collision. The occupant is turned out if it or the
    /// spot leaves the tree.
    pub struct APSHidingSpot: Spatial {
        id: Name,
    }

    settings {
        /// The spot's id in saves. Empty means its position, or else its node path.
        persistent_id: StringName => id;
    }
}

impl Twin for APSHidingSpot {
    fn notified(&mut self, what: NodeNotification) {
        let spot = match what {
            _ if is_editor() => return,
            ENTER_WORLD => {
                self.base_mut().set_notify_transform(true);
                self.read()
            }
            TRANSFORM_CHANGED => self.read(),
            NodeNotification::EXIT_TREE => None,
            _ => return,
        };
        let id = own_id(self);
        // Off the main thread this fails, so the spot stays at its old position.
        let _ = runtime::with(|runtime| runtime.world.set_hiding_spot(id, spot));
    }
}

#[godot_api(secondary)]
impl APSHidingSpot {
    /// Hides the target here, and returns false if someone else is inside. An AI that is watching
    /// loses the target with this spot as its cover, and its search looks here first.
    #[func]
    fn enter(&self, target: Variant) -> bool {
        or_report_error("APSHidingSpot.enter", || {
            let actor = actor_argument("target", &target)?.id();
            scene_node(self).position("the APSHidingSpot")?;
            self.with_world(|world, id| world.enter_hiding_spot(id, actor))
        })
    }

    /// Brings the target out, if it is inside.
    #[func]
    fn leave(&self, target: Variant) {
        or_report_error("APSHidingSpot.leave", || {
            let actor = actor_argument("target", &target)?.id();
            self.with_world(|world, id| {
                if world.occupant(id) == Some(actor) {
                    world.vacate_hiding_spot(id);
                }
            })
        })
    }

    /// The actor that is inside, or null. A guard's script that asks this is cheating: use
    /// `inspect`.
    #[func]
    fn get_occupant(&self) -> Option<Gd<Spatial>> {
        or_report_error("APSHidingSpot.get_occupant", || {
            self.with_world(|world, id| world.occupant(id).and_then(object))
        })
    }

    /// Has an `APSPerception` look inside, which clears this spot in that AI's searches. Returns the
    /// occupant, who is no longer hidden, or null. On the next tick, the AI detects a hostile
    /// occupant by touch. It works from any distance, so ask `APSSearch.is_at_hiding_spot` first.
    #[func]
    fn inspect(&self, perception: Variant) -> Option<Gd<Spatial>> {
        const CALL: &str = "APSHidingSpot.inspect";
        let key = key_argument(CALL, &perception)?;
        or_report_error(CALL, || {
            let locate = |actor| SceneNode::present(actor)?.position("").ok();
            let found = self.with_world(|world, id| world.inspect_hiding_spot(id, key, locate))?;
            Ok(found.map_err(input::refused)?.and_then(object))
        })
    }
}

impl APSHidingSpot {
    fn read(&self) -> Option<HidingSpot> {
        vouch_for(own_id(self));
        scene_node(self).as_hiding_spot()
    }

    /// Runs `work` with this spot's id, once an occupant that was freed has been taken out.
    fn with_world<T>(&self, work: impl FnOnce(&mut World, ObjectId) -> T) -> Checked<T> {
        runtime::with(|runtime| {
            let (world, id) = (&mut runtime.world, own_id(self));
            if world.occupant(id).is_some_and(|occupant| !exists(occupant)) {
                world.vacate_hiding_spot(id);
            }
            work(world, id)
        })
    }
}
