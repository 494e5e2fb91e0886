//! Keeps track of the `PointLight2D` and `DirectionalLight2D` nodes in the tree.

use aps_core::base::{ActorId, ObjectId};
use aps_core::glam::{Affine3A, Vec3, Vec4};
use aps_core::scene::{Blend, CanvasLight, Glow, Lamp, LampPlace};
use godot::classes::light_2d::BlendMode;
use godot::classes::{DirectionalLight2D, Light2D, PointLight2D};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::textures::{Textures, to_core};
use super::{canvas_of, is_ignored};
use crate::glue::convert::{ToCore, as_class};
use crate::glue::direct::{flat_space_of, upcast};
use crate::glue::presence::is_present;

/// Each light has the count of arrivals at its own, since the renderer blends lights in that order.
#[derive(Default)]
pub struct Lights {
    arrivals: u64,
    lamps: IndexMap<ObjectId, (Gd<PointLight2D>, u64), FxBuildHasher>,
    suns: Vec<Gd<DirectionalLight2D>>,
    textures: Textures,
}

impl Lights {
    pub fn note(&mut self, node: &Gd<Node>) {
        if let Some(light) = as_class(node) {
            self.arrivals += 1;
            self.lamps.insert(node.to_core(), (light, self.arrivals));
        }
        self.suns.extend(as_class(node));
    }

    pub fn forget(&mut self, node: ObjectId) {
        self.lamps.swap_remove(&node);
        self.suns.retain(|it| it.to_core() != node);
    }

    /// How many lamps have ever entered the tree.
    pub fn arrivals(&self) -> u64 {
        self.arrivals
    }

    /// Where each lamp is. `carrier_of` names the pawn that a light is part of.
    pub fn places(
        &self,
        mut carrier_of: impl FnMut(ObjectId) -> Option<ActorId>,
    ) -> impl Iterator<Item = LampPlace> {
        self.lamps.iter().filter_map(move |(&id, (light, _))| {
            let (position, range, _) = extent(Some(light).filter(|it| is_present(it))?)?;
            Some(LampPlace { id, position, range, carrier: carrier_of(id) })
        })
    }

    /// A lamp as it is now, if it is on.
    pub fn lamp(&mut self, id: ObjectId) -> Option<Lamp> {
        let (node, order) = self.lamps.get(&id).filter(|it| is_present(&it.0))?;
        let ((position, range, placed), light) = (extent(node)?, read(node)?);
        let z = node.get_z_range_min()..=node.get_z_range_max();
        let light = CanvasLight {
            order: *order,
            z,
            item_mask: node.get_item_cull_mask().cast_unsigned(),
            ..light
        };
        let texels = self.textures.texels(&node.get_texture()?);
        Some(Lamp {
            space: flat_space_of(&upcast(node)?),
            position,
            brightness: light.brightness(),
            range,
            attenuation: 0.0,
            shadow_opacity: 0.0,
            beam: None,
            glow: Some(Glow { into_texture: placed.inverse(), texels, light }),
        })
    }

    /// The directional lights that are on, each with the offset from a point to its furthest occluder.
    pub(super) fn suns(&self) -> impl Iterator<Item = (CanvasLight, Vec3)> {
        self.suns.iter().filter(|it| is_present(it)).filter_map(|sun| {
            let toward = -sun.get_global_transform().b.normalized_or_zero();
            let offset =
                Some((toward * sun.get_max_distance()).to_core()).filter(|it| it.is_finite());
            Some((read(sun)?, offset?))
        })
    }

    pub(super) fn has_darkening_lamps(&self) -> bool {
        let darkens =
            |it: &Gd<PointLight2D>| it.get_blend_mode() != BlendMode::ADD || it.get_energy() < 0.0;
        self.lamps.values().any(|it| is_present(&it.0) && darkens(&it.0))
    }
}

/// `None` for a light that is off. Only a point light has an item mask and a z range.
fn read(light: &Light2D) -> Option<CanvasLight> {
    const BRIGHTEST: f32 = 1e6;
    let is_on = light.is_enabled() && light.is_visible_in_tree() && !light.is_editor_only();
    (is_on && !is_ignored(light)).then_some(())?;
    let color = to_core(light.get_color()) * Vec4::ONE.with_w(light.get_energy());
    let shadow =
        || (to_core(light.get_shadow_color()), light.get_item_shadow_cull_mask().cast_unsigned());
    Some(CanvasLight {
        color: (!color.is_nan())
            .then(|| color.clamp(Vec4::splat(-BRIGHTEST), Vec4::splat(BRIGHTEST)))?,
        blend: match light.get_blend_mode() {
            BlendMode::SUB => Blend::Subtract,
            BlendMode::MIX => Blend::Mix,
            _ => Blend::Add,
        },
        shadow: light.is_shadow_enabled().then(shadow),
        canvas: canvas_of(light).0,
        layers: light.get_layer_range_min()..=light.get_layer_range_max(),
        ..CanvasLight::default()
    })
}

/// A light's position, how far it reaches, and the transform from its texture to the world.
fn extent(light: &Gd<PointLight2D>) -> Option<(Vec3, f32, Affine3A)> {
    let size = light.get_texture()?.get_size() * light.get_texture_scale();
    let corner = (light.get_texture_offset() - size / 2.0).to_core();
    let frame = light.get_global_transform().to_core();
    let placed = frame
        * Affine3A::from_translation(corner)
        * Affine3A::from_scale(size.to_core().with_y(1.0));
    let position = Vec3::from(frame.translation);
    let corners =
        [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X + Vec3::Z].map(|it| placed.transform_point3(it));
    let range = corners.iter().map(|corner| corner.distance(position)).fold(0.0, f32::max);
    (placed.is_finite() && range.is_finite()).then_some((position, range, placed))
}
