extends "res://tests/support/scenario.gd"
## The party, as the officer sees through the player's uniform and calls it in.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	var room: Node3D = load("res://demo/party/party_room.tscn").instantiate()
	add_child(room)
	RenderingServer.render_loop_enabled = false
	room.autopilot.play()
	await until(func(): return room.get_node("Officer").call_time > 1.5, 40.0)
	return await Film.capture(self)
