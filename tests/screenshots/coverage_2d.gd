@tool
extends "res://tests/editor/support/recording.gd"
## One moment of a recording of the first 2D scene.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	var level := await open("res://addons/aps/example/first_guard_2d.tscn")
	EditorInterface.set_main_screen_editor("2D")
	var coverage: APSCoverage2D = place(APSCoverage2D.new(), Vector2.ZERO, level)
	coverage.name = "Coverage"
	coverage.duration = 30
	coverage.speed = 110
	coverage.start = level.get_node("Player")
	coverage.goal = place(Marker2D.new(), Vector2(-400, 0), coverage)
	coverage.owner = level
	coverage.goal.owner = level
	level.get_node("Text").hide()
	level.get_node("Camera").free()
	await record(coverage)
	var editor: Node = editor_nodes("CanvasItemEditor")[0]
	editor.find_children("*", "EditorZoomWidget", true, false)[0].zoom_changed.emit(0.9)
	editor.center_at(Vector2.ZERO)
	coverage.preview_time = 4
	await until_panel_says("unseen route")
	await ticks(30)
	return (await Film.capture(self)).get_region(Rect2i(310, 175, 1130, 580))
