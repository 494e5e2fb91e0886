//! What a game can ask about how an AI lost a target.

use aps_core::ai::Ai;
use aps_core::belief::Belief;
use godot::prelude::*;

use super::super::dim::{DIMENSION, Vector, vector};
use super::super::direction;
use super::APSPerception;
use crate::glue::convert::object;
use crate::glue::input;
use crate::resources::enums::LossReason;

#[godot_api(secondary)]
impl APSPerception {
    /// Where the target's origin was last perceived, or zero if never. A null target means the most
    /// recently lost target.
    #[func]
    fn get_last_known_position(&self, target: Variant) -> Vector {
        self.ask_about_loss("APSPerception.get_last_known_position", &target, |_, belief| {
            vector(belief.position)
        })
    }

    /// With `enable_prediction`, where the target's last velocity would have taken it. Otherwise
    /// the last known position. A null target means the most recently lost target.
    #[func]
    fn get_predicted_position(&self, target: Variant) -> Vector {
        self.ask_about_loss("APSPerception.get_predicted_position", &target, |ai, belief| {
            vector(belief.predicted_position(&ai.profile().belief))
        })
    }

    /// How far the target may have moved since it was lost, in metres, or pixels in 2D. A null target
    /// means the most recently lost target.
    #[func]
    fn get_uncertainty_radius(&self, target: Variant) -> f32 {
        self.ask_about_loss("APSPerception.get_uncertainty_radius", &target, |ai, belief| {
            DIMENSION.length(belief.uncertainty_radius(&ai.profile().belief))
        })
    }

    /// Why the target was lost, until it is found again. A null target means the most recently lost
    /// target.
    #[func]
    fn get_loss_reason(&self, target: Variant) -> LossReason {
        self.ask_about_loss("APSPerception.get_loss_reason", &target, |_, belief| {
            belief.loss.map(|loss| loss.reason).into()
        })
    }

    /// The direction that the target was moving in when it was lost, as a unit vector, or zero if
    /// it stood still. A null target means the most recently lost target.
    #[func]
    fn get_loss_direction(&self, target: Variant) -> Vector {
        self.ask_about_loss("APSPerception.get_loss_direction", &target, |_, belief| {
            belief.loss.map(|loss| direction(loss.direction)).unwrap_or_default()
        })
    }

    /// The node that hid the target when it was lost, or null. A null target means the most
    /// recently lost target.
    #[func]
    fn get_last_seen_cover_actor(&self, target: Variant) -> Option<Gd<Node>> {
        self.ask_about_loss("APSPerception.get_last_seen_cover_actor", &target, |_, belief| {
            object(belief.loss?.cover?)
        })
    }

    /// Whether the target was lost behind something. A null target means the most recently lost
    /// target.
    #[func]
    fn was_target_in_cover(&self, target: Variant) -> bool {
        self.ask_about_loss("APSPerception.was_target_in_cover", &target, |_, belief| {
            belief.loss.is_some_and(|loss| loss.reason == aps_core::model::LossReason::Occluded)
        })
    }
}

impl APSPerception {
    fn ask_about_loss<T: Default>(
        &self,
        call: &str,
        target: &Variant,
        read: impl FnOnce(&Ai, &Belief) -> T,
    ) -> T {
        if !input::is_null(target) {
            return self.ask_about(call, target, read);
        }
        self.change(call, |ai| {
            Ok(ai.mind().latest_loss().map(|belief| read(ai, belief)).unwrap_or_default())
        })
    }
}
