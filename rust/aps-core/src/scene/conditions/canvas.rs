//! The light in a 2D world, blended as the renderer blends it on something white.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use smallvec::SmallVec;

use crate::base::{ActorId, SpaceId};
use crate::physics::LineEnd;
use crate::scene::{Scene, Surroundings};

/// Where something is drawn, which decides the lights that reach it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CanvasItem {
    /// The host's number for its canvas.
    pub canvas: u64,
    /// Its canvas's layer.
    pub layer: i32,
    /// Its z index, with those of its parents.
    pub z: i32,
    /// The lights that may reach it.
    pub light_mask: u32,
    /// The actor that it shows, whose own occluders do not shade it.
    pub actor: Option<ActorId>,
}

impl Default for CanvasItem {
    fn default() -> Self {
        Self { canvas: 0, layer: 0, z: 0, light_mask: 1, actor: None }
    }
}

/// The light on a whole canvas.
#[derive(Clone, Debug)]
pub struct Canvas {
    /// The colour that the canvas is multiplied by.
    pub tint: Vec3,
    /// Each directional light, with the offset from a point to the furthest occluder that can shade it.
    pub suns: Vec<(CanvasLight, Vec3)>,
    /// Whether some lamp subtracts or mixes, and so matters even in daylight.
    pub has_darkening_lamps: bool,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { tint: Vec3::ONE, suns: Vec::new(), has_darkening_lamps: false }
    }
}

/// How a 2D light's colour is put on what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Blend {
    #[default]
    Add,
    Subtract,
    Mix,
}

/// What every 2D light has.
#[derive(Clone, Debug)]
pub struct CanvasLight {
    /// Its colour, and its energy times that colour's alpha.
    pub color: Vec4,
    /// How it is blended.
    pub blend: Blend,
    /// Lights are blended in the order of this number.
    pub order: u64,
    /// If it casts shadows, their colour, and the mask of the occluders and items that they are for.
    pub shadow: Option<(Vec4, u32)>,
    /// The canvas that it is on.
    pub canvas: u64,
    /// The layers that it lights.
    pub layers: RangeInclusive<i32>,
    /// The z indexes that it lights.
    pub z: RangeInclusive<i32>,
    /// The light masks that it lights.
    pub item_mask: u32,
}

impl Default for CanvasLight {
    fn default() -> Self {
        let (blend, order, shadow, canvas) = Default::default();
        Self {
            color: Vec4::ONE,
            blend,
            order,
            shadow,
            canvas,
            layers: 0..=0,
            z: i32::MIN..=i32::MAX,
            item_mask: u32::MAX,
        }
    }
}

impl CanvasLight {
    /// How bright the light is where its texture is white. Negative for one that subtracts.
    pub fn brightness(&self) -> f32 {
        let sign = if self.blend == Blend::Subtract { -1.0 } else { 1.0 };
        sign * luminance(self.color.xyz()) * self.color.w
    }

    pub(super) fn reaches(&self, item: &CanvasItem) -> bool {
        self.canvas == item.canvas
            && self.layers.contains(&item.layer)
            && self.z.contains(&item.z)
            && self.item_mask & item.light_mask != 0
    }

    /// `light` after this light's shadow, if an occluder is on the line from the light.
    fn shaded(
        &self,
        light: Vec4,
        line: [Vec3; 2],
        item: &CanvasItem,
        scene: &mut dyn Scene,
    ) -> Vec4 {
        match self.shadow {
            Some((shadow, mask)) if light.w != 0.0 && scene.is_shaded(line, mask, item) => {
                shadow.with_w(shadow.w * light.w)
            }
            _ => light,
        }
    }
}

/// A 2D point light's texture, where it lies on the ground.
#[derive(Clone, Debug)]
pub struct Glow {
    /// From the world to the texture, which covers 0 to 1 in x and z.
    pub into_texture: Affine3A,
    /// The texture's colours, in `SIDE` rows of `SIDE`.
    pub texels: Arc<[Vec4]>,
    /// The light that has the texture.
    pub light: CanvasLight,
}

impl Glow {
    /// The width and height of `texels`.
    pub const SIDE: usize = 64;

    /// The texels of a white light that fades evenly to its edge, for a texture that has no image.
    pub fn round() -> Arc<[Vec4]> {
        let half = Self::SIDE as f32 / 2.0;
        let alpha = |index| (1.0 - (place_of(index) + 0.5 - half).length() / half).max(0.0);
        (0..Self::SIDE.pow(2)).map(|index| Vec4::ONE.with_w(alpha(index))).collect()
    }

