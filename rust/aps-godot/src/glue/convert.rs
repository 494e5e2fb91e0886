//! Conversions between Godot's values and the core's.

use std::hash::{Hash, Hasher};

use aps_core::base::sketch::Tint;
use aps_core::base::{Bounds, Name, ObjectId, Pose};
use aps_core::glam::{Affine3A, Vec3};
use godot::classes::Curve;
use godot::prelude::*;

pub use super::direct::{exists, is_a, object, own_id};

/// A Godot value that the core has its own type for.
pub trait ToCore {
    type Core;
    fn to_core(&self) -> Self::Core;
}

/// A core value that Godot has its own type for.
pub trait ToEngine {
    type Engine;
    fn to_engine(&self) -> Self::Engine;
}

impl ToCore for Vector3 {
    type Core = Vec3;
    fn to_core(&self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl ToCore for Vec3 {
    type Core = Vec3;
    fn to_core(&self) -> Vec3 {
        *self
    }
}

impl ToEngine for Vec3 {
    type Engine = Vector3;
    fn to_engine(&self) -> Vector3 {
        Vector3::new(self.x, self.y, self.z)
    }
}

impl ToCore for Transform3D {
    type Core = Affine3A;
    fn to_core(&self) -> Affine3A {
        let [x, y, z, origin] =
            [self.basis.col_a(), self.basis.col_b(), self.basis.col_c(), self.origin];
        Affine3A::from_cols(
            x.to_core().into(),
            y.to_core().into(),
            z.to_core().into(),
            origin.to_core().into(),
        )
    }
}

impl ToCore for Aabb {
    type Core = Bounds;

    fn to_core(&self) -> Bounds {
        Bounds { min: self.position.to_core(), max: self.end().to_core() }
    }
}

impl ToEngine for Pose {
    type Engine = Transform3D;
    fn to_engine(&self) -> Transform3D {
        let [x, y, z] = Vec3::AXES.map(|axis| (self.rotation * axis).to_engine());
        Transform3D::from_cols(x, y, z, self.position.to_engine())
    }
}

impl ToEngine for Tint {
    type Engine = Color;

    fn to_engine(&self) -> Color {
        let [red, green, blue, opacity] = self.0;
        Color::from_rgba(red, green, blue, opacity)
    }
}

impl ToCore for StringName {
    type Core = Name;
    fn to_core(&self) -> Name {
        self.to_string().into()
    }
}

impl ToEngine for Name {
    type Engine = StringName;
    fn to_engine(&self) -> StringName {
        self.as_str().into()
    }
}

impl<T: GodotClass> ToCore for Gd<T> {
    type Core = ObjectId;
    fn to_core(&self) -> ObjectId {
        ObjectId(self.instance_id_unchecked().to_i64().cast_unsigned())
    }
}

/// The actors among `ids` that are still alive.
pub fn actors<T: Inherits<Node>>(ids: impl IntoIterator<Item = ObjectId>) -> Array<Gd<T>> {
    ids.into_iter().filter_map(object).collect()
}

/// A node's name, for a message.
pub fn name_of(id: ObjectId) -> String {
    object::<Node>(id).map_or_else(|| "something".into(), |node| node.get_name().to_string())
}

/// The node cast to class `T`, if it is a `T`.
pub fn as_class<T: Inherits<Node>>(node: &Gd<impl Inherits<Node>>) -> Option<Gd<T>> {
    object(node.to_core())
}

/// Samples a curve for the core.
pub fn bake(curve: &Option<Gd<Curve>>) -> Option<aps_core::base::Curve> {
    // A curve with no points counts as unset: the designer has not drawn it yet.
    let curve = curve.as_ref().filter(|curve| curve.get_point_count() > 0)?;
    Some(aps_core::base::Curve::sampled(curve.get_max_domain(), |x| curve.sample(x)))
}

/// Hashes a curve's shape, since editing it calls none of our setters.
pub fn hash_curve(curve: &Option<Gd<Curve>>, hasher: &mut impl Hasher) {
    curve
        .as_ref()
        .map(|curve| (curve.get("_data").hash_u32(), curve.get_max_domain().to_bits()))
        .hash(hasher);
}

/// A packed array that is written in place, which is quicker than collecting one.
pub fn packed<T: godot::meta::PackedElement>(items: impl ExactSizeIterator<Item = T>) -> Variant {
    let mut array = PackedArray::<T>::new();
    array.resize(items.len());
    array.as_mut_slice().iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
    array.to_variant()
}
