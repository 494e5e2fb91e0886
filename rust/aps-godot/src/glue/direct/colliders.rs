//! Reads and measures the shapes of a `CollisionObject3D`.

use aps_core::base::{Bounds, ObjectId};
use aps_core::glam::{Affine3A, Vec3, vec3};
use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CylinderShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Direct;
use crate::glue::convert::{ToCore, object};

const MOST_REMEMBERED: usize = 1 << 14;

/// One shape of a collider.
pub struct ShapePart {
    /// The shape's index, as a ray hit reports it.
    pub index: u32,
    /// From the shape's space to the collider's.
    pub transform: Affine3A,
    pub bounds: Bounds,
    pub is_hollow: bool,
}

/// Which of a body's shapes to measure.
#[derive(Clone, Copy, PartialEq)]
pub enum Which {
    Enabled,
    All,
}

/// A shape's class.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Capsule,
    Box,
    Cylinder,
    Sphere,
    Hull,
    Mesh,
    /// Planes, rays and height maps have no useful bounding box.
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

/// Caches each shape's class, which is slow to get, and each mesh's bounds, which are slow to
/// compute.
#[derive(Default)]
pub struct ShapeReader {
    forms: FxHashMap<ObjectId, Form>,
    meshes: FxHashMap<ObjectId, Option<Bounds>>,
}

impl ShapeReader {
    /// The shapes of a body that have a useful bounding box.
    pub fn parts_of(
        &mut self,
        body: &Gd<CollisionObject3D>,
        which: Which,
    ) -> SmallVec<[ShapePart; 1]> {
        let mut parts = SmallVec::new();
        self.for_each_shape(body, which, |body, (owner, slot), part| {
            parts.push(ShapePart {
                index: body.shape_owner_get_shape_index(owner, slot) as u32,
                ..part
            })
        });
        parts
    }

    /// The bounding box of a body's shapes, in the body's local space.
    pub fn bounds_of(&mut self, body: &Gd<CollisionObject3D>, which: Which) -> Option<Bounds> {
        let mut total = None::<Bounds>;
        self.for_each_shape(body, which, |_, _, part| {
            let bounds = part.bounds.transformed(part.transform);
            total = Some(total.map_or(bounds, |total| total.union(bounds)));
        });
        total
    }

    /// `visit` gets each shape's owner id, its index in that owner, and a part whose `index` is not
    /// set.
    fn for_each_shape(
        &mut self,
        body: &Gd<CollisionObject3D>,
        which: Which,
        mut visit: impl FnMut(&Direct<CollisionObject3D>, (i64, i64), ShapePart),
    ) {
        let Some(body) = Direct::of(body) else { return };
        for owner in body.get_shape_owners().as_slice() {
            let owner = owner.cast_unsigned().into();
            if which == Which::Enabled && body.is_shape_owner_disabled(owner) {
                continue;
            }
            let transform = body.shape_owner_get_transform(owner).to_core();
            for slot in 0..body.shape_owner_get_shape_count(owner) {
                let shape = body.shape_owner_get_shape(owner, slot);
                if let Some((bounds, is_hollow)) = shape.and_then(|shape| self.measure(&shape)) {
                    visit(
                        &body,
                        (owner, slot),
                        ShapePart { index: 0, transform, bounds, is_hollow },
                    );
                }
            }
        }
    }

    /// The global transform and size of the body's shape with this index, if that shape is a box.
    pub fn box_of<T>(&mut self, body: &Gd<T>, index: u32) -> Option<(Affine3A, Vec3)>
    where
        T: Inherits<CollisionObject3D> + Inherits<Node3D>,
    {
        let body = Direct::of(body)?;
        // Usually each shape has its own owner, in the same order. Searching all owners would cost
        // more than the rays that it saves.
        let owner = body.get_shape_owners().get(index as usize)?.cast_unsigned().into();
        let is_the_one = body.shape_owner_get_shape_count(owner) == 1
            && body.shape_owner_get_shape_index(owner, 0) == i64::from(index);
        let shape = is_the_one.then(|| body.shape_owner_get_shape(owner, 0))??;
        let is_box = self.form_of(&shape) == Form::Box;
        // SAFETY: the shape is a `BoxShape3D`.
        let size = is_box.then(|| unsafe { size_of_primitive(&shape, Form::Box) })??;
        let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
        Some((transform.to_core(), size))
    }

    /// A shape's bounding box, and whether the shape is hollow.
    fn measure(&mut self, shape: &Direct<Shape3D>) -> Option<(Bounds, bool)> {
        let form = self.form_of(shape);
        let bounds = match form {
            Form::Hull => around(&object::<ConvexPolygonShape3D>(shape.id())?.get_points()),
            Form::Mesh => *remembered(&mut self.meshes, shape, || {
                around(&object::<ConcavePolygonShape3D>(shape.id())?.get_faces())
            }),
            // SAFETY: the form is this shape's, since an object keeps its class and no id is
            // reused.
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
    // SAFETY: the caller guarantees that `form` is the shape's class.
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
