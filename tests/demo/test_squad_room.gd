extends "res://tests/support/scenario.gd"
## Three soldiers take separate cover, and then one flanks and one mans the gun.

const ROOM := preload("res://demo/squad/squad_room.tscn")


func _has_arrived(soldier: Node3D) -> bool:
	return (soldier.goal - soldier.position).slide(Vector3.UP).length() < 0.6


func test_they_take_cover_and_follow_their_orders():
	var room := ROOM.instantiate()
	add_child(room)
	var squad := get_tree().get_nodes_in_group(&"squad")
	await seconds(1)
	check(squad.all(func(soldier): return not soldier.goal.is_finite()), "waits to see the player")
	room.autopilot.play()
	await until(func(): return squad.all(func(soldier): return soldier.goal.is_finite()))
	var threat: Vector3 = squad[0].perception.get_last_known_position(room.player)
	var spots := squad.map(func(soldier): return soldier.goal)
	await until(func(): return squad.all(_has_arrived))
	await get_tree().physics_frame
	for index in 3:
		check(spots[index].distance_to(spots[index - 1]) > 0.75, "separate cover: %s" % [spots])
		var crouched: Vector3 = spots[index] * Vector3(1, 0, 1) + Vector3.UP * 0.6
		var line := PhysicsRayQueryParameters3D.create(threat + Vector3.UP * 1.55, crouched)
		line.exclude = [room.player.get_rid()] + squad.map(func(soldier): return soldier.get_rid())
		check(not get_world_3d().direct_space_state.intersect_ray(line).is_empty(), "is hidden")

	check(await room.autopilot.finished, "reaches every waypoint")
	check(squad.all(_has_arrived))
	equal(squad[0].goal, spots[0])
	var at: Vector3 = room.player.position
	var angle := rad_to_deg((squad[1].position - at).angle_to(spots[1] - at))
	check(angle > 55, "is on the flank, not at %d degrees" % angle)
	near(squad[2].position, room.get_node("Gun/Seat").global_position, 0.6)
