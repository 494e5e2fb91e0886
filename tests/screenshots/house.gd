extends "res://tests/support/scenario.gd"
## The house, as the guard hears a footstep through the shut door.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	var room: Node3D = load("res://demo/house/house_room.tscn").instantiate()
	add_child(room)
	var perception: APSPerception = room.get_node("Guard").perception
	perception.debug_draw = true
	for part in ["Hud", "BeliefMarks", "Guard/Mark"]:
		room.get_node(part).hide()
	RenderingServer.render_loop_enabled = false
	room.autopilot.play()
	await until(func(): return room.player.position.z < 0.8 and room.player.position.x < 1, 30.0)
	await seconds(0.2)
	return (await Film.capture(self)).get_region(Rect2i(0, 40, 1280, 560))
