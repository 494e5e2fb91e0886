extends "res://tests/support/scenario.gd"
## The sight room, as the guard begins to notice the player.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	var room: Node3D = load("res://demo/sight/sight_room.tscn").instantiate()
	add_child(room)
	var perception: APSPerception = room.get_node("Guard").perception
	# Software rendering is slow, and only the last frame is wanted.
	RenderingServer.render_loop_enabled = false
	room.autopilot.play()
	await until(func(): return perception.get_detection_progress() > 0.7, 30.0)
	return await Film.capture(self)
