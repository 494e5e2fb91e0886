//! Turns a floor cone into the mesh of its `APSVisionCone`.

use std::iter::repeat_n;

use aps_core::base::Pose;
use aps_core::glam::{Affine3A, Vec3};
use aps_core::senses::vision::{ConeBand, ConeShape, Corner, Glide};
use godot::classes::mesh::{ArrayCustomFormat, ArrayFormat, ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance2D, MeshInstance3D, ShaderMaterial};
use godot::obj::EngineBitfield;
use godot::prelude::*;

use super::mesh::{SharedMaterial, shader_material, surface};
use crate::glue::convert::{ToCore, ToEngine, object, packed};
use crate::glue::dimension::Dimension;
use crate::glue::pixels;
use crate::level::nodes::SceneNode;

/// Metres above the floor, which is more than a section's floors stray from the real ones.
const LIFT: f32 = 0.05;
/// Rolling ground bulges between spokes, so the cone rises as it would for a glide of this many metres.
const BULGE: f32 = 0.1;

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

/// Where a cone's node goes.
#[derive(Clone, Copy, PartialEq)]
pub struct ConePlace {
    /// Where the eyes were for the cone's shape.
    pub origin: Vec3,
    pub glide: Glide,
    /// The ground's steepest slope.
    pub slope: f32,
}

/// A mesh that is ready to be shown.
pub struct ConeMesh {
    node: SceneNode,
    content: Option<(VarArray, ConePlace)>,
}

impl ConePlace {
    /// Moving another cone may have run a script that freed this node.
    pub fn apply(self, node: SceneNode) {
        if !node.is_present() {
            return;
        }
        let position = self.origin + self.glide.shift;
        let lift = LIFT + self.slope * (BULGE + self.glide.shift.length());
        match node {
            SceneNode::Two(mut node) => {
                let placed = Affine3A::from_rotation_translation(self.glide.rotation(), position);
                let parent = node.get_parent().and_then(|it| SceneNode::of(&it));
                // A guard that turns round by scaling through 0 has no inverse.
                if parent.is_none_or(|it| it.transform().inverse().is_finite()) {
                    node.set_global_transform(pixels::transform(placed));
                }
            }
            SceneNode::Three(mut node) => node.set_transform(
                Pose { position: position + Vec3::Y * lift, rotation: self.glide.rotation() }
                    .to_engine(),
            ),
        }
    }
}

impl ConeMesh {
    /// With no `content`, the mesh is empty.
    pub fn new(node: SceneNode, content: Option<((&ConeShape, ConePaint), ConePlace)>) -> Self {
        let content = content.filter(|((shape, _), _)| !shape.triangles.is_empty());
        let content =
            content.map(|((shape, paint), place)| (arrays(shape, paint, node.dimension()), place));
        Self { node, content }
    }

    /// Another cone's signals may have freed the node.
    pub fn show(self) {
        if !self.node.is_present() {
            return;
        }
        let id = self.node.id();
        let (mesh, material) = match self.node.clone() {
            SceneNode::Three(_) => {
                let mesh = object::<MeshInstance3D>(id).and_then(|it| it.get_mesh());
                (mesh, Some(material(Dimension::Three)))
            }
            SceneNode::Two(mut node) => {
                node.queue_redraw();
                (object::<MeshInstance2D>(id).and_then(|it| it.get_mesh()), None)
            }
        };
        let Some(mut mesh) = mesh.and_then(|it| object::<ArrayMesh>(it.to_core())) else { return };
        mesh.clear_surfaces();
        let Some((arrays, place)) = self.content else { return };
        place.apply(self.node);
        let custom = (ArrayCustomFormat::RG_FLOAT.ord() as u64) << ArrayFormat::CUSTOM0_SHIFT.ord();
        let surface = mesh.add_surface_from_arrays_ex(PrimitiveType::TRIANGLES, &arrays);
        surface.flags(ArrayFormat::from_ord(custom)).done();
        mesh.surface_set_material(0, material.as_ref());
    }
}

fn arrays(shape: &ConeShape, paint: ConePaint, dimension: Dimension) -> VarArray {
    let (corners, fill) = (&shape.corners, paint.filled / paint.range);
    // A canvas shader has no UV2, and a 2D cone has no stripes.
    let uv = |it: &Corner| {
        let second = dimension.choose(fill, f32::from(it.band == ConeBand::Standing));
        Vector2::new(it.offset.with_y(0.0).length() / paint.range, second)
    };
    let indexes = shape.triangles.as_flattened().iter().map(|it| it.cast_signed());
    let gliding = (0..2 * corners.len()).map(|at| [corners[at / 2].follows, shape.slope][at % 2]);
    surface([
        (ArrayType::VERTEX, dimension.positions(corners.iter().map(|it| it.offset))),
        (ArrayType::COLOR, packed(repeat_n(paint.color, corners.len()))),
        (ArrayType::TEX_UV, packed(corners.iter().map(uv))),
        (ArrayType::TEX_UV2, packed(repeat_n(Vector2::new(fill, 0.0), corners.len()))),
        (ArrayType::CUSTOM0, packed(gliding)),
        (ArrayType::INDEX, packed(indexes)),
    ])
}

/// The material of every cone that has none of its own. Hold it while a cone is empty, or it is compiled again.
pub fn material(dimension: Dimension) -> Gd<ShaderMaterial> {
    let code = dimension.choose(include_str!("cone_2d.gdshader"), include_str!("cone.gdshader"));
    MATERIALS.with(|shared| shared[dimension as usize].get_or(|| shader_material(code)))
}
