@tool
extends "gizmo.gd"
## Shows an APSHidingSpot as a ring, with an arrow toward the side that it is inspected from.

const COLOR: Color = Color("c792ff")
const RADIUS: float = 0.3


func _get_gizmo_name() -> String:
	return "APSHidingSpot"


func _draw(pen: Pen, node: Node) -> void:
	pen.stand_at(node)
	pen.clickable_lines(Pen.arc(RADIUS) + Pen.arrow(Vector3.ZERO, Vector3.FORWARD), COLOR)
