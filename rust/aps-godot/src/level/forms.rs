//! Measures one `Shape3D`.

use aps_core::glam::{Vec3, vec3};
use aps_core::{Bounds, ObjectId};
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    Shape3D, SphereShape3D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::glue::convert::{ToCore, object};
use crate::glue::direct::Direct;

const MOST_REMEMBERED: usize = 1 << 14;

/// A shape's class.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Capsule,
    Box,
    Cylinder,
    Sphere,
    Hull,
    Mesh,
    /// Planes, rays and height maps have no useful box.
    Endless,
}

impl Form {
    fn of(shape: Gd<Shape3D>) -> Self {
        match_class! { shape,
            _ @ CapsuleShape3D => Self::Capsule,
            _ @ BoxShape3D => Self::Box,
            _ @ CylinderShape3D => Self::Cylinder,
            _ @ SphereShape3D => Self::Sphere,
            _ @ ConvexPolygonShape3D => Self::Hull,
            _ @ ConcavePolygonShape3D => Self::Mesh,
            _ => Self::Endless,
        }
    }
}

/// Remembers classes, which are slow to ask, and meshes, which are slow to measure.
#[derive(Default)]
pub(super) struct Forms {
    forms: FxHashMap<ObjectId, Form>,
    meshes: FxHashMap<ObjectId, Option<Bounds>>,
}

impl Forms {
    pub fn size_of_box(&mut self, shape: &Direct<Shape3D>) -> Option<Vec3> {
        let is_box = self.form_of(shape) == Form::Box;
        // SAFETY: it is a box.
        is_box.then(|| unsafe { size_of_primitive(shape, Form::Box) })?
    }

    /// A shape's box, and whether it is hollow.
    pub fn measure(&mut self, shape: &Direct<Shape3D>) -> Option<(Bounds, bool)> {
        let form = self.form_of(shape);
        let bounds = match form {
            Form::Hull => around(&object::<ConvexPolygonShape3D>(shape.id())?.get_points()),
            Form::Mesh => *remembered(&mut self.meshes, shape, || {
                around(&object::<ConcavePolygonShape3D>(shape.id())?.get_faces())
            }),
            // SAFETY: the form is this shape's, since an object keeps its class and no id is reused.
            _ => unsafe { size_of_primitive(shape, form) }.map(Bounds::centered),
        };
        Some((bounds?, form == Form::Mesh))
    }

    fn form_of(&mut self, shape: &Direct<Shape3D>) -> Form {
        *remembered(&mut self.forms, shape, || object(shape.id()).map_or(Form::Endless, Form::of))
    }
}

/// # Safety
/// `form` must be the shape's own.
unsafe fn size_of_primitive(shape: &Direct<Shape3D>, form: Form) -> Option<Vec3> {
    // SAFETY: the caller's word for it.
    let (radius, height) = unsafe {
        match form {
            Form::Box => return Some(shape.assume::<BoxShape3D>().get_size().to_core()),
            Form::Capsule => {
                let capsule = shape.assume::<CapsuleShape3D>();
                (capsule.get_radius(), capsule.get_height())
            }
            Form::Cylinder => {
                let cylinder = shape.assume::<CylinderShape3D>();
                (cylinder.get_radius(), cylinder.get_height())
            }
            Form::Sphere => {
                let radius = shape.assume::<SphereShape3D>().get_radius();
                (radius, radius * 2.0)
            }
            Form::Hull | Form::Mesh | Form::Endless => return None,
        }
    };
    Some(vec3(radius as f32 * 2.0, height as f32, radius as f32 * 2.0))
}

fn remembered<'a, T>(
    known: &'a mut FxHashMap<ObjectId, T>,
    shape: &Direct<Shape3D>,
    find: impl FnOnce() -> T,
) -> &'a T {
    if known.len() >= MOST_REMEMBERED {
        known.clear();
    }
    known.entry(shape.id()).or_insert_with(find)
}

fn around(points: &PackedVector3Array) -> Option<Bounds> {
    Bounds::around(points.as_slice().iter().map(ToCore::to_core))
}
