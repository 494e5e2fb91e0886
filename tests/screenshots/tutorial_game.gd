extends "res://tests/manual/test_tutorials.gd"
## The tutorial's game, as its guard begins to notice the player.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	RenderingServer.render_loop_enabled = false
	await build(Tutorial.PAGE_3D)
	await seconds(1)
	thief.position = Vector3(1, 1, -6)
	await until(func(): return watchman.get_node("APSPerception").get_detection_progress() > 0.6)
	return await Film.capture(self)
