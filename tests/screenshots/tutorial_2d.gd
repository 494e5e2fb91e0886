@tool
extends "res://tests/screenshots/support/tutorial.gd"
## The 2D tutorial's finished level, with its guard's senses selected.


func take() -> Image:
	var level := await follow(Tutorial.PAGE_2D)
	EditorInterface.set_main_screen_editor("2D")
	await select(level.get_node("Ground/Wall"))
	editor_nodes("CanvasItemEditor")[0].center_at(Vector2(0, 60))
	return await picture_of(level.get_node("Guard/APSPerception2D"))
