//! Keeps track of the 3D lights in the tree.

use aps_core::base::{ActorId, ObjectId, SpaceId};
use aps_core::glam::Vec3;
use aps_core::scene::{Beam, Lamp, LampPlace};
use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, Light3D, OmniLight3D, SpotLight3D};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::glue::convert::{ToCore, as_class};
use crate::glue::direct;
use crate::glue::direct::space_of;
use crate::glue::presence::is_present;

#[derive(Default)]
pub struct Lights {
    arrivals: u64,
    suns: Vec<Gd<DirectionalLight3D>>,
    /// Each light, and whether it is a spot light.
    lamps: IndexMap<ObjectId, (Gd<Light3D>, bool), FxBuildHasher>,
}

impl Lights {
    pub fn note(&mut self, node: &Gd<Node>) {
        let Some(light) = as_class::<Light3D>(node) else { return };
        let is_spot = as_class::<SpotLight3D>(node).is_some();
        if is_spot || as_class::<OmniLight3D>(node).is_some() {
            self.arrivals += 1;
            self.lamps.insert(light.to_core(), (light, is_spot));
        } else if let Some(sun) = as_class::<DirectionalLight3D>(node) {
            self.suns.retain(|other| is_present(other) && other.to_core() != sun.to_core());
            self.suns.push(sun);
        }
    }

    pub fn forget(&mut self, node: ObjectId) {
        self.lamps.swap_remove(&node);
    }

    /// The direction of sunlight, from the brightest directional light that casts shadows, or else
    /// the brightest of all.
    pub fn sun_direction(&self, space: SpaceId) -> Option<Vec3> {
        let shines = |sun: &&Gd<DirectionalLight3D>| {
            is_present(sun)
                && is_on(sun)
                && brightness(sun) > 0.0
                && sun.get_sky_mode() != SkyMode::SKY_ONLY
                && space_of(sun) == space
        };
        let rank = |sun: &&Gd<DirectionalLight3D>| (sun.has_shadow(), brightness(sun).to_bits());
        // Reversed, so that the first light wins a tie.
        let sun = self.suns.iter().rev().filter(shines).max_by_key(rank)?;
        Some(-sun.get_global_basis().col_c().to_core())
    }

    /// Where each lamp is. `carrier_of` names the pawn that a light is part of.
    pub fn places(
        &self,
        mut carrier_of: impl FnMut(ObjectId) -> Option<ActorId>,
    ) -> impl Iterator<Item = LampPlace> {
        let present = self.lamps.iter().filter(|(_, (light, _))| is_present(light));
        let places = present.filter_map(move |(&id, (light, is_spot))| {
            let position = direct::position_in_tree(light)?.to_core();
            let carrier = is_spot.then(|| carrier_of(id)).flatten();
            Some(LampPlace { id, position, range: light.get_param(Param::RANGE), carrier })
        });
        places.filter(|place| place.position.is_finite() && place.range.is_finite())
    }

    /// A lamp as it is now, if it is on.
    pub fn lamp(&self, id: ObjectId) -> Option<Lamp> {
        let (light, is_spot) =
            self.lamps.get(&id).filter(|it| is_present(&it.0) && is_on(&it.0))?;
        Some(read(light, *is_spot))
            .filter(|lamp| lamp.position.is_finite() && lamp.range.is_finite())
    }

    /// How many lamps have ever entered the tree.
    pub fn arrivals(&self) -> u64 {
        self.arrivals
    }
}

/// A light whose cull mask leaves out layer 1 is for something else, such as a first-person weapon.
fn is_on(light: &Light3D) -> bool {
    light.is_visible_in_tree()
        && !light.is_editor_only()
        && light.get_cull_mask() & 1 != 0
        && !super::is_ignored(light)
}

fn brightness(light: &Light3D) -> f32 {
    let energy = light.get_param(Param::ENERGY) * if light.is_negative() { -1.0 } else { 1.0 };
    energy * light.get_color().srgb_to_linear().luminance() as f32
}

fn read(light: &Gd<Light3D>, is_spot: bool) -> Lamp {
    let transform = light.get_global_transform();
    Lamp {
        space: space_of(light),
        position: transform.origin.to_core(),
        brightness: brightness(light),
        range: light.get_param(Param::RANGE),
        attenuation: light.get_param(Param::ATTENUATION),
        shadow_opacity: if light.has_shadow() {
            light.get_param(Param::SHADOW_OPACITY)
        } else {
            0.0
        },
        beam: is_spot.then(|| Beam {
            direction: -transform.basis.col_c().to_core().normalize_or_zero(),
            half_angle_deg: light.get_param(Param::SPOT_ANGLE),
            attenuation: light.get_param(Param::SPOT_ATTENUATION),
        }),
        glow: None,
    }
}
