//! Copies the textures of 2D lights. Reading one back from the graphics card is slow, so that is done once
//! for each change.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use aps_core::base::ObjectId;
use aps_core::glam::Vec4;
use aps_core::scene::Glow;
use godot::classes::image::Interpolation;
use godot::classes::{GradientTexture2D, Texture2D};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::glue::convert::{ToCore, exists, object};
use crate::glue::engine::flag_changes;

#[derive(Default)]
pub struct Textures(FxHashMap<ObjectId, TextureCopy>);

#[derive(Default)]
struct TextureCopy {
    texels: Option<Arc<[Vec4]>>,
    /// A gradient's texture does not pass on its changes.
    gradient: Option<ObjectId>,
    is_stale: Arc<AtomicBool>,
}

impl Textures {
    /// A texture with no image, as on a dedicated server, is taken to be a round light.
    pub fn texels(&mut self, texture: &Gd<Texture2D>) -> Arc<[Vec4]> {
        if !self.0.contains_key(&texture.to_core()) {
            self.0.retain(|&id, _| exists(id));
        }
        let copy = self.0.entry(texture.to_core()).or_insert_with(|| {
            let copy = TextureCopy::default();
            flag_changes(texture, &copy.is_stale);
            copy
        });
        let gradient =
            object::<GradientTexture2D>(texture.to_core()).and_then(|it| it.get_gradient());
        if let Some(gradient) = gradient.filter(|it| Some(it.to_core()) != copy.gradient) {
            flag_changes(&gradient, &copy.is_stale);
            (copy.gradient, copy.texels) = (Some(gradient.to_core()), None);
        }
        copy.texels.take_if(|_| copy.is_stale.swap(false, Ordering::Relaxed));
        copy.texels.get_or_insert_with(|| read(texture).unwrap_or_else(Glow::round)).clone()
    }
}

pub fn to_core(color: Color) -> Vec4 {
    Some(Vec4::new(color.r, color.g, color.b, color.a))
        .filter(|it| it.is_finite())
        .unwrap_or_default()
}

fn read(texture: &Gd<Texture2D>) -> Option<Arc<[Vec4]>> {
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
            .map(|index| to_core(image.get_pixel(index % side, index / side)))
            .collect(),
    )
}
