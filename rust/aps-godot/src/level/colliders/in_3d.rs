//! Reads the data of 3D collision shapes, and has the 3D classes that `finder` is compiled with.

#[path = "finder.rs"]
mod finder;

pub use crate::level::contacts::in_3d::{PhysicsServer, Transform, vector};
use aps_core::base::{ObjectId, SpaceId};
use aps_core::physics::Form;
pub use finder::{Finder, read_body};
use godot::classes::physics_server_3d::{BodyState, ShapeType};
pub use godot::classes::{
    BoxShape3D as BoxShape, CollisionObject3D as CollisionObject,
    PhysicsShapeQueryParameters3D as ShapeQuery,
};
use godot::classes::{CsgShape3D, PhysicsServer3D, SoftBody3D};
use godot::meta::PackedElement;
use godot::prelude::*;

use crate::glue::convert::{ToCore, as_class};
use crate::glue::presence::present;
use crate::level::colliders::reading::{Found, LARGE_SHAPE, ShapeData, ShapeSlot};

pub const TRANSFORM: BodyState = BodyState::TRANSFORM;

/// Lets a worker read a large array, so that the main thread need not copy it.
struct Shared<T: PackedElement>(PackedArray<T>);

// SAFETY: the engine counts references to a packed array's plain numbers atomically, and copies them before
// any write. The workers are joined before the engine shuts down.
unsafe impl Send for Shared<f32> {}
// SAFETY: as above.
unsafe impl Send for Shared<Vector3> {}

impl<T: PackedElement> Shared<T> {
    fn items(&self) -> &[T] {
        self.0.as_slice()
    }
}

/// `None` for a shape that stops no rays.
pub fn read_shape(slot: &ShapeSlot) -> Option<ShapeData> {
    let server = PhysicsServer3D::singleton();
    let data = || server.shape_get_data(slot.shape);
    // A resource shares its array, where the server may build a new one, or have none yet.
    let property = |name: &str| slot.resource.as_ref().map(|it| it.get(name));
    let number = |value: &Variant| value.try_to::<f32>().ok();
    Some(match server.shape_get_type(slot.shape) {
        ShapeType::BOX => {
            let data = data();
            let half = data.try_to::<Vector3>().ok()?.to_core();
            ShapeData::small(data, move || Form::cuboid(half))
        }
        ShapeType::SPHERE => {
            let radius = number(&data())?;
            ShapeData::small(radius.to_variant(), move || Form::capsule(radius, 0.0))
        }
        kind @ (ShapeType::CAPSULE | ShapeType::CYLINDER) => {
            let data = data();
            let (radius, height) =
                (number(&field(&data, "radius"))?, number(&field(&data, "height"))?);
            let form = if kind == ShapeType::CAPSULE { Form::capsule } else { Form::cylinder };
            ShapeData::small(data, move || form(radius, height))
        }
        ShapeType::WORLD_BOUNDARY => {
            let plane = data().try_to::<Plane>().ok()?;
            let (normal, distance) = (plane.normal.to_core(), plane.d);
            ShapeData::small(plane.to_variant(), move || Form::HalfSpace { normal, distance })
        }
        ShapeType::CONVEX_POLYGON => {
            let data = property("points").unwrap_or_else(data);
            let points = Shared(data.try_to::<PackedVector3Array>().ok()?);
            let work = (points.items().len().pow(2) / 10).try_into().unwrap_or(u32::MAX);
            let form = move || Form::Hull(points.items().iter().map(ToCore::to_core).collect());
            ShapeData { work, ..ShapeData::small(data, form) }
        }
        ShapeType::CONCAVE_POLYGON => {
            let both = property("data").zip(property("backface_collision"));
            let (faces, is_two_sided) = both.unwrap_or_else(|| {
                let data = data();
                (field(&data, "faces"), field(&data, "backface_collision"))
            });
            let (corners, is_two_sided) = (faces.try_to().ok()?, is_two_sided.booleanize());
            let mesh = of_array::<Vector3>(corners, is_two_sided.into(), 2.0, move |corners| {
                // Godot's faces are clockwise.
                let turned = |[a, b, c]: &[Vector3; 3]| [a, c, b].map(ToCore::to_core);
                Form::Mesh {
                    faces: corners.as_chunks().0.iter().map(turned).collect(),
                    is_two_sided,
                }
            });
            ShapeData { was_slow: slot.resource.is_none() && !mesh.held.is_nil(), ..mesh }
        }
        ShapeType::HEIGHTMAP => {
            let data = data();
            let width = field(&data, "width").try_to::<u32>().ok()?;
            of_array::<f32>(field(&data, "heights").try_to().ok()?, width, 0.02, move |heights| {
                Form::Heights { width: width as usize, heights: heights.to_vec() }
            })
        }
        _ => return None,
    })
}

/// `detail` is whatever else the form depends on. A large array is known by its address.
fn of_array<T: PackedElement + 'static>(
    array: PackedArray<T>,
    detail: u32,
    work_per_item: f32,
    form: impl FnOnce(&[T]) -> Form + Send + 'static,
) -> ShapeData
where
    Shared<T>: Send,
{
    let (data, array) = (array.to_variant(), Shared(array));
    let (stamp, held) = match array.items().len() > LARGE_SHAPE {
        true => (array.items().as_ptr().addr() as u64, data),
        false => (data.hash_u32().into(), Variant::nil()),
    };
    ShapeData {
        stamp: stamp ^ u64::from(detail) << 48,
        held,
        work: (array.items().len() as f32 * work_per_item) as u32,
        was_slow: false,
        form: Box::new(move || form(array.items())),
    }
}

fn field(data: &Variant, key: &str) -> Variant {
    data.try_to::<VarDictionary>().ok().and_then(|it| it.get(key)).unwrap_or_default()
}

/// The mesh that a CSG shape has now. It makes a new one whenever its collision changes.
pub fn csg_mesh_of(node: &Gd<Node>) -> Option<ObjectId> {
    let mesh = as_class::<CsgShape3D>(node)?.get_meshes().get(1)?;
    Some(mesh.try_to::<Gd<Object>>().ok()?.to_core())
}

/// The transform of a node that is no collision object, and has one body that moves with it.
pub fn transform_of_only_body(node: &Gd<Node>) -> Option<Transform3D> {
    as_class::<CsgShape3D>(node).map(|csg| csg.get_global_transform())
}

/// Whether a node's body takes part in a world's physics, as that of a disabled node does not.
pub fn is_in_space(found: Found, space: SpaceId) -> bool {
    found.object.and_then(present::<Node>).is_some()
        && PhysicsServer3D::singleton().body_get_space(Rid::new(found.body.0)).to_u64() == space.0
}

pub fn has_shapes(node: &Gd<Node>) -> bool {
    as_class::<SoftBody3D>(node).is_none()
}

/// Only 2D has one-way shapes.
pub fn is_one_way(_: &Gd<CollisionObject>, _owner: u32) -> bool {
    false
}
