extends "res://tests/support/stage.gd"
## One guard sees the player over a crate, while another has lost them behind a wall.

const Film := preload("res://tests/screenshots/support/film.gd")
const Yard := preload("res://tests/screenshots/support/watched_yard.gd")


func take() -> Image:
	var yard: Node3D = place(Yard.new())
	APS.debug_draw = true
	await yard.play_out()
	return await Film.capture(self)
