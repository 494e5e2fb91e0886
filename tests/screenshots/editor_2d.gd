@tool
extends "res://tests/editor/support/editing.gd"
## The top-down room in the editor, with a guard's handles and a preview of the cover preset.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	var room := await open("res://demo/2d/top_down_room.tscn")
	var guard: Node2D = room.get_node("Guard")
	room.get_node("Hud").hide()
	guard.rotation_degrees = 180
	room.set_editable_instance(guard, true)
	var settings := {profile = preset("queries/find_cover"), threat_object = guard}
	var tester = place(configure(APSEqsQueryTester2D.new(), settings), Vector2(300, 200), room)
	tester.owner = room
	EditorInterface.set_main_screen_editor("2D")
	EditorInterface.distraction_free_mode = true
	await select(guard.get_node("Figure/APSPerception2D"))
	await until(func(): return tester.get_last_result() and tester.get_last_result().success)
	await ticks(30)
	return (await Film.capture(self)).get_region(Rect2i(150, 170, 1140, 460))
