//! Lets a click in the 3D view choose one of the selected tester's candidates.

use godot::classes::editor_plugin::AfterGuiInput;
use godot::classes::{Camera3D, EditorInterface, IEditorPlugin, InputEvent, InputEventMouseButton};
use godot::global::MouseButton;
use godot::prelude::*;

use super::query_tester::APSEqsQueryTester;

/// How many pixels a click may miss by.
const REACH: f32 = 9.0;

// The library adds this plugin itself, so it works with the addon's own plugin off.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct APSCandidatePicker {
    tester: Option<InstanceId>,
    /// Whether this plugin consumed the last press. If so it consumes the release too, or the
    /// editor would deselect the tester.
    has_press: bool,
}

#[godot_api]
impl IEditorPlugin for APSCandidatePicker {
    fn handles(&self, object: Gd<Object>) -> bool {
        object.try_cast::<APSEqsQueryTester>().is_ok()
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        self.tester = object.map(|object| object.instance_id());
    }

    fn forward_3d_gui_input(
        &mut self,
        camera: Option<Gd<Camera3D>>,
        event: Option<Gd<InputEvent>>,
    ) -> i32 {
        let click = event.and_then(|event| event.try_cast::<InputEventMouseButton>().ok());
        let is_taken = match click.filter(|click| click.get_button_index() == MouseButton::LEFT) {
            Some(click) if click.is_pressed() => {
                // With a modifier, a click orbits or adds to the selection.
                self.has_press = click.get_modifiers_mask().ord() == 0
                    && camera.and_then(|camera| self.pick(&camera, click.get_position())).is_some();
                self.has_press
            }
            Some(_) => std::mem::take(&mut self.has_press),
            None => false,
        };
        if is_taken { AfterGuiInput::STOP } else { AfterGuiInput::PASS }.ord()
    }
}

impl APSCandidatePicker {
    fn pick(&self, camera: &Gd<Camera3D>, click: Vector2) -> Option<()> {
        let mut tester = Gd::<APSEqsQueryTester>::try_from_instance_id(self.tester?).ok()?;
        let reach = REACH * EditorInterface::singleton().get_editor_scale();
        if is_on_an_arrow(&tester, camera, click, reach) {
            return None;
        }
        let candidates = (0..).zip(tester.bind().candidates());
        let (index, _) = candidates
            .filter(|&(_, position)| !camera.is_position_behind(position))
            .map(|(index, position)| {
                (index, camera.unproject_position(position).distance_to(click))
            })
            .filter(|&(_, miss)| miss <= reach && tester.is_visible_in_tree())
            .min_by(|a, b| a.1.total_cmp(&b.1))?;
        tester.set("selected_candidate", &i32::to_variant(&index));
        Some(())
    }
}

/// Whether a click may be meant for the arrows that move the tester, in local or global space.
fn is_on_an_arrow(tester: &Node3D, camera: &Gd<Camera3D>, click: Vector2, reach: f32) -> bool {
    /// The length of an arrow, as a multiple of the gizmo's size.
    const TIP: f32 = 1.75;
    let editor = EditorInterface::singleton();
    let size = editor
        .get_editor_settings()
        .and_then(|all| all.get_setting("editors/3d/manipulator_gizmo_size").try_to::<i32>().ok());
    let pixels = TIP * size.unwrap_or_default() as f32 * editor.get_editor_scale();
    let Transform3D { basis, origin } = tester.get_global_transform();
    if camera.is_position_behind(origin) {
        return false;
    }
    let root = camera.unproject_position(origin);
    let step =
        |axis: Vector3| camera.unproject_position(origin + axis.normalized_or_zero() * 0.1) - root;
    let scale = pixels / step(camera.get_global_basis().col_a()).length();
    [basis, Basis::IDENTITY].iter().flat_map(Basis::to_cols).any(|axis| {
        let arrow = step(axis) * scale;
        let along = ((click - root).dot(arrow) / arrow.length_squared()).clamp(0.0, 1.0);
        click.distance_to(root + arrow * along) <= reach
    })
}
