//! Draws a query's result in the level.

use std::fmt::Write;

use aps_core::glam::Vec3;
use godot::classes::base_material_3d::{BillboardMode, Flags, ShadingMode};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::node::InternalMode;
use godot::classes::{ImmediateMesh, Label3D, MeshInstance3D, StandardMaterial3D, mesh};
use godot::prelude::*;

use super::APSEqsResult;
use crate::glue::convert::ToEngine;

/// The name of the drawing under a node.
const SKETCH: &str = "APSQuerySketch";

/// Labels are slow, and more than this could not be read.
const MOST_LABELS: usize = 256;

const LIFT: Vec3 = Vec3::new(0.0, 0.1, 0.0);
const DISCARDED: Color = Color::from_rgb(0.55, 0.55, 0.6);

/// Replaces the drawing under `parent`: a diamond for each survivor, from red to green by its score,
/// a cross for each that was discarded, and a tall white one with its breakdown for the winner.
pub(super) fn draw(parent: &mut Gd<Node3D>, result: &APSEqsResult, shows_scores: bool) -> Gd<Node> {
    if let Some(old) = parent.get_node_or_null(SKETCH) {
        old.free();
    }
    let returned =
        result.outcome.results.iter().map(|result| (result.candidate.position, Some(result.score)));
    let points: Vec<_> = if result.outcome.considered.is_empty() {
        returned.collect()
    } else {
        result.outcome.considered.clone()
    };

    let mut sketch = MeshInstance3D::new_alloc();
    sketch.set_name(SKETCH);
    sketch.set_as_top_level(true);
    sketch.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    if !points.is_empty() {
        sketch.set_mesh(&markers(&points, result.winner().map(|winner| winner.candidate.position)));
    }
    let scored =
        points.iter().filter_map(|&(point, score)| Some((point, score?))).filter(|_| shows_scores);
    for (point, score) in scored.take(MOST_LABELS) {
        sketch.add_child(&label(&format!("{score:.2}"), point + Vec3::Y * 0.6));
    }
    let caption =
        result.winner().map_or(parent.get_global_position() + Vector3::UP * 2.0, |winner| {
            winner.candidate.position.to_engine() + Vector3::UP * 1.6
        });
    sketch.add_child(&label(&breakdown(result), Vec3::new(caption.x, caption.y, caption.z)));
    parent.add_child_ex(&sketch).internal(InternalMode::BACK).done();
    sketch.upcast()
}

/// Draws for a few seconds.
pub fn flash(parent: &mut Gd<Node3D>, result: &APSEqsResult, shows_scores: bool) {
    const SECONDS: f64 = 3.0;
    let sketch = draw(parent, result, shows_scores);
    if let Some(mut timer) = parent.get_tree().create_timer_ex(SECONDS).process_always(false).done()
    {
        timer.connect("timeout", &sketch.callable("queue_free"));
    }
}

fn markers(points: &[(Vec3, Option<f32>)], winner: Option<Vec3>) -> Gd<ImmediateMesh> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_cull_mode(godot::classes::base_material_3d::CullMode::DISABLED);
    let mut mesh = ImmediateMesh::new_gd();
    mesh.surface_begin_ex(mesh::PrimitiveType::TRIANGLES).material(&material).done();
    let mut diamond = |base: Vec3, [along, across]: [Vec3; 2], height: f32, color: Color| {
        let (middle, rim) =
            (base + LIFT + Vec3::Y * height / 2.0, [along, across, -along, -across]);
        mesh.surface_set_color(color);
        for (side, tip) in (0..4).flat_map(|side| [(side, height / 2.0), (side, -height / 2.0)]) {
            for corner in [rim[side], rim[(side + 1) % 4], Vec3::Y * tip] {
                mesh.surface_add_vertex((middle + corner).to_engine());
            }
        }
    };
    let square = |radius: f32| [Vec3::X * radius, Vec3::Z * radius];
    for &(point, score) in points {
        let Some(score) = score else {
            let (a, b) = (Vec3::new(1.0, 0.0, 1.0), Vec3::new(1.0, 0.0, -1.0));
            diamond(point, [a * 0.16, b * 0.03], 0.03, DISCARDED);
            diamond(point, [b * 0.16, a * 0.03], 0.03, DISCARDED);
            continue;
        };
        diamond(point, square(0.16), 0.32, Color::from_hsv(f64::from(score) / 3.0, 0.85, 0.95));
    }
    winner.into_iter().for_each(|winner| diamond(winner, square(0.28), 1.2, Color::WHITE));
    mesh.surface_end();
    mesh
}

fn breakdown(result: &APSEqsResult) -> String {
    let Some(winner) = result.winner() else { return result.outcome.message.clone() };
    let mut text = format!("Score {:.2}", winner.score);
    for (test, mark) in result.tests.iter().zip(&winner.marks) {
        let _ = match test.scoring_weight() {
            0.0 => write!(text, "\n{} passed", test.kind.name()),
            weight => {
                write!(text, "\n{} {:.2} × {weight}", test.kind.name(), test.curved(mark.raw))
            }
        };
    }
    text
}

fn label(text: &str, position: Vec3) -> Gd<Label3D> {
    let mut label = Label3D::new_alloc();
    label.set_text(text);
    label.set_position(position.to_engine());
    label.set_billboard_mode(BillboardMode::ENABLED);
    label.set_vertical_alignment(godot::global::VerticalAlignment::BOTTOM);
    label.set_draw_flag(godot::classes::label_3d::DrawFlags::DISABLE_DEPTH_TEST, true);
    label.set_pixel_size(0.01);
    label
}
