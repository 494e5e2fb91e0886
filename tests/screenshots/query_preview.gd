@tool
extends "res://tests/editor/support/previewing.gd"
## A tester with the flank preset, and a discarded candidate selected.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	_block("Ground", Vector3(0, -1, 0), Vector3(28, 1, 28), Color(0.16, 0.17, 0.2))
	_block("Wall", Vector3(-4, 0, -2), Vector3(0.6, 2.2, 5), Color(0.5, 0.52, 0.58))
	_block("Crate", Vector3(3.5, 0, 2.5), Vector3(2, 2, 2), Color(0.62, 0.48, 0.32))
	place(configure(NavigationRegion3D.new(), {navigation_mesh = navmesh_of(self)}))
	var flank: APSEqsProfile = preset("queries/flank").duplicate()
	flank.candidates = 128
	add_tester(flank, Vector3.ZERO).position = Vector3(0, 0, 8)
	var figure: MeshInstance3D = configure(MeshInstance3D.new(), {mesh = CapsuleMesh.new()})
	place(figure, Vector3.UP * 0.9, get_node("Threat")).scale = Vector3.ONE * 0.9
	await edit()
	EditorInterface.set_main_screen_editor("3D")
	await select(tester)
	await until_caption("Winner")
	await frames(10)
	var view := EditorInterface.get_editor_viewport_3d()
	view.get_camera_3d().look_at_from_position(Vector3(0, 17, 14), Vector3(0, 0, 2))
	for index in flank.candidates:
		tester.selected_candidate = index
		var at: Vector3 = tester.get_node("APSQuerySketch").get_child(0).position
		if "discarded" in caption() and at.x < -7:
			break
	await ticks(30)
	var window := await Film.capture(self)
	var area: Rect2 = view.get_parent().get_global_rect()
	area = area.expand(Vector2(window.get_width(), area.end.y)).grow_side(SIDE_BOTTOM, -40)
	return window.get_region(area)


func _block(title: String, at: Vector3, size: Vector3, color: Color):
	var solid := wall(at, size)
	solid.name = title
	var paint = configure(StandardMaterial3D.new(), {albedo_color = color})
	var box = configure(BoxMesh.new(), {size = size, material = paint})
	place(configure(MeshInstance3D.new(), {mesh = box}), Vector3.UP * size.y / 2, solid)
