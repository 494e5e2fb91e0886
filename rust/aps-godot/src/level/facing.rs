//! Reads the direction that an actor's `facing_property` stands for.

use aps_core::glam::{Quat, Vec3};
use godot::prelude::*;

use crate::glue::convert::ToCore;
use crate::glue::dimension::Dimension;
use crate::glue::input::{self, Checked};
use crate::glue::pixels;

#[derive(Default)]
pub struct Facing {
    /// `None` while the property is zero, so that the eyes keep their last direction.
    pub direction: Option<Vec3>,
    /// The property was last 1.0 or -1.0, so 0.0 means standing still and not an angle.
    is_sign: bool,
}

impl Facing {
    /// `front` is the way that a 3D actor faces at an angle of 0.
    pub fn take(&mut self, value: &Variant, dimension: Dimension, front: Vec3) -> Checked<()> {
        self.direction = None;
        let direction = match (value.get_type(), dimension) {
            (VariantType::VECTOR2, Dimension::Two) => pixels::on_ground(value.to()),
            (VariantType::VECTOR2I, Dimension::Two) => {
                pixels::on_ground(value.to::<Vector2i>().to_vector2())
            }
            (VariantType::VECTOR3, Dimension::Three) => value.to::<Vector3>().to_core(),
            (VariantType::VECTOR3I, Dimension::Three) => {
                value.to::<Vector3i>().to_vector3().to_core()
            }
            (VariantType::INT, _) => Vec3::X * value.to::<i64>().signum() as f32,
            (VariantType::FLOAT, _) => {
                let number = value.to::<f64>() as f32;
                self.is_sign = number.abs() == 1.0 || (self.is_sign && number == 0.0);
                match dimension {
                    _ if self.is_sign || !number.is_finite() => Vec3::X * number,
                    Dimension::Two => pixels::on_ground(Vector2::from_angle(number)),
                    Dimension::Three => Quat::from_rotation_y(number) * front,
                }
            }
            _ => {
                let (vector, found) =
                    (dimension.choose("Vector2", "Vector3"), input::describe(value));
                return Err(format!(
                    "it must name a {vector}, an angle or a sign on the actor, not {found}"
                ));
            }
        };
        self.direction = input::vector("the property", direction)?.try_normalize();
        Ok(())
    }
}
