//! Lets a click in the 2D or 3D view choose one of the selected tester's candidates.

use godot::classes::editor_plugin::AfterGuiInput;
use godot::classes::{Camera3D, EditorInterface, IEditorPlugin, InputEvent, InputEventMouseButton};
use godot::global::MouseButton;
use godot::prelude::*;

use super::three_d::APSEqsQueryTester;
use super::two_d;
use crate::editor::preview;

/// How many pixels a click may miss by.
const REACH: f32 = 9.0;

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
        object.is_class("APSEqsQueryTester") || object.is_class("APSEqsQueryTester2D")
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        self.tester = object.map(|object| object.instance_id());
    }

    fn forward_3d_gui_input(
        &mut self,
        camera: Option<Gd<Camera3D>>,
        event: Option<Gd<InputEvent>>,
    ) -> i32 {
        let is_taken = self.take(event, |picker, click| picker.pick(&camera?, click));
        if is_taken { AfterGuiInput::STOP } else { AfterGuiInput::PASS }.ord()
    }

    fn forward_canvas_gui_input(&mut self, event: Option<Gd<InputEvent>>) -> bool {
        self.take(event, Self::pick_in_2d)
    }
}

impl APSCandidatePicker {
    /// Returns whether the event is a click that `pick` has used, or that click's release.
    fn take(
        &mut self,
        event: Option<Gd<InputEvent>>,
        pick: impl FnOnce(&Self, Vector2) -> Option<()>,
    ) -> bool {
        let click = event.and_then(|event| event.try_cast::<InputEventMouseButton>().ok());
        match click.filter(|click| click.get_button_index() == MouseButton::LEFT) {
            Some(click) if click.is_pressed() => {
                // With a modifier, a click orbits or adds to the selection.
                self.has_press = click.get_modifiers_mask().ord() == 0
                    && pick(self, click.get_position()).is_some();
                self.has_press
            }
            Some(_) => std::mem::take(&mut self.has_press),
            None => false,
        }
    }

    fn pick(&self, camera: &Gd<Camera3D>, click: Vector2) -> Option<()> {
        let tester = Gd::<APSEqsQueryTester>::try_from_instance_id(self.tester?).ok()?;
        if !tester.is_visible_in_tree() || is_on_an_arrow(&tester, camera, click, reach()) {
            return None;
        }
        let on_screen = |position| {
            (!camera.is_position_behind(position)).then(|| camera.unproject_position(position))
        };
        let places = tester.bind().candidates().into_iter().map(on_screen);
        select_nearest(tester.upcast(), places, click)
    }

    /// A click on the tester itself is left to the editor, so that the tester can be dragged.
    fn pick_in_2d(&self, click: Vector2) -> Option<()> {
        let tester = Gd::<two_d::APSEqsQueryTester>::try_from_instance_id(self.tester?).ok()?;
        let view = preview::canvas_view().filter(|_| tester.is_visible_in_tree())?;
        if (view * tester.get_global_position()).distance_to(click) <= reach() {
            return None;
        }
        let places = tester.bind().candidates().into_iter().map(|position| Some(view * position));
        select_nearest(tester.upcast(), places, click)
    }
}

fn reach() -> f32 {
    REACH * EditorInterface::singleton().get_editor_scale()
}

/// `places` has each candidate's place on screen.
fn select_nearest(
    mut tester: Gd<Node>,
    places: impl Iterator<Item = Option<Vector2>>,
    click: Vector2,
) -> Option<()> {
    let misses =
        (0..).zip(places).filter_map(|(index, place)| Some((index, place?.distance_to(click))));
    let (index, _) = misses.filter(|it| it.1 <= reach()).min_by(|a, b| a.1.total_cmp(&b.1))?;
    tester.set("selected_candidate", &i32::to_variant(&index));
    Some(())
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
