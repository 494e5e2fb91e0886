//! `APS`: the world's conditions, and what belongs to no one AI.

use aps_core::Conditions;
use godot::prelude::*;

use crate::glue::class::class;
use crate::glue::input::{self, answer};
use crate::glue::numbers::Share;
use crate::runtime;

class! {
    /// The world's conditions, and the constants of APS.
    ///
    /// Conditions last from one scene to the next. Call `reset_conditions` to start afresh.
    pub struct APS: Object, singleton {
        conditions: Conditions,
    }

    settings {
        /// The light on a target where nothing says otherwise, from 0 (night) to 1 (day).
        ambient_light: Share => conditions.ambient_light;
        /// Multiplies what vision reads, from 0 (a white-out) to 1 (clear).
        weather_modifier: Share => conditions.weather_modifier;
    }

    impl {
        /// Sets the way that sunlight travels, for sun shadows. `Vector3.ZERO` goes back to
        /// following the first visible `DirectionalLight3D`.
        #[func]
        fn set_sun_direction(&mut self, direction: Vector3) {
            answer("APS.set_sun_direction", || {
                self.conditions.sun_direction = input::vector("direction", direction)?.try_normalize();
                self.changed();
                Ok(())
            })
        }

        /// Puts every condition back to its default.
        #[func]
        fn reset_conditions(&mut self) {
            self.conditions = Conditions::default();
            self.changed();
        }

        /// Makes a `Node3D` perceivable without an `APSTarget`, as the group `aps_targets` does.
        #[func]
        fn register_target(&self, node: Variant) {
            answer("APS.register_target", || {
                let node = input::object("node", &node)?;
                runtime::with(|runtime| runtime.set_registered(&node, true))
            })
        }

        /// Undoes `register_target`. Any AI that had the node loses it.
        #[func]
        fn unregister_target(&self, node: Variant) {
            answer("APS.unregister_target", || {
                let node = input::object("node", &node)?;
                runtime::with(|runtime| runtime.set_registered(&node, false))
            })
        }
    }
}

impl APS {
    fn changed(&mut self) {
        answer("APS", || {
            runtime::with(|runtime| runtime.world.conditions = self.conditions.clone())
        });
    }
}
