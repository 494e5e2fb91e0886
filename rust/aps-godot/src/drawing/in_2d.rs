//! Draws a sketch on a 2D canvas, as seen from above.

use aps_core::base::sketch::Sketch;
use godot::classes::canvas_item_material::LightMode;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{CanvasItemMaterial, RenderingServer, ThemeDb};
use godot::prelude::*;

use super::TEXT_PIXELS;
use crate::glue::convert::{ToCore, ToEngine, object};
use crate::glue::engine::connect;
use crate::glue::pixels;

/// Pixels on screen between a label and the place that it is about.
const LABEL_GAP: f32 = 22.0;

pub(super) fn show(parent: &mut Gd<Node>, name: &str, sketch: &Sketch) -> Gd<Node> {
    let mut canvas = parent.try_get_node_as(name).unwrap_or_else(|| add_canvas(parent, name));
    for connection in canvas.get_signal_connection_list("draw").iter_shared() {
        canvas.call("disconnect", vslice!["draw", connection.get_or_nil("callable")]);
    }
    let (id, sketch) = (canvas.to_core(), sketch.clone());
    let paint = move |_: &[&Variant]| object(id).into_iter().for_each(|it| draw(it, &sketch));
    connect(&canvas, "draw", &Callable::from_fn("APS sketch", paint));
    canvas.queue_redraw();
    canvas.upcast()
}

fn add_canvas(parent: &mut Gd<Node>, name: &str) -> Gd<Node2D> {
    let (mut canvas, mut material) = (Node2D::new_alloc(), CanvasItemMaterial::new_gd());
    material.set_light_mode(LightMode::UNSHADED);
    canvas.set_name(name);
    canvas.set_material(&material);
    canvas.set_as_top_level(true);
    canvas.set_z_index(RenderingServer::CANVAS_ITEM_Z_MAX);
    canvas.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    parent.add_child_ex(&canvas).internal(InternalMode::BACK).done();
    canvas
}

/// It draws in the screen's pixels, so that lines and text keep their size at any zoom.
fn draw(mut canvas: Gd<Node2D>, sketch: &Sketch) {
    let zoom = canvas.get_viewport_transform().a.length().max(f32::EPSILON);
    let place = |point| pixels::from_metres(point) * zoom;
    canvas.draw_set_transform_ex(Vector2::ZERO).scale(Vector2::ONE / zoom).done();
    if !sketch.faces.is_empty() {
        let corners = sketch.faces.iter().flat_map(|face| face.0.map(place));
        let colors = sketch.faces.iter().flat_map(|face| [face.1.to_engine(); 3]);
        RenderingServer::singleton().canvas_item_add_triangle_array(
            canvas.get_canvas_item(),
            &PackedArray::new(),
            &corners.collect::<Vec<_>>().into(),
            &colors.collect::<Vec<_>>().into(),
        );
    }
    for ([from, to], pen) in &sketch.lines {
        canvas.draw_line_ex(place(*from), place(*to), pen.tint.to_engine()).width(pen.width).done();
    }
    let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
    for label in &sketch.labels {
        let (text, size) = (label.text.as_str(), TEXT_PIXELS as i32);
        let area = font.get_multiline_string_size_ex(text).font_size(size).done();
        let at = place(label.position)
            - Vector2::new(
                area.x / 2.0,
                area.y + LABEL_GAP * label.position.y.min(1.0) - TEXT_PIXELS,
            );
        let outline =
            canvas.draw_multiline_string_outline_ex(&font, at, text).font_size(size).size(5);
        outline.modulate(Color::BLACK.with_alpha(label.tint.0[3])).done();
        canvas
            .draw_multiline_string_ex(&font, at, text)
            .font_size(size)
            .modulate(label.tint.to_engine())
            .done();
    }
}
