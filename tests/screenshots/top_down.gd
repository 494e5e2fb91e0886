extends "res://tests/support/scenario.gd"
## The top-down room, as a guard makes the player out under a lamp.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	var room: Node2D = load("res://demo/2d/top_down_room.tscn").instantiate()
	add_child(room)
	room.get_node("Hud").hide()
	RenderingServer.render_loop_enabled = false
	room.get_node("Player").position = Vector2(275, 211)
	await room.perception.ai_suspect
	await seconds(0.4)
	return (await Film.capture(self)).get_region(Rect2i(30, 112, 1220, 476))