    /// The middle of the light, with each texel weighted by its brightness.
    pub(super) fn middle(&self) -> Option<Vec3> {
        let shares = self.texels.iter().map(|&it| share_of(it));
        let sum: Vec2 = shares.clone().enumerate().map(|(index, it)| place_of(index) * it).sum();
        let middle = (sum / shares.sum::<f32>() + 0.5) / Self::SIDE as f32;
        let middle = self.into_texture.inverse().transform_point3(middle.extend(0.0).xzy());
        Some(middle).filter(|it| it.is_finite())
    }

    /// The texture's brightness at a point, from 0 to 1.
    pub(super) fn share_at(&self, point: Vec3) -> f32 {
        share_of(self.at(point))
    }

    fn at(&self, point: Vec3) -> Vec4 {
        let place = self.into_texture.transform_point3(point).xz();
        if !(place.min_element() >= 0.0 && place.max_element() <= 1.0) {
            return Vec4::ZERO;
        }
        let texel = (place * Self::SIDE as f32 - 0.5)
            .clamp(Vec2::ZERO, Vec2::splat(Self::SIDE as f32 - 1.001));
        let (first, share) = (texel.y as usize * Self::SIDE + texel.x as usize, texel.fract());
        let row = |first: usize| self.texels[first].lerp(self.texels[first + 1], share.x);
        row(first).lerp(row(first + Self::SIDE), share.y)
    }
}

/// The light at a point, from 0 to 1. Lamps count if `reads_lamps`. One at `except` never does.
pub(super) fn light_at(
    space: SpaceId,
    at: LineEnd,
    reads_lamps: bool,
    except: Option<Vec3>,
    around: &mut Surroundings,
) -> f32 {
    let item = around.scene.canvas_item(space, at.actor);
    let canvas = around.scene.canvas(item.canvas);
    let of_volume = around.atmosphere.at(space, at.point).light;
    let ambient = Vec3::splat(around.atmosphere.conditions.ambient_light);
    let mut color = of_volume.map_or(canvas.tint.min(ambient), Vec3::splat);

    let suns = canvas.suns.iter().filter(|it| of_volume.is_none() && it.0.reaches(&item));
    for (sun, offset) in suns {
        // The renderer culls the opposite edges of an occluder for a directional light.
        let light = sun.shaded(sun.color, [at.point, at.point + offset], &item, around.scene);
        color = sun.blend.apply(color, light);
    }
    if reads_lamps && (color.min_element() < 1.0 || canvas.has_darkening_lamps) {
        let mut lights = SmallVec::<[_; 4]>::new();
        around.lamps.for_each_near(around.scene, space, at.point, |lamp, scene| {
            let counts = |it: &&Glow| it.light.reaches(&item) && Some(lamp.position) != except;
            let Some(glow @ Glow { light, .. }) = lamp.glow.as_ref().filter(counts) else { return };
            let own = glow.at(at.point) * (light.color.xyz() * light.color.w).extend(1.0);
            let has_shadows = light.shadow.is_some_and(|it| it.1 & item.light_mask != 0);
            let line = [lamp.position, at.point];
            let own = if has_shadows { light.shaded(own, line, &item, scene) } else { own };
            lights.push((light.order, light.blend, own));
        });
        lights.sort_unstable_by_key(|it| it.0);
        color = lights.iter().fold(color, |color, it| it.1.apply(color, it.2));
    }
    luminance(color.max(Vec3::ZERO).min(Vec3::ONE))
}

impl Blend {
    fn apply(self, color: Vec3, light: Vec4) -> Vec3 {
        match self {
            Self::Add => color + light.xyz() * light.w,
            Self::Subtract => color - light.xyz() * light.w,
            Self::Mix => color.lerp(light.xyz(), light.w),
        }
    }
}

fn place_of(texel: usize) -> Vec2 {
    Vec2::new((texel % Glow::SIDE) as f32, (texel / Glow::SIDE) as f32)
}

fn share_of(texel: Vec4) -> f32 {
    luminance(texel.xyz()) * texel.w
}

/// Written around green, so that a grey gives its own value exactly.
fn luminance(color: Vec3) -> f32 {
    color.y + 0.2126 * (color.x - color.y) + 0.0722 * (color.z - color.y)
}
