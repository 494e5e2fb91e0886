//! Turns a floor cone into the mesh of its `APSVisionCone`.

use aps_core::base::ObjectId;
use aps_core::senses::vision::{ConeBand, FloorCone};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D};
use godot::prelude::*;

use super::mesh::{SharedMaterial, shader_material, surface};
use crate::glue::convert::ToEngine;
use crate::glue::presence::present;

/// Metres above the floor, which is more than a section's floors stray from the real ones.
const LIFT: f32 = 0.05;

thread_local! {
    static MATERIAL: SharedMaterial = SharedMaterial::default();
}

/// How a cone is coloured.
#[derive(Clone, Copy, PartialEq)]
pub struct ConePaint {
    pub color: Color,
    /// Vision's range, and how far from the eyes the cone is filled, in metres.
    pub range: f32,
    pub filled: f32,
}

/// A mesh that is ready to be shown.
pub struct ConeMesh {
    node: ObjectId,
    origin: Vector3,
    arrays: Option<VarArray>,
}

impl ConeMesh {
    /// With no `paint`, the mesh is empty.
    pub fn new(node: ObjectId, shape: &FloorCone, paint: Option<ConePaint>) -> Self {
        let arrays = paint.filter(|_| !shape.triangles().is_empty()).map(|paint| {
            let corners =
                shape.triangles().iter().flat_map(|it| it.corners.map(|at| (at, it.band)));
            let place = |(at, band): (aps_core::glam::Vec3, ConeBand)| {
                let stripes = f32::from(band == ConeBand::Standing);
                (at.to_engine(), Vector2::new(at.with_y(0.0).length() / paint.range, stripes))
            };
            let (positions, places): (Vec<_>, Vec<_>) = corners.map(place).unzip();
            let (count, fill) = (positions.len(), (paint.filled / paint.range).min(1e3));
            surface([
                (ArrayType::VERTEX, PackedArray::from(positions).to_variant()),
                (ArrayType::COLOR, PackedArray::from(vec![paint.color; count]).to_variant()),
                (ArrayType::TEX_UV, PackedArray::from(places).to_variant()),
                (
                    ArrayType::TEX_UV2,
                    PackedArray::from(vec![Vector2::new(fill, 0.0); count]).to_variant(),
                ),
            ])
        });
        Self {
            node,
            origin: shape.origin().unwrap_or_default().to_engine() + Vector3::UP * LIFT,
            arrays,
        }
    }

    pub fn show(self) {
        let Some(mut node) = present::<MeshInstance3D>(self.node) else { return };
        let Some(mut mesh) = node.get_mesh().and_then(|it| it.try_cast::<ArrayMesh>().ok()) else {
            return;
        };
        node.set_transform(Transform3D::IDENTITY.translated(self.origin));
        mesh.clear_surfaces();
        if let Some(arrays) = self.arrays {
            mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
            mesh.surface_set_material(0, &material());
        }
    }
}

/// The material of every cone that has no override. Hold it while a cone is empty, or it is compiled again.
pub fn material() -> Gd<godot::classes::ShaderMaterial> {
    MATERIAL.with(|shared| shared.get_or(|| shader_material(include_str!("cone.gdshader"))))
}
