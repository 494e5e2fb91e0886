//! Draws debug sketches and vision cones in the level. Adding nodes can run scripts, so do not call this module
//! while the runtime is borrowed.

mod cone;
mod in_2d;
mod mesh;
mod query;

use aps_core::base::sketch::{Label, Sketch};
pub use cone::{ConeMesh, ConePaint, ConePlace, material as cone_material};
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::camera_3d::ProjectionType;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{Camera3D, Label3D, Mesh, MeshInstance3D};
use godot::global::VerticalAlignment;
use godot::prelude::*;
pub use query::{SKETCH, erase, flash};

use crate::glue::convert::ToEngine;
use crate::glue::dimension::Dimension;

const FONT_SIZE: i32 = 28;
/// The height of text on screen, in pixels.
const TEXT_PIXELS: f32 = 14.0;

/// Shows the sketch in the internal child `name` of `parent`, replacing the previous sketch. In 3D,
/// text is sized for `camera`, or else for the camera of the parent's viewport.
pub fn show(
    parent: &mut Gd<Node>,
    name: &str,
    sketch: &Sketch,
    dimension: Dimension,
    camera: Option<Gd<Camera3D>>,
) -> Gd<Node> {
    if dimension.is_flat() {
        return in_2d::show(parent, name, sketch);
    }
    let mut canvas = parent.try_get_node_as(name).unwrap_or_else(|| add_canvas(parent, name));
    let mesh = mesh::mesh(sketch).map(Gd::upcast::<Mesh>);
    canvas.set_mesh(mesh.as_ref());

    let pixel_size = pixel_size(camera.or_else(|| canvas.get_viewport()?.get_camera_3d()));
    // A game that adds effects to every new mesh may have added its own children to the canvas.
    let labels: Vec<Gd<Label3D>> =
        canvas.get_children().iter_shared().filter_map(|child| child.try_cast().ok()).collect();
    let mut spare = labels.into_iter();
    for label in &sketch.labels {
        let node = spare.next().unwrap_or_else(blank_label);
        write(node.clone(), label, pixel_size);
        if node.get_parent().is_none() {
            canvas.add_child(&node);
        }
    }
    spare.filter(Gd::is_instance_valid).for_each(Gd::free);
    canvas.upcast()
}

fn add_canvas(parent: &mut Gd<Node>, name: &str) -> Gd<MeshInstance3D> {
    let mut canvas = MeshInstance3D::new_alloc();
    canvas.set_name(name);
    canvas.set_as_top_level(true);
    canvas.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    canvas.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    canvas.set_material_override(&mesh::material());
    parent.add_child_ex(&canvas).internal(InternalMode::BACK).done();
    canvas
}

fn blank_label() -> Gd<Label3D> {
    let mut node = Label3D::new_alloc();
    node.set_billboard_mode(BillboardMode::ENABLED);
    node.set_vertical_alignment(VerticalAlignment::BOTTOM);
    node.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
    node.set_draw_flag(DrawFlags::FIXED_SIZE, true);
    node.set_font_size(FONT_SIZE);
    node.set_render_priority(2);
    node.set_outline_render_priority(1);
    node
}

fn write(mut node: Gd<Label3D>, label: &Label, pixel_size: f32) {
    node.set_text(&label.text);
    node.set_position(label.position.to_engine());
    node.set_modulate(label.tint.to_engine());
    node.set_outline_modulate(Color::BLACK.with_alpha(label.tint.0[3]));
    node.set_pixel_size(pixel_size);
}

/// Godot draws a fixed-size label as if it were a metre away, or in an orthogonal view two metres
/// high.
fn pixel_size(camera: Option<Gd<Camera3D>>) -> f32 {
    const USUAL: (f32, f32) = (1.5, 720.0);
    let view = |camera: Gd<Camera3D>| {
        let metres = match camera.get_projection() {
            ProjectionType::ORTHOGONAL => 2.0,
            _ => 2.0 * (camera.get_fov() / 2.0).to_radians().tan(),
        };
        Some((metres, camera.get_viewport()?.get_visible_rect().size.y.max(1.0)))
    };
    let (metres, pixels) = camera.and_then(view).unwrap_or(USUAL);
    metres / pixels * TEXT_PIXELS / FONT_SIZE as f32
}
