@tool
extends "res://tests/editor/support/recording.gd"
## The heist's heat map and its unseen route, with the inspector.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	var coverage: APSCoverage = (await open("res://demo/heist/heist.tscn")).get_node("Coverage")
	EditorInterface.set_main_screen_editor("3D")
	await record(coverage)
	await until_panel_says("There is an unseen route")
	var view := EditorInterface.get_editor_viewport_3d()
	view.get_camera_3d().cull_mask &= (1 << 20) - 1
	view.get_camera_3d().look_at_from_position(Vector3(0, 24, 9), Vector3(0, 0, 1))
	await ticks(30)
	var window := await Film.capture(self)
	var area: Rect2 = view.get_parent().get_global_rect()
	area = area.expand(Vector2(window.get_width(), area.end.y)).grow_side(SIDE_BOTTOM, -140)
	window = window.get_region(area)
	window.convert(Image.FORMAT_RGB565)
	return window
