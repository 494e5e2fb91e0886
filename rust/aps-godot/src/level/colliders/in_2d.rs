//! Reads the data of 2D collision shapes, and has the 2D classes that `finder` is compiled with.

#[path = "finder.rs"]
#[allow(clippy::duplicate_mod, reason = "it is written once for both dimensions")]
mod finder;

pub use crate::level::contacts::in_2d::{PhysicsServer, Transform, vector};
use aps_core::glam::Vec3;
use aps_core::physics::Form;
pub use finder::{Finder, read_body};
use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::{BodyState, ShapeType};
pub use godot::classes::{
    CollisionObject2D as CollisionObject, PhysicsShapeQueryParameters2D as ShapeQuery,
    RectangleShape2D as BoxShape,
};
use godot::prelude::*;

use crate::glue::convert::ToCore;
use crate::glue::pixels;
use crate::level::colliders::reading::{ShapeData, ShapeSlot};

pub const TRANSFORM: BodyState = BodyState::TRANSFORM;

/// `None` for a shape that stops no rays.
pub fn read_shape(slot: &ShapeSlot) -> Option<ShapeData> {
    let server = PhysicsServer2D::singleton();
    let kind = server.shape_get_type(slot.shape);
    // The server has no data for a polygon that has no points yet.
    let data = match (kind, &slot.resource) {
        (ShapeType::CONVEX_POLYGON, Some(resource)) => resource.get("points"),
        (ShapeType::CONCAVE_POLYGON, Some(resource)) => resource.get("segments"),
        _ => server.shape_get_data(slot.shape),
    };
    let metres = |length: &Variant| Some(length.try_to::<f32>().ok()? / pixels::per_metre());
    let stretch = pixels::squash().recip();
    let form = match kind {
        ShapeType::CIRCLE => Form::flat_capsule(metres(&data)?, 0.0, stretch),
        ShapeType::CAPSULE => {
            let size = data.try_to::<Vector2>().ok()? / pixels::per_metre();
            Form::flat_capsule(size.x.min(size.y), size.x.max(size.y), stretch)
        }
        ShapeType::RECTANGLE => {
            let half = data.try_to::<Vector2>().ok()?.to_core();
            Form::flat_hull([half, -half, half.with_x(-half.x), half.with_z(-half.z)])
        }
        ShapeType::SEGMENT => {
            let ends = data.try_to::<Rect2>().ok()?;
            Form::flat_segments(&[ends.position.to_core(), ends.size.to_core()], &[])
        }
        ShapeType::CONVEX_POLYGON => Form::flat_hull(points_of(&data)?),
        ShapeType::CONCAVE_POLYGON => Form::flat_segments(&points_of(&data)?, &[]),
        ShapeType::WORLD_BOUNDARY => {
            let line = data.try_to::<VarArray>().ok()?;
            let (normal, distance): (Vector2, f32) =
                (line.get(0)?.try_to().ok()?, line.get(1)?.try_to().ok()?);
            let (point, normal) = ((normal * distance).to_core(), pixels::normal_on_ground(normal));
            Form::HalfSpace { normal, distance: point.dot(normal) }
        }
        _ => return None,
    };
    let read = ShapeData::small(data, || form);
    Some(ShapeData { stamp: read.stamp | u64::from(pixels::scale_stamp()) << 32, ..read })
}

fn points_of(data: &Variant) -> Option<Vec<Vec3>> {
    Some(data.try_to::<PackedVector2Array>().ok()?.as_slice().iter().map(ToCore::to_core).collect())
}

/// Only 3D has nodes with one body that are no collision objects.
pub fn transform_of_only_body(_: &Gd<Node>) -> Option<Transform2D> {
    None
}

/// Only 3D has soft bodies.
pub fn has_shapes(_: &Gd<Node>) -> bool {
    true
}

pub fn is_one_way(body: &Gd<CollisionObject>, owner: u32) -> bool {
    body.is_shape_owner_one_way_collision_enabled(owner)
}

/// A point inside a body's first shape, which must be a convex polygon, as a tile map's are.
pub fn point_inside(body: Rid) -> Option<Vec3> {
    let server = PhysicsServer2D::singleton();
    let points = points_of(&server.shape_get_data(server.body_get_shape(body, 0)))?;
    let placed = server.body_get_state(body, TRANSFORM).try_to::<Transform2D>().ok()?
        * server.body_get_shape_transform(body, 0);
    // The middle of several tiles may be on the line between two.
    let middle = points.iter().sum::<Vec3>() / points.len() as f32;
    Some(placed.to_core().transform_point3(middle.lerp(*points.first()?, 0.137)))
}
