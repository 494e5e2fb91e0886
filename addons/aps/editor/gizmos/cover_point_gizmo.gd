@tool
extends "gizmo.gd"
## Shows an APSCoverPoint as a spot on the floor, behind a shield as tall as the actor it can hide.

const COLOR: Color = Color("5fb2ff")
const RADIUS: float = 0.35


func _get_gizmo_name() -> String:
	return "APSCoverPoint"


func _state(node: Node) -> Array:
	return [node.get(&"quality")]


func _draw(pen: Pen, node: Node) -> void:
	pen.stand_at(node)
	pen.clickable_lines(Pen.arc(RADIUS) + Pen.arrow(Vector3.ZERO, Vector3.FORWARD * RADIUS), COLOR)

	var up: Vector3 = Vector3.UP * (1.8 if node.get(&"quality") == APS.COVER_HIGH else 1.1)
	var left: Vector3 = Vector3(-RADIUS, 0.0, -RADIUS)
	var right: Vector3 = Vector3(RADIUS, 0.0, -RADIUS)
	pen.clickable_lines(Pen.joined([left, left + up, right + up, right, left]), COLOR)
	pen.triangles([left, left + up, right + up, left, right + up, right], Color(COLOR, 0.35))
