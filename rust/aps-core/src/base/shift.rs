//! Moving everything at once, for a game with a floating origin.

use std::sync::Arc;

use glam::Vec3;

/// Something that holds positions in the world.
pub trait Shift {
    /// Adds `offset` to each position. Directions and velocities stay as they are.
    fn shift(&mut self, offset: Vec3);
}

/// Implements [`Shift`] for a struct, given the fields that hold positions.
macro_rules! shift_fields {
    ($kind:ty: $($($field:ident).+),+) => {
        impl $crate::base::Shift for $kind {
            fn shift(&mut self, offset: glam::Vec3) {
                $($crate::base::Shift::shift(&mut self.$($field).+, offset);)+
            }
        }
    };
}

pub(crate) use shift_fields;

impl Shift for () {
    fn shift(&mut self, _: Vec3) {}
}

impl Shift for Vec3 {
    fn shift(&mut self, offset: Vec3) {
        *self += offset;
    }
}

impl Shift for glam::Affine3A {
    fn shift(&mut self, offset: Vec3) {
        self.translation += glam::Vec3A::from(offset);
    }
}

impl<T: Shift> Shift for Option<T> {
    fn shift(&mut self, offset: Vec3) {
        if let Some(value) = self {
            value.shift(offset);
        }
    }
}

impl<T: Shift> Shift for Vec<T> {
    fn shift(&mut self, offset: Vec3) {
        self.iter_mut().for_each(|it| it.shift(offset));
    }
}

impl<T: Shift> Shift for Box<T> {
    fn shift(&mut self, offset: Vec3) {
        T::shift(self, offset);
    }
}

impl<T: Shift + Clone> Shift for Arc<T> {
    fn shift(&mut self, offset: Vec3) {
        Arc::make_mut(self).shift(offset);
    }
}
