extends "res://tests/support/scenario.gd"
## The firefight room, as a soldier fires round a corner.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	seed(1)
	var room: Node3D = load("res://demo/firefight/firefight_room.tscn").instantiate()
	add_child(room)
	RenderingServer.render_loop_enabled = false
	room.autopilot.play()
	await seconds(7)
	var is_firing := func(soldier): return soldier.get_child(-1) is MeshInstance3D
	await until(func(): return room.get_node("Soldiers").get_children().any(is_firing))
	return await Film.capture(self)
