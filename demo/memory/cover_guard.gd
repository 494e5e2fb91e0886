extends "res://demo/memory/searching_guard.gd"
## A guard that walks to the far side of the cover that hid the player.


func _plan_search(lost: Node3D, last_known: Vector3, predicted: Vector3, cover: Node) -> Plan:
	# Each prop in the demo has a child called Mesh, which tells its size.
	var mesh: MeshInstance3D = cover.get_node_or_null(^"Mesh") if cover else null
	if mesh == null:
		return super(lost, last_known, predicted, cover)
	var box := mesh.global_transform * mesh.get_aabb()
	var middle := box.get_center().slide(Vector3.UP)
	var reach := box.size.slide(Vector3.UP).length() / 2.0 + ELBOW_ROOM
	var far_side := middle + global_position.direction_to(middle) * reach
	return Plan.new(far_side, "The %s hid you, so I'll go round the back." % cover.name.to_lower())
