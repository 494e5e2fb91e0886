@tool
extends "res://tests/editor/support/debugging.gd"
## The Debugger's tab, as a guard that lost the player makes them out again.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	# Style warnings about the test scripts would put a badge on the Errors tab.
	ProjectSettings.set_setting("debug/gdscript/warnings/enable", false)
	ProjectSettings.save()
	var tab := await debug("res://tests/screenshots/support/busy_night.tscn")
	tab.custom_minimum_size.y = 260
	EditorInterface.distraction_free_mode = true
	await row_like(tab.memories.get_root(), "*the end*", 120.0)
	await frames(10)
	return await Film.capture(tab.get_parent())
