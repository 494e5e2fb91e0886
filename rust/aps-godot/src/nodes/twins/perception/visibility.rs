//! What a game can ask about how well an AI would see a place.

use aps_core::model;
use godot::prelude::*;

use super::super::dim::Vector;
use super::APSPerception;
use crate::glue::class::Kind;
use crate::glue::input;
use crate::resources::enums::Stance;

#[godot_api(secondary)]
impl APSPerception {
    /// What vision would read now, from 0 to 1, of a still, default target with its feet at a global
    /// position, or its centre in 2D. Walls, light, weather and pain count, and a stare does not.
    /// `APS.STANCE_AUTO` is standing. It is 0 for an AI that is disabled or has no vision.
    ///
    /// With a physics thread, a call outside `_physics_process` gets the answer to the same question on the
    /// last tick, and 0 the first time.
    #[func]
    fn get_visibility_at(
        &self,
        position: Vector,
        #[opt(default = Stance::default())] stance: Stance,
    ) -> f32 {
        self.with_runtime("APSPerception.get_visibility_at", |runtime, key| {
            let position = input::vector("position", position)?;
            let stance = stance.accept("stance")?.unwrap_or(model::Stance::Standing);
            runtime.visibility_at(key, position, stance)
        })
    }
}
