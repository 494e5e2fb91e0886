@tool
extends "gizmo.gd"
## Shows each slot of an APSSmartObject as a pin in a ring, with a line to the object.

const COLOR: Color = Color("c38ef1")


func _get_gizmo_name() -> String:
	return "APSSmartObject"


func _state(node: Node) -> Array:
	return [node._get_slot_positions()]


func _draw(pen: Pen, node: Node) -> void:
	for slot: Vector3 in Array(node._get_slot_positions()).map(Lift.position):
		pen.frame = Transform3D(Basis.IDENTITY, slot + Vector3.UP * 0.02)
		var head: Vector3 = Vector3.UP * 0.6
		pen.clickable_lines(
			(
				Pen.arc(0.3)
				+ Pen.joined([head, Vector3.ZERO, Lift.position(node.global_position) - slot])
			),
			COLOR
		)
		pen.ball(head, 0.07, COLOR)
