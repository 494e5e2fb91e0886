//! Converts between a 2D world's pixels and the core's metres. The 2D plane is the core's ground: x stays x,
//! and y becomes z.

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

/// Adds the project setting. Call this once, as the library loads.
pub fn add_setting() {
    let hint = "1,256,0.01,or_greater,suffix:px";
    engine::add_setting(SETTING, USUAL.to_variant(), PropertyHint::RANGE, hint);
    ProjectSettings::singleton().set_restart_if_changed(SETTING, true);
    read_setting();
}

/// Follows a game that changes the setting from a script. The editor keeps the value that it started with,
/// or the sizes in open scenes would change.
pub fn follow_setting() {
    if !is_editor() {
        read_setting();
    }
}

fn read_setting() {
    let value = ProjectSettings::singleton().get_setting_with_override(&engine::interned(SETTING));
    let scale = input::number("", &value).map_or(f32::NAN, |it| it as f32);
    if PIXELS_PER_METRE.swap(scale.to_bits(), Ordering::Relaxed) != scale.to_bits()
        && !is_usable(scale)
    {
        input::print_error(
            SETTING,
            &format!("it must be from 0.001 to 100000, not {value}; using {USUAL}"),
        );
    }
}

fn is_usable(scale: f32) -> bool {
    (1e-3..=1e5).contains(&scale)
}

pub fn per_metre() -> f32 {
    Some(f32::from_bits(PIXELS_PER_METRE.load(Ordering::Relaxed)))
        .filter(|&it| is_usable(it))
        .unwrap_or(USUAL)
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

/// A direction in the plane, with no change of scale.
pub fn flatten(direction: Vec3) -> Vector2 {
    Vector2::new(direction.x, direction.z)
}

/// A direction on the core's ground, with no change of scale.
pub fn on_ground(direction: Vector2) -> Vec3 {
    Vec3::new(direction.x, 0.0, direction.y)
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
            [on_ground(self.a), on_ground(self.b), self.origin.to_core()].map(Vec3A::from);
        Affine3A::from_cols(x, Vec3A::Y, z, origin)
    }
}
