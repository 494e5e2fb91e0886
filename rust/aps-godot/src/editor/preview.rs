//! What a query tester needs in order to run in the editor.

use std::hash::{Hash, Hasher};

use godot::classes::camera_3d::ProjectionType;
use godot::classes::{Camera3D, EditorInterface};
use godot::prelude::*;
use rustc_hash::FxHasher;

use crate::glue::class::edit_count;
use crate::resources::warnings::{is_non_tool, scripts};

/// The longest time between runs, in seconds. No signal says that a wall has moved, so the preview
/// polls.
pub const INTERVAL: f32 = 0.1;

pub fn warning_for_script(resource: &Gd<Resource>) -> Option<String> {
    let path = resource.get_script().filter(|_| is_non_tool(resource))?.get_path();
    Some(format!(
        "The preview leaves out the {} with the script {path}, as the editor runs only tool scripts. Start the script with @tool and reload the scene, or play it.",
        resource.get_class()
    ))
}

/// A hash that changes when any of our resources is edited, or a script of a resource in
/// `scripted`.
pub fn state_of(scripted: &[Gd<Resource>]) -> u64 {
    let mut hasher = FxHasher::default();
    edit_count().hash(&mut hasher);
    for script in scripted.iter().flat_map(scripts) {
        script.get_source_code().hash(&mut hasher);
    }
    hasher.finish()
}

/// The camera of the editor's first 3D view.
pub fn camera() -> Option<Gd<Camera3D>> {
    EditorInterface::singleton().get_editor_viewport_3d()?.get_camera_3d()
}

/// The settings that decide how large text is drawn: the 3D camera's, and the 2D view's zoom.
pub type Lens = (Option<(ProjectionType, f32, Option<Rect2>)>, Option<Vector2>);

pub fn lens() -> Lens {
    let of_camera = |camera: Gd<Camera3D>| {
        let view = camera.get_viewport().map(|viewport| viewport.get_visible_rect());
        (camera.get_projection(), camera.get_fov(), view)
    };
    (camera().map(of_camera), canvas_view().map(|view| view.a))
}

/// The transform from the edited 2D scene to the editor's 2D view.
pub fn canvas_view() -> Option<Transform2D> {
    Some(EditorInterface::singleton().get_editor_viewport_2d()?.get_global_canvas_transform())
}
