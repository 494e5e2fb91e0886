extends "res://tests/queries/asking.gd"
## What each query preset finds in the firefight room, side by side.

const Film := preload("res://tests/screenshots/support/film.gd")

const PRESETS := [
	"fighting_cover",
	"find_cover",
	"flank",
	"flee",
	"dark_hiding_place",
	"hidden_spawn",
	"smart_object_slot"
]
const PANEL := Vector2i(420, 215)


func take() -> Image:
	var room: Node3D = load("res://demo/firefight/firefight_room.tscn").instantiate()
	room.set_script(null)
	for part in ["Hud", "BeliefMarks", "Soldiers", "Autopilot"]:
		room.get_node(part).free()
	room.get_node("Player").position = Vector3(-5, 0, 0.5)
	add_child(room)
	room.bake_navigation_mesh(false)
	var soldier: Node3D = load("res://demo/common/actors/guard_body.tscn").instantiate()
	place(soldier, Vector3(1, 0, 0.5)).rotate_y(PI / 2)
	soldier.get_node("VisionCone").hide()
	place(configure(OmniLight3D.new(), {omni_range = 7, light_energy = 2}), Vector3(5, 2.5, 3))
	APS.ambient_light = 0.3
	for at in [Vector3(8, 0, 4), Vector3(-1, 0, 4.5), Vector3(8, 0, -4.5)]:
		place(Marker3D.new(), Vector3.ZERO, place(APSSmartObject.new(), at))
	var title: Label = place(Label.new(), Vector2(84, 52))
	title.add_theme_font_size_override(&"font_size", 52)
	var sheet := Image.create(PANEL.x * 2, PANEL.y * 4, false, Image.FORMAT_RGB8)
	sheet.fill(Color("0e121d"))
	RenderingServer.render_loop_enabled = false
	APS.visualize_queries = true
	for index in PRESETS.size():
		title.text = PRESETS[index]
		var settings := {profile = preset("queries/" + PRESETS[index]), auto_run = false}
		var query: APSEqsQuery = place(
			configure(APSEqsQuery.new(), settings), Vector3.ZERO, soldier
		)
		query.set_context(&"Threat", room.get_node("Player"))
		check((await run(query)).success, PRESETS[index])
		var panel := (await Film.capture(self)).get_region(Rect2i(60, 56, 1160, 594))
		panel.resize(PANEL.x, PANEL.y, Image.INTERPOLATE_LANCZOS)
		panel.convert(Image.FORMAT_RGB8)
		sheet.blit_rect(
			panel, Rect2i(Vector2i.ZERO, PANEL), PANEL * Vector2i(index % 2, index >> 1)
		)
		query.queue_free()
		await seconds(5)
	# Fewer colours make a smaller file.
	sheet.convert(Image.FORMAT_RGB565)
	return sheet
