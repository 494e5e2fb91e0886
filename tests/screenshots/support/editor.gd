@tool
extends "res://tests/editor/support/driver.gd"
## Takes one picture in the editor.

const Photographer := preload("res://tests/screenshots/support/photographer.gd")


func _work():
	get_window().mode = Window.MODE_WINDOWED
	get_window().position = Vector2i.ZERO
	get_window().size = WINDOW_SIZE
	var code := await Photographer.shoot(self)
	await close_scenes()
	return code
