@tool
extends "res://tests/screenshots/support/tutorial.gd"
## The tutorial's finished level, with its guard selected.


func take() -> Image:
	var level := await follow(Tutorial.PAGE_3D)
	await look(Vector3(4, 16, 15), Vector3(0, 0, 1))
	return await picture_of(level.get_node("Guard/APSGuard"))
