@tool
extends "gizmo.gd"
## Shows an APSEnvironment's sphere or box, and its wind.

const SlideHandle := preload("slide_handle.gd")

const COLOR: Color = Color("45ffd0")
const AXES: Array[Vector3] = [Vector3.RIGHT, Vector3.UP, Vector3.BACK]


func _get_gizmo_name() -> String:
	return "APSEnvironment"


func _state(node: Node) -> Array:
	return [node.shape, node.radius, node.size, node.override_wind, node.wind_direction]


func _draw(pen: Pen, node: Node) -> void:
	var is_box: bool = node.shape == APS.SHAPE_BOX
	var radius: float = node.radius * Lift.unit(node)
	var ball: PackedVector3Array = Pen.sphere(radius) if node is Node3D else Pen.arc(radius)
	pen.frame = _frame_of(node)
	pen.clickable_lines(_box(Lift.vector(node.size) * Lift.unit(node)) if is_box else ball, COLOR)
	if node.override_wind:
		pen.frame = Lift.unsquashed(node.global_transform)
		var wind: Vector3 = Lift.vector(node.wind_direction).normalized()
		pen.lines(Pen.arrow(-wind, wind), COLOR)


func handles_of(node: Node) -> Array[Handle]:
	var frame: Transform3D = _frame_of(node).scaled_local(Vector3.ONE * Lift.unit(node))
	if node.shape != APS.SHAPE_BOX:
		return [SlideHandle.new("Radius", node, &"radius", frame, Vector3.RIGHT)]
	var handles: Array[Handle] = []
	for axis: Vector3 in AXES:
		for half: float in [0.5, -0.5] if node is Node3D or axis != Vector3.UP else []:
			handles.append(SlideHandle.new("Size", node, &"size", frame, axis * half))
	return handles


func _frame_of(node: Node) -> Transform3D:
	var own: Variant = node.global_transform
	return Lift.unsquashed(own) if node.shape == APS.SHAPE_BOX else Lift.transform(own)


func _box(size: Vector3) -> PackedVector3Array:
	var lines: PackedVector3Array = []
	for axis: int in 3:
		for corner: Vector2 in [Vector2(1, 1), Vector2(1, -1), Vector2(-1, 1), Vector2(-1, -1)]:
			var middle: Vector3 = AXES[axis - 1] * corner.x + AXES[axis - 2] * corner.y
			lines.append((middle - AXES[axis]) * size / 2.0)
			lines.append((middle + AXES[axis]) * size / 2.0)
	return lines
