@tool
extends "gizmo.gd"
## Shows the points on an APSTarget that vision looks for.

const COLOR: Color = Color("5fff97")
const RADIUS: float = 0.045


func _get_gizmo_name() -> String:
	return "APSTarget"


func _state(node: Node) -> Array:
	return [node._get_sample_points()]


func _draw(pen: Pen, node: Node) -> void:
	pen.frame = Transform3D.IDENTITY
	var points: Array = Array(node._get_sample_points()).map(Lift.position)
	for index: int in points.size():
		if points[index].is_finite():
			# Range and angle are measured to the first point.
			pen.ball(points[index], RADIUS * (1.6 if index == 0 else 1.0), COLOR)
