//! Turns a floor cone into the mesh of its `APSVisionCone`.

use aps_core::base::ObjectId;
use aps_core::glam::Vec3;
use aps_core::senses::vision::{ConeBand, FloorCone};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance2D, MeshInstance3D, ShaderMaterial};
use godot::prelude::*;

use super::mesh::{SharedMaterial, shader_material, surface};
use crate::glue::convert::ToEngine;
use crate::glue::dimension::Dimension;
use crate::glue::pixels;
use crate::glue::presence::present;

/// Metres above the floor, which is more than a section's floors stray from the real ones.
const LIFT: f32 = 0.05;

thread_local! {
    static MATERIALS: [SharedMaterial; 2] = Default::default();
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
    origin: Vec3,
    arrays: Option<VarArray>,
}

impl ConeMesh {
    /// With no `paint`, the mesh is empty.
    pub fn new(
        (node, dimension): (ObjectId, Dimension),
        shape: &FloorCone,
        paint: Option<ConePaint>,
    ) -> Self {
        let arrays = paint.filter(|_| !shape.triangles().is_empty()).map(|paint| {
            let corners =
                || shape.triangles().iter().flat_map(|it| it.corners.map(|at| (at, it.band)));
            let (count, fill) =
                (3 * shape.triangles().len(), (paint.filled / paint.range).min(1e3));
            // A canvas shader has no UV2, and a 2D cone has no stripes.
            let place = |(at, band): (Vec3, ConeBand)| {
                let second = dimension.choose(fill, f32::from(band == ConeBand::Standing));
                Vector2::new(at.with_y(0.0).length() / paint.range, second)
            };
            let fills = PackedArray::from(vec![Vector2::new(fill, 0.0); count]);
            surface([
                (ArrayType::VERTEX, dimension.positions(corners().map(|it| it.0))),
                (ArrayType::COLOR, PackedArray::from(vec![paint.color; count]).to_variant()),
                (ArrayType::TEX_UV, corners().map(place).collect::<PackedArray<_>>().to_variant()),
                (ArrayType::TEX_UV2, fills.to_variant()),
            ])
        });
        Self { node, origin: shape.origin().unwrap_or_default(), arrays }
    }

    pub fn show(self) {
        let (mesh, material) = if let Some(mut node) = present::<MeshInstance3D>(self.node) {
            node.set_transform(
                Transform3D::IDENTITY.translated((self.origin + Vec3::Y * LIFT).to_engine()),
            );
            (node.get_mesh(), Some(material(Dimension::Three)))
        } else if let Some(mut node) = present::<MeshInstance2D>(self.node) {
            node.set_transform(Transform2D::IDENTITY.translated(pixels::from_metres(self.origin)));
            node.queue_redraw();
            (node.get_mesh(), None)
        } else {
            return;
        };
        let Some(mut mesh) = mesh.and_then(|it| it.try_cast::<ArrayMesh>().ok()) else { return };
        mesh.clear_surfaces();
        if let Some(arrays) = self.arrays {
            mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
            mesh.surface_set_material(0, material.as_ref());
        }
    }
}

/// The material of every cone that has none of its own. Hold it while a cone is empty, or it is compiled again.
pub fn material(dimension: Dimension) -> Gd<ShaderMaterial> {
    let code = dimension.choose(include_str!("flat_cone.gdshader"), include_str!("cone.gdshader"));
    MATERIALS.with(|shared| shared[dimension as usize].get_or(|| shader_material(code)))
}
