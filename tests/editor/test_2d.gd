@tool
extends "res://tests/editor/support/previewing.gd"
## The handles and the query preview of 2D nodes, in the editor's 2D view.

const M := 32.0


func test_a_cone_s_handles_are_dragged_in_pixels_and_set_metres_and_degrees():
	var ai := APSPerception2D.new()
	ai.profile = profile({vision = sense("vision", {max_range = 6, half_angle_deg = 45})})
	place(ai, Vector2.ZERO, place(Node2D.new(), Vector2(100, 50))).scale.x = -1
	ai = await _open("APSPerception2D")
	var vision: APSVisionSense = ai.profile.vision
	await _drag(Vector2(100 - 6 * M, 50), Vector2(100 - 4 * M, 70))
	near(vision.max_range, 4.0)
	var edge := func(degrees):
		return Vector2(100, 50) + Vector2.LEFT.rotated(deg_to_rad(degrees)) * 4 * M
	await _drag(edge.call(45), edge.call(70))
	near(vision.half_angle_deg, 70.0, 0.5)
	history().undo()
	equal([vision.half_angle_deg, ai.position], [45.0, Vector2.ZERO])


func test_a_volume_s_radius_is_dragged_in_pixels():
	place(configure(APSEnvironment2D.new(), {radius = 64}), Vector2(100, 50))
	var fog: APSEnvironment2D = await _open("APSEnvironment2D")
	await _drag(Vector2(164, 50), Vector2(196, 50))
	near(fog.radius, 96.0, 0.5)


func test_in_an_isometric_view_a_cone_lies_on_the_ground():
	var ai := APSPerception2D.new()
	ai.profile = profile({vision = sense("vision", {max_range = 6, half_angle_deg = 30})})
	# Along a tile's edge, which on the ground is 45 degrees.
	place(ai, Vector2(100, 50)).rotation = Vector2(2, 1).angle()
	ai = await _open("APSPerception2D")
	_set_view(2)
	var at := func(degrees, metres):
		var offset: Vector2 = Vector2.from_angle(deg_to_rad(degrees)) * metres * M
		return Vector2(100, 50) + offset * Vector2(1, 0.5)
	await _drag(at.call(45, 6), at.call(45, 8))
	await _drag(at.call(45 + 30, 8), at.call(45 + 70, 8))
	_set_view(0)
	near(ai.profile.vision.max_range, 8.0)
	near(ai.profile.vision.half_angle_deg, 70.0, 0.5)


func test_only_an_isometric_view_squashes_a_volume_s_circle():
	place(configure(APSEnvironment2D.new(), {radius = 200}), Vector2(100, 50)).rotation = PI / 2
	var fog: APSEnvironment2D = await _open("APSEnvironment2D")
	for case in [[0, 0.25, 1.0], [1, 0.25, 1.0], [2, 0.25, 0.25], [2, 0.0, 0.5]]:
		_set_view(case[0], case[1])
		var wanted := fog.radius + 40
		await _drag(Vector2(100, 50 + fog.radius * case[2]), Vector2(100, 50 + wanted * case[2]))
		near(fog.radius, wanted, 0.5, str(case))
	_set_view(0)


func test_in_an_isometric_view_a_volume_s_box_stays_in_screen_pixels():
	var settings := {shape = APS.SHAPE_BOX, size = Vector2(200, 100), rotation = 0.5}
	place(configure(APSEnvironment2D.new(), settings), Vector2(100, 50))
	var fog: APSEnvironment2D = await _open("APSEnvironment2D")
	_set_view(2)
	await _drag(fog.to_global(Vector2(0, 50)), fog.to_global(Vector2(0, 80)))
	await _drag(fog.to_global(Vector2(100, 0)), fog.to_global(Vector2(120, 0)))
	_set_view(0)
	near(fog.size, Vector2(240, 160), 0.5)


func test_the_preview_follows_a_wall_that_is_moved():
	for x in [-4, 4]:
		place(Marker2D.new(), Vector2(x * M, 0)).add_to_group(&"spots", true)
	var solid: Node2D = place(configure(StaticBody2D.new(), {name = "Wall"}), Vector2(-2, -5) * M)
	var box = configure(RectangleShape2D.new(), {size = Vector2(2, 0.5) * M})
	solid.add_child(configure(CollisionShape2D.new(), {shape = box}))
	var hidden := part("LineOfSightTest", {context = &"Threat", prefer_occluded = true})
	var spots := part("GroupGenerator", {group = &"spots"})
	var settings := {
		profile = configure(APSEqsProfile.new(), {generator = spots, tests = [hidden]}),
		threat_object = place(Node2D.new(), Vector2(0, -10 * M)),
	}
	place(configure(APSEqsQueryTester2D.new(), settings), Vector2.ZERO)
	var preview: APSEqsQueryTester2D = await _open("APSEqsQueryTester2D")
	for side in [-1, 1]:
		edited().get_node("Wall").position.x = side * 2 * M
		var has_won := func():
			var result := preview.get_last_result()
			return result and result.success and result.best_position.x * side > 0
		await until(has_won)
		equal(preview.get_last_result().best_position, Vector2(side * 4 * M, 0))


func test_the_preview_finds_cover_on_a_tile_map():
	var room := await open("res://demo/2d/top_down_room.tscn")
	var settings := {profile = preset("queries/find_cover"), threat_object = room.get_node("Guard")}
	var preview = place(configure(APSEqsQueryTester2D.new(), settings), Vector2(300, 200), room)
	await until(func(): return preview.get_last_result() and preview.get_last_result().success)
	check(preview.get_last_result().best_position.x < 420, "behind a crate or a wall")
	preview.free()


func _set_view(view: int, ratio := 0.5):
	ProjectSettings.set_setting("aps/2d/view", view)
	ProjectSettings.set_setting("aps/2d/isometric_ratio", ratio)


func _open(type: String) -> Node:
	var node: Node = (await edit()).find_children("*", type)[0]
	await select(node)
	EditorInterface.set_main_screen_editor("2D")
	await frames()
	return node


func _drag(from: Vector2, to: Vector2):
	var views := get_tree().root.find_children("*", "CanvasItemEditorViewport", true, false)
	var press_at := {button_index = MOUSE_BUTTON_LEFT, pressed = true, position = from}
	for event in [
		configure(InputEventMouseButton.new(), press_at),
		configure(
			InputEventMouseMotion.new(), {button_mask = MOUSE_BUTTON_MASK_LEFT, position = to}
		),
		configure(InputEventMouseButton.new(), {button_index = MOUSE_BUTTON_LEFT, position = to}),
	]:
		event.position = (
			EditorInterface.get_editor_viewport_2d().global_canvas_transform * event.position
		)
		views[0].gui_input.emit(event)
		await frames()
