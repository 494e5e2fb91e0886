//! Keeps track of the lights in the tree.

use aps_core::SpaceId;
use aps_core::glam::Vec3;
use godot::classes::DirectionalLight3D;
use godot::classes::directional_light_3d::SkyMode;
use godot::prelude::*;

use super::{is_present, space_of};
use crate::glue::convert::{ToCore, as_class};

#[derive(Default)]
pub struct Lights {
    suns: Vec<Gd<DirectionalLight3D>>,
}

impl Lights {
    pub fn note(&mut self, node: &Gd<Node>) {
        if let Some(sun) = as_class::<DirectionalLight3D>(node) {
            self.suns.retain(|other| is_present(other) && other.to_core() != sun.to_core());
            self.suns.push(sun);
        }
    }

    /// The way that the first visible sun shines.
    pub fn sun_direction(&self, space: SpaceId) -> Option<Vec3> {
        let shines = |sun: &&Gd<DirectionalLight3D>| {
            is_present(sun)
                && sun.is_visible_in_tree()
                && sun.get_sky_mode() != SkyMode::SKY_ONLY
                && space_of(&(*sun).clone().upcast()) == space
        };
        self.suns.iter().find(shines).map(|sun| -sun.get_global_basis().col_c().to_core())
    }
}
