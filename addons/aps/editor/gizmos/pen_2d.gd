@tool
extends "pen.gd"
## Draws over the 2D view, as if from straight above, or at a slant if the view is isometric.

const LINE_WIDTH: float = 1.5
const LEAST_BALL: float = 2.5

var _overlay: Control


func _init(overlay: Control, node: Node2D, has_focus: bool) -> void:
	_overlay = overlay
	is_in_focus = has_focus
	frame = Lift.transform(node.global_transform)


## From the XZ plane, in metres, to the pixels of the 2D view.
static func view() -> Transform2D:
	var canvas: Transform2D = EditorInterface.get_editor_viewport_2d().global_canvas_transform
	return canvas.scaled_local(Vector2(1.0, Lift.squash()) * Lift.pixels_per_metre)


static func on_screen(point: Vector3) -> Vector2:
	return view() * Vector2(point.x, point.z)


func lines(points: PackedVector3Array, color: Color) -> void:
	if not points.is_empty():
		var width: float = LINE_WIDTH * EditorInterface.get_editor_scale()
		_overlay.draw_multiline(_placed(points), _faded(color), width)


func triangles(points: PackedVector3Array, color: Color) -> void:
	var corners: PackedVector2Array = _placed(points)
	for first: int in range(0, corners.size(), 3):
		_overlay.draw_primitive(corners.slice(first, first + 3), [_faded(color)], [])


func ball(center: Vector3, radius: float, color: Color) -> void:
	var pixels: float = maxf(radius * view().x.length(), LEAST_BALL)
	_overlay.draw_circle(on_screen(frame * center), pixels, _faded(color))


func icon(center: Vector3, texture: Texture2D) -> void:
	_overlay.draw_texture(texture, on_screen(frame * center) - texture.get_size() / 2.0)


func _placed(points: PackedVector3Array) -> PackedVector2Array:
	var flat: PackedVector2Array = []
	for point: Vector3 in frame * points:
		flat.append(Vector2(point.x, point.z))
	return view() * flat


func _faded(color: Color) -> Color:
	return Color(color, color.a * (1.0 if is_in_focus else FAINT))
