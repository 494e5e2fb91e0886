//! Keeps track of the `PointLight2D` nodes in the tree, and reads their textures.

use std::sync::{Arc, Mutex, PoisonError};

use aps_core::base::{ActorId, ObjectId};
use aps_core::glam::{Affine3A, Vec3};
use aps_core::scene::{Glow, Lamp, LampPlace};
use godot::classes::image::Interpolation;
use godot::classes::light_2d::BlendMode;
use godot::classes::{GradientTexture2D, PointLight2D, Texture2D};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::glue::convert::{ToCore, as_class, exists};
use crate::glue::direct::flat_space_of;
use crate::glue::engine::connect;
use crate::glue::presence::is_present;

/// A texture's brightness, or `None` if it is not read yet or has changed.
type Texels = Arc<Mutex<Option<Arc<[f32]>>>>;

#[derive(Default)]
pub struct Lights {
    arrivals: u64,
    lamps: IndexMap<ObjectId, Gd<PointLight2D>, FxBuildHasher>,
    textures: FxHashMap<ObjectId, Texels>,
}

impl Lights {
    pub fn note(&mut self, node: &Gd<Node>) {
        if let Some(light) = as_class(node) {
            self.arrivals += 1;
            self.lamps.insert(node.to_core(), light);
        }
    }

    pub fn forget(&mut self, node: ObjectId) {
        self.lamps.swap_remove(&node);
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
        self.lamps.iter().filter_map(move |(&id, light)| {
            let (position, range, _) = extent(Some(light).filter(|it| is_present(it))?)?;
            Some(LampPlace { id, position, range, carrier: carrier_of(id) })
        })
    }

    /// A lamp as it is now, if it is on. A light that leaves out mask 1 is for something else.
    pub fn lamp(&mut self, id: ObjectId) -> Option<Lamp> {
        let is_on = |it: &&Gd<PointLight2D>| {
            is_present(it)
                && it.is_enabled()
                && it.is_visible_in_tree()
                && !it.is_editor_only()
                && it.get_item_cull_mask() & 1 != 0
        };
        let light = self.lamps.get(&id).filter(is_on)?.clone();
        let ((position, range, placed), color) = (extent(&light)?, light.get_color());
        let sign = if light.get_blend_mode() == BlendMode::SUB { -1.0 } else { 1.0 };
        Some(Lamp {
            space: flat_space_of(&light.clone().upcast()),
            position,
            brightness: (sign * light.get_energy() * brightness(color)).clamp(-1e6, 1e6),
            range,
            attenuation: 0.0,
            shadow_opacity: if light.is_shadow_enabled() {
                1.0 - brightness(light.get_shadow_color())
            } else {
                0.0
            },
            beam: None,
            glow: Some(Glow {
                into_texture: placed.inverse(),
                texels: self.texels(&light.get_texture()?)?,
            }),
        })
        .filter(|lamp| !lamp.brightness.is_nan())
    }

    /// Reading a texture back from the graphics card is slow, so it is done once for each change.
    fn texels(&mut self, texture: &Gd<Texture2D>) -> Option<Arc<[f32]>> {
        if !self.textures.contains_key(&texture.to_core()) {
            self.textures.retain(|&id, _| exists(id));
        }
        let texels = self.textures.entry(texture.to_core()).or_insert_with(|| {
            let texels = Texels::default();
            let shared = texels.clone();
            let forget =
                move |_: &[&Variant]| *shared.lock().unwrap_or_else(PoisonError::into_inner) = None;
            let forget = Callable::from_sync_fn("APS light texture", forget);
            connect(texture, "changed", &forget);
            // A gradient's texture does not pass on its changes.
            let gradient = texture.clone().try_cast::<GradientTexture2D>().ok();
            if let Some(gradient) = gradient.and_then(|it| it.get_gradient()) {
                connect(&gradient, "changed", &forget);
            }
            texels
        });
        let known = texels.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let read = known.or_else(|| read(texture));
        texels.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&read);
        read
    }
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

fn read(texture: &Gd<Texture2D>) -> Option<Arc<[f32]>> {
    let side = Glow::SIDE as i32;
    // With no display, Godot keeps no image of a gradient that is in use, but does of a new one.
    let gradient = texture.clone().try_cast::<GradientTexture2D>();
    let texture = gradient.map_or_else(|other| other, |it| it.duplicate_resource().upcast());
    // The image may be the texture's own.
    let mut image = texture.get_image().filter(|image| !image.is_empty())?.duplicate_resource();
    image.decompress();
    image.clear_mipmaps();
    image.resize_ex(side, side).interpolation(Interpolation::BILINEAR).done();
    Some(
        (0..side * side)
            .map(|index| brightness(image.get_pixel(index % side, index / side)))
            .collect(),
    )
}

fn brightness(color: Color) -> f32 {
    color.luminance() as f32 * color.a
}
