//! Turns a sketch's lines and faces into a mesh.

use std::cell::Cell;

use aps_core::base::ObjectId;
use aps_core::base::sketch::{Sketch, Tint};
use aps_core::glam::Vec3;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Shader, ShaderMaterial};
use godot::obj::IndexEnum;
use godot::prelude::*;

use crate::glue::convert::{ToCore, ToEngine, object};

const SHADER: &str = include_str!("ink.gdshader");
/// The opacity of the parts that are behind a wall.
const HIDDEN_OPACITY: f32 = 0.35;

/// Shared, since a shader is slow to compile. Held by id, so that nothing leaks at exit.
#[derive(Default)]
pub(super) struct SharedMaterial(Cell<Option<ObjectId>>);

impl SharedMaterial {
    pub fn get_or(&self, make: impl FnOnce() -> Gd<ShaderMaterial>) -> Gd<ShaderMaterial> {
        let material = self.0.get().and_then(object).unwrap_or_else(make);
        self.0.set(Some(material.to_core()));
        material
    }
}

thread_local! {
    static MATERIAL: SharedMaterial = SharedMaterial::default();
}

pub(super) fn material() -> Gd<ShaderMaterial> {
    let make = || {
        let mut in_view = shader_material(SHADER);
        let mut hidden =
            shader_material(&SHADER.replace("unshaded,", "unshaded, depth_test_inverted,"));
        hidden.set_shader_parameter("opacity", &HIDDEN_OPACITY.to_variant());
        in_view.set_next_pass(&hidden);
        in_view
    };
    MATERIAL.with(|shared| shared.get_or(make))
}

pub(super) fn shader_material(code: &str) -> Gd<ShaderMaterial> {
    let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
    shader.set_code(code);
    material.set_shader(&shader);
    material
}

pub(super) fn mesh(sketch: &Sketch) -> Option<Gd<ArrayMesh>> {
    let mut corners = Corners::default();
    for &(face, tint) in &sketch.faces {
        face.into_iter().for_each(|corner| corners.add(corner, Vec3::Y, 0.0, tint));
    }
    for &([from, to], pen) in &sketch.lines {
        let along = (to - from).normalize_or(Vec3::Y);
        for (end, side) in [(from, -1.), (from, 1.), (to, 1.), (from, -1.), (to, 1.), (to, -1.)] {
            corners.add(end, along, side * pen.width / 2.0, pen.tint);
        }
    }
    (!corners.positions.is_empty()).then(|| corners.into_mesh())
}

#[derive(Default)]
struct Corners {
    positions: Vec<Vector3>,
    directions: Vec<Vector3>,
    pushes: Vec<Vector2>,
    colors: Vec<Color>,
}

impl Corners {
    fn add(&mut self, position: Vec3, along: Vec3, push: f32, tint: Tint) {
        self.positions.push(position.to_engine());
        self.directions.push(along.to_engine());
        self.pushes.push(Vector2::new(push, 0.0));
        self.colors.push(tint.to_engine());
    }

    fn into_mesh(self) -> Gd<ArrayMesh> {
        let arrays = surface([
            (ArrayType::VERTEX, PackedArray::from(self.positions).to_variant()),
            (ArrayType::NORMAL, PackedArray::from(self.directions).to_variant()),
            (ArrayType::TEX_UV, PackedArray::from(self.pushes).to_variant()),
            (ArrayType::COLOR, PackedArray::from(self.colors).to_variant()),
        ]);
        let mut mesh = ArrayMesh::new_gd();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        mesh
    }
}

/// The arrays of one surface, as `ArrayMesh` takes them.
pub(super) fn surface(slots: impl IntoIterator<Item = (ArrayType, Variant)>) -> VarArray {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    slots.into_iter().for_each(|(slot, array)| arrays.set(slot.to_index(), &array));
    arrays
}
