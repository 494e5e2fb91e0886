//! Converts between a 2D world's pixels and the core's metres. The 2D plane is the core's ground: x stays x,
//! and y becomes z. In the isometric view, y is stretched back to its length on the ground.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU32, Ordering};

use aps_core::base::Bounds;
use aps_core::glam::{Affine3A, Vec3, Vec3A};
use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;

use super::convert::ToCore;
use super::engine::{self, is_editor};
use super::input;

const SETTING: &str = "aps/2d/pixels_per_metre";
const USUAL: f32 = 32.0;

/// The bits of the setting as it was last read, which may be out of range.
static PIXELS_PER_METRE: AtomicU32 = AtomicU32::new(USUAL.to_bits());

const VIEW: &str = "aps/2d/view";
const RATIO: &str = "aps/2d/isometric_ratio";
const USUAL_RATIO: f32 = 0.5;

/// The bits of those two settings as they were last read.
static VIEW_NUMBER: AtomicU32 = AtomicU32::new(0);
static ISOMETRIC_RATIO: AtomicU32 = AtomicU32::new(USUAL_RATIO.to_bits());

const SIDE_ON: f32 = 1.0;
const ISOMETRIC: f32 = 2.0;
const RATIOS: RangeInclusive<f32> = 0.1..=1.0;
const SCALES: RangeInclusive<f32> = 1e-3..=1e5;

/// Adds the project settings. Call this once, as the library loads.
pub fn add_settings() {
    engine::add_setting(VIEW, 0.to_variant(), PropertyHint::ENUM, "Top-Down,Side-On,Isometric");
    engine::add_setting(RATIO, USUAL_RATIO.to_variant(), PropertyHint::RANGE, "0.1,1,0.001");
    let hint = "1,256,0.01,or_greater,suffix:px";
    engine::add_setting(SETTING, USUAL.to_variant(), PropertyHint::RANGE, hint);
    for name in [SETTING, VIEW, RATIO] {
        ProjectSettings::singleton().set_restart_if_changed(name, true);
    }
    read_settings();
}

/// Follows a game that changes the settings from a script. The editor keeps the values that it started with,
/// or the sizes in open scenes would change.
pub fn follow_settings() {
    if !is_editor() {
        read_settings();
    }
}

fn read_settings() {
    read_setting(SETTING, &PIXELS_PER_METRE, SCALES, USUAL);
    read_setting(VIEW, &VIEW_NUMBER, 0.0..=ISOMETRIC, 0.0);
    read_setting(RATIO, &ISOMETRIC_RATIO, RATIOS, USUAL_RATIO);
}

fn read_setting(name: &'static str, bits: &AtomicU32, range: RangeInclusive<f32>, usual: f32) {
    let value = ProjectSettings::singleton().get_setting_with_override(&engine::interned(name));
    let number = input::number("", &value).map_or(f32::NAN, |it| it as f32);
    if bits.swap(number.to_bits(), Ordering::Relaxed) != number.to_bits()
        && !range.contains(&number)
    {
        let (least, most) = range.into_inner();
        input::print_error(
            name,
            &format!("it must be from {least} to {most}, not {value}; using {usual}"),
        );
    }
}

fn load(bits: &AtomicU32) -> f32 {
    f32::from_bits(bits.load(Ordering::Relaxed))
}

pub fn per_metre() -> f32 {
    Some(load(&PIXELS_PER_METRE)).filter(|it| SCALES.contains(it)).unwrap_or(USUAL)
}

pub fn is_side_on() -> bool {
    load(&VIEW_NUMBER) == SIDE_ON
}

/// How long a step down the screen is drawn, as a share of the same step across it.
pub fn squash() -> f32 {
    let ratio = || Some(load(&ISOMETRIC_RATIO)).filter(|it| RATIOS.contains(it));
    if load(&VIEW_NUMBER) == ISOMETRIC { ratio().unwrap_or(USUAL_RATIO) } else { 1.0 }
}

/// Differs whenever the same pixels mean other metres.
pub fn scale_stamp() -> u32 {
    per_metre().to_bits() ^ squash().to_bits().rotate_left(16)
}

/// A stored length in pixels, to six figures, so that a game reads back what it set.
pub fn rounded(metres: f32) -> f64 {
    let length = metres * per_metre();
    format!("{length:.5e}").parse().unwrap_or(length.into())
}

/// A position, an offset or a velocity, in pixels.
pub fn from_metres(vector: Vec3) -> Vector2 {
    flatten(vector) * per_metre()
}

/// A direction on the screen, with no change of scale across it.
pub fn flatten(direction: Vec3) -> Vector2 {
    Vector2::new(direction.x, direction.z * squash())
}

/// A direction on the core's ground, with no change of scale across the screen.
pub fn on_ground(direction: Vector2) -> Vec3 {
    Vec3::new(direction.x, 0.0, direction.y / squash())
}

/// A surface's unit normal on the ground. Stretching a surface turns its normal the other way.
pub fn normal_on_ground(normal: Vector2) -> Vec3 {
    Vec3::new(normal.x, 0.0, normal.y * squash()).normalize_or_zero()
}

/// A transform on the ground, as a node has it.
pub fn transform(on_ground: Affine3A) -> Transform2D {
    let (x, z) = (flatten(on_ground.x_axis.into()), flatten(on_ground.z_axis.into()));
    Transform2D::from_cols(x, z / squash(), from_metres(on_ground.translation.into()))
}

impl ToCore for Vector2 {
    type Core = Vec3;
    fn to_core(&self) -> Vec3 {
        on_ground(*self / per_metre())
    }
}

impl ToCore for Rect2 {
    type Core = Bounds;
    fn to_core(&self) -> Bounds {
        Bounds { min: self.position.to_core(), max: self.end().to_core() }
    }
}

impl ToCore for Transform2D {
    type Core = Affine3A;
    fn to_core(&self) -> Affine3A {
        let [x, z, origin] =
            [on_ground(self.a), on_ground(self.b) * squash(), self.origin.to_core()]
                .map(Vec3A::from);
        Affine3A::from_cols(x, Vec3A::Y, z, origin)
    }
}
